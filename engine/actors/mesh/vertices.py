"""Packs triangles into the renderer's vertex format, `CORNER`, with the data for drawing their edges."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import CORNER


def area_normals(corners: NDArray[Any]) -> NDArray[np.float64]:
    """Face normals (triangle, 3), each as long as twice its triangle's area."""
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])


def corners_of(
    position: NDArray[Any],
    normal: NDArray[Any],
    material: NDArray[Any],
    beyond: NDArray[Any],
    crease_angle: float,
) -> NDArray[Any]:
    """CORNER (triangle, 3). `material` is (triangle,), `beyond` from `neighbours`, the angle in degrees."""
    opposite = np.roll(position, -2, axis=1) - np.roll(position, -1, axis=1)
    across = area_normals(position)
    twice_area = np.linalg.norm(across, axis=1, keepdims=True)
    altitude = twice_area / np.maximum(np.linalg.norm(opposite, axis=2), 1e-12)
    facing = across / np.maximum(twice_area, 1e-12)

    corners = np.empty(position.shape[:2], CORNER)
    corners["position"] = rounded(position)
    corners["normal"] = rounded(normal)
    corners["to_edge"] = rounded(altitude[:, :, None] * np.eye(3))
    sharp = np.einsum("tec,tc->te", facing[beyond], facing) < np.cos(np.radians(crease_angle))
    corners["crease"] = (sharp | (material[beyond] != material[:, None]))[:, None]
    for edge, name in enumerate(("beyond_a", "beyond_b", "beyond_c")):
        corners[name] = rounded(facing[beyond[:, edge], None])
    corners["material"] = material[:, None]
    return corners


def neighbours(faces: NDArray[Any]) -> NDArray[Any]:
    """(triangle, 3): the face across the edge opposite each corner. Arbitrary along an open border."""
    start, end = np.roll(faces, -1, axis=1).ravel(), np.roll(faces, -2, axis=1).ravel()
    forward, backward = start * faces.size + end, end * faces.size + start
    order = np.argsort(forward, kind="stable")
    return (order.take(np.searchsorted(forward, backward, sorter=order), mode="clip") // 3).reshape(-1, 3)


def rounded(values: NDArray[Any]) -> NDArray[Any]:
    """To six decimals and without -0.0, which keeps last-bit differences between CPUs out of hashes."""
    return np.round(values, 6) + 0.0
