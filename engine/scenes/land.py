"""Land in tiles. A tile is cut from a sheet of points that is defined everywhere, so tiles meet exactly."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.body import Piece
from songstage.engine.actors.corners import corners_of, neighbours, spans_of
from songstage.engine.curves import lerp, ramp, smoothstep
from songstage.engine.direction.course import Points
from songstage.engine.look.lighting import Lighting
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import translation

Sheet = Callable[[NDArray[Any], NDArray[Any]], Points]  # by row and column, which run along x and y

CREASE_ANGLE = 38  # degrees


def noise(rng: Rng, x: ArrayLike, y: ArrayLike) -> Any:
    """Smooth, from 0 to 1, with features about a unit across."""
    x, y = np.broadcast_arrays(x, y)
    column, row = np.floor(x), np.floor(y)
    near, far = rng.field("noise", np.add.outer([[0], [1]], column), np.add.outer([[0, 1]], row))
    left, right = lerp(near, far, smoothstep(0, 1, x - column))
    return lerp(left, right, smoothstep(0, 1, y - row))


def tile(take: Take, sheet: Sheet, rows: range, columns: range) -> Batch:
    """The quads that start at those points. An apron of one more all round gives their normals and edges."""
    row, column = np.meshgrid(
        *(np.arange(span.start - 1, span.stop + 2) for span in (rows, columns)), indexing="ij"
    )
    points = sheet(row, column).reshape(-1, 3)
    faces, beyond, inner = _grid(*row.shape)
    centre = np.round(points.mean(axis=0))
    position = points[faces] - centre
    flat = spans_of(position)
    smooth = np.column_stack([np.bincount(faces.ravel(), axis.repeat(3)) for axis in flat.T])
    # An angular song's land shows its facets, as its bodies do.
    faceting = lerp(0.45, 0.95, ramp(0.2, 0.6, take.identity.personality.angular))
    normal = _unit(lerp(_unit(smooth)[faces], _unit(flat)[:, None], faceting))
    corners = corners_of(position, normal, np.zeros(len(faces)), beyond, CREASE_ANGLE)[inner]
    corners = corners[corners["position"][..., 2].max(axis=1) + centre[2] > 0]  # the rest lie under the plain
    return Batch(
        Piece((corners.ravel(),), np.eye(4)[None], np.empty((0, 4, 4))),
        _paints(take.shot.lighting),
        translation(centre[None]),
        level=np.zeros(1),
        lamp=np.ones((1, 4)),
        glow=np.zeros(1),
        is_land=True,
    )


def deep_air(lighting: Lighting, *, height: float, density: float = 1.0) -> Lighting:
    """Mist that fills a valley `height` metres deep, so that each ridge is paler than the one before it."""
    fog = density * lerp(lighting.fog_density, 0.003, 0.75)
    return lighting.model_copy(
        update={"fog_height": height, "fog_density": fog, "gloss": 0.6 * lighting.gloss}
    )


def _paints(lighting: Lighting) -> tuple[Any, Any, Any]:
    """Two strata of the plain's colour, dark enough to stand against the sky behind them."""
    ground, ridge = np.array(lighting.ground_colour), np.array(lighting.ridge_colour)
    if lighting.printed:
        rock = (
            lighting.body_colour if ground.mean() > 0.4 else lerp(ridge, np.array(lighting.trim_colour), 0.4)
        )
        return tuple(rock), tuple(0.55 * np.array(rock)), "glow"
    rock = ground * np.clip(lerp(0.2, 0.7, ramp(0, 1.4, lighting.key_aside)), 0.05 / ground.max(), None)
    return tuple(rock), tuple(0.4 * rock), "glow"


@cache
def _grid(rows: int, columns: int) -> tuple[NDArray[Any], NDArray[Any], NDArray[np.bool_]]:
    """Triangles over a grid of points, their neighbours, and which are not in the apron."""
    point = np.arange(rows * columns).reshape(rows, columns)
    a, b, c, d = point[:-1, :-1], point[1:, :-1], point[1:, 1:], point[:-1, 1:]
    faces = np.stack([np.stack([a, b, c], -1), np.stack([a, c, d], -1)]).reshape(-1, 3)
    inner = np.zeros((2, rows - 1, columns - 1), bool)
    inner[:, 1:-1, 1:-1] = True
    return faces, neighbours(faces), inner.ravel()


def _unit(vectors: NDArray[Any]) -> NDArray[Any]:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
