"""A figure's gaits, as poses (n, channel) after `steps` (n,). The left foot lands on even ones.

The body covers `stride` metres in a step, and a planted foot moves back at exactly that speed.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.figures.poses import AT_EASE, CHANNELS, FEET, HEIGHT, Poses, pose_of
from songstage.engine.actors.figures.skeleton import SIDES
from songstage.engine.actors.gait import RUN_STANCE, footfall
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.transforms import vectors

STRIDE = 0.6  # metres, of a plain walk
ARMS = np.r_[tuple(CHANNELS[f"{side}_{part}"] for side in SIDES for part in ("arm", "hand"))]
CARRYING = pose_of({"arms": [-4, -20, 0.8, 25], "hands": [-10, -70, 0.3, 0.2]})
SHIELDING = pose_of(
    {
        "left_arm": [-22, 58, 0.6, 66],
        "left_hand": [0, 70, 0.4, 0],
        "right_arm": [-30, -112, 0.93, 10],
        "right_hand": [10, 0, 0.9, 0],
    }
)
LEAPING = pose_of(
    {
        "pelvis": [16, 10, 0],
        "chest": [-26, -12, 0],
        "head": [10, -10, 0],
        "left_arm": [-24, -130, 0.98, 0],
        "right_arm": [14, 38, 0.98, 20],
        "hands": [-15, 0, 0.1, 0.8],
        "left_foot": [-1.15, 0.1, 0.62, 0, 145],
        "right_foot": [0.8, 0.08, 0.7, 0, -30],
    }
)


def walking(steps: NDArray[np.float64], stride: float = STRIDE) -> Poses:
    poses, size = np.tile(AT_EASE, (len(steps), 1)), stride / STRIDE
    swing, sway = size * np.cos(np.pi * steps), np.sin(np.pi * steps)
    poses[:, CHANNELS["hips"]] += vectors(
        0.02, 0.03 * sway, -0.015 - 0.025 * size * np.cos(TAU * (steps - 0.1))
    )
    poses[:, CHANNELS["pelvis"]] += vectors(-9 * swing, 3, -3 * sway)
    poses[:, CHANNELS["chest"]] += vectors(17 * swing, 0, 4 * sway)
    poses[:, CHANNELS["head"]] += vectors(-8 * swing, -4, 0)
    for index, side in enumerate(SIDES):
        cycle, back = (steps + index) / 2, (1 - 2 * index) * swing
        ahead, swung = footfall(cycle, 0.5)
        heel = 35 * smoothstep(0.33, 0.55, cycle % 1) * smoothstep(0.9, 0.6, cycle % 1)
        heel -= 18 * smoothstep(0.14, 0, np.abs((cycle + 0.5) % 1 - 0.5))  # it lands on the heel
        lift = lerp(0.03, 0.085, size) * np.sin(np.pi * swung**1.5)
        poses[:, FEET[index]] = _columns(2 * stride * ahead, 0.09, lift, 6, size * heel)
        around = 80 + 55 * back  # and the same for the elbow, which keeps it behind
        poses[:, CHANNELS[f"{side}_arm"]] = _columns(
            around, -79 + 12 * back**2, 0.95 + 0.03 * back, around, 0
        )
    return poses


def carrying(steps: NDArray[np.float64], stride: float) -> Poses:
    """Its shoulders are still, so as not to spill what it holds."""
    poses = walking(steps, stride)
    poses[:, CHANNELS["chest"]] = poses[:, CHANNELS["pelvis"]] * (-1, 0, -1) + (0, -9, 0)
    poses[:, CHANNELS["head"]] = 0, 14, 0
    poses[:, ARMS] = CARRYING[ARMS]
    return poses


def trudging(steps: NDArray[np.float64], stride: float) -> Poses:
    """It sags on each step, and shields its face."""
    poses, sag = walking(steps, stride), np.cos(TAU * (steps - 0.25))
    poses[:, CHANNELS["hips"]] += vectors(0.1, 0.025 * np.sin(np.pi * steps), -0.09 - 0.02 * sag)
    poses[:, CHANNELS["pelvis"]] += vectors(-10, 23 + 2 * sag, 0)
    poses[:, CHANNELS["chest"]] += vectors(-8, 17 + 4 * sag, 0)
    poses[:, CHANNELS["head"]] += vectors(0, 2 + 4 * np.cos(TAU * (steps - 0.4)), 0)
    poses[:, FEET[:, 0]] -= 0.08
    poses[:, FEET[:, 1]] = 0.13
    poses[:, ARMS] = SHIELDING[ARMS]
    return poses


def running(steps: NDArray[np.float64], stride: float) -> Poses:
    poses, size = np.tile(AT_EASE, (len(steps), 1)), np.sqrt(stride / (2 * STRIDE))
    swing = size * np.cos(np.pi * (steps + 0.25))  # 1 while the left foot is furthest ahead
    bounce = np.cos(TAU * (steps - RUN_STANCE / 2))
    poses[:, CHANNELS["hips"]] += vectors(0.1, 0.015 * np.sin(np.pi * steps), -0.02 - 0.035 * bounce)
    poses[:, CHANNELS["pelvis"]] += vectors(-11 * swing, 23 * size, 0)
    poses[:, CHANNELS["chest"]] += vectors(28 * swing, 5 + 2 * bounce, 0)
    poses[:, CHANNELS["head"]] += vectors(-17 * swing, -21 * size, 0)
    for index, side in enumerate(SIDES):
        cycle, back = (steps + index) / 2, (1 - 2 * index) * swing
        ahead, swung = footfall(cycle, RUN_STANCE / 2)
        # The heel is kicked up behind, and then the knee drives forward.
        arch, phase = np.sin(np.pi * swung), cycle % 1
        kick, drive = np.sin(np.pi * swung**0.62) ** 2, np.sin(np.pi * swung**2.2) ** 2
        forward = 2 * stride * ahead - 0.1 - 0.3 * size * np.sin(TAU * swung) * arch
        lift = size * (0.27 * kick + 0.09 * drive + 0.03 * arch)
        heel = smoothstep(0.1, 0.45, phase) * smoothstep(0.9, 0.45, phase) * 110 * size
        poses[:, FEET[index]] = _columns(forward, 0.08, lift, 4, heel)
        arm = _columns(8 - 22 * back, -66 - 62 * back, 0.66 + 0.1 * back, 14, 0)
        poses[:, CHANNELS[f"{side}_arm"]], poses[:, CHANNELS[f"{side}_hand"]] = arm, (0, 0, 0.85, 0)
    return poses


def leaping(poses: Poses, flight: NDArray[np.float64], height: NDArray[np.float64]) -> Poses:
    """A run with a leap off the left foot, to `height` metres, as `flight` (n,) goes from 0 to 1."""
    split = smoothstep(-0.02, 0.35, flight) * smoothstep(1, 0.62, flight)
    poses = lerp(poses, LEAPING, split[:, None])
    gather = smoothstep(0.22, 0, np.abs(flight + 0.2)) + smoothstep(0.25, 0, np.abs(flight - 1.2))
    poses[:, FEET[:, 2]] += height[:, None]
    poses[:, HEIGHT] += height - 0.07 * gather
    poses[:, CHANNELS["chest"]] += vectors(0, 14 * gather, 0)
    return poses


def _columns(*values: Any) -> NDArray[np.float64]:
    return np.column_stack(np.broadcast_arrays(*values))


GAIT_POSES = {"walk": walking, "carry": carrying, "trudge": trudging, "run": running, "leap": running}
