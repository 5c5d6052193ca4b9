"""One smooth skin over blended masses: a signed distance field, meshed by surface nets (Gibson, 1998)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.easing import lerp, smoothstep
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.shapes import curve
from songstage.engine.transforms import Matrices, apply, normalised

Points = NDArray[Any]
TETRAHEDRON = np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)])
CORNERS = np.array(list(product((0, 1), repeat=3)))
EDGES = np.array([(a, a + step) for step in (1, 2, 4) for a in range(8) if not a & step])


@dataclass(frozen=True, eq=False)
class Mass:
    """Spheres swept along a spline through `stations` of (x, y, z, radius), on the left or the middle."""

    stations: ArrayLike
    blend: float = 0.03  # the width of its fillet with the masses before it. Below 0 it is carved out
    width: float = 1.0  # scales its radius along y

    @cached_property
    def spheres(self) -> Points:
        count = len(np.asarray(self.stations))
        return curve(self.stations, 2 if count == 2 else 3 * count - 2)

    def moved(self, matrix: Matrices) -> "Mass":
        """Scaled, moved, and turned about y."""
        stations, scale = np.asarray(self.stations, np.float64), float(matrix[1, 1])
        moved = np.column_stack([apply(matrix, stations[:, :3]), scale * stations[:, 3]])
        return replace(self, stations=moved, blend=scale * self.blend)

    def box(self) -> tuple[Points, Points]:
        centre, reach = self.spheres[:, :3], self.spheres[:, 3:] * (1, self.width, 1)
        return (centre - reach).min(axis=0), (centre + reach).max(axis=0)

    def distance(self, points: Points) -> Points:
        squash = np.array([1, 1 / self.width, 1], np.float32)
        spheres = self.spheres.astype(np.float32)
        centre, radius, points = spheres[:, :3] * squash, spheres[:, 3:], (points * squash).T
        axis = np.diff(centre, axis=0)
        length = np.linalg.norm(axis, axis=1, keepdims=True)
        slope = (np.diff(radius, axis=0) / length).clip(-0.98, 0.98)
        x, y, z = (points[k] - centre[:-1, k, None] for k in range(3))
        along = (x * axis[:, :1] + y * axis[:, 1:2] + z * axis[:, 2:]) / length
        aside = np.maximum(x * x + y * y + z * z - along**2, 0)
        nearest = (along + np.sqrt(aside) * (slope / np.sqrt(1 - slope**2))).clip(0, length)
        return (np.sqrt(aside + (along - nearest) ** 2) - radius[:-1] - slope * nearest).min(axis=0)

    def cover(self, points: Points, edge: float) -> Points:
        """1 inside and 0 outside, shaped (n, 1), fading over `edge` either way: a mask for paint."""
        return smoothstep(edge, -edge, self.distance(points))[:, None]


def sculpted(masses: Sequence[Mass], cell: float, within: tuple[Points, Points] | None = None) -> Mesh:
    """The left half of the skin, with edges about `cell` long, and only `within` two corners if given."""
    boxes = np.array([mass.box() for mass in masses])
    low, high = within or (boxes[:, 0].min(axis=0) - 2 * cell, boxes[:, 1].max(axis=0) + 2 * cell)
    # The first cells straddle y = 0, so that the two halves share their vertices there.
    low = np.array([low[0], -cell / 2, low[2]])
    nodes = low + cell * np.moveaxis(np.indices(np.ceil((high - low) / cell).astype(int) + 1), 0, -1)
    points, quads = _net(_field(masses, nodes.reshape(-1, 3), 2 * cell).reshape(nodes.shape[:3]))
    points, step = low + cell * points, 0.2 * cell
    samples = _field(masses, (points[:, None] + step * TETRAHEDRON).reshape(-1, 3), 2 * cell).reshape(-1, 4)
    gradient = samples @ TETRAHEDRON / (4 * step)
    normals = normalised(gradient)
    excess = samples.mean(axis=1) / np.maximum(np.linalg.norm(gradient, axis=1), 0.5)
    points -= normals * excess.clip(-cell / 2, cell / 2)[:, None]
    return _triangles(points, normals, quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3))


def in_frame(frame: Matrices, points: Points) -> Points:
    """The coordinates that `frame` takes to `points`."""
    return apply(np.linalg.inv(frame).astype(np.float64), points)


def detailed(masses: Sequence[Mass], cell: float, centre: Points, reach: float, fine_cell: float) -> Mesh:
    """`sculpted`, more finely within `reach` of `centre`. The two meshes overlap on the same surface."""
    coarse, margin = sculpted(masses, cell), reach + 3 * fine_cell
    fine = sculpted(masses, fine_cell, (centre - margin, centre + margin))
    outer = trimmed(coarse, np.linalg.norm(coarse.points - centre, axis=1) > reach)
    return outer + trimmed(fine, np.linalg.norm(fine.points - centre, axis=1) < reach)


def trimmed(mesh: Mesh, kept: NDArray[np.bool_]) -> Mesh:
    """Only the triangles with a vertex that is `kept`."""
    used, faces = np.unique(mesh.faces[kept[mesh.faces].any(axis=1)], return_inverse=True)
    return Mesh(mesh.vertices[used], faces.reshape(-1, 3).astype(np.uint32))


def _field(masses: Sequence[Mass], points: Points, margin: float) -> Points:
    """The distance to the skin, which is right only within `margin` of it."""
    points = points.astype(np.float32)
    points[:, 1] = np.abs(points[:, 1])
    (x, y, z), field = points.T.copy(), np.ones(len(points), np.float32)
    for mass in masses:
        blend, sign, (low, high) = abs(mass.blend), np.sign(mass.blend), mass.box()
        low, high = (low - margin - blend).tolist(), (high + margin + blend).tolist()
        near = np.flatnonzero((x > low[0]) & (x < high[0]) & (y < high[1]) & (z > low[2]) & (z < high[2]))
        old, own = sign * field[near], mass.distance(points[near])
        share = (0.5 + 0.5 * (old - own) / blend).clip(0, 1)
        field[near] = sign * (lerp(old, own, share) - blend * share * (1 - share))
    return field


def _net(field: Points) -> tuple[Points, NDArray[np.intp]]:
    """A point, in cells, for each cell that the skin crosses, and a quad round each edge that it crosses."""
    inside, (nx, ny, nz) = field < 0, np.array(field.shape) - 1
    count = np.sum([inside[i : i + nx, j : j + ny, k : k + nz] for i, j, k in CORNERS], axis=0)
    cells = np.argwhere(count % 8 > 0)
    values = field[tuple((cells[:, None] + CORNERS).transpose(2, 0, 1))]
    a, b = values[:, EDGES[:, 0]], values[:, EDGES[:, 1]]
    crossed = ((a < 0) != (b < 0))[..., None]
    start, end = CORNERS[EDGES.T]
    crossings = lerp(start, end, a[..., None] / np.where(crossed, (a - b)[..., None], 1))
    number = np.zeros(count.shape, np.intp)
    number[tuple(cells.T)] = np.arange(len(cells))
    quads = []
    for axis in range(3):
        along, u, v = np.roll(np.eye(3, dtype=int), -axis, axis=0)
        first, second = inside[tuple(cells.T)], inside[tuple((cells + along).T)]
        chosen = (first != second) & (cells @ u > 0) & (cells @ v > 0)
        ring = number[tuple((cells[chosen, None] - np.array([u + v, v, 0 * u, u])).transpose(2, 0, 1))]
        quads.append(np.where(first[chosen, None], ring, ring[:, ::-1]))
    return cells + (crossings * crossed).sum(axis=1) / crossed.sum(axis=1), np.concatenate(quads)


def _triangles(points: Points, normals: Points, faces: NDArray[np.intp]) -> Mesh:
    """A vertex is repeated for each place that it has in a triangle: first, second or third."""
    keys, faces = np.unique(3 * faces + np.arange(3), return_inverse=True)
    used = keys // 3
    return Mesh.of(points[used], normals[used], points[used, ::2], keys % 3, faces.reshape(-1, 3))
