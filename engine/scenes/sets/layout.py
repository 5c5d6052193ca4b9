"""Places instances on the ground, culls those that block or miss the camera, and picks levels of detail."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.direction.camera import Rig
from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp
from songstage.engine.look.identity import Lattice
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

DETAIL_STEPS = (0.75, 0.28)  # sizes on screen, in halves of the short side, under which detail drops
CAMERA_ROOM = 2.5  # metres
BACKGROUND_ROOM = 45.0  # metres kept clear behind the subject, so that its silhouette shows


def cells(across: ArrayLike, down: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    """Return every pair from two lists of indices, as two flat arrays."""
    first, second = np.meshgrid(across, down, indexing="ij")
    return first.ravel(), second.ravel()


def cells_around(point: NDArray[Any], reach: float, size: float) -> NDArray[np.int64]:
    """Return the (n, d) indices of the grid cells, of side `size`, within `reach` of a 2D or 3D point."""
    spans = [np.arange((at - reach) // size, (at + reach) // size + 1, dtype=np.int64) for at in point]
    grid = np.stack(np.meshgrid(*spans, indexing="ij"), axis=-1).reshape(-1, len(point))
    nearest = np.clip(point, size * grid, size * (grid + 1))
    return grid[np.linalg.norm(nearest - point, axis=1) < reach]


def lattice_points(lattice: Lattice, spacing: float, radius: float, rng: Rng) -> NDArray[np.float64]:
    """Return (n, 3) points on the ground within `radius` of the origin, about `spacing` apart."""
    reach = int(radius / spacing) + 2
    column, row = cells(np.arange(-2 * reach, 2 * reach), np.arange(-reach, reach))
    match lattice:
        case "grid":
            x, y = column + 0.5, row + 0.5
        case "scatter":
            x, y = column + 0.7 * rng.field("x", column, row), row + 0.7 * rng.field("y", column, row)
        case "strata":
            x = 0.55 * column
            y = 2.0 * (row + 0.5) + 0.6 * np.sin(0.45 * x + row)
        case "radial":
            rings = np.arange(1, reach)
            ring = rings.repeat(12 * rings)
            angle = TAU * np.concatenate([np.arange(12 * each) / (12 * each) for each in rings])
            x, y = 1.5 * ring * np.cos(angle), 1.5 * ring * np.sin(angle)
        case "spiral":  # Vogel's sunflower (1979)
            index = np.arange(4 * reach**2)
            x, y = np.sqrt(index / np.pi) * [np.cos(GOLDEN_ANGLE * index), np.sin(GOLDEN_ANGLE * index)]
    points = spacing * vectors(x, y, 0)
    return points[np.linalg.norm(points, axis=1) < radius]


def out_of_the_way(
    rig: Rig, feet: NDArray[np.float64], radius: NDArray[Any] | float, height: NDArray[Any] | float
) -> NDArray[np.bool_]:
    """Return which upright cylinders at `feet` stay clear of the line of sight for the whole shot."""
    cameras = rig.path()[:, None]
    sight = rig.subject.centre - cameras
    flat = sight[..., :2]
    along = ((feet - cameras)[..., :2] * flat).sum(-1) / (flat**2).sum(-1)
    along = np.clip(along, 0, 1 + BACKGROUND_ROOM / rig.distance)
    nearest = cameras + along[..., None] * sight
    cone = lerp(CAMERA_ROOM, 0.75 * rig.subject.radius, np.minimum(along, 1))
    beside = np.linalg.norm((feet - nearest)[..., :2], axis=-1) > cone + radius
    beneath = feet[:, 2] + height < nearest[..., 2] - cone
    return (beside | beneath).all(axis=0)


def with_foreground(rig: Rig, feet: NDArray[np.float64], room: float) -> NDArray[np.float64]:
    """Return `feet` plus a foreground point, opposite the subject on screen, with `room` cleared for it."""
    framing = rig.shot.framing
    cos, sin = np.cos(rig.azimuth), np.sin(rig.azimuth)
    toward, aside = vectors(cos, sin, 0), vectors(sin, -cos, 0)
    depth = min(0.7 * rig.distance, 8 / framing.lens)
    point = (rig.distance - depth) * toward + framing.side * 1.7 * framing.lens * depth * aside
    return np.vstack([feet[np.linalg.norm(feet - point, axis=1) > 1.5 * room], point])


def detail_level(size: ArrayLike, distance: ArrayLike, lens: float) -> NDArray[Any]:
    """Return the level of detail, from 0 (finest) to 2, for objects of `size` at `distance`."""
    on_screen = np.asarray(size) / (np.maximum(distance, 1.0) * lens)
    return np.digitize(on_screen, DETAIL_STEPS)


def detail_in_shot(rig: Rig, feet: NDArray[np.float64], size: ArrayLike) -> NDArray[Any]:
    """Return a level of detail for each of `feet` that holds for the whole shot, so that none pops."""
    return detail_level(size, np.linalg.norm(feet - rig.position(0.5), axis=1), rig.shot.framing.lens)


def ahead(rig: Rig, feet: NDArray[np.float64], nearby: float) -> NDArray[np.bool_]:
    """Return which of `feet` are in front of the camera, or within `nearby` and so may cast a shadow."""
    offset = (feet - rig.position(0.5))[:, :2]
    distance = np.linalg.norm(offset, axis=1)
    facing = -offset @ [np.cos(rig.azimuth), np.sin(rig.azimuth)]
    return (facing > 0.1 * distance) | (distance < nearby)
