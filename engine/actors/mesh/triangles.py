"""Areas and connected components of triangles. Results have one value for each triangle unless they say."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from songstage.engine.actors.mesh.vertices import area_normals

# A separate shell is debris below either limit, in units of the body's longest side.
LEAST_EXTENT = 6e-3
LEAST_THICKNESS = 2e-4  # on average, which is twice its volume over its area


def areas_of(corners: NDArray[Any]) -> NDArray[np.float64]:
    return np.linalg.norm(area_normals(corners), axis=1) / 2


def groups(first: NDArray[Any], second: NDArray[Any], count: int) -> NDArray[Any]:
    """Connected-component labels (count,) of the graph with an edge from each `first` to its `second`."""
    links = coo_array((np.ones(len(first), bool), (first, second)), shape=(count, count))
    return connected_components(links, directed=False)[1]


def debris(points: NDArray[Any], faces: NDArray[Any], margin: float = 1.0) -> NDArray[np.bool_]:
    """Which faces belong to a tiny or thin shell, or to one that faces inward, such as a sealed cavity."""
    shell_of_point = groups(faces[:, :2].ravel(), faces[:, 1:].ravel(), len(points))
    low, high = np.multiply.outer([np.inf, -np.inf], np.ones((shell_of_point.max() + 1, 3)))
    np.minimum.at(low, shell_of_point, points)
    np.maximum.at(high, shell_of_point, points)
    shell, corners = shell_of_point[faces[:, 0]], points[faces]
    volume, area = np.bincount(shell, np.linalg.det(corners)) / 6, np.bincount(shell, areas_of(corners))
    tiny = (high - low).max(axis=1) < margin * LEAST_EXTENT
    return tiny[shell] | (2 * volume < margin * LEAST_THICKNESS * area)[shell]
