"""Joins the finished pictures of two shots. Each transition is a file in shaders/transitions."""

from collections.abc import Callable
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from songstage.engine.colour import LUMA_WEIGHTS
from songstage.engine.direction.transitions import (
    DISSOLVE,
    THROUGH,
    WHIP,
    WIPE,
    transition_progress,
    transition_shown,
)
from songstage.engine.render.device import Device
from songstage.engine.render.passes import Passes
from songstage.engine.rng import Rng
from songstage.engine.scenes.take import Take

# The progress at which the new shot first shows, and that at which the old one last does.
BOTH_SHOW = {DISSOLVE: (0.0, 1.0), WHIP: (0.34, 0.66), WIPE: (0.25, 0.75), THROUGH: (0.15, 1.0)}
STREAK_COLUMNS = 192  # fixed, so that a whip is the same at any frame size
SUBJECT_MARGIN = 0.22  # of the frame. An opening nearer to its edge would be half outside it
# Draws a take, and is told whether it is the incoming one. Returns its subject's place on screen.
DrawShot = Callable[[Take, bool], NDArray[np.float64]]


class TransitionPainter:
    """Each shot is drawn in `picture`, and so is the result. Allocates its textures when it first draws."""

    def __init__(self, device: Device, picture: moderngl.Texture) -> None:
        self._device, self._picture = device, picture
        self._passes = Passes(device)

    def draw(self, take: Take, t: float, draw_shot: DrawShot) -> None:
        assert take.incoming
        passes, picture, name = self._passes, self._picture, transition_shown(take.shot, take.incoming.shot)
        progress, (first, last) = transition_progress(take.shot, take.incoming.shot, t), BOTH_SHOW[name]
        passes.values = _uniforms(take, take.incoming) | {
            "progress": progress,
            "both_show": (first, last),
            "finished": picture,
            "extent": np.divide(picture.size, min(picture.size)),
        }
        shots = [("outgoing", take)] * (progress <= last) + [("incoming", take.incoming)] * (
            progress >= first
        )
        drawn = []
        for side, each in shots:
            subject = draw_shot(each, each is not take).clip(SUBJECT_MARGIN, 1 - SUBJECT_MARGIN)
            passes.run("shrink", copy := self._texture(side, picture.width, "f1"), FACTOR=1)
            drawn.append((copy, subject))
        # A shot that does not show is not drawn, and the other stands in for it.
        for side, (copy, subject) in ("outgoing", drawn[0]), ("incoming", drawn[-1]):
            passes.values |= {side: copy, f"{side}_subject": subject}
        if name == WHIP:
            passes.run(name, self._texture("squeezed", STREAK_COLUMNS, "f2"), SQUEEZE=True)
            passes.run(name, self._texture("streaked", STREAK_COLUMNS, "f2"), STREAK=True)
        passes.run(name, picture)

    def release(self) -> None:
        self._passes.release()

    def _texture(self, name: str, width: int, dtype: str) -> moderngl.Texture:
        """A texture of the picture's height, which the shaders can then read by `name`."""

        def made() -> moderngl.Texture:
            texture = self._device.context.texture((width, self._picture.height), 4, dtype=dtype)
            texture.repeat_x = texture.repeat_y = False
            return texture

        texture = self._passes.values[name] = self._passes.cached(name, made)
        return texture


def _uniforms(take: Take, incoming: Take) -> dict[str, Any]:
    shot, lighting, palette = incoming.shot, take.shot.lighting, take.identity.palette
    shadow = palette.tone(0.11, 0.025, 0)
    if lighting.drawn:
        shadow = min(
            lighting.inks[1:] or [palette.tone(0.2, 0.05, 0)], key=lambda it: np.dot(it, LUMA_WEIGHTS)
        )
    return {
        "way": shot.framing.side or 1.0,
        "flatness": float(lighting.drawn),
        "shadow_colour": shadow,
        "edge_colour": palette.tone(0.8, 0.1, 1),
        "glow_colour": lighting.inks[0] if lighting.medium else palette.accent_tone(0.8, 0.15),
        # A flat column would be just a bar.
        "is_column": float(Rng(shot.seed).chance("column", 0.3) and not lighting.drawn),
        "sides": take.identity.protagonist.profile.sides,
    }
