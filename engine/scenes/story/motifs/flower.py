"""A flower on a short stem, whose petals slowly open and close."""

import numpy as np

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.modelling import shapes
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.parts.petals import LEAF, coloured, corolla_of, stamens, veined
from songstage.engine.scenes.story.parts.style import WARM_WHITE, Model, Style, luminous
from songstage.engine.transforms import placed, vectors


def build(style: Style) -> Model:
    corolla = corolla_of(style)
    petal, centre = coloured(style, corolla.petal(12, 8)), stamens(26, 5)
    head = placed((0, 0, 0.15), pitch=-0.85, scale=0.95)
    stem = shapes.tube(
        shapes.curve([(-0.05, 0, -1.05), (-0.2, 0.05, -0.5), (-0.18, 0, -0.05), (0, 0, 0.15)]), 0.032
    )
    leaves = LEAF.petal(10).placed(
        vectors(-0.13, 0.03, [-0.85, -0.72]), heading=1.4 * SIDES, pitch=0.35, bank=0.8 * SIDES, scale=0.6
    )
    still = [
        Prop(stem + leaves, style.metal.but(translucency=0.01), glow=2.0),
        Prop(centre, luminous(3), head, WARM_WHITE),
    ]

    def model(t: float) -> list[Prop]:
        petals = head @ corolla.poses(0.88 + 0.1 * np.sin(0.9 * t))
        return [*still, Prop(petal, veined(1.0), petals, glow=lerp(0.7, 1.2, corolla.inner))]

    return model
