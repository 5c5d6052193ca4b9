"""The parts of a hat. Its band starts at z = 0."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.figures.cloth import Points
from songstage.engine.actors.figures.heads.parts import UP, Pieces
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import vectors

AROUND = np.linspace(-np.pi, np.pi, 49)


def oval(radius: ArrayLike, z: ArrayLike) -> Points:
    """Rings (..., len(AROUND), 3) that fit the head at a radius of 8.3."""
    across = np.maximum(radius, 0.01)  # so that a pole has a normal
    return vectors((across + np.minimum(0.21 * across, 1.8)) * np.cos(AROUND), across * np.sin(AROUND), z)


def brim(width: float, rise: ArrayLike, cloth: Material, binding: Material) -> Pieces:
    """`rise` is the height of its edge at each of AROUND."""
    out = np.linspace(1, 0, 6)[:, None]
    top = oval(8 + width * out, np.asarray(rise) * out**2.3)
    faces = shapes.surface(top) + shapes.surface(top - 0.3 * UP).flipped().tinted(0.6)
    return [(faces, cloth), (shapes.tube(top[0] - 0.15 * UP, 0.27, 4), binding)]


def band(radius: float, height: float, taper: float = 0.0) -> Mesh:
    out, z = np.array([(0.25, 0), (0.3, 0.5), (0.25, 0.95), (-0.2, 1)]).T[..., None]
    return shapes.surface(oval(radius + out - taper * z, height * z))


def buckle(at: ArrayLike, size: float, **pose: ArrayLike) -> Mesh:
    square = np.array([(-0.8, -1), (0.8, -1), (0.8, 1), (-0.8, 1)])
    return shapes.slab([square, 0.62 * square], 0.3).placed(at, scale=size, **pose)
