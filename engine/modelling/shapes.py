"""Meshes from grids of points and from solids. Texture coordinates are in metres, unless stated."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from manifold3d import CrossSection, Manifold
from numpy.typing import ArrayLike, NDArray

from songstage.engine.easing import TAU
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import normalised, vectors

CREASE = 0.7  # radians: an outline that turns by more has a sharp edge there
POLE = 1e-4  # metres: the least radius, so that a pole still has a normal


def surface(points: ArrayLike) -> Mesh:
    """A smooth surface through a grid of `points` (..., rows, columns, 3), or one for each leading index.

    It faces whoever sees columns run right and rows run up. A row or a column that is given twice is a sharp
    edge, and a grid whose ends meet is smooth across the join.
    """
    grids = np.asarray(points, np.float64)
    grids = grids.reshape(-1, *grids.shape[-3:])
    normal = normalised(np.cross(_tangents(grids, axis=2), _tangents(grids, axis=1)))
    steps = [np.linalg.norm(np.diff(grids, axis=axis), axis=-1) for axis in (2, 1)]
    # Each column's and each row's mean distance along the grid, so that the texture is not sheared.
    u, v = (np.pad(step.mean(axis).cumsum(1), ((0, 0), (1, 0))) for axis, step in enumerate(steps, 1))
    uv = np.stack(np.broadcast_arrays(u[:, None], v[:, :, None]), axis=-1)

    index = np.arange(grids.size // 3).reshape(grids.shape[:3])
    low, right, high, above = index[:, :-1, :-1], index[:, :-1, 1:], index[:, 1:, 1:], index[:, 1:, :-1]
    faces = np.stack([low, right, high, low, high, above], axis=-1).reshape(-1, 3)
    position = grids.reshape(-1, 3)
    spans = np.cross(*(position[faces[:, 1:]] - position[faces[:, :1]]).transpose(1, 0, 2))
    corner = np.indices(index.shape)[1:].sum(axis=0) % 3
    return Mesh.of(
        position, normal.reshape(-1, 3), uv.reshape(-1, 2), corner.ravel(), faces[spans.any(axis=1)]
    )


def lathe(outline: ArrayLike, segments: int = 24, radial: Callable[[Any], Any] | None = None) -> Mesh:
    """An `outline` of (radius, z), from the bottom up, turned about z. `radial(angle)` scales its radius."""
    radius, z = _with_creases(np.asarray(outline, np.float64)).T[..., None]
    angle = np.linspace(0, TAU, segments + 1)
    radius = np.maximum(radius, POLE) * (radial(angle) if radial else 1)
    return surface(vectors(radius * np.cos(angle), radius * np.sin(angle), z))


def sphere(radius: float = 1.0, segments: int = 24) -> Mesh:
    angle = np.linspace(0, np.pi, max(segments // 2, 2) + 1)[:, None]
    turn = np.linspace(0, TAU, segments + 1)
    across = np.maximum(radius * np.sin(angle), POLE)
    return surface(vectors(across * np.cos(turn), across * np.sin(turn), -radius * np.cos(angle)))


def cylinder(radius: float, height: float, segments: int = 24) -> Mesh:
    """Closed at both ends, and standing on z = 0."""
    return lathe([(0, 0), (radius, 0), (radius, height), (0, height)], segments)


def tube(path: ArrayLike, radius: ArrayLike, sides: int = 8) -> Mesh:
    """An open tube along each `path` (..., points, 3). `radius` broadcasts to (..., points)."""
    angle = np.linspace(0, TAU, sides + 1)
    centres, across, above = _frames(path)
    ring = across * np.cos(angle)[:, None] + above * np.sin(angle)[:, None]
    return surface(centres + np.maximum(radius, POLE)[..., None, None] * ring)


def sweep(path: ArrayLike, outline: ArrayLike) -> Mesh:
    """An anticlockwise `outline` (n, 2) moved along each `path` (..., points, 3), as for a moulding.

    Its first axis stays as near as it can to the normal of the path's plane.
    """
    a, b = _with_creases(np.asarray(outline, np.float64)).T[..., None]
    centres, across, above = _frames(path)
    return surface(centres + across * a + above * b)


def torus(radius: float, thickness: float, segments: int = 48, sides: int = 8) -> Mesh:
    """A ring about z. `thickness` is its tube's radius."""
    return tube(arc(radius, 0, TAU, segments), thickness, sides)


def box(size: ArrayLike, bevel: float = 0.0) -> Mesh:
    """Standing on z = 0, about the z axis. A `bevel` rounds its edges, so that they catch the light."""
    half = np.asarray(size, np.float64) / 2
    steps = np.array([(-1, -bevel), (-1, 0), (1, 0), (1, -bevel)] if bevel else [(-1, 0), (1, 0)])
    faces, normals = [], []
    for axes in (0, 1, 2), (1, 0, 2), (2, 0, 1):
        normal, right, up = np.eye(3)[list(axes)]
        for side in (1, -1):
            turned = side * np.linalg.det([normal, right, up]) * right
            inner = (side * normal + steps[:, :1] * turned + steps[:, None, :1] * up) * (half - bevel)
            outward = side * normal - np.sign(steps[:, 1:]) * steps[:, :1] * turned
            outward = normalised(outward - np.sign(steps[:, None, 1:]) * steps[:, None, :1] * up)
            faces.append(inner + bevel * outward + (0, 0, half[2]))
            normals.append(outward)
    return surface(faces).with_normals(np.reshape(normals, (-1, 3)))


