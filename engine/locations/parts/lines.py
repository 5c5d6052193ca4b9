"""Paths through space, and rods along them."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import vectors

Points = NDArray[np.float64]  # (..., 3)
SIDES = np.array([-1.0, 1.0])  # the signs of y, for things that come in pairs


def rods(starts: ArrayLike, ends: ArrayLike, radius: float, sides: int = 4) -> Mesh:
    """A straight rod from each of `starts` (..., 3) to each of `ends`."""
    return shapes.tube(np.stack(np.broadcast_arrays(starts, ends), axis=-2), radius, sides)


def upright_arc(radius: ArrayLike, start: float, end: float, count: int) -> Points:
    """Points (..., count, 3) on circles about x. Angles run from y toward z."""
    angle = np.linspace(start, end, count)
    return np.asarray(radius)[..., None, None] * vectors(0, np.cos(angle), np.sin(angle))


def evenly(path: ArrayLike, spacing: float) -> Points:
    """An odd number of points, about `spacing` metres apart along a `path` (points, 3)."""
    path = np.asarray(path)
    distance = np.pad(np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum(), (1, 0))
    stops = np.linspace(0, distance[-1], 2 * round(distance[-1] / spacing / 2) + 1)
    return np.column_stack([np.interp(stops, distance, axis) for axis in path.T])


def slung(starts: ArrayLike, ends: ArrayLike, sag: ArrayLike, count: int) -> Points:
    """Points (..., count, 3) along cables that hang `sag` metres below the straight line."""
    share = np.linspace(0, 1, count)[:, None]
    line = np.asarray(starts)[..., None, :] * (1 - share) + np.asarray(ends)[..., None, :] * share
    return line - vectors(0, 0, np.multiply.outer(np.asarray(sag), 4 * share * (1 - share))[..., 0])
