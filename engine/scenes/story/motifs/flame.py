"""A fire in a fluted bowl, or at the head of a torch."""

import numpy as np

from songstage.engine.easing import GOLDEN_ANGLE, TAU
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.parts.fire import fire
from songstage.engine.scenes.story.parts.style import Model, Style, luminous


def build(style: Style) -> Model:
    rng = style.rng
    torch, flutes = rng.chance("torch", 0.4), rng.pick("flutes", (6, 8, 12))
    lip = rng.uniform("lip", 0.3, 0.38) if torch else rng.uniform("lip", 0.5, 0.66)
    stem = (
        [(0.01, -1.25), (0.09, -1.15), (0.05, -1.05), (0.08, -0.7), (0.13, -0.58)]
        if torch
        else [(0.34, -0.98), (0.14, -0.9), (0.07, -0.8), (0.13, -0.72), (0.09, -0.64)]
    )
    outline = shapes.curve([*stem, (0.72 * lip, -0.48), (lip, -0.2)], 28)
    cup = shapes.lathe(
        [(0, outline[0, 1]), *outline, (0, -0.34)],
        6 * flutes,
        lambda angle: 1 + 0.05 * np.cos(flutes * angle),
    )
    around = TAU * np.arange(flutes) / flutes
    prong = shapes.curve(
        [(0.8 * lip, 0, -0.46), (lip + 0.09, 0, -0.22), (lip + 0.03, 0, -0.04), (lip + 0.12, 0, 0.1)], 10
    )
    vessel = joined(
        [
            cup,
            shapes.torus(lip, 0.035, 40).placed((0, 0, -0.2)),
            shapes.tube(prong, np.linspace(0.035, 0.004, 10), 6).placed(heading=around),
        ]
    )
    jewels = shapes.sphere(0.045, 8).placed(polar(around + np.pi / flutes, 0.95 * lip, -0.32))
    coals = shapes.sphere(0.12, 6).placed(
        polar(GOLDEN_ANGLE * np.arange(14), 0.75 * lip * np.sqrt(np.arange(14) / 14), -0.22)
    )
    coals = coals.tinted(style.heat(style.draws("coals", len(coals.points), 0, 0.6)))
    body = [Prop(vessel, style.metal), Prop(coals + jewels.tinted(style.heat(0.55)), luminous(1.8))]
    return lambda t: [*body, fire(style, (0, 0, -0.27), lip + 0.12, 1.9, t)]
