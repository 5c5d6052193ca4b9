"""Meshes as coloured groups. Each finish is one white material, so all that has it merges into one prop."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.locations.parts.interiors.group import Group, still
from songstage.engine.modelling import materials
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop

WHITE = (1.0, 1.0, 1.0)
BRASS = np.array([0.85, 0.55, 0.2])
CREAM = np.array([0.8, 0.72, 0.58])
IRON = np.array([0.018, 0.018, 0.022])
DYES = np.array(
    [
        (0.36, 0.04, 0.03),
        (0.03, 0.08, 0.2),
        (0.62, 0.52, 0.36),
        (0.55, 0.26, 0.04),
        (0.03, 0.15, 0.13),
        (0.05, 0.035, 0.035),
    ]
)  # madder, indigo, linen, ochre, green and black
GLOSS = Material(WHITE, roughness=0.2)
METAL = materials.polished(WHITE)
# Its tint is its radiance. The albedo is low, so that a lamp inside it does not burn it out.
LUMINOUS = Material((0.05, 0.05, 0.05), roughness=1, glow=20)

Finish = Callable[[Mesh, ArrayLike], Group]


def finish(make: Callable[[], Material]) -> Finish:
    """The material is made when it is first used."""
    material = cache(make)
    return lambda mesh, colour: still(Prop(mesh, material(), tint=np.asarray(colour)))


matte = finish(lambda: Material(WHITE, roughness=0.65))
gloss = finish(lambda: GLOSS)
metal = finish(lambda: METAL.but(roughness=0.4, metal=0.8))
chrome = finish(lambda: METAL)
wooden = finish(lambda: materials.wood(WHITE).but(projected=True))
fabric = finish(lambda: materials.cloth(WHITE).but(size=0.5))
sheer = finish(lambda: materials.cloth(WHITE).but(translucency=0.35))
leafy = finish(lambda: materials.foliage(WHITE).but(roughness=0.35, translucency=0.4))


def luminous(mesh: Mesh, radiance: ArrayLike) -> Group:
    return still(Prop(mesh, LUMINOUS, tint=np.asarray(radiance), casts_shadow=False))
