"""Small meshes that furniture and sculpture are made of."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import vectors

QUARTER = np.pi / 2

ball = cache(shapes.sphere)
_box = cache(shapes.box)


def block(size: ArrayLike, at: ArrayLike = (0, 0, 0), bevel: float = 0.0, **pose: ArrayLike) -> Mesh:
    """`shapes.box`, standing on each of `at`. Without a bevel, `size` may differ between them."""
    if not bevel:
        return _box((1, 1, 1)).placed(at, stretch=size, **pose)
    unit, half = _box((1, 1, 1), 0.1), np.asarray(size) / 2
    vertices = unit.vertices.copy()
    corners = np.sign(unit.points - (0, 0, 0.5)) * (half - bevel)
    vertices["position"] = corners + bevel * unit.normals + (0, 0, half[2])
    return Mesh(vertices, unit.faces).placed(at, **pose)


def cushion(size: ArrayLike, at: ArrayLike = (0, 0, 0), plump: float = 0.45, **pose: ArrayLike) -> Mesh:
    """A superellipsoid about each of `at`. It is a box if `plump` is near 0, and an ellipsoid at 1."""
    up, turn = np.linspace(-1.57, 1.57, 11)[:, None], np.linspace(0, TAU, 21) + 0.157

    def squared(wave: np.ndarray, power: float) -> np.ndarray:
        return np.sign(wave) * np.abs(wave) ** power

    across = squared(np.cos(up), plump)
    x, y = (across * squared(wave(turn), 0.7 * plump + 0.3 * plump**4) for wave in (np.cos, np.sin))
    points = vectors(x, y, squared(np.sin(up), plump)) * np.asarray(size) / 2
    return shapes.surface(points).placed(at, **pose)


def pillow(side: float, thickness: float) -> Mesh:
    """A square one with pointed corners, about the origin and lying flat."""
    x, y = np.meshgrid(*2 * [np.sin(np.linspace(-QUARTER, QUARTER, 9))])
    z = thickness / 2 * np.sqrt((1 - x**2) * (1 - y**2))
    top = shapes.surface(vectors(side / 2 * x * (0.9 + 0.1 * y**2), side / 2 * y * (0.9 + 0.1 * x**2), z))
    return top.placed(bank=(0, np.pi))


def turned(outline: ArrayLike, segments: int = 16, rows: int = 12) -> Mesh:
    """A lathe through a smooth curve of (radius, z)."""
    return shapes.lathe(shapes.curve(outline, rows), segments)


def rod(controls: ArrayLike, radius: ArrayLike, points: int = 0, sides: int = 6) -> Mesh:
    """A tube along `controls` (..., n, 3), or along a smooth curve of `points` through them."""
    return shapes.tube(shapes.curve(controls, points) if points else controls, radius, sides)


def puck(radius: float, height: float, bevel: float, segments: int = 48) -> Mesh:
    """A cylinder on z = 0 with rounded edges."""
    x, z, _ = shapes.arc(bevel, -QUARTER, 0, 3).T
    low = np.column_stack([radius - bevel + x, bevel + z])
    low = np.concatenate([[(0, 0), (radius - 1.2 * bevel, 0)], low, [(radius, 1.2 * bevel)]])
    return shapes.lathe(np.concatenate([low, low[::-1] * (1, -1) + (0, height)]), segments)


def blade(width: float, droop: float, cup: float = 0.3, blunt: float = 0.7, rows: int = 6) -> Mesh:
    """A leaf or a petal, 1 long along x and facing up. It is widest further out as `blunt` grows."""
    along = (1 - np.cos(np.linspace(0.1, np.pi - 0.02, rows)[:, None])) / 2
    across = np.linspace(1, -1, rows // 2 | 1)
    half = width / 2 * np.sin(np.pi * along**blunt) ** (1 / (0.6 + blunt))
    points = vectors(along, half * across, cup * half * across**2 - droop * along**2)
    shading = (0.6 + 0.4 * along) * (0.85 + 0.15 * np.abs(across))
    return shapes.surface(points).tinted(shading.reshape(-1, 1))
