"""The humanoid skeleton. In the bind pose the arms hang down, and every bone has the figure's axes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

SIDES = ("left", "right")
LIMB_BONES = (
    *("upper_arm", "lower_arm", "hand", "index", "index_tip", "fingers", "fingertips"),
    *("upper_leg", "lower_leg", "foot"),
)
BONES = ("hips", "spine", "chest", "neck", "head", *(f"{side}_{it}" for it in LIMB_BONES for side in SIDES))
_CARRIERS = {"upper_arm": "chest", "fingers": "hand", "upper_leg": "hips"}  # the rest follow the bone before
MIRRORED = np.array([[1.0, 1, 1], [1, -1, 1]])  # multiplies a point on the left, to give it for each side
ANKLE, BALL = 0.08, 0.13  # the ankle's height, and how far the ball of the foot is ahead of it
FIGURE_HEIGHT = 2.1  # of the box that a figure is framed by, with its headdress


def _parent(index: int) -> int:
    side, _, name = BONES[index].partition("_")
    if name not in _CARRIERS:
        return index - (2 if name else 1)
    return BONES.index(_CARRIERS[name] if _CARRIERS[name] in BONES else f"{side}_{_CARRIERS[name]}")


PARENTS = tuple(map(_parent, range(len(BONES))))  # -1 for the hips


@dataclass(frozen=True)
class Build:
    """A figure's proportions."""

    leg: float = 0.88  # from the hip joint to the ankle
    torso: float = 0.5  # from the hip joint to the base of the neck
    neck: float = 0.09
    arm: float = 0.58  # from the shoulder to the wrist
    shoulders: float = 0.18  # from the middle to each shoulder joint
    hips: float = 0.09  # and to each hip joint

    @cached_property
    def joints(self) -> dict[str, NDArray[np.float64]]:
        """Where each bone starts in the bind pose, in the order of BONES."""
        hip, top = ANKLE + self.leg, ANKLE + self.leg + self.torso
        wrist = top - 0.05 - self.arm
        middle = hip, hip + 0.25 * self.torso, hip + 0.55 * self.torso, top, top + self.neck
        arm = wrist + np.array([self.arm, self.arm / 2, 0, -0.09, -0.135, -0.09, -0.135])
        left = [
            *((0, self.shoulders, z) for z in arm),
            *((0, self.hips, ANKLE + it * self.leg) for it in (1, 0.5, 0)),
        ]
        points = [*((0, 0, z) for z in middle), *(np.array(left)[:, None] * MIRRORED).reshape(-1, 3)]
        return dict(zip(BONES, np.array(points), strict=True))

    def height_of(self, bone: str) -> float:
        """A limb's bone may be named without its side."""
        return float(self.joints.get(bone, self.joints.get(f"left_{bone}"))[2])  # type: ignore[index]
