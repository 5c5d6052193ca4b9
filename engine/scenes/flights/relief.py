"""Land as `SceneryAt`: the tiles of a `PointGrid` that are in view, and the height that clears them."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from songstage.engine.direction.course import Points, Zigzag
from songstage.engine.easing import TAU, lerp
from songstage.engine.scenes.flights.route import SIGHT, Paints, Route, SceneryAt
from songstage.engine.scenes.flights.scatter import Layout, posed
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.sets import layout
from songstage.engine.scenes.sets.land import PointGrid, tile
from songstage.engine.transforms import Matrices, vectors

STEP, ROWS = 6.0, 20  # metres between a field's points, and points along a tile's side
STRAY = 30.0  # metres by which a point may lie from its place in the grid
KNOT = 26.0  # metres along x between the knots of the spline that sets the flight's height
WINGSPAN = 24.0  # metres either side of the course in which the flight must clear the land


def field(grid: PointGrid, paints: Paints, faceting: float, *, casts_shadow: bool = False) -> SceneryAt:
    """Return land that lies all round, with its points about `STEP` apart."""
    side = STEP * ROWS

    @lru_cache(160)
    def cell(row: int, column: int) -> Batch:
        rows, columns = (range(at * ROWS, (at + 1) * ROWS) for at in (row, column))
        return replace(tile(grid, rows, columns, paints, faceting), casts_shadow=casts_shadow)

    def scenery(eye: Points, ahead: Points, t: float) -> list[Batch]:
        cells = layout.cells_around(eye[:2], SIGHT, side)
        offset = side * (cells + 0.5) - eye[:2]
        distance = np.linalg.norm(offset, axis=1)
        seen = offset @ ahead[:2] > 0.3 * distance - side
        return [cell(*at) for at in cells[seen][np.argsort(distance[seen], kind="stable")].tolist()]

    return scenery


def walls(grid: PointGrid, step: float, columns: int, paints: Paints, faceting: float) -> SceneryAt:
    """Return land beside a course, in rows `step` apart. Each wall has `columns` points, up from 0 or -1."""

    @lru_cache(24)
    def cell(index: int) -> Batch:
        return tile(
            grid, range(index * ROWS, (index + 1) * ROWS), range(-columns, columns - 1), paints, faceting
        )

    def scenery(eye: Points, ahead: Points, t: float) -> list[Batch]:
        first, last = (int((eye[0] + reach) // (step * ROWS)) for reach in (-60, SIGHT))
        return [cell(index) for index in range(first, last + 1)]

    return scenery


def planted(
    route: Route, grid: PointGrid, size: tuple[float, float], density: Callable[[Points], Any]
) -> Layout:
    """Return things on the points of a field, so that none floats. `density` is the chance at each point."""

    def place(cells: Any) -> Matrices:
        corner = np.stack(layout.cells(range(6), range(6)), axis=1)
        indices = (6 * cells[:, None] + corner).reshape(-1, 2)
        chance, scale, heading = route.dice("planted", indices, 3)
        feet, scale = grid(*indices.T), lerp(*size, scale)
        kept = (chance < density(feet) * lerp(0.5, 1, route.take.growth)) & (feet[:, 2] > 0.5)
        kept &= route.is_aside(feet, WINGSPAN - 8)
        return posed(feet[kept], scale[kept], TAU * heading[kept])

    return Layout(place, 2, 6 * STEP, SIGHT / 2)


def floor_over(grid: PointGrid, way: Zigzag) -> Callable[[Any], Any]:
    """Return a `Flight.floor`: a uniform cubic B-spline, which clears the land as each of its knots does."""

    @lru_cache(64)
    def highest(knot: int) -> float:
        x = KNOT * (knot + np.linspace(-2, 2, 9))
        spans = ((x, WINGSPAN), (way.abreast(x)[:, 1], WINGSPAN + STRAY))
        indices = (np.arange((at.min() - out) // STEP, (at.max() + out) // STEP + 1) for at, out in spans)
        x, y, z = grid(*layout.cells(*indices)).T
        return float(z[way.clearance(vectors(x, y, way.altitude)) < WINGSPAN].max(initial=0))

    def floor(legs: Any) -> Any:
        knot, share = np.divmod(way.course.position(legs)[..., 0] / KNOT, 1)
        rest = 1 - share
        weights = rest**3, 4 - 3 * share**2 * (1 + rest), 4 - 3 * rest**2 * (1 + share), share**3
        first = int(knot.min())
        heights = np.array([highest(at) for at in range(first - 1, int(knot.max()) + 3)])
        spanned = heights[np.add.outer(np.arange(4), knot.astype(int) - first)]
        return (weights * spanned).sum(axis=0) / 6

    return floor
