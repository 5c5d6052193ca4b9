"""What instruments are made of. Each is modelled facing x, with its strings or its keys along y."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import lerp
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import vectors

VARNISH = Material((1, 1, 1), roughness=0.3)  # coloured by the mesh's tints
EBONY, BONE, STEEL = np.array([0.012, 0.011, 0.012]), np.array([0.66, 0.63, 0.55]), np.full(3, 0.55)
SPRUCE, MAPLE = np.array([0.55, 0.3, 0.1]), np.array([0.3, 0.085, 0.02])
WHITE_KEY = 0.028  # metres wide: more than real ones, so that they can be seen


def block(size: ArrayLike, at: ArrayLike, colour: ArrayLike, bevel: float = 0.0) -> Mesh:
    """A box about each point of `at`."""
    return shapes.box(size, bevel).placed(np.subtract(at, np.multiply(size, (0, 0, 0.5)))).tinted(colour)


def board(outline: ArrayLike, back: float, front: float, colour: ArrayLike) -> Mesh:
    """An outline of (y, z), between two values of x."""
    return shapes.slab([outline], front - back).placed(((back + front) / 2, 0, 0)).tinted(colour)


def rounded(controls: ArrayLike, count: int = 48) -> np.ndarray:
    """A smooth closed outline through `controls` (n, 2)."""
    return shapes.curve(np.vstack([controls, np.asarray(controls)[:1]]), count)[:-1]


def symmetric(half: ArrayLike) -> np.ndarray:
    """An outline (n, 2) from the middle line round to it again, with its mirror image."""
    return np.vstack([half, (np.asarray(half) * (1, -1))[-2:0:-1]])


def rod(start: ArrayLike, end: ArrayLike, radius: ArrayLike, colour: ArrayLike, sides: int = 5) -> Mesh:
    """One for each of `start` and `end` (..., 3). `radius` may be a pair, for its two ends."""
    return shapes.tube(np.stack(np.broadcast_arrays(start, end), axis=-2), radius, sides).tinted(colour)


def keys(count: int) -> Mesh:
    """So many white keys about the origin, with the black ones toward z."""
    index = np.arange(count)
    y = WHITE_KEY * (index - (count - 1) / 2)
    black = lerp(y[:-1], y[1:], 0.5)[np.isin(index[:-1] % 7, (0, 1, 3, 4, 5))]
    white = shapes.card(0.9 * WHITE_KEY, 0.15).placed(vectors(0.002, y, -0.075)).tinted(BONE)
    return white + block((0.02, 0.55 * WHITE_KEY, 0.09), vectors(0.004, black, 0.03), EBONY)
