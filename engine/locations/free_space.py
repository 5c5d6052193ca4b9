"""Where a body can stand in a place, and where a camera can be, from a grid of the cells that props touch."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.locations.place import Place
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import vectors

CELL = 0.25  # metres
LOW, HIGH = np.array([-14.0, -14, -2.125]), np.array([14.0, 14, 11.875])  # the grid's corners, from the mark
SHAPE = tuple(np.rint((HIGH - LOW) / CELL).astype(int))
LEVEL = 0.75  # the least upward share of the normal of what can be stood on
STEP = 0.16  # metres that the floor may rise or fall from one cell to the next
BODY = np.arange(0.5, 2.0, CELL)  # the heights at which a standing body needs room
PERSON = vectors([[0.1], [0.1], [-0.1], [-0.1]], [[0.1], [-0.1]] * 2, np.arange(0.4, 1.8, CELL)).reshape(
    -1, 3
)
RAISED_ARMS = vectors(0, [-0.2, 0.2, -0.2, 0.2], [1.9, 1.9, 2.15, 2.15])

Points = NDArray[np.float64]

PLACES_KEPT = 8  # 4 MB each
_kept: dict[bytes, tuple[NDArray[Any], ...]] = {}  # grids by their geometry's hash, the last used last


@dataclass(frozen=True, eq=False)
class FreeSpace:
    """It covers the crowd and the parts that do not move, and is worked out on first use.

    Beyond the grid all is free.
    """

    place: Place

    def solid(self, points: ArrayLike) -> NDArray[np.bool_]:
        """Whether a solid surface passes through the cell of each point (..., 3)."""
        return self._read(self._grids[0], points) > 0

    def leafy(self, points: ArrayLike) -> NDArray[np.bool_]:
        """The same for leaves, cloth and glass."""
        return self._read(self._grids[1], points) > 0

    def mapped(self, points: ArrayLike) -> NDArray[np.bool_]:
        """Whether each point is within the grid."""
        return _in_grid(np.asarray(points) - self._corner)

    def walk(self, start: ArrayLike, heading: float, metres: float) -> Points:
        """The floor (n, 3) at each cell from `start` on, until a wall, an edge or `metres`."""
        way, points = CELL * vectors(np.cos(heading), np.sin(heading), 0), [np.asarray(start, np.float64)]
        beside = vectors(-way[1], way[0], 0) * np.array([-1, 0, 1])[:, None, None]
        while CELL * len(points) <= metres:
            ahead = points[-1] + way
            heights = self._read(self._grids[2], ahead + beside / 2 + vectors(0, 0, [-CELL, 0, CELL])).ravel()
            rises = np.where(heights > 0, heights + self._corner[2] - ahead[2], np.inf)
            if abs(rise := rises[np.abs(rises).argmin()]) > STEP:
                break
            ahead[2] += rise
            if self.solid(ahead + beside + vectors(0, 0, BODY)).any():
                break
            points.append(ahead)
        return np.array(points)

    def toward(self, x: float, y: float) -> Points:
        """The floor (3,) at (x, y) from the mark, or as near to there as one can walk in a line."""
        end = self.walk(self.place.mark, np.arctan2(y, x), np.hypot(x, y))[-1]
        reached = np.hypot(*(end - self.place.mark)[:2]) > np.hypot(x, y) - CELL
        return np.array([*np.add(self.place.mark, (x, y, 0))[:2], end[2]]) if reached else end

    def headroom(self, point: ArrayLike) -> float:
        """The metres that are free above a point on the floor, up to the grid's top."""
        heights = np.arange(BODY[-1], HIGH[2], CELL)
        return float(
            heights[np.append(self.solid(np.asarray(point) + vectors(0, 0, heights[:-1])), True).argmax()]
        )

    @cached_property
    def _corner(self) -> Points:
        return np.asarray(self.place.mark) + LOW

    def _read(self, grid: NDArray[Any], points: ArrayLike) -> NDArray[Any]:
        cells = np.floor((np.asarray(points) - self._corner) / CELL).astype(int)
        inside = ((cells >= 0) & (cells < SHAPE)).all(axis=-1)
        return grid[np.ravel_multi_index(tuple(np.moveaxis(cells, -1, 0)), SHAPE, mode="clip")] * inside

    @cached_property
    def _grids(self) -> tuple[NDArray[Any], ...]:
        """Each shot builds its place again, in other colours but mostly in the same shape."""
        props = [part for part in self.place.parts if isinstance(part, Prop)]
        key = _geometry_hash(props, self._corner) + np.asarray(self.place.crowd).tobytes()
        grids = _kept[key] = _kept.pop(key, ()) or self._fill(props)
        for oldest in list(_kept)[:-PLACES_KEPT]:
            del _kept[oldest]
        return grids

    def _fill(self, props: Sequence[Prop]) -> tuple[NDArray[Any], ...]:
        """Flat grids of solid cells, leafy cells, and the floor's mean height in a cell above the corner."""
        (cells, heights, level), (leaves, _, _) = (
            _samples([prop for prop in props if prop.material.two_sided == soft], self._corner)
            for soft in (False, True)
        )
        solid, leafy, floor = (np.zeros(np.prod(SHAPE), kind) for kind in (bool, bool, np.float32))
        solid[cells], leafy[leaves] = True, True
        crowd = np.reshape(self.place.crowd, (-1, 1, 3)) - self._corner
        solid[_cells(crowd + PERSON)], leafy[_cells(crowd + RAISED_ARMS)] = True, True
        floors, index = np.unique(cells[level], return_inverse=True)
        floor[floors] = np.bincount(index, heights[level]) / np.bincount(index)
        return solid, leafy, floor


