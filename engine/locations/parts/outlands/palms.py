"""Palms: coconuts that lean, and the tall, thin fan palms of boulevards."""

import numpy as np

from songstage.engine.easing import GOLDEN_ANGLE, smoothstep
from songstage.engine.locations.parts.interiors.forms import ball
from songstage.engine.locations.parts.land import foliage, undergrowth
from songstage.engine.locations.parts.land.arrays import draws, polar
from songstage.engine.locations.parts.land.undergrowth import leafy
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import V, noise
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, vectors

FROND = np.array([0.06, 0.13, 0.025])


def palms(rng: Rng, poses: Matrices, height: float, lean: float, frond: float) -> list[Prop]:
    """They lean `lean` metres toward x, and their fronds are `frond` metres long."""
    along = np.linspace(0, 1, 15)
    spine = vectors(lean * (1 - (1 - along) ** 1.8), 0, height * along - 0.3)
    trunk = shapes.tube(spine, 0.12 + 0.05 * (1 - along) + 0.14 * (1 - along) ** 8, 7)
    nuts = ball(0.15, 6).placed(spine[-1] + polar(2.1 * np.arange(3), 0.2, -0.2))
    rings = smoothstep(0, 0.3, 8 * V % 1) * (1 + 0.15 * noise("grit", 12, 1.0))
    bark = Material(
        (0.2, 0.14, 0.09), 0.9, texture=Texture.of(0.55 + 0.5 * rings, height=0.008 * rings), size=1.3
    )
    index = np.arange(24)
    crown = undergrowth.arched_card(0.42, 0.6, -1.0, 7).placed(
        heading=GOLDEN_ANGLE * index,
        pitch=np.linspace(-0.6, 1.1, 24),
        bank=draws(rng, "fronds", 24, -0.8, 0.8),
        scale=frond * draws(rng, "lengths", 24, 0.8, 1.1),
    )
    crown = crown.swaying(0.25 * (crown.points**2).sum(axis=1) / frond**2).placed(spine[-1])
    return [Prop(trunk + nuts, bark, poses), Prop(crown, leafy(foliage.palm_frond(), 0.5), poses, FROND)]
