"""A figure's walk. The body covers STRIDE in a step, and a planted foot moves back at exactly that speed."""

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.figures.poses import AT_EASE, CHANNELS, Poses
from songstage.engine.actors.figures.skeleton import SIDES
from songstage.engine.actors.gait import foot_offset
from songstage.engine.easing import smoothstep
from songstage.engine.transforms import vectors

STRIDE = 0.6  # metres


def walking(steps: NDArray[np.float64]) -> Poses:
    """The poses (n, channel) after `steps` (n,). The left foot lands on even ones."""
    poses = np.tile(AT_EASE, (len(steps), 1))
    swing, sway = np.cos(np.pi * steps), np.sin(np.pi * steps)
    poses[:, CHANNELS["hips"]] += vectors(
        0.02, 0.03 * sway, -0.015 - 0.025 * np.cos(2 * np.pi * (steps - 0.1))
    )
    poses[:, CHANNELS["pelvis"]] += vectors(-9 * swing, 3, -3 * sway)
    poses[:, CHANNELS["chest"]] += vectors(17 * swing, 0, 4 * sway)
    poses[:, CHANNELS["head"]] += vectors(-8 * swing, -4, 0)
    for index, side in enumerate(SIDES):
        cycle, back = (steps + index) / 2, (1 - 2 * index) * swing
        ahead, _, lift = foot_offset(cycle, STRIDE, travelling=True).T
        heel = 35 * smoothstep(0.33, 0.55, cycle % 1) * smoothstep(0.9, 0.6, cycle % 1)
        heel -= 18 * smoothstep(0.14, 0, np.abs((cycle + 0.5) % 1 - 0.5))  # it lands on the heel
        poses[:, CHANNELS[f"{side}_foot"]] = np.column_stack(
            np.broadcast_arrays(ahead, 0.09, 0.4 * lift, 6, heel)
        )
        arm = CHANNELS[f"{side}_arm"].start
        around = 80 + 55 * back  # and the same for the elbow, which keeps it behind
        poses[:, arm : arm + 3] = vectors(around, -79 + 12 * back**2, 0.95 + 0.03 * back)
        poses[:, arm + 3] = around
    return poses