def _geometry_hash(props: Sequence[Prop], corner: Points) -> bytes:
    """Of all that the grids are made from."""
    digest = hashlib.sha256(corner.tobytes())
    for prop in props:
        mesh = prop.coarse or prop.mesh
        digest.update(
            repr((prop.material.two_sided, len(mesh.points), len(mesh.faces), len(prop.copies))).encode()
        )
        for array in mesh.points, mesh.faces, prop.copies, *prop.spheres:
            digest.update(array.tobytes())
    return digest.digest()


def _samples(props: Sequence[Prop], corner: Points) -> tuple[NDArray[Any], ...]:
    """Points on the props, about one a cell: each one's cell, its height, and whether it can be stood on."""
    size, found = HIGH - LOW, [np.empty((0, 3, 3), np.float32)]
    for prop in props:
        centres, radii = prop.spheres
        copies = prop.copies[(np.abs(centres - corner - size / 2) < size / 2 + radii[:, None]).all(axis=1)]
        mesh = prop.coarse or prop.mesh
        points = mesh.points @ copies[:, :3, :3].transpose(0, 2, 1) + copies[:, None, :3, 3] - corner
        found.append(points.astype(np.float32)[:, mesh.faces].reshape(-1, 3, 3))
    a, b, c = np.concatenate(found).transpose(1, 2, 0)  # each (axis, triangle)
    normals = np.cross(b - a, c - a, axis=0)
    level, middles, levels = normals[2] > LEVEL * np.linalg.norm(normals, axis=0), [], []
    while True:  # halves the longest side of each triangle that is in the grid and larger than a cell
        low, high = np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)
        inside = ((high > 0) & (low < size[:, None])).all(axis=0)
        small = (high - low).max(axis=0) < 1.1 * CELL
        middles.append(((a + b + c) / 3)[:, inside & small])
        levels.append(level[inside & small])
        if not (large := inside & ~small).any():
            break
        a, b, c, level = a[:, large], b[:, large], c[:, large], np.tile(level[large], 2)
        longest = np.argmax([np.square(p - q).sum(axis=0) for p, q in ((b, c), (c, a), (a, b))], axis=0)
        a, b, c = (np.choose(longest, corners) for corners in ((a, b, c), (b, c, a), (c, a, b)))
        a, b, c = np.tile(a, 2), np.hstack([b, c]), np.tile((b + c) / 2, 2)
    points = np.hstack(middles).T
    inside = _in_grid(points)
    return _cells(points), points[inside, 2], np.concatenate(levels)[inside]


def _in_grid(points: Points) -> NDArray[np.bool_]:
    return ((points >= 0) & (points < HIGH - LOW)).all(axis=-1)


def _cells(points: Points) -> NDArray[np.intp]:
    """The flat index of each of the points (..., 3) that is in the grid. They are from its corner."""
    return np.ravel_multi_index(tuple((points[_in_grid(points)].T / CELL).astype(int)), SHAPE, mode="clip")
