"""A user's triangles, which may be open, tangled or inside out, and how they become a closed solid."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from songstage.engine.actors.mesh.solids import materials_of, solid
from songstage.engine.actors.mesh.triangles import areas_of, groups
from songstage.engine.actors.mesh.vertices import spans_of

GRID = 2**17  # steps a unit: points that share one are the same point
SHEET = 0.004  # how far each side of an open sheet stands from where the sheet was
SWELL = 0.3  # over the root of a triangle budget: how much a solid is thickened before it is reduced to that
TOLERANCES = np.geomspace(2e-4, 0.5, 56)


@dataclass(frozen=True, eq=False)
class Surface:
    points: NDArray[np.float64]
    faces: NDArray[np.int64]
    materials: NDArray[Any]  # of each face


def welded(corners: NDArray[Any], materials: NDArray[Any]) -> Surface:
    """From corners (face, 3, xyz) within 2 of the origin, less the faces that are empty or repeated."""
    cells = np.round(corners * GRID).astype(np.int64)
    kept = areas_of(cells / GRID) > 0
    cells, materials = cells[kept].reshape(-1, 3), materials[kept]
    keys = (cells + 2 * GRID) @ (1 << 42, 1 << 21, 1)
    _, first, index = np.unique(keys, return_index=True, return_inverse=True)
    faces = index.reshape(-1, 3)
    single = np.sort(np.unique(np.sort(faces, axis=1), axis=0, return_index=True)[1])
    return Surface(cells[first] / GRID, faces[single], materials[single])


def closed(surface: Surface) -> Manifold:
    """Give every face two sides, and join the sides that meet along an edge, whichever way they were wound.

    A closed shell then falls into an outside, which is kept, and an inside. An open sheet's two sides move
    apart, and a rim joins them.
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
    return solid(
        points,
        vertex[np.concatenate([corner[kept], rim])],
        np.append(materials[kept], materials[border // 3]),
    )


def reduced(shape: Manifold, triangles: int) -> Manifold:
    """At the least tolerance that meets the budget, or empty if none does.

    Reduction eats whatever is thinner than its tolerance, so sheets and limbs are first swollen a little.
    """
    if shape.num_tri() <= triangles:
        return shape
    mesh = shape.to_mesh64()
    points, faces = mesh.vert_properties[:, :3], mesh.tri_verts.astype(int)
    shape = solid(points + SWELL / np.sqrt(triangles) * _outward(points, faces), faces, materials_of(mesh))
    for tolerance in TOLERANCES:
        # Alone, `simplify` stalls on a dense mesh, whose nearly coplanar faces this first step merges.
        shape = shape.with_precision(tolerance / 8).remove_degenerates().simplify(tolerance)
        if shape.num_tri() <= triangles:
            return shape
    return Manifold()


def _outward(points: NDArray[Any], faces: NDArray[Any]) -> NDArray[np.float64]:
    """Unit normals at the points, and zero at those that no face uses."""
    spans = spans_of(points[faces]).repeat(3, axis=0)
    sums = np.column_stack([np.bincount(faces.ravel(), axis, len(points)) for axis in spans.T])
    return sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-30)
