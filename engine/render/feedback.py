"""Effects that read the previous frame. engine/scenes/runs.py makes them independent of drawing order."""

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
from songstage.engine.scenes.stack import feedback_seconds, ground_luminance
from songstage.engine.scenes.take import Take
from songstage.engine.text.inks import PALE

# The weight of a frame after the settle time. It is under one 8-bit sRGB level near black, 1/3294.
RESIDUAL = 1 / 4096


class Feedback:
    """Two history textures that swap roles each frame, allocated on first use."""

    def __init__(self, device: Device, size: tuple[int, int]) -> None:
        self._device, self._size = device, size
        self._history: list[moderngl.Texture] = []
        self._passes = Passes(device)
        self._last: tuple[Take, float, int, int] | None = None  # take, frame_seconds, start, frame
        self._cleared, self._echoes, self._dark = True, False, False

    def times_to_draw(self, take: Take, t: float, frame_seconds: float, settle: float) -> Iterator[float]:
        """Yields the times, in seconds, of the frames to draw so that the history is correct at `t`.

        It continues from the last frame drawn if that is earlier in the same run, or else starts afresh.
        """
        self._echoes = feedback_seconds(take.shot, take.sources) > 0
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
        if not self._history:
            # Full floats, because rounding to half floats would stall a slow fade.
            zeros = bytes(16 * math.prod(self._size))
            self._history = [self._device.context.texture(self._size, 4, zeros, dtype="f4") for _ in range(2)]
            for texture in self._history:
                texture.repeat_x = texture.repeat_y = False

        def decay(seconds: float) -> float:
            return 0.0 if self._cleared or not seconds else RESIDUAL ** (frame_seconds / seconds)

        return {
            "history": self._history[0],
            "history_kept": decay(settle),
            "trail_kept": decay(0 if self._echoes else shot.trails),
            "blur_kept": decay(0 if self._echoes else shot.motion_blur),
            "frame_seconds": frame_seconds,
        }

    def apply(self, values: Uniforms, lighting: Lighting) -> moderngl.Texture:
        """Returns the picture blended with its history. The result is the next frame's history."""
        pale = not self._dark and np.dot(lighting.sky_colour, (0.2126, 0.7152, 0.0722)) > PALE
        self._passes.values = {**values, "trail_sign": -1 if pale else 1}
        self._passes.run("feedback", self._history[1])
        self._history.reverse()
        self._cleared = False
        return self._history[0]

    def release(self) -> None:
        self._passes.release()
        for texture in self._history:
            texture.release()
