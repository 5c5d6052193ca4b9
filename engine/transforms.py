"""4x4 transforms, broadcast over any leading axes."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Matrices = NDArray[np.float64]


def vectors(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> NDArray[np.float64]:
    return np.stack(np.broadcast_arrays(x, y, z), axis=-1, dtype=np.float64)


def translation(offset: ArrayLike) -> Matrices:
    offset = np.asarray(offset)
    matrices = np.empty((*offset.shape[:-1], 4, 4))
    matrices[...] = np.eye(4)
    matrices[..., :3, 3] = offset
    return matrices


def scaling(factor: ArrayLike) -> Matrices:
    matrices = np.multiply.outer(np.asarray(factor, np.float64), np.eye(4))
    matrices[..., 3, 3] = 1
    return matrices


def rotation(axis: ArrayLike, angle: ArrayLike) -> Matrices:
    """By Rodrigues' formula, about one unit axis."""
    x, y, z = np.asarray(axis)
    cross = np.array([[0, -z, y, 0], [z, 0, -x, 0], [-y, x, 0, 0], [0, 0, 0, 0]])
    angle = np.asarray(angle)[..., None, None]
    return np.eye(4) + np.sin(angle) * cross + (1 - np.cos(angle)) * (cross @ cross)


def apply(matrices: Matrices, points: ArrayLike) -> NDArray[np.float64]:
    return (matrices[..., :3, :3] @ np.asarray(points)[..., None])[..., 0] + matrices[..., :3, 3]
