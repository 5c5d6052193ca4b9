"""Effects that read the previous frame, from two history buffers. engine/scenes/runs.py keeps them pure."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import moderngl
import numpy as np

from songstage.engine.direction.shot import Shot
from songstage.engine.look.lighting import Lighting
from songstage.engine.render.device import Device
from songstage.engine.render.passes import Passes
from songstage.engine.render.programs import Uniforms
from songstage.engine.scenes.runs import first_drawn
from songstage.engine.scenes.stack import echo_seconds, ground_luminance
from songstage.engine.scenes.take import Take
from songstage.engine.text.inks import PALE

# What is left of a frame once it has settled. Near black, one level is 1/3294 of white.
FAINT = 1 / 4096


class Feedback:
    """Makes nothing until a shot asks for it."""

    def __init__(self, device: Device, size: tuple[int, int]) -> None:
        self._device, self._size = device, size
        self._pair: list[moderngl.Texture] = []
        self._passes = Passes(device)
        self._last: tuple[Take, float, int, int] | None = None  # with its frame's length, start and number
        self._cleared, self._echoes, self._dark = True, False, False

    def way_to(self, take: Take, t: float, frame_seconds: float, settle: float) -> Iterator[float]:
        """The times to draw: on from the last if that was on the way, or else from cleared history."""
        self._echoes = echo_seconds(take.shot, take.sources) > 0
        self._dark = ground_luminance(take) == 0
        frame = round(t / frame_seconds)
        fps = Fraction(1 / frame_seconds).limit_denominator(10_000)
        start = first_drawn(take.shot, frame, fps, settle)
        run, last, self._last = (take, frame_seconds, start), self._last, None  # in case drawing fails
        first = last[3] + 1 if last and last[:3] == run and last[3] < frame else start
        self._cleared = first == start
        yield from (float(number / fps) for number in range(first, frame + 1))
        self._last = *run, frame

    def uniforms(self, shot: Shot, frame_seconds: float, settle: float) -> dict[str, Any]:
        if not self._pair:
            # In half floats, a slow fade would stall short of its end.
            zeros = bytes(16 * math.prod(self._size))
            self._pair = [self._device.context.texture(self._size, 4, zeros, dtype="f4") for _ in range(2)]
            for texture in self._pair:
                texture.repeat_x = texture.repeat_y = False

        def kept(seconds: float) -> float:
            return 0.0 if self._cleared or not seconds else FAINT ** (frame_seconds / seconds)

        return {
            "history": self._pair[0],
            "history_kept": kept(settle),
            "trail_kept": kept(0 if self._echoes else shot.trails),
            "blur_kept": kept(0 if self._echoes else shot.motion_blur),
            "frame_seconds": frame_seconds,
        }

    def linger(self, values: Uniforms, lighting: Lighting) -> moderngl.Texture:
        """The picture with its trails, which is also the next frame's history."""
        pale = not self._dark and np.dot(lighting.sky_colour, (0.2126, 0.7152, 0.0722)) > PALE
        self._passes.values = {**values, "trail_sign": -1 if pale else 1}
        self._passes.run("feedback", self._pair[1])
        self._pair.reverse()
        self._cleared = False
        return self._pair[0]

    def release(self) -> None:
        self._passes.release()
        for texture in self._pair:
            texture.release()
