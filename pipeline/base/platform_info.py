"""What a video's bytes depend on besides its inputs, the code and the renderer."""

import platform
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, version

from songstage.pipeline.base.code_hash import LIBRARIES


@cache
def machine() -> dict[str, str]:
    """The system and CPU features that can change floating-point results. Nothing identifies the computer."""
    import numpy as np

    features = np.show_config(mode="dicts")["SIMD Extensions"]
    return {
        "system": " ".join((platform.system(), platform.machine(), *platform.libc_ver())).strip(),
        "cpu": " ".join([*features.get("baseline", ()), *features.get("found", ())]),
    }


@cache
def libraries() -> dict[str, str]:
    versions = {"python": ".".join(platform.python_version_tuple()[:2])}
    for name in sorted({"numcodecs", "zarr"}.union(*LIBRARIES.values())):
        with suppress(PackageNotFoundError):
            versions[name] = version(name)
    return versions