def plane(width: float, depth: float, cells: int = 1) -> Mesh:
    """Level, facing up, about the origin."""
    across = np.linspace(-0.5, 0.5, cells + 1)
    return surface(vectors(width * across, depth * across[:, None], 0))


def card(width: float, height: float) -> Mesh:
    """Upright on z = 0 and facing x, with texture coordinates from 0 to 1."""
    corners = np.array([0.0, 1.0])
    mesh = surface(vectors(0, width * (corners - 0.5), height * corners[:, None]))
    return mesh.mapped(mesh.vertices["uv"] / (width, height))


def terrain(height: Callable[[Any, Any], Any], radius: float, cells: int = 96, finest: float = 0.25) -> Mesh:
    """Ground at `height(x, y)` out to `radius` along each axis. Cells grow from `finest` at the origin."""
    even = np.linspace(-1, 1, cells + 1)
    near = min(finest * cells / 2, radius)
    x, y = np.meshgrid(*2 * [near * even + (radius - near) * even**5])
    return surface(vectors(x, y, height(x, y))).mapped(np.column_stack([x.ravel(), y.ravel()]))


def solid(shape: Manifold) -> Mesh:
    """A manifold3d solid, such as a wall with openings cut in it. Its texture is projected along the axes."""
    mesh = shape.calculate_normals(float(np.degrees(CREASE))).to_mesh64()
    # A vertex is repeated for each place that it has in a triangle: first, second or third.
    keys, faces = np.unique(3 * mesh.tri_verts.astype(np.int64) + np.arange(3), return_inverse=True)
    position, normal = np.hsplit(mesh.vert_properties[keys // 3, :6], 2)
    kept = np.array([(1, 2), (0, 2), (0, 1)])[np.abs(normal).argmax(axis=1)]
    return Mesh.of(position, normal, np.take_along_axis(position, kept, 1), keys % 3, faces.reshape(-1, 3))


def slab(outlines: Sequence[ArrayLike], thickness: float) -> Mesh:
    """A wall that faces x, from outlines of (y, z). One that lies inside another is a hole in it."""
    section = CrossSection.even_odd([np.array(outline, np.float64) for outline in outlines])
    upright = np.array([(0, 0, 1, -thickness / 2), (1, 0, 0, 0), (0, 1, 0, 0)], np.float64)
    return solid(section.extrude(thickness).transform(upright))


def arc(radius: float, start: float, end: float, segments: int = 24) -> NDArray[np.float64]:
    """Points (segments + 1, 3) on a level circle, between two angles."""
    angle = np.linspace(start, end, segments + 1)
    return radius * vectors(np.cos(angle), np.sin(angle), 0)


def curve(controls: ArrayLike, count: int = 16) -> NDArray[np.float64]:
    """Points (..., count, axes) on the Catmull-Rom spline through `controls` (..., n, axes)."""
    controls = np.asarray(controls, np.float64)
    slopes, spans = np.gradient(controls, axis=-2), controls.shape[-2] - 1
    along = np.linspace(0, spans, count)
    first = np.minimum(along.astype(int), spans - 1)
    s = (along - first)[:, None]
    start, end = controls[..., first, :], controls[..., first + 1, :]
    bend = (1 - s) * (slopes[..., first, :] - end + start) - s * (slopes[..., first + 1, :] - end + start)
    return start + s * (end - start) + s * (1 - s) * bend


def _tangents(points: NDArray[np.float64], axis: int) -> NDArray[np.float64]:
    """The sum of the unit steps before and after each point along `axis`."""
    points = np.moveaxis(points, axis, 0)
    steps = normalised(np.diff(points, axis=0))
    closed = np.abs(points[0] - points[-1]).max(initial=0) <= 1e-7
    padded = np.concatenate([closed * steps[-1:], steps, closed * steps[:1]])
    return np.moveaxis(padded[:-1] + padded[1:], 0, axis)


def _frames(path: ArrayLike) -> tuple[NDArray[np.float64], ...]:
    """The points of paths, and two unit vectors across each, all shaped (..., points, 1, 3)."""
    centres = np.asarray(path, np.float64)
    along = normalised(_tangents(centres, axis=-2))
    # The direction that the path follows least, so that the frame never flips. z breaks ties.
    spread = np.swapaxes(along, -1, -2) @ along + np.diag([2e-6, 1e-6, 0])
    aside = np.linalg.eigh(spread)[1][..., None, :, 0]
    aside = aside * np.where(aside @ (0.13, 0.37, 0.92) < 0, -1, 1)[..., None]
    above = normalised(np.cross(along, aside))
    return centres[..., None, :], np.cross(above, along)[..., None, :], above[..., None, :]


def _with_creases(outline: NDArray[np.float64]) -> NDArray[np.float64]:
    """The outline (n, 2) with each sharp corner given twice. That includes where a closed one meets."""
    steps = normalised(np.diff(outline, axis=0))
    sharp = (np.roll(steps, 1, axis=0) * steps).sum(axis=1) < np.cos(CREASE)
    closed = sharp[0] and np.allclose(outline[0], outline[-1])
    return outline.repeat(1 + np.array([closed, *sharp[1:], closed]), axis=0)
