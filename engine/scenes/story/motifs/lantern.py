"""A lantern of paper or of pierced metal, with a ring and a tassel."""

from functools import cache

import numpy as np

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.mesh import joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.parts.style import Model, Style, luminous
from songstage.engine.transforms import placed, vectors


def build(style: Style) -> Model:
    rng = style.rng
    paper, sides = rng.chance("paper", 0.5), rng.pick("sides", (4, 6, 8))
    up = np.linspace(0, 1, 25)
    belly = np.sin(np.pi * up ** rng.uniform("belly", 0.75, 1.3)).clip(0) ** 0.65
    radius = 0.26 + rng.uniform("girth", 0.28, 0.42) * belly if paper else lerp(0.34, 0.46, up) + 0.07 * belly
    z = lerp(-0.58, 0.5, up)
    turns = np.linspace(0, TAU, (2 * sides if paper else sides) + 1) + np.pi / sides
    ribs = polar(turns[:, None], radius, z)
    across = np.linspace(0, 1, 5)[:, None]
    panes = shapes.surface(lerp(ribs[:-1, :, None], ribs[1:, :, None], across))
    nearness = belly[:, None] * (0.7 + 0.3 * np.sin(np.pi * across.T))  # of each point to the wick
    heat = np.tile(0.12 + 0.72 * nearness.ravel() ** 3, len(turns) - 1)
    panes = panes.tinted(style.heat(heat)).mapped(
        np.tile(vectors(across.T, up[:, None], 0)[..., :2].reshape(-1, 2), (len(turns) - 1, 1))
    )

    top, foot = radius[-1], radius[0]
    roof = shapes.curve([(top + 0.13, 0.5), (0.6 * top, 0.63), (0.12, 0.76), (0.01, 0.8)], 8)
    frame = joined(
        [
            shapes.tube(ribs[:-1], 0.01 if paper else 0.028, 6),
            shapes.lathe([(0, 0.48), *roof], 32),
            shapes.lathe(
                [(0, -0.76), (0.5 * foot, -0.68), (foot + 0.06, -0.63), (foot + 0.06, -0.57), (0, -0.57)], 32
            ),
            shapes.sphere(0.035, 8).placed(polar(TAU * np.arange(16) / 16, top + 0.12, 0.48)),
            shapes.torus(0.14, 0.022, 24).placed((0, 0, 0.92), pitch=np.pi / 2),
        ]
    )
    threads = shapes.tube(
        polar(TAU * np.arange(14)[:, None] / 14, [0.01, 0.05, 0.075], [0, -0.1, -0.42]), 0.012, 4
    )
    tassel = (threads + shapes.sphere(0.055, 10)).tinted(style.heat(0.3))
    skin = luminous(1.3, texture=_pattern(paper, rng.pick("lattice", (1, 2))))
    body = [Prop(panes, skin), Prop(frame, style.metal)]
    return lambda t: [*body, Prop(tassel, luminous(0.7), placed((0, 0, -0.78), bank=0.2 * np.sin(2.2 * t)))]


@cache
def _pattern(paper: bool, cells: int) -> Texture:
    """Hoops behind paper, or a lattice of overlapping circles."""
    if paper:
        hoops = smoothstep(0.75, 1, np.cos(TAU * 9 * cells * V))
        return Texture.of((1 - 0.5 * hoops) * (1 + 0.07 * noise("fibres", 10, 0.9, stretch=14)))
    x, y = cells * U, (2 * cells + 1) * V
    gaps = [abs(np.hypot((x + shift) % 1 - 0.5, (y + shift) % 1 - 0.5) - 0.5) for shift in (0, 0.5)]
    return Texture.of(0.04 + smoothstep(0.025, 0.05, np.minimum(*gaps)))
