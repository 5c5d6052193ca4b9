"""The uniforms that set a lead off from its surroundings: its own lights, a glow behind it and a vignette."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.easing import lerp
from songstage.engine.render.view import View
from songstage.engine.scenes.frame import Frame

RIM, BACK_GLOW, VIGNETTE = 2.4, 0.11, 0.42
TOE = 0.025  # the grey that is taken out of a location's light, since its lit air lifts the blacks
FEET_RADIUS = 0.65  # metres


def lead_uniforms(frame: Frame, view: View) -> dict[str, Any]:
    lighting, subject = view.lighting, frame.camera.focus or frame.camera.subject
    staged = frame.lead_feet is not None
    lit = staged and not lighting.drawn
    feet = (0, 0, -1e4, 1) if frame.lead_feet is None else (*(frame.lead_feet - view.origin), FEET_RADIUS)
    right, up, depth = view.axes @ (subject.centre - view.origin)
    to_uv = 0.5 / (depth * view.lens)
    oval = *(0.5 + to_uv * (right, -up)), *(1 / (to_uv * subject.radius * (1.0, 1.25)))
    air, key = _hue(lighting.horizon_colour), _hue(lighting.key_colour)
    return {
        "costume_fill": (0.35 if staged else 1.2) * lerp(air, 1.0, 0.4),
        "costume_tint": lerp(air, 1.0, 0.65 if lit else 1.0),
        "costume_rim": RIM * lerp(key, 1.0, 0.2),
        "lead_feet": feet,
        "lead_oval": oval if staged else (-1, -1, 10, 10),
        "lead_back_glow": lit * BACK_GLOW * lerp(air, key, 0.5),
        "lead_vignette": lit * VIGNETTE,
        "gloom": frame.gloom,
        "toe": lit * TOE,
    }


def _hue(colour: ArrayLike) -> NDArray[np.float64]:
    return np.divide(colour, max(np.max(colour), 1e-6))
