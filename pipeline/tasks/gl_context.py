"""Names the GL renderer of whichever process runs this, and lends it to the tasks that draw."""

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

# Size, quality and effects.
Setup = tuple[tuple[int, int], str, Effects]

# A GL context serves one thread. It is made inside the first task, because one made earlier draws black.
_thread = threading.local()


def run() -> dict[str, bytes]:
    return {"renderer.txt": renderer_name().encode()}


def probe(*, alike: bool) -> tuple[str, bool]:
    """Gives this worker its device. Returns the renderer's name, and whether it is software."""
    try:
        pin_gpu(alike=alike)
    except UserError as error:
        raise WorkerError(str(error)) from None
    return with_live_gl_context(lambda: (renderer_name(), device().info.software))


def renderer_name() -> str:
    info = device().info
    return f"{info.renderer}, OpenGL {info.version}, {info.path} path"


def require_renderer(renderer: str) -> None:
    """Frames' hashes hold only on one renderer."""
    if renderer_name() != renderer:
        raise WorkerError(f"one video cannot be drawn by both {renderer} and {renderer_name()}")


def device() -> Device:
    if not hasattr(_thread, "device"):
        try:
            _thread.device, _thread.setup, _thread.song = open_device(), None, None
        except UserError as error:
            raise WorkerError(str(error)) from None
    return _thread.device


def on_other_thread(survey: Callable[[], T]) -> T:
    """For work that opens contexts of its own, which would displace this thread's."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(survey).result()


@cache
def gpus_free() -> list[int]:
    """Asked once, since a later answer would leave out what this process's own workers hold."""
    try:
        return on_other_thread(free_gpu_memory)
    except UserError:  # whoever draws reports that there is no GL
        return []


def with_live_gl_context(work: Callable[[], T]) -> T:
    """What `work` gives or raises counts only if the context outlived it. If not, it gets a new one."""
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
    """Lets go of a context that did not, and with it of all its objects."""
    if _thread.device.canary.alive():
        return True
    _thread.device.context.release()
    vars(_thread).clear()
    return False


def draw(take: Take, frame: int, fps: Fraction, setup: Setup) -> Renderer:
    """Every frame of a video is drawn here. Read it from the renderer before drawing another."""
    renderer = renderer_for(setup)
    renderer.draw(take, float(frame / fps), float(1 / fps))
    return renderer


def renderer_for(setup: Setup) -> Renderer:
    gl = device()
    if _thread.setup != setup:
        _release_renderer()
        _thread.renderer, _thread.setup = Renderer(gl, *setup), setup
    return _thread.renderer


def switch_song(song: Identity) -> None:
    """Lets go of the shaders, atlas and textures of the song before, so that a worker holds only one song's.

    Software GL keeps them in the process's own memory, and gets a shader back from its disk cache in about a
    millisecond. On a GPU the wait would be a far larger share of a chunk's time.
    """
    if device().info.software and _thread.song != song:
        _release_renderer()
        _thread.song = song


def _release_renderer() -> None:
    if _thread.setup:
        _thread.setup = None
        vars(_thread).pop("renderer").release()
        # glibc keeps the freed pages in the middle of its heap, where the next renderer's seldom fit.
        if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
            libc.malloc_trim(0)
