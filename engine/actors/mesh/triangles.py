"""Measures of bare triangles, given as corners shaped (triangle, 3, xyz) or as points and faces."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from songstage.engine.actors.mesh.vertices import spans_of

# Of a body's longest side:
CRUMB = 6e-3  # a separate shell is debris if it is smaller than this across,
FLAKE = 2e-4  # or thinner than this on average, which is twice its volume over its area


def areas_of(corners: NDArray[Any]) -> NDArray[np.float64]:
    return np.linalg.norm(spans_of(corners), axis=1) / 2


def groups(first: NDArray[Any], second: NDArray[Any], count: int) -> NDArray[Any]:
    """A label for each of `count` things, shared by those that are linked."""
    links = coo_array((np.ones(len(first), bool), (first, second)), shape=(count, count))
    return connected_components(links, directed=False)[1]


def debris(points: NDArray[Any], faces: NDArray[Any], margin: float = 1.0) -> NDArray[np.bool_]:
    """Which faces belong to a crumb or a flake, or to a shell that faces inward, such as a sealed cavity."""
    shell_of_point = groups(faces[:, :2].ravel(), faces[:, 1:].ravel(), len(points))
    low, high = np.multiply.outer([np.inf, -np.inf], np.ones((shell_of_point.max() + 1, 3)))
    np.minimum.at(low, shell_of_point, points)
    np.maximum.at(high, shell_of_point, points)
    shell, corners = shell_of_point[faces[:, 0]], points[faces]
    volume, area = np.bincount(shell, np.linalg.det(corners)) / 6, np.bincount(shell, areas_of(corners))
    return ((high - low).max(axis=1)[shell] < margin * CRUMB) | (2 * volume < margin * FLAKE * area)[shell]
