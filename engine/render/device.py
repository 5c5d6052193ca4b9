"""A headless GL context: on a GPU where there is one, in software otherwise."""

import ctypes
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

import moderngl

from songstage.engine.errors import UserError
from songstage.engine.render import nvidia
from songstage.engine.spec import Spec

OLDEST_GL, COMPUTE_GL = 330, 430
MOST_DEVICES = 32
DEVICE_VARIABLE = "SONGSTAGE_DEVICE"
FATAL_ERRORS = ("GL_OUT_OF_MEMORY", "GL_UNKNOWN_ERROR")  # the second is moderngl's word for GL_CONTEXT_LOST
ERROR_FLAGS = 8  # GL may hold one of each kind, and gives them up one at a time
# The extensions that tell of free memory, and their queries. Each answers in kibibytes.
MEMORY_QUERIES = {"GL_NVX_gpu_memory_info": 0x9049, "GL_ATI_meminfo": 0x87FC}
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


class Canary:
    """One pixel that shows whether a context still draws. A lost one need not raise: it may only go quiet."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._pixel = context.framebuffer([context.renderbuffer((1, 1))])
        self._paint()

    def alive(self) -> bool:
        """A loss is for good, so a yes vouches for every frame that was read before it."""
        try:
            errors = [self._context.error for _ in range(ERROR_FLAGS)]
            if any(error in FATAL_ERRORS for error in errors) or not self._shows_its_colour():
                return False
            self._paint()
            return self._shows_its_colour()
        except Exception:  # what a dead context raises depends on the call and the driver
            return False

    def bind(self) -> None:
        self._pixel.use()

    def _paint(self) -> None:
        self._colour = os.urandom(4)  # neither stale memory nor another context's canary will hold it
        red, green, blue, alpha = (level / 255 for level in self._colour)
        self.bind()
        self._pixel.clear(red, green, blue, alpha)

    def _shows_its_colour(self) -> bool:
        return self._pixel.read(components=4) == self._colour


@dataclass(frozen=True)
class Device:
    """Belongs to the thread that opened it."""

    context: moderngl.Context
    info: DeviceInfo
    canary: Canary

    def release(self, *resources: Any) -> None:
        """For whatever may be a framebuffer.

        moderngl binds the last one used again after each clear, read and creation. If that one is gone, GL
        records an error, and while it holds that error it may drop the next.
        """
        self.canary.bind()
        for resource in resources:
            resource.release()


def open_device() -> Device:
    context = _egl_context() if sys.platform == "linux" else _context()
    renderer = context.info["GL_RENDERER"]
    compute = min(context.version_code, _version_cap()) >= COMPUTE_GL
    info = DeviceInfo(
        renderer=renderer,
        version=context.info["GL_VERSION"],
        path="compute" if compute else "fragment",
        software=is_software(renderer),
    )
    return Device(context, info, Canary(context))


def flusher(context: moderngl.Context) -> Callable[[], None]:
    """glFlush, which moderngl leaves out: it sets the GPU to work without waiting for it."""
    return _function(context, "glFlush")


def free_gpu_memory() -> list[int]:
    """The bytes free on each GPU that local workers would use. Ask before opening a device on this thread.

    It is empty for software and for a GPU that does not say, as those that share the main memory do not.
    """
    found = []
    for context in _usable_contexts():
        renderer = context.info["GL_RENDERER"]
        if not is_software(renderer):
            found.append((renderer, _free_memory(context)))
        context.release()
    return [free for renderer, free in found if renderer == found[0][0] and free is not None]


def egl_devices() -> dict[int, str]:
    """The renderer of each device that opens, by index. Ask before opening one on this thread."""
    devices = {}
    for index, context in _egl_contexts() if sys.platform == "linux" else ():
        devices[index] = context.info["GL_RENDERER"]
        context.release()
    return devices


def is_software(renderer: str) -> bool:
    return any(name in renderer.lower() for name in SOFTWARE_RENDERERS)


def pinned_device() -> str:
    return os.environ.get(DEVICE_VARIABLE, "").strip()


def _function(context: moderngl.Context, name: str, *argument_types: Any) -> Callable[..., None]:
    return ctypes.CFUNCTYPE(None, *argument_types)(context.mglo._context.load_opengl_function(name))


def _free_memory(context: moderngl.Context) -> int | None:
    for extension, query in MEMORY_QUERIES.items():
        if extension in context.extensions:
            get = _function(context, "glGetIntegerv", ctypes.c_uint, ctypes.POINTER(ctypes.c_int))
            get(query, answer := (ctypes.c_int * 4)())
            return 1024 * answer[0]
    return None


def _usable_contexts() -> Iterator[moderngl.Context]:
    if sys.platform != "linux":
        yield _context()
    elif pinned := pinned_device():
        yield _pinned_context(pinned)
    else:
        yield from (context for _, context in _egl_contexts())


def _version_cap() -> float:
    cap = os.environ.get("SONGSTAGE_GL") or "inf"
    try:
        return 100 * float(cap) + 0.5
    except ValueError:
        raise UserError(f"SONGSTAGE_GL is {cap!r}: give a GL version such as 3.3") from None


def _context(**settings: Any) -> moderngl.Context:
    """The newer version is asked for first, because NVIDIA gives exactly the one that is asked for."""
    if _version_cap() >= COMPUTE_GL:
        with suppress(Exception):
            return moderngl.create_context(COMPUTE_GL, standalone=True, **settings)
    try:
        return moderngl.create_context(OLDEST_GL, standalone=True, **settings)
    except Exception as error:  # glcontext raises nothing narrower
        fix = LINUX_FIX if sys.platform == "linux" else "install your graphics card's driver"
        raise UserError(f"OpenGL 3.3 is not available ({' '.join(str(error).split())}): {fix}") from None


def _egl_context() -> moderngl.Context:
    """On the pinned device, or else the first GPU, or else in software."""
    if pinned := pinned_device():
        return _pinned_context(pinned)
    software = None
    for index, context in _egl_contexts():
        if not is_software(context.info["GL_RENDERER"]):
            return context
        context.release()
        software = index
    return _context(backend="egl", device_index=software)


def _pinned_context(pinned: str) -> moderngl.Context:
    with suppress(UserError):
        if pinned.isdecimal():
            return _context(backend="egl", device_index=int(pinned))
    choices = "; ".join(f"{index} for {renderer}" for index, renderer in egl_devices().items())
    raise UserError(f"{DEVICE_VARIABLE} is {pinned!r}, which opens no GL device: give {choices}")


def _egl_contexts() -> Iterator[tuple[int, moderngl.Context]]:
    """EGL lists its devices in no promised order, and lists some that cannot be opened.

    The cards that CUDA_VISIBLE_DEVICES names come first, and NVIDIA's others are left out.
    """
    opened, failures, allowed = False, [], nvidia.allowed_cards()
    for index in dict.fromkeys([*(allowed or ()), *range(MOST_DEVICES)]):
        try:
            context = _context(backend="egl", device_index=index)
        except UserError as error:
            failures.append(error)
            if "device index" in str(error):  # past the last one
                break
            continue
        if allowed is not None and index not in allowed and context.info["GL_VENDOR"] == nvidia.VENDOR:
            context.release()
            hidden = f"{nvidia.VISIBLE_VARIABLE} hides every GL device: name a card in it, or {LINUX_FIX}"
            failures.insert(0, UserError(hidden))
        else:
            opened = True
            yield index, context
    if not opened:
        raise failures[0]
