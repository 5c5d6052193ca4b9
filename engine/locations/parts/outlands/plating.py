"""The panelled skin of spacecraft."""

from functools import cache

import numpy as np

from songstage.engine.easing import smoothstep
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V
from songstage.engine.rng import Rng


@cache
def plating(size: float) -> Material:
    """Panels with seams and vents, `size` metres to four of them. White, so that tints give the colour."""
    row = np.floor(4 * V)
    across = 2 * U * (1 + row % 2)
    tone = Rng(0).field("panel", row, np.floor(across))
    inset = np.minimum(
        np.minimum(across % 1, -across % 1) * 2 / (1 + row % 2), np.minimum(4 * V % 1, -4 * V % 1)
    )
    face = smoothstep(0.01, 0.04, inset) * np.where((tone < 0.2) & (inset > 0.25), 48 * V % 1 > 0.4, 1)
    texture = Texture.of(
        (0.9 + 0.12 * tone) * (0.35 + 0.65 * face), height=0.002 * face, roughness=0.8 + 0.4 * tone
    )
    return Material((1, 1, 1), 0.45, 0.15, glow=0.04, texture=texture, size=size, projected=True)
