"""What a video's bytes depend on besides its inputs, the code and the renderer."""

import platform


def machine() -> dict[str, str]:
    """What can change the last bit of a sum. Nothing here tells one computer from another of its kind."""
    import numpy as np

    features = np.show_config(mode="dicts")["SIMD Extensions"]
    return {
        "system": " ".join((platform.system(), platform.machine(), *platform.libc_ver())).strip(),
        "cpu": " ".join([*features.get("baseline", ()), *features.get("found", ())]),
        "python": ".".join(platform.python_version_tuple()[:2]),
    }
