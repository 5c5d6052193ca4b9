"""Terrain tiles. Each is cut from one endless grid of points, so neighbouring tiles meet exactly."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.body import Piece
from songstage.engine.actors.mesh.vertices import area_normals, corners_of, neighbours
from songstage.engine.direction.course import Points
from songstage.engine.easing import lerp, ramp, smoothstep
from songstage.engine.look.lighting import Lighting
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import translation

PointGrid = Callable[[NDArray[Any], NDArray[Any]], Points]  # by row and column, which run along x and y

CREASE_ANGLE = 38  # degrees
DARKEST_PRINT = 0.03  # a printed world draws any darker paint as a glow


def noise(rng: Rng, x: ArrayLike, y: ArrayLike) -> Any:
    """Return 2D value noise (Peachey, 1994) from 0 to 1, with features about a unit across."""
    x, y = np.broadcast_arrays(x, y)
    column, row = np.floor(x), np.floor(y)
    near, far = rng.field("noise", np.add.outer([[0], [1]], column), np.add.outer([[0, 1]], row))
    left, right = lerp(near, far, smoothstep(0, 1, x - column))
    return lerp(left, right, smoothstep(0, 1, y - row))


def tile(take: Take, grid: PointGrid, rows: range, columns: range, faceting: float) -> Batch:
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
    smooth = np.column_stack([np.bincount(faces.ravel(), axis.repeat(3)) for axis in flat.T])
    # An angular song's land shows more of its facets, as its bodies do.
    faceting *= lerp(0.7, 1.0, ramp(0.2, 0.6, take.identity.personality.angular))
    normal = _unit(lerp(_unit(smooth)[faces], _unit(flat)[:, None], faceting))
    corners = corners_of(position, normal, np.zeros(len(faces)), beyond, CREASE_ANGLE)[inner]
    corners = corners[corners["position"][..., 2].max(axis=1) + centre[2] > 0]  # drop what is under water
    return Batch(
        Piece((corners.ravel(),), np.eye(4)[None], np.empty((0, 4, 4))),
        _paints(take.shot.lighting),
        translation(centre[None]),
        level=np.zeros(1),
        lamp=np.ones((1, 4)),
        glow=np.zeros(1),
        casts_shadow=False,
        is_land=True,
    )


def over_water(lighting: Lighting, *, mist: float) -> Lighting:
    """Return the lighting for land in water, under fog whose density halves every `mist` metres up.

    The water reflects the sky between dark land. The fog starts far away, so that each ridge is paler.
    """
    changes: dict[str, Any] = {
        "fog_start": 85,
        "fog_height": mist,
        "fog_density": 1.1 * lerp(lighting.fog_density, 0.004, 0.75),
    }
    if not lighting.printed:
        changes |= {
            "ground": "slate",
            "ground_colour": tuple(0.4 * np.array(lighting.zenith_colour) + 0.012),
            "ground_wetness": 1.3,  # above 1, no patch is left dry
            "ground_relief": 0.1,
            "chop": 2.7,
            "vein_colour": (0, 0, 0),
            "gloss": 0.35 * lighting.gloss,
        }
    return lighting.model_copy(update=changes)


def _paints(lighting: Lighting) -> tuple[Any, Any, Any]:
    """Return the colours of two strata, in the hue of the ridges and dark enough to show against the sky."""
    ground, ridge = np.array(lighting.ground_colour), np.array(lighting.ridge_colour)
    if lighting.printed:
        shade = ridge * max(0.7, DARKEST_PRINT / ridge.max())
        return tuple(lerp(ridge, ground, 0.3 if ground.mean() > 0.4 else 1.3)), tuple(shade), "glow"
    # Partly grey, since a pure hue would be black under a fill light of another hue.
    rock = lerp(ridge / ridge.max(), 1.0, 0.22) * lerp(0.11, 0.14, ramp(0, 1.4, lighting.key_aside))
    return tuple(rock), tuple(0.55 * rock), "glow"


@cache
def _grid(rows: int, columns: int) -> tuple[NDArray[Any], NDArray[Any], NDArray[np.bool_]]:
    """Return the triangles over a grid of points, their neighbours, and which are inside the border."""
    point = np.arange(rows * columns).reshape(rows, columns)
    a, b, c, d = point[:-1, :-1], point[1:, :-1], point[1:, 1:], point[:-1, 1:]
    faces = np.stack([np.stack([a, b, c], -1), np.stack([a, c, d], -1)]).reshape(-1, 3)
    inner = np.zeros((2, rows - 1, columns - 1), bool)
    inner[:, 1:-1, 1:-1] = True
    return faces, neighbours(faces), inner.ravel()


def _unit(vectors: NDArray[Any]) -> NDArray[Any]:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
