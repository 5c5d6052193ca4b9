"""Fire in the song's accent."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import GOLDEN_ANGLE, lerp, smoothstep
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.locations.parts.venues.hardware import EMITTER, lit
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.parts.style import Style
from songstage.engine.transforms import placed, vectors

CARD = shapes.card(1, 1)


def fire(style: Style, at: ArrayLike, radius: float, height: float, clock: float, count: int = 9) -> Prop:
    """Tongues that rise from a disc and thin out, each at its own age."""
    index = np.arange(count)
    life = 1.3 * clock + index * GOLDEN_ANGLE / np.pi
    age, chance = life % 1, style.rng.field("tongue", index, np.floor(life))
    out = np.sqrt(index / count)
    roots = np.asarray(at) + polar(
        GOLDEN_ANGLE * index, 0.6 * radius * out * (1 - 0.6 * age), 0.3 * height * age**2
    )
    tall = height * (0.5 + 0.35 * np.sqrt(age)) * (1 - 0.35 * out)
    stretch = vectors(1, 2.0 * radius * np.sin(np.pi * age).clip(1e-3) ** 0.6, tall)
    poses = placed(roots, heading=1.9 * index + chance, bank=0.25 * (chance - 0.5), stretch=stretch)
    return lit(CARD, poses, 1.0, lerp(2.3, 1.2, age) * (0.6 if style.inked else 1), tongue(style))


@lru_cache(4)
def tongue(style: Style) -> Material:
    """One flame, which stands on the middle of v = 0."""
    curl, licks = noise("flame curl", 4, 2.0, stretch=1.6), noise("flame licks", 7, 1.9, stretch=3.5)
    width = 0.05 + 0.85 * np.sqrt(V) * (1 - V)
    heat = 1 - abs(U - 0.5 + 0.06 * V * curl) / width - 0.55 * V**2 + 0.3 * licks * np.sqrt(V)
    heat *= smoothstep(1, 0.85, V) * smoothstep(0, 0.05, V) * smoothstep(0.5, 0.42, abs(U - 0.5))
    texture = Texture.of(style.heat(0.25 + 0.6 * heat.clip(0) ** 1.5), cover=smoothstep(0.03, 0.25, heat))
    return EMITTER.but(opacity=1 if style.inked else 0.99, texture=texture)
