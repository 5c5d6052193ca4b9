"""A glowing kernel in a husk of twisted ribs, from which two leaves or a tuft of down grow."""

import numpy as np

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.modelling import shapes
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.parts.light import directions
from songstage.engine.scenes.story.parts.petals import LEAF, veined
from songstage.engine.scenes.story.parts.style import Model, Style, luminous
from songstage.engine.transforms import placed, vectors


def build(style: Style) -> Model:
    rng = style.rng
    up = np.linspace(0, 1, 24)
    radius = rng.uniform("girth", 0.44, 0.56) * np.sin(np.pi * up**0.7).clip(0) ** 0.75 * (1 - 0.15 * up)
    z, ribs = lerp(-0.95, 0.4, up), rng.pick("ribs", (5, 7, 9))
    kernel = shapes.lathe(np.column_stack([radius, z]), 32)
    kernel = kernel.tinted(style.heat(0.85 - 1.0 * abs(kernel.points[:, 2] + 0.42)))
    twist = rng.uniform("twist", 0.8, 2.6) * up * SIDES[: rng.pick("crossing", (1, 2)), None, None]
    husk = shapes.tube(
        polar(TAU * np.arange(ribs)[:, None] / ribs + twist, radius + 0.015, z), 0.012 + 0.04 * radius, 6
    )
    cup = LEAF.petal(8).placed((0, 0, -0.99), heading=TAU * np.arange(ribs) / ribs, pitch=0.62, scale=0.55)
    stalk = shapes.tube(shapes.curve([(0, 0, -0.05), (0, 0.04, 0.12), (0, 0, 0.28)], 8), 0.028, 6)
    if rng.chance("down", 0.35):
        ways = directions(90)[:48, None] * np.array([[0], [0.3], [0.5], [0.54], [0.58]])
        shoot = shapes.tube(ways + vectors(0, 0, 0.28), np.array([0.006, 0.005, 0.004, 0.018, 0]), 4)
    else:
        shoot = LEAF.petal(10).placed(
            (0, 0, 0.26), heading=SIDES * np.pi / 2, pitch=(0.5, 0.75), bank=0.9 * SIDES, scale=(0.72, 0.58)
        )
    shoot = stalk + shoot
    shoot = shoot.tinted(style.heat(0.35 + 0.6 * np.linalg.norm(shoot.points, axis=1)))
    body = [Prop(kernel, luminous(1.1, 0.2)), Prop(husk + cup, style.metal.but(translucency=0.01))]
    return lambda t: [*body, Prop(shoot, veined(1.1), placed((0, 0, 0.38), bank=0.08 * np.sin(1.7 * t)))]
