"""Names the GL renderer of whichever process runs this, and lends it to the tasks that draw."""

import threading
from fractions import Fraction

from songstage.engine.direction.steering import Effects
from songstage.engine.errors import UserError
from songstage.engine.render.device import Device, open_device
from songstage.engine.render.renderer import Renderer
from songstage.engine.scenes.take import Take
from songstage.pipeline.problems import BuildError

# Size, quality and effects.
Setup = tuple[tuple[int, int], str, Effects]

# A GL context serves one thread. It is made inside the first task, because one made earlier draws black.
_thread = threading.local()


def run() -> dict[str, bytes]:
    return {"renderer.txt": renderer_name().encode()}


def renderer_name() -> str:
    info = device().info
    return f"{info.renderer}, OpenGL {info.version}, {info.path} path"


def insist_on(renderer: str) -> None:
    """Frames' hashes hold only on one renderer."""
    if renderer_name() != renderer:
        raise BuildError(f"one video cannot be drawn by both {renderer} and {renderer_name()}")


def device() -> Device:
    if not hasattr(_thread, "device"):
        try:
            _thread.device, _thread.setup = open_device(), None
        except UserError as error:
            raise BuildError(str(error)) from None
    return _thread.device


def draw(take: Take, frame: int, fps: Fraction, setup: Setup) -> Renderer:
    """Every frame of a video is drawn here. Read it from the renderer before drawing another."""
    renderer = renderer_for(setup)
    renderer.draw(take, float(frame / fps), float(1 / fps))
    return renderer


def renderer_for(setup: Setup) -> Renderer:
    gl = device()
    if _thread.setup != setup:
        if _thread.setup:
            _thread.setup = None
            _thread.renderer.release()
        _thread.renderer, _thread.setup = Renderer(gl, *setup), setup
    return _thread.renderer
