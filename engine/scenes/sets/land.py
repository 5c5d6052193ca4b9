"""Terrain tiles. Each is cut from one endless grid of points, so neighbouring tiles meet exactly."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.body import Piece
from songstage.engine.actors.mesh.vertices import area_normals, corners_of, neighbours
from songstage.engine.actors.spec import Paint
from songstage.engine.direction.course import Points
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch
from songstage.engine.spec import Triple
from songstage.engine.transforms import normalised, translation

PointGrid = Callable[[NDArray[Any], NDArray[Any]], Points]  # by row and column, which run along x and y

CREASE_ANGLE = 38  # degrees


def noise(rng: Rng, x: ArrayLike, y: ArrayLike) -> Any:
    """Return 2D value noise (Peachey, 1994) from 0 to 1, with features about a unit across."""
    x, y = np.broadcast_arrays(x, y)
    column, row = np.floor(x), np.floor(y)
    near, far = rng.field("noise", np.add.outer([[0], [1]], column), np.add.outer([[0, 1]], row))
    left, right = lerp(near, far, smoothstep(0, 1, x - column))
    return lerp(left, right, smoothstep(0, 1, y - row))


def tile(
    grid: PointGrid, rows: range, columns: range, paints: tuple[Paint | Triple, ...], faceting: float
) -> Batch:
    """Return the mesh of the quads at these rows and columns. `faceting` is 0 for smooth and 1 for flat.

    A border of one more quad is computed for the normals and edges, and then dropped.
    """
    row, column = np.meshgrid(
        *(np.arange(span.start - 1, span.stop + 2) for span in (rows, columns)), indexing="ij"
    )
    points = grid(row, column).reshape(-1, 3)
    faces, beyond, inner = _grid(*row.shape)
    centre = np.round(points.mean(axis=0))
    position = points[faces] - centre
    flat = area_normals(position)
    smooth: NDArray[Any] = np.column_stack([np.bincount(faces.ravel(), axis.repeat(3)) for axis in flat.T])
    normal = normalised(lerp(normalised(smooth)[faces], normalised(flat)[:, None], faceting))
    corners = corners_of(position, normal, np.zeros(len(faces)), beyond, CREASE_ANGLE)[inner]
    corners = corners[corners["position"][..., 2].max(axis=1) + centre[2] > 0]  # drop what is under water
    return Batch(
        Piece((corners.ravel(),), np.eye(4)[None], np.empty((0, 4, 4))),
        paints,
        translation(centre[None]),
        level=np.zeros(1),
        lamp=np.ones((1, 4)),
        glow=np.zeros(1),
        casts_shadow=False,
        is_land=True,
    )


@cache
def _grid(rows: int, columns: int) -> tuple[NDArray[Any], NDArray[Any], NDArray[np.bool_]]:
    """Return the triangles over a grid of points, their neighbours, and which are inside the border."""
    point = np.arange(rows * columns).reshape(rows, columns)
    a, b, c, d = point[:-1, :-1], point[1:, :-1], point[1:, 1:], point[:-1, 1:]
    faces = np.stack([np.stack([a, b, c], -1), np.stack([a, c, d], -1)]).reshape(-1, 3)
    inner = np.zeros((2, rows - 1, columns - 1), bool)
    inner[:, 1:-1, 1:-1] = True
    return faces, neighbours(faces), inner.ravel()
