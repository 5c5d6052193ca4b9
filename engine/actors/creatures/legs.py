"""Legs of four bones, of which the last is the foot, placed by inverse kinematics."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.creatures.sculpt import Points
from songstage.engine.actors.creatures.skeleton import Skeleton
from songstage.engine.actors.gait import reach
from songstage.engine.easing import lerp
from songstage.engine.transforms import Matrices, apply, normalised, rotation, translation

UP = (0, -1, 0)  # the axis of a turn that raises the nose
FLAT = 1.52  # radians from hanging down


class Legs:
    """The left and the right leg of each chain in `names`."""

    def __init__(self, skeleton: Skeleton, *names: str) -> None:
        self._index = np.hstack([skeleton[name] for name in names])  # (link, leg)
        self._carriers = np.array(skeleton.parents)[self._index[0]]
        self._joints = skeleton.joints[self._index]
        self._mounts, self._unmounts = translation(self._joints), translation(-self._joints)
        self._span = 0.995 * np.linalg.norm(np.diff(self._joints[:3], axis=0), axis=-1).sum(axis=0)[:, None]
        self.feet = self._joints[3]

    def carried(self, bones: Matrices, offset: ArrayLike) -> Points:
        """Where the feet are if they move with the body, at `offset` from rest."""
        return apply(bones[self._carriers], self.feet + offset)

    def place(
        self, bones: Matrices, feet: Points, fold: Any, curl: Any, free: Any = 0.0, flat: Any = 0.0
    ) -> None:
        """Sets the legs' `bones`. `fold` swings the third bone forward and `curl` the foot back, in radians.

        A foot stays level, unless it is `free` to turn with its leg. At a `flat` of 1 the third bone lies
        along the floor, pointing ahead.
        """
        hip, _, hock, foot = self._joints
        hips = apply(bones[self._carriers], hip)
        lean = lerp(_slant(feet - hips) - _slant(foot - hip) + fold, FLAT - _slant(foot - hock), flat)
        cannon = rotation(UP, lean)
        hocks = feet + apply(cannon, hock - foot)
        # A hip gives way rather than let its foot slide.
        gap = hocks - hips
        hips = hips + normalised(gap) * np.maximum(np.linalg.norm(gap, axis=1, keepdims=True) - self._span, 0)
        thigh, shin, _ = reach(self._mounts[0], self._mounts[1], self._mounts[2], hips, hocks - hock)
        toes = translation(feet) @ rotation(UP, free * lean - curl)
        bones[self._index] = np.array([thigh, shin, translation(hocks) @ cannon, toes]) @ self._unmounts


def _slant(leg: Points) -> Points:
    return np.arctan2(leg[:, 0], -leg[:, 2])
