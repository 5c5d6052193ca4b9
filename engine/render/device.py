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
MAX_DEVICES = 32
DEVICE_VARIABLE = "SONGSTAGE_DEVICE"
FATAL_ERRORS = ("GL_OUT_OF_MEMORY", "GL_UNKNOWN_ERROR")  # moderngl reports GL_CONTEXT_LOST as the second
ERROR_FLAGS = 8  # GL keeps one flag for each kind of error, and returns one per query
# Extensions that report free memory, with their glGetIntegerv names. Both answer in KiB.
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
    """A one-pixel framebuffer for detecting a lost context, which may stop drawing without raising."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._pixel = context.framebuffer([context.renderbuffer((1, 1))])
        self._paint()

    def alive(self) -> bool:
        """Whether the context still draws. A loss is permanent, so True means all earlier reads are valid."""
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
        self._colour = os.urandom(4)  # random, so that stale memory or another context cannot match it
        red, green, blue, alpha = (level / 255 for level in self._colour)
        self.bind()
        self._pixel.clear(red, green, blue, alpha)

    def _shows_its_colour(self) -> bool:
        return self._pixel.read(components=4) == self._colour


@dataclass(frozen=True)
class Device:
    """An open GL context. Only the thread that opened it may use it."""

    context: moderngl.Context
    info: DeviceInfo
    canary: Canary

    def release(self, *resources: Any) -> None:
        """Releases GL objects. Use this for anything that may be or own a framebuffer.

        moderngl rebinds the last used framebuffer after each clear, read and creation. If that one has been
        released, GL records an error, which can hide a later one. So the canary is bound first.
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
    """Returns glFlush, which moderngl lacks. It submits the queued commands without waiting for them."""
    return _gl_function(context, "glFlush")


def free_gpu_memory() -> list[int]:
    """The free bytes on each GPU that local workers would use. Call it before this thread opens a device.

    Software renderers and GPUs that do not report their memory, such as integrated ones, are left out.
    """
    found = []
    for context in _usable_contexts():
        renderer = context.info["GL_RENDERER"]
        if not is_software(renderer):
            found.append((renderer, _free_memory(context)))
        context.release()
    return [free for renderer, free in found if renderer == found[0][0] and free is not None]


def egl_devices() -> dict[int, str]:
    """GL_RENDERER of each EGL device that opens, by index. Call it before this thread opens a device."""
    devices = {}
    for index, context in _egl_contexts() if sys.platform == "linux" else ():
        devices[index] = context.info["GL_RENDERER"]
        context.release()
    return devices


def is_software(renderer: str) -> bool:
    return any(name in renderer.lower() for name in SOFTWARE_RENDERERS)


def pinned_device() -> str:
    return os.environ.get(DEVICE_VARIABLE, "").strip()


def _gl_function(context: moderngl.Context, name: str, *argument_types: Any) -> Callable[..., None]:
    return ctypes.CFUNCTYPE(None, *argument_types)(context.mglo._context.load_opengl_function(name))


def _free_memory(context: moderngl.Context) -> int | None:
    for extension, query in MEMORY_QUERIES.items():
        if extension in context.extensions:
            get = _gl_function(context, "glGetIntegerv", ctypes.c_uint, ctypes.POINTER(ctypes.c_int))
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
    """Asks for GL 4.3 before 3.3, because NVIDIA's driver gives exactly the version that is requested."""
    if _version_cap() >= COMPUTE_GL:
        with suppress(Exception):
            return moderngl.create_context(COMPUTE_GL, standalone=True, **settings)
    try:
        return moderngl.create_context(OLDEST_GL, standalone=True, **settings)
    except Exception as error:  # glcontext raises nothing narrower
        fix = LINUX_FIX if sys.platform == "linux" else "install your graphics card's driver"
        raise UserError(f"OpenGL 3.3 is not available ({' '.join(str(error).split())}): {fix}") from None


def _egl_context() -> moderngl.Context:
    """Opens the pinned device, or else the first GPU, or else the software renderer."""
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
    """Yields the index and a context of each EGL device that opens. EGL promises no order.

    The cards that CUDA_VISIBLE_DEVICES names come first, and other NVIDIA cards are left out.
    """
    opened, failures, allowed = False, [], nvidia.allowed_cards()
    for index in dict.fromkeys([*(allowed or ()), *range(MAX_DEVICES)]):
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
