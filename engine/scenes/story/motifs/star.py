"""A faceted star, inside rings that turn."""

import numpy as np

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.locations.parts.lines import SIDES, rods
from songstage.engine.modelling import shapes
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.parts.facets import flat, triangles_of
from songstage.engine.scenes.story.parts.style import Model, Style, luminous
from songstage.engine.transforms import placed, vectors


def build(style: Style) -> Model:
    rng = style.rng
    points = rng.pick("points", (4, 5, 5, 6, 8))
    index = np.arange(2 * points + 1)
    angle, waist = np.pi * index / points, rng.uniform("waist", 0.3, 0.42)
    tips = np.where(index % 4 == 2, 0.68 if points == 8 else 1, 1)
    rim = np.where(index % 2, waist, tips)[:, None] * vectors(0, np.sin(angle), np.cos(angle))
    rows = np.array([(0.3, 0), (0, 1), (-0.3, 0)])[:, None]
    body = flat(triangles_of(rows[..., :1] * (1, 0, 0) + rows[..., 1:] * rim))
    lighter = np.repeat(np.arange(len(body.faces)) % 2, 3)
    body = body.tinted(style.heat(0.55 + 0.3 * lighter - 0.42 * np.linalg.norm(body.points[:, 1:], axis=1)))
    ridges = rods(rim[:-1], rim[1:], 0.012) + rods(SIDES[:, None, None] * (0.3, 0, 0), rim[:-1:2], 0.008)
    needles = shapes.tube(
        rim[1::2, None] / waist * np.array([[0.3], [0.55], [0.85]]), np.array([0.01, 0.028, 0]), 4
    )
    beads = shapes.sphere(0.04, 10).placed(polar(TAU * np.arange(3) / 3, 0.8))
    ring, tilts = (
        shapes.torus(0.8, 0.009, 64, 5) + beads,
        style.draws("tilts", rng.pick("rings", (1, 2)), 0.3, 0.6),
    )
    tilts = tilts * SIDES[: len(tilts)]
    still = [Prop(body, luminous(1.0, 0.2)), Prop(ridges + needles, luminous(1.4), tint=style.heat(0.9))]

    def model(t: float) -> list[Prop]:
        orbits = placed(bank=tilts, pitch=-0.3, scale=1 + 0.3 * abs(tilts)) @ placed(heading=1.5 * tilts * t)
        return [*still, Prop(ring, style.metal, orbits, glow=5.0)]

    return model
