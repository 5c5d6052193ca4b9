"""A crown with a beaded rim, glowing jewels and a pearl on each point."""

import numpy as np

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.parts.facets import gem, triangles_of
from songstage.engine.scenes.story.parts.style import Model, Style, luminous
from songstage.engine.transforms import placed

RADIUS = 0.68


def build(style: Style) -> Model:
    rng = style.rng
    count, flare, tall = (
        rng.pick("points", (5, 6, 8)),
        rng.uniform("flare", 0.1, 0.3),
        rng.uniform("tall", 0.7, 1.0),
    )
    around, up = np.linspace(0, TAU, 16 * count + 1), np.linspace(0, 1, 6)[:, None]
    wave = abs(count * around / np.pi % 2 - 1)  # 1 at each point, and 0 between two
    edge = 0.3 + np.maximum(tall * wave ** rng.uniform("hollow", 1.2, 3.0), 0.3 * (1 - 3 * wave)) * 0.8
    wall = polar(around, RADIUS + flare * (up * edge) ** 2, up * edge - 0.5)
    tips, hollows = wall[-1, :-1:16], wall[-1, 8::16]
    beads = polar(TAU * np.arange(40) / 40, RADIUS + 0.035, -0.42)
    metal = joined(
        [
            shapes.surface(wall),
            shapes.surface(wall * (0.96, 0.96, 1)).flipped().tinted(0.4),
            shapes.tube(wall[-1], 0.024, 6),
            shapes.torus(RADIUS, 0.04, 48).placed((0, 0, -0.5)),
            shapes.sphere(0.03, 6).placed(beads),
        ]
    )
    cut = polar(
        np.linspace(0, TAU, 7), np.array([[0], [1], [0.6], [0]]), np.array([[-0.3], [0], [0.5], [0.55]])
    )
    jewel, headings = gem(style, triangles_of(cut), 0.25, 0.8).placed(pitch=-np.pi / 2), around[:-1:8]
    size = np.where(np.arange(2 * count) % 2, 0.07, 0.125)
    jewels = jewel.placed(
        polar(headings, RADIUS + 0.04, size - 0.3), heading=headings, scale=size, stretch=(1, 1, 1.45)
    )
    pearls = shapes.sphere(0.07, 12).placed(tips) + shapes.sphere(0.04, 8).placed(hollows)
    lights = jewels + pearls.tinted(style.heat(0.8))

    def model(t: float) -> list[Prop]:
        pose = placed(pitch=-0.12) @ placed(heading=0.3 * t)
        return [Prop(metal, style.metal, pose, glow=3.0), Prop(lights, luminous(1.6, 0.15), pose)]

    return model
