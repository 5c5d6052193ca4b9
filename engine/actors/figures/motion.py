"""Key poses in time. Each change of pose is a closed-form step, and the motion is the sum of the steps."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.figures.poses import AT_EASE, CHANNELS, Poses, pose_of
from songstage.engine.actors.figures.skeleton import SIDES
from songstage.engine.easing import lerp, smoothstep

STEP_HEIGHT = 0.25  # of a foot that moves, for each metre that it moves, up to HIGHEST_STEP
HIGHEST_STEP = 0.09
QUICKEST = 0.42  # beats that a change takes at full snap
OVERSHOOT, SETTLE = 0.16, 0.55  # at full snap: the share of the change, and the beats until it has settled

_NONE = np.zeros_like(AT_EASE)
# The beats by which each channel trails the hips, and 1 for those that must land exactly.
_LAG = pose_of({"chest": [0.03] * 3, "head": [0.09] * 3, "arms": [0.04] * 4, "hands": [0.14] * 4}, _NONE)
_EXACT = pose_of({"feet": [1] * 5, "turn": 1}, _NONE)


@dataclass(frozen=True, eq=False)
class Motion:
    """A loop of `length` beats that reaches each of `poses` (key, channel) on its beat."""

    beats: NDArray[np.float64]  # (key,) rising, from 0 to under `length`
    poses: Poses
    snaps: NDArray[np.float64]  # (key,) 0 glides into the pose; 1 holds, rushes, overshoots and settles
    length: float

    def at(self, beat: ArrayLike) -> Poses:
        """The poses (..., channel) at `beat` (...). A foot lifts while it moves, and otherwise is planted."""
        beats, takes, snaps, changes = self._steps
        since = (
            (np.asarray(beat) % self.length)[..., None, None] - beats[:, None] - _LAG
        )  # (..., key, channel)
        settling = (since / SETTLE + 0.2).clip(0, 1)
        past = OVERSHOOT * snaps * (1 - _EXACT) * 16 * (settling * (1 - settling)) ** 2
        shares = smoothstep(-1, 0, since / takes) + past
        poses = self.poses[-1] + (shares * changes).sum(axis=-2)
        for side in SIDES:
            forward = CHANNELS[f"{side}_foot"].start
            height = (STEP_HEIGHT * np.linalg.norm(changes[:, forward : forward + 2], axis=1)).clip(
                max=HIGHEST_STEP
            )
            poses[..., forward + 2] += (height * np.sin(np.pi * shares[..., forward])).sum(axis=-1)
        return poses

    @cached_property
    def _steps(self) -> tuple[Any, ...]:
        """Each step's beat, duration, snap and change, over three loops so that the middle one is whole."""
        changes = self.poses - np.roll(self.poses, 1, axis=0)
        changes[:, CHANNELS["turn"]] = (changes[:, CHANNELS["turn"]] + 180) % 360 - 180
        gaps = np.diff(self.beats, prepend=self.beats[-1] - self.length)
        takes = lerp(gaps, np.minimum(gaps, QUICKEST), self.snaps)
        beats = (self.beats + self.length * np.arange(-1, 2)[:, None]).ravel()
        return beats, np.tile(takes, 3)[:, None], np.tile(self.snaps, 3)[:, None], np.tile(changes, (3, 1))
