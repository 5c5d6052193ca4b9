"""The finishes and the small shapes that stage equipment is made of."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.lines import rods
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, vectors

BLACK = Material((0.035, 0.035, 0.038), roughness=0.45)
PAINT = Material((1, 1, 1), roughness=0.45)  # coloured by the mesh's tints
LACQUER = Material((1, 1, 1), roughness=0.18)
ALLOY = Material((0.55, 0.56, 0.6), roughness=0.45, metal=0.6)
CHROME = Material((0.8, 0.8, 0.82), roughness=0.3, metal=0.8)
BRASS = Material((0.85, 0.58, 0.2), roughness=0.36, metal=0.75)
EMITTER = Material((1, 1, 1), roughness=1, metal=1, glow=1)  # metal, so that lamps add little to it


def lit(
    mesh: Mesh,
    matrices: Matrices,
    colour: ArrayLike,
    glow: ArrayLike,
    material: Material = EMITTER,
    **more: Any,
) -> Prop:
    """Copies of a mesh that shine in `colour` (copies, 3), at a radiance of `glow` (copies,)."""
    # A dark colour under a strong glow reflects next to nothing, so a fixture that is off is dark.
    return Prop(
        mesh, material, matrices, 0.1 * np.asarray(colour), 10 * np.asarray(glow), casts_shadow=False, **more
    )


def shadowless(
    mesh: Mesh, material: Material, matrices: Matrices, tint: ArrayLike = 1.0, reflected: bool = False
) -> Prop:
    """Copies that cast no shadow, for what moves, hangs high or encloses."""
    return Prop(mesh, material, matrices, tint, casts_shadow=False, reflected=reflected)


def turned_forward(outline: ArrayLike, segments: int = 16) -> Mesh:
    """An `outline` of (radius, x), from the back to the front, turned about x."""
    return shapes.lathe(outline, segments).placed(pitch=-np.pi / 2)


def disc(radius: float, x: float = 0.0, segments: int = 16) -> Mesh:
    """Facing x."""
    return turned_forward([(radius, x), (0, x)], segments)


def tripod(height: float) -> Mesh:
    angle = TAU * np.arange(3) / 3
    feet = 0.27 * vectors(np.cos(angle), np.sin(angle), 0)
    return rods(feet, (0, 0, 0.28), 0.009) + rods((0, 0, 0.2), (0, 0, height), 0.012, 6)
