"""A headless GL context: on a GPU where there is one, in software otherwise."""

import os
import sys
from dataclasses import dataclass
from typing import Any, Literal

import moderngl

from songstage.engine.errors import UserError
from songstage.engine.spec import Spec

OLDEST_GL, COMPUTE_GL = 330, 430
MOST_DEVICES = 32
SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")
LINUX_FIX = (
    "install Mesa: `sudo apt-get install libegl1 libgl1 libegl-mesa0 libgl1-mesa-dri` on Debian and Ubuntu,"
    " `sudo dnf install mesa-libEGL mesa-libGL mesa-dri-drivers` on Fedora"
)


class DeviceInfo(Spec):
    renderer: str
    version: str
    path: Literal["compute", "fragment"]
    software: bool


@dataclass(frozen=True)
class Device:
    """Belongs to the thread that opened it."""

    context: moderngl.Context
    info: DeviceInfo


def open_device() -> Device:
    context = _best_egl_context() if sys.platform == "linux" else _context()
    renderer = context.info["GL_RENDERER"]
    compute = min(context.version_code, _version_cap()) >= COMPUTE_GL
    info = DeviceInfo(
        renderer=renderer,
        version=context.info["GL_VERSION"],
        path="compute" if compute else "fragment",
        software=_is_software(context),
    )
    return Device(context, info)


def _version_cap() -> float:
    cap = os.environ.get("SONGSTAGE_GL") or "inf"
    try:
        return 100 * float(cap) + 0.5
    except ValueError:
        raise UserError(f"SONGSTAGE_GL is {cap!r}: give a GL version such as 3.3") from None


def _context(**settings: Any) -> moderngl.Context:
    try:
        return moderngl.create_context(OLDEST_GL, standalone=True, **settings)
    except Exception as error:  # glcontext raises nothing narrower
        fix = LINUX_FIX if sys.platform == "linux" else "install your graphics card's driver"
        raise UserError(f"OpenGL 3.3 is not available ({' '.join(str(error).split())}): {fix}") from None


def _best_egl_context() -> moderngl.Context:
    """EGL lists its devices in no promised order, and lists some that cannot be opened."""
    software, failure = None, None
    for index in range(MOST_DEVICES):
        try:
            context = _context(backend="egl", device_index=index)
        except UserError as error:
            failure = failure or error
            if "device index" in str(error):  # past the last one
                break
            continue
        if not _is_software(context):
            return context
        context.release()
        software = index
    if software is None:
        assert failure
        raise failure
    return _context(backend="egl", device_index=software)


def _is_software(context: moderngl.Context) -> bool:
    return any(name in context.info["GL_RENDERER"].lower() for name in SOFTWARE_RENDERERS)
