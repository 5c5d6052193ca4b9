"""Repairs a user's mesh, which may be open or inside out, into a closed solid about 2 units long."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from songstage.engine.actors.mesh.solids import solid, unpacked
from songstage.engine.actors.mesh.triangles import areas_of, groups
from songstage.engine.actors.mesh.vertices import area_normals
from songstage.engine.transforms import normalised

GRID = 2**17  # cells in a unit: points in the same cell are welded
SHEET = 0.004  # half the thickness that an open sheet is given
SWELL = 0.3  # before it is reduced, a solid is thickened by SWELL / sqrt(triangle budget)
TOLERANCES = np.geomspace(2e-4, 0.5, 56)
TOO_TANGLED = "the model is too tangled to reduce: join its loose pieces, or decimate it"


@dataclass(frozen=True, eq=False)
class Surface:
    points: NDArray[np.float64]
    faces: NDArray[np.int64]
    materials: NDArray[Any]  # of each face


def welded(corners: NDArray[Any], materials: NDArray[Any]) -> Surface:
    """Indexes `corners`, which must lie within 2 of the origin. Drops empty and repeated faces."""
    cells = np.round(corners * GRID).astype(np.int64)
    kept = areas_of(cells / GRID) > 0
    cells, materials = cells[kept].reshape(-1, 3), materials[kept]
    keys = (cells + 2 * GRID) @ (1 << 42, 1 << 21, 1)
    _, first, index = np.unique(keys, return_index=True, return_inverse=True)
    faces = index.reshape(-1, 3)
    single = np.sort(np.unique(np.sort(faces, axis=1), axis=0, return_index=True)[1])
    return Surface(cells[first] / GRID, faces[single], materials[single])


def closed(surface: Surface) -> Manifold:
    """Makes a solid by doubling every face, and joining the sides that share an edge, in either winding.

    A closed shell then splits into an outside, which is kept, and an inside, which is dropped. An open
    sheet's two sides are moved apart, and joined by a rim.
    """
    count = len(surface.faces)
    sides = np.concatenate([surface.faces, surface.faces[:, ::-1]])
    # A half-edge has the number of the corner that it leaves. `behind` is the same corner on the other side.
    corner = np.arange(sides.size).reshape(-1, 3)
    ahead, behind = np.roll(corner, -1, axis=1).ravel(), np.roll(corner, count, axis=0)[:, ::-1].ravel()
    start, end = sides.ravel(), sides.ravel()[ahead]
    way = start * len(surface.points) + end
    _, edge, uses = np.unique(way, return_inverse=True, return_counts=True)
    shared = np.flatnonzero(uses[edge] == 2)
    pairs = shared[np.argsort(edge[shared], kind="stable")].reshape(-1, 2)
    here, twin = pairs.ravel(), behind[ahead[pairs[:, ::-1].ravel()]]
    border = np.flatnonzero(uses[edge] != 2)

    vertex, shell = groups(here, ahead[twin], sides.size), groups(here // 3, twin // 3, len(sides))
    corners = surface.points[sides]
    is_open = np.isin(shell, shell[border // 3])
    kept = is_open | (np.bincount(shell, np.linalg.det(corners))[shell] > 0)

    points = np.zeros((vertex.max() + 1, 3))
    points[vertex] = corners.reshape(-1, 3)
    points += SHEET * _outward(points, vertex[corner[is_open]])
    rim = np.column_stack([ahead[border], border, behind[border]])
    materials = np.tile(surface.materials, 2)
    faces = vertex[np.concatenate([corner[kept], rim])]
    return solid(points, faces, np.append(materials[kept], materials[border // 3]))


def reduced(shape: Manifold, triangles: int) -> Manifold:
    """Simplifies to at most `triangles`, at the least tolerance that does so. Empty if none does.

    Simplifying removes whatever is thinner than its tolerance, so the solid is first thickened a little.
    """
    if shape.num_tri() <= triangles:
        return shape
    points, faces, materials = unpacked(shape)
    shape = solid(points + SWELL / np.sqrt(triangles) * _outward(points, faces), faces, materials)
    for tolerance in TOLERANCES:
        # Alone, `simplify` stalls on a dense mesh, whose nearly coplanar faces this first step merges.
        shape = shape.with_precision(tolerance / 8).remove_degenerates().simplify(tolerance)
        if shape.num_tri() <= triangles:
            return shape
    return Manifold()


def _outward(points: NDArray[Any], faces: NDArray[Any]) -> NDArray[np.float64]:
    """Area-weighted unit normals (point, 3), which are zero at points that no face uses."""
    spans = area_normals(points[faces]).repeat(3, axis=0)
    return normalised(np.column_stack([np.bincount(faces.ravel(), axis, len(points)) for axis in spans.T]))
