"""Flat-shaded meshes: gems, shards and sparks."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.modelling.mesh import Mesh
from songstage.engine.scenes.story.parts.style import Style
from songstage.engine.transforms import normalised

Triangles = NDArray[np.float64]  # (n, corner, 3), anticlockwise from outside


def flat(corners: ArrayLike) -> Mesh:
    """A mesh of `Triangles` that share no vertices."""
    corners = np.asarray(corners, np.float64).reshape(-1, 3, 3)
    normals = normalised(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
    points, index = corners.reshape(-1, 3), np.arange(3 * len(corners))
    return Mesh.of(points, normals.repeat(3, axis=0), points[:, 1:], index % 3, index.reshape(-1, 3))


def faceted(mesh: Mesh) -> Mesh:
    return flat(mesh.points[mesh.faces])


def triangles_of(grids: ArrayLike) -> Triangles:
    """Those of `shapes.surface` through `grids` (..., rows, columns, 3) that have any area."""
    at = np.asarray(grids, np.float64)
    low, right, high, above = (
        at[..., :-1, :-1, :],
        at[..., :-1, 1:, :],
        at[..., 1:, 1:, :],
        at[..., 1:, :-1, :],
    )
    corners = np.stack([low, right, high, low, high, above], axis=-2).reshape(-1, 3, 3)
    spans = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    return corners[np.linalg.norm(spans, axis=1) > 1e-9]


def gem(style: Style, corners: Triangles, low: float = 0.1, high: float = 0.75) -> Mesh:
    """Each facet has its own heat, which changes across it as if light were refracted inside."""
    facet, corner = style.draws("facets", (len(corners), 1)), style.draws("corners", (len(corners), 3))
    heat = low + (high - low) * (0.55 * facet + 0.45 * corner**2) * 1.25
    return flat(corners).tinted(style.heat(heat.ravel()))
