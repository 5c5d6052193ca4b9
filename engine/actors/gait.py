"""A walker's legs: the path of a foot, and two-bone inverse kinematics. Lengths are in the body's units."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.easing import ramp, smoothstep
from songstage.engine.transforms import Matrices, normalised, translation, vectors

LIFT = 0.36  # the height of a step, in strides
RUN_STANCE = 0.54  # the share of a running step for which a foot is down


class Gait(NamedTuple):
    quickest: float  # seconds a step
    stride: float  # against a plain walk's


_RUN = Gait(0.25, 2.1)
GAITS = {
    "walk": Gait(0.44, 1.1),
    "carry": Gait(0.5, 0.9),
    "trudge": Gait(0.62, 0.8),
    "run": _RUN,
    "leap": _RUN,
}


def footfall(cycle: NDArray[Any], down: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """How far a foot is ahead of rest, as a share of the ground covered in a cycle, and through its swing.

    It lands on each whole `cycle`, and stays for the share `down`, moving back at exactly the body's speed.
    """
    phase = cycle % 1
    swing = ramp(down, 1, phase)
    return down / 2 - phase + smoothstep(0, 1, swing), swing


def foot_offset(cycle: NDArray[Any], stride: float, *, travelling: ArrayLike) -> NDArray[np.float64]:
    """A walking foot's offset (..., 3) from rest at `cycle` (...), which is two strides long."""
    ahead, swing = footfall(cycle, 0.5)
    # Lifted slowly and brought down hard, so that the landing is what marks the beat.
    lift = LIFT * np.sin(np.pi * swing**1.5)
    return stride * vectors(np.where(travelling, 2 * ahead, 0), 0, np.where(travelling, lift, 0.6 * lift))


def reach(
    thigh: Matrices, shin: Matrices, foot: Matrices, hips: NDArray[Any], offset: NDArray[Any]
) -> tuple[Matrices, Matrices, Matrices]:
    """Two-bone IK: moves the rest mounts (leg, 4, 4), so that each foot stays level, at `offset` from rest.

    `hips` and `offset` are (..., leg, 3), and the results (..., leg, 4, 4).
    """
    rest_hip, rest_knee, rest_ankle = thigh[:, :3, 3], shin[:, :3, 3], foot[:, :3, 3]
    upper, lower = _length(rest_knee - rest_hip), _length(rest_ankle - rest_knee)
    hinge = normalised(np.cross(rest_knee - rest_hip, rest_ankle - rest_knee))
    ankle = rest_ankle + offset
    span = np.minimum(_length(ankle - hips), upper + lower)
    down = normalised(ankle - hips)
    outward = normalised(np.cross(down, hinge))
    along = (span**2 + upper**2 - lower**2) / (2 * span)  # the law of cosines
    knee = hips + along * down + np.sqrt(np.maximum(upper**2 - along**2, 0)) * outward
    bent = np.cross(outward, down)
    ankle = hips + span * down
    return (
        _bone(hips, knee, bent) @ np.linalg.inv(_bone(rest_hip, rest_knee, hinge)) @ thigh,
        _bone(knee, ankle, bent) @ np.linalg.inv(_bone(rest_knee, rest_ankle, hinge)) @ shin,
        translation(ankle - rest_ankle) @ foot,
    )


def _bone(start: NDArray[Any], end: NDArray[Any], hinge: NDArray[Any]) -> Matrices:
    along = normalised(end - start)
    frame = translation(np.broadcast_to(start, along.shape))
    frame[..., :3, :3] = np.stack([np.cross(hinge, along), hinge, along], axis=-1)
    return frame


def _length(vector: NDArray[Any]) -> NDArray[Any]:
    return np.linalg.norm(vector, axis=-1, keepdims=True)
