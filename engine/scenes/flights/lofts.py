"""Closed meshes for scenery, lofted through rings of points. They need no booleans, and so no baking."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.body import BODY, DETAIL_LEVELS, Piece
from songstage.engine.actors.mesh.vertices import corners_of, neighbours
from songstage.engine.direction.course import Points
from songstage.engine.easing import TAU, lerp
from songstage.engine.rng import Rng
from songstage.engine.spec import Triple
from songstage.engine.transforms import Matrices, apply, normalised, vectors

CREASE_ANGLE = 50  # degrees between two faces, above which their edge is sharp


@dataclass(frozen=True)
class Solid:
    points: Points
    faces: NDArray[Any]  # (triangle, 3)
    normals: Points  # (triangle, corner, 3)
    materials: NDArray[Any]  # (triangle,)

    def moved(self, matrix: Matrices) -> "Solid":
        """Return it under one transform, which may scale it evenly but not mirror it."""
        normals = normalised(self.normals @ matrix[:3, :3].T)
        return replace(self, points=apply(matrix, self.points), normals=normals)


Model = Callable[..., Iterable[Solid]]  # from a seed, a level of detail, and any keywords of its style


def loft(rings: Points, material: ArrayLike = BODY, crease: float = CREASE_ANGLE) -> Solid:
    """Return the solid through `rings` (ring, side, 3), capped. `material` broadcasts to (ring - 1, side)."""
    count, sides = rings.shape[:2]
    materials = np.pad(np.broadcast_to(material, (count - 1, sides)), ((1, 1), (0, 0)), "edge")
    points = np.concatenate([rings.reshape(-1, 3), rings[[0, -1]].mean(axis=1)])
    # Each cap is a band of quads that meet in one point.
    grid = np.pad(np.arange(count * sides).reshape(count, sides), ((1, 1), (0, 0)))
    grid[0], grid[-1] = count * sides, count * sides + 1
    beside = np.roll(grid, -1, axis=1)
    quads = np.stack([grid[:-1], beside[:-1], beside[1:], grid[1:]], axis=-1)
    a, b, c, d = np.moveaxis(points[quads] - points.mean(axis=0), 2, 0)
    spans = np.cross(c - a, d - b)
    outward = 1 if (spans * (a + b + c + d)).sum() > 0 else -1
    normals = _corner_normals(outward * normalised(spans), crease)
    halves = np.array([[0, 1, 2], [0, 2, 3]])[:, ::outward]
    kept = np.ones((count + 1, sides, 2), bool)
    kept[0, :, 0] = kept[-1, :, 1] = False
    materials = materials[..., None].repeat(2, axis=2)
    return Solid(points, quads[..., halves][kept], normals[:, :, halves][kept], materials[kept])


def _corner_normals(facing: Points, crease: float) -> Points:
    """Return (band, side, 4, 3): at each corner of a quad, the mean of the quads that join it smoothly."""
    padded = np.pad(np.pad(facing, ((1, 1), (0, 0), (0, 0))), ((0, 0), (1, 1), (0, 0)), "wrap")
    around = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), axis=(0, 1))
    joined = (around * facing[..., None, None]).sum(axis=2, keepdims=True) > np.cos(np.radians(crease))
    blocks = [(around * joined)[..., up : up + 2, on : on + 2] for up, on in ((0, 0), (0, 1), (1, 1), (1, 0))]
    return normalised(np.stack([block.sum(axis=(-1, -2)) for block in blocks], axis=2))


def rings_of(profile: ArrayLike, sides: int, steps: int = 1) -> Points:
    """Return rings round z through the (radius, height) of `profile`, with `steps` bands between two."""
    radius, height = divided(profile, steps).T[..., None]
    angle = TAU * (np.arange(sides) + 0.5) / sides
    return vectors(radius * np.cos(angle), radius * np.sin(angle), height)


def lathe(profile: ArrayLike, sides: int, material: ArrayLike = BODY, crease: float = CREASE_ANGLE) -> Solid:
    """Return a solid of revolution about z. `material` is one, or one for each band."""
    return loft(rings_of(profile, sides), np.reshape(material, (-1, 1)), crease)


def tube(path: ArrayLike, radius: ArrayLike, sides: int = 4, material: ArrayLike = BODY) -> Solid:
    """Return a tube along `path` (point, 3). With four sides it is square, and with more it is round."""
    path = np.asarray(path, np.float64)
    along = normalised(np.gradient(path, axis=0))
    across = normalised(np.cross(along, np.eye(3)[np.abs(along).max(axis=0).argmin()]))
    angle = TAU * (np.arange(sides)[:, None] + 0.5) / sides
    outward = np.cos(angle) * across[:, None] + np.sin(angle) * np.cross(along, across)[:, None]
    rings = path[:, None] + np.reshape(radius, (-1, 1, 1)) * outward
    return loft(rings, np.reshape(material, (-1, 1)), 80 if sides > 4 else CREASE_ANGLE)


def box(size: ArrayLike, at: ArrayLike = (0, 0, 0), material: int = BODY) -> Solid:
    return loft(
        rings_of([(0.5**0.5, -0.5), (0.5**0.5, 0.5)], 4) * np.asarray(size) + np.asarray(at), material
    )


def globe(sides: int) -> Points:
    """Return the rings of a unit sphere."""
    latitude = np.pi * (np.arange(sides // 2) + 0.5) / (sides // 2)
    return rings_of(np.column_stack([np.sin(latitude), -np.cos(latitude)]), sides)


def divided(points: ArrayLike, steps: int) -> NDArray[np.float64]:
    """Return a polyline (point, axis) with each of its segments cut into `steps`."""
    points = np.asarray(points, np.float64)
    at = np.linspace(0, len(points) - 1, steps * (len(points) - 1) + 1)
    return np.column_stack([np.interp(at, np.arange(len(points)), axis) for axis in points.T])


def curve(corners: ArrayLike, level: int) -> Points:
    """Return a smooth path along a polyline, by cutting its corners (Chaikin, 1974)."""
    path = np.array(corners, np.float64)
    for _ in range((2, 1, 0)[level]):
        cuts = lerp(path[:-1, None], path[1:, None], np.array([[0.25], [0.75]])).reshape(-1, 3)
        path = np.concatenate([path[:1], cuts[1:-1], path[-1:]])
    return path


def lumps(rng: Rng, points: Points, frequency: float | Triple, count: int = 7) -> Any:
    """Return smooth 3D noise of about -1 to 1: a sum of plane waves, of about `frequency` radians a unit."""
    dice = rng.field("waves", np.arange(count)[:, None], np.arange(5))
    waves = normalised(dice[:, :3] - 0.5) * (0.6 + 0.9 * dice[:, 3:4]) * frequency
    return np.sin(points @ waves.T + TAU * dice[:, 4]).sum(axis=-1) / np.sqrt(1.5 * count)


def pieces_of(model: Model, rng: Rng, count: int = 1, **style: float) -> tuple[Piece, ...]:
    """Return `count` variants of a model, each at every level of detail."""
    seeds = [rng.fork(f"variant {index}") for index in range(count)]
    meshes = [
        tuple(_mesh(list(model(seed, level, **style))) for level in range(DETAIL_LEVELS)) for seed in seeds
    ]
    return tuple(Piece(levels, np.eye(4)[None], np.empty((0, 4, 4))) for levels in meshes)


def _mesh(solids: list[Solid]) -> NDArray[Any]:
    starts = np.cumsum([0, *(len(it.points) for it in solids[:-1])])
    faces = np.concatenate([it.faces + start for it, start in zip(solids, starts, strict=True)])
    points, normals, materials = (
        np.concatenate([getattr(it, name) for it in solids]) for name in ("points", "normals", "materials")
    )
    return corners_of(points[faces], normals, materials, neighbours(faces), CREASE_ANGLE).ravel()
