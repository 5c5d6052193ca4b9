"""The materials of skin and feathers. All take their colour from the vertices."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, smoothstep
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.mesh import Mesh

HIDE = Material((1, 1, 1), roughness=0.45)
PLUMAGE = Material((1, 1, 1), roughness=0.45, translucency=0.12)
MEMBRANE = Material((1, 1, 1), roughness=0.4, translucency=0.4, glow=0.05)
GLOSS = Material((1, 1, 1), roughness=0.15)


@cache
def furry() -> Material:
    """Fine carved strokes along v."""
    strokes = noise("fur", 9, 1.3, stretch=7)
    texture = Texture.of(1 + 0.075 * strokes, height=0.0016 * strokes)
    return Material((1, 1, 1), 0.5, texture=texture)


@cache
def scaly() -> Material:
    """A tile is one scale wide. They overlap toward greater v, and are pale at the rim."""
    reach = np.zeros_like(U)
    for row in range(2, -2, -1):
        own = np.hypot((U + row / 2) % 1 - 0.5, 0.9 * (V - row / 2)) / 0.56
        reach = np.where(own < 1, own, reach)
    tint = 0.5 + 0.6 * reach**2 + 0.4 * smoothstep(0.84, 0.94, reach)
    return Material((1, 1, 1), 0.33, 0.25, texture=Texture.of(tint, height=0.06 * reach**2))


def combed(mesh: Mesh, source: ArrayLike, around: float, along: float) -> Mesh:
    """Maps the left half of a skin so that v runs away from the point `source`, `along` tiles a metre.

    u runs round the line from there to the skin's middle, `around` tiles in a whole turn.
    """
    offset = mesh.points - np.asarray(source)
    x, _, z = (offset.min(axis=0) + offset.max(axis=0)) / 2
    turn = np.arctan2(np.abs(offset[:, 1]), offset @ (z, 0, -x) / np.hypot(x, z)) / TAU
    return mesh.mapped(np.column_stack([around * turn, along * np.linalg.norm(offset, axis=1)]))
