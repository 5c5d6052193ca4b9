"""Each thread's GL context and its cache of renderers. As a task, it returns the GL renderer's name."""

import ctypes
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import cache
from typing import TypeVar

from songstage.engine.direction.steering import Effects
from songstage.engine.errors import UserError
from songstage.engine.look.identity import Identity
from songstage.engine.render.device import Device, free_gpu_memory, open_device
from songstage.engine.render.renderer import Renderer
from songstage.engine.scenes.take import Take
from songstage.pipeline.base.errors import WorkerError
from songstage.pipeline.tasks.gpu_affinity import pin_gpu

T = TypeVar("T")

CONTEXTS_TRIED = 2

Setup = tuple[tuple[int, int], str, Effects]  # size, quality and effects

# A GL context serves one thread. It is made inside the first task, because one made earlier draws black.
_thread = threading.local()


def run() -> dict[str, bytes]:
    return {"renderer.txt": renderer_name().encode()}


def open_worker_device(*, alike: bool) -> tuple[str, bool]:
    """Pins this worker to a device. Returns the renderer's name, and whether it is software."""
    try:
        pin_gpu(alike=alike)
    except UserError as error:
        raise WorkerError(str(error)) from None
    return with_live_gl_context(lambda: (renderer_name(), device().info.software))


def renderer_name() -> str:
    info = device().info
    return f"{info.renderer}, OpenGL {info.version}, {info.path} path"


def require_renderer(renderer: str) -> None:
    """Raises if this process has another renderer, whose frames would have other hashes."""
    if renderer_name() != renderer:
        raise WorkerError(f"one video cannot be drawn by both {renderer} and {renderer_name()}")


def device() -> Device:
    if not hasattr(_thread, "device"):
        try:
            _thread.device, _thread.renderers, _thread.song = open_device(), {}, None
        except UserError as error:
            raise WorkerError(str(error)) from None
    return _thread.device


def on_other_thread(work: Callable[[], T]) -> T:
    """Runs `work` on a new thread, so that the contexts that it opens do not displace this thread's."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work).result()


@cache
def gpus_free() -> list[int]:
    """Each GPU's free bytes. Cached, since a later answer would lack what this process's workers use."""
    try:
        return on_other_thread(free_gpu_memory)
    except UserError:  # whoever draws reports that there is no GL
        return []


def with_live_gl_context(work: Callable[[], T]) -> T:
    """Runs `work`. If the GL context is lost meanwhile, discards the outcome and retries on a new one."""
    if hasattr(_thread, "device"):
        _survived()  # it may have been lost while idle
    for _ in range(CONTEXTS_TRIED):
        device()
        try:
            result = work()
        except Exception:
            if _survived():
                raise
        else:
            if _survived():
                return result
    raise WorkerError("the GL context keeps being lost: the GPU is being reset, or is out of memory")


def _survived() -> bool:
    """Returns whether the context is still alive. A dead one is released, along with its renderers."""
    if _thread.device.canary.alive():
        return True
    _thread.device.context.release()
    vars(_thread).clear()
    return False


def draw(take: Take, frame: int, fps: Fraction, setup: Setup) -> Renderer:
    """Draws one frame, and returns the renderer. Read the frame from it before drawing another."""
    renderer = renderer_for(setup)
    renderer.draw(take, float(frame / fps), float(1 / fps))
    return renderer


def renderer_for(setup: Setup, *, keep: int = 1) -> Renderer:
    """Returns this thread's renderer for `setup`. Making one costs several frames, so they are cached.

    If the cache already has `keep` others, the least recently used is released to make room.
    """
    gl, renderers = device(), _thread.renderers
    if setup not in renderers and len(renderers) >= keep:
        _release_oldest()
    renderers[setup] = renderers.pop(setup, None) or Renderer(gl, *setup)
    return renderers[setup]


def switch_song(song: Identity) -> None:
    """In software GL, releases the previous song's shaders and textures, so that a worker holds one song's.

    They take the process's own memory there, and a shader comes back from the disk cache in about a
    millisecond. On a GPU the wait would be a far larger share of a chunk's time.
    """
    if device().info.software and _thread.song != song:
        while _thread.renderers:
            _release_oldest()
        _thread.song = song


def _release_oldest() -> None:
    _thread.renderers.pop(next(iter(_thread.renderers))).release()
    # glibc keeps the freed pages in the middle of its heap, where the next renderer's seldom fit.
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.malloc_trim(0)
