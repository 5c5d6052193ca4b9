"""A cut crystal with bright edges, round which splinters orbit."""

import numpy as np

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.locations.parts.lines import rods
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.parts.facets import gem, triangles_of
from songstage.engine.scenes.story.parts.style import Model, Style, luminous
from songstage.engine.transforms import placed

# Rows of (radius, z), from the bottom up.
CUTS = {
    "spindle": [(0, -1), (0.4, -0.3), (0.44, 0.35), (0, 1)],
    "brilliant": [(0, -0.8), (0.45, -0.25), (0.78, 0.22), (0.46, 0.56), (0, 0.56)],
    "drop": [(0, -0.9), (0.42, -0.68), (0.56, -0.25), (0.32, 0.42), (0, 1)],
}


def build(style: Style) -> Model:
    rng = style.rng
    radius, z = np.transpose(rng.pick("cut", list(CUTS.values())))[..., None]
    radius, z = radius * rng.uniform("girth", 0.85, 1.15), z + rng.uniform("shoulder", -0.2, 0.2) * (1 - z**2)
    sides = rng.pick("sides", (5, 6, 8))
    stagger = 0.5 * np.arange(len(z))[:, None]
    corners = triangles_of(polar(TAU * (np.arange(sides + 1) + stagger) / sides, radius, z))
    stone, edges = gem(style, corners), rods(corners, np.roll(corners, 1, axis=1), 0.006)
    index = np.arange(rng.pick("splinters", (3, 5, 7)))

    def model(t: float) -> list[Prop]:
        around, turn = TAU * index / len(index) - 0.7 * t, placed(heading=0.35 * t)
        at = polar(around, radius.max() + 0.3, 0.25 * np.sin(around + 1) - 0.1)
        splinters = placed(at, heading=t + index, bank=0.3, stretch=(0.14, 0.14, 0.22))
        return [
            Prop(stone, luminous(1.1, 0.1), np.concatenate([turn[None], splinters])),
            Prop(edges, luminous(1.5), turn, style.heat(0.9)),
        ]

    return model
