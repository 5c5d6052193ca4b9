"""Affine transforms for column vectors. Matrices are (..., 4, 4), points (..., 3), and angles radians."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Matrices = NDArray[np.float64]


def vectors(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> NDArray[np.float64]:
    """Broadcasts three coordinates together, and stacks them as (..., 3)."""
    return np.stack(np.broadcast_arrays(x, y, z), axis=-1, dtype=np.float64)


def normalised(directions: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each direction at unit length. A zero vector stays zero."""
    return directions / np.maximum(np.linalg.norm(directions, axis=-1, keepdims=True), 1e-30)


def translation(offset: ArrayLike) -> Matrices:
    offset = np.asarray(offset)
    matrices = np.empty((*offset.shape[:-1], 4, 4))
    matrices[...] = np.eye(4)
    matrices[..., :3, 3] = offset
    return matrices


def scaling(factor: ArrayLike) -> Matrices:
    """One uniform scaling for each element of `factor` (...)."""
    matrices = np.multiply.outer(np.asarray(factor, np.float64), np.eye(4))
    matrices[..., 3, 3] = 1
    return matrices


def rotation(axis: ArrayLike, angle: ArrayLike) -> Matrices:
    """One rotation for each `angle` (...) about a single unit `axis` (3,), by Rodrigues' formula."""
    x, y, z = np.asarray(axis)
    cross = np.array([[0, -z, y, 0], [z, 0, -x, 0], [-y, x, 0, 0], [0, 0, 0, 0]])
    angle = np.asarray(angle)[..., None, None]
    return np.eye(4) + np.sin(angle) * cross + (1 - np.cos(angle)) * (cross @ cross)


def attitude(heading: ArrayLike, pitch: ArrayLike, bank: ArrayLike) -> Matrices:
    """The rotation of a body that faces x, in radians: turned left, nose up, and right side down."""
    return rotation((0, 0, 1), heading) @ rotation((0, 1, 0), -np.asarray(pitch)) @ rotation((1, 0, 0), bank)


def apply(matrices: Matrices, points: ArrayLike) -> NDArray[np.float64]:
    return (matrices[..., :3, :3] @ np.asarray(points)[..., None])[..., 0] + matrices[..., :3, 3]


def placed(
    at: ArrayLike = (0, 0, 0),
    *,
    heading: ArrayLike = 0.0,
    pitch: ArrayLike = 0.0,
    bank: ArrayLike = 0.0,
    scale: ArrayLike = 1.0,
    stretch: ArrayLike = (1, 1, 1),
) -> Matrices:
    """Stretches along its own axes (..., 3), scales, turns as `attitude` does, and moves to `at` (..., 3)."""
    factors = np.asarray(scale)[..., None] * np.asarray(stretch)
    columns = np.concatenate([factors, np.ones_like(factors[..., :1])], axis=-1)[..., None, :]
    return translation(at) @ (attitude(heading, pitch, bank) * columns)


def aimed(at: ArrayLike, toward: ArrayLike, **pose: ArrayLike) -> Matrices:
    """`placed` at `at`, with its x axis pointing at the point `toward`."""
    x, y, z = np.moveaxis(np.asarray(toward) - np.asarray(at), -1, 0)
    return placed(at, heading=np.arctan2(y, x), pitch=np.arctan2(z, np.hypot(x, y)), **pose)
