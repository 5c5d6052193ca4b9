"""Key poses in time. Each change of pose is a closed-form step, and the motion is the sum of the steps."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.figures.footwork import Footwork
from songstage.engine.actors.figures.poses import CHANNELS, HEIGHT, NO_CHANGE, TURN, Poses, pose_of
from songstage.engine.actors.figures.skeleton import SIDES
from songstage.engine.easing import lerp, smoothstep

QUICKEST = 0.5  # beats that a change takes at full snap
WIND_UP, OVERSHOOT = 0.07, 0.12  # at full snap, as shares of the change
SETTLE = 0.7  # beats
GIVE = 0.03  # metres that the knees give on landing at full snap; after a hop, half its height more
ARM_LEAD = 0.16  # in a glide a rising arm is early and a falling one late, so that they do not cross level
RECENT = np.arange(-3, 1)  # the steps that may be under way, counted from the coming key

# The beats by which each channel trails the hips in a snap. In a glide they trail by twice as much.
_LAG = pose_of({"chest": [0.03] * 3, "head": [0.09] * 3, "arms": [0.05] * 5, "hands": [0.11] * 4}, NO_CHANGE)
# 0 for the channels that must not overshoot: an elbow would lock, and a hand would sink into the hip.
_LOOSE = pose_of({"feet": [0] * 5, "turn": 0, "arms": [1, 1, 0, 1, 0]}, NO_CHANGE + 1)


class _Steps(NamedTuple):
    timing: NDArray[np.float64]  # (4, step, 1): its beat, the beats since the last, those it takes, its snap
    poses: Poses
    slopes: Poses  # for each beat, at the step's end
    leads: Poses  # the share of the step by which a channel is ahead, half way through it
    footwork: Footwork


@dataclass(frozen=True, eq=False)
class Motion:
    """A loop of `length` beats that reaches each of `poses` (key, channel) on its beat."""

    beats: NDArray[np.float64]  # (key,) rising by at least a quarter, from 0 to under `length`
    poses: Poses
    snaps: NDArray[np.float64]  # (key,) 0 glides into the pose; 1 holds, winds up, rushes and overshoots
    hops: NDArray[np.float64]  # (key,) metres that the figure jumps on its way to the pose
    length: float

    def at(self, beat: ArrayLike) -> Poses:
        """The poses (..., channel) at `beat` (...)."""
        steps, beat = self._steps, np.asarray(beat) % self.length
        coming = np.searchsorted(steps.timing[0, :, 0], beat, side="right")
        recent = coming[..., None] + RECENT
        beats, gaps, takes, snaps = steps.timing[:, recent]
        landed = beat[..., None, None] - beats
        since = landed - _LAG * (2 - self.snaps.mean())  # (..., step, channel)

        progress = (1 + since / takes).clip(0, 1)
        progress += steps.leads[recent] * _bump(progress)
        winding = np.minimum(gaps, 2 * takes)
        loose = OVERSHOOT * _bump(since / SETTLE + 0.3) - WIND_UP * _bump(1.4 * (1 + since / winding))
        shares = smoothstep(0, 1, progress) + snaps * _LOOSE * loose
        before, after = steps.slopes[recent - 1], steps.slopes[recent]
        flow = takes * progress * (1 - progress) * (before * (1 - progress) - after * progress)
        changes = steps.poses[recent] - steps.poses[recent - 1]
        poses = steps.poses[recent[..., 0] - 1] + (shares * changes + flow).sum(axis=-2)

        give = GIVE * snaps + steps.footwork.hops[recent] / 2
        poses[..., HEIGHT] -= (give * _bump(landed / SETTLE + 0.15)).sum(axis=(-2, -1))
        return steps.footwork.placed(poses, coming, landed[..., -1, 0])

    @cached_property
    def _steps(self) -> _Steps:
        """The keys, with enough of the loops before and after that every beat of this one has its steps."""
        loops, keys = np.divmod(np.arange(RECENT[0] - 3, len(self.beats) + 2), len(self.beats))
        beats, poses, snaps = self.beats[keys] + self.length * loops, self.poses[keys], self.snaps[keys]
        poses[:, TURN] = np.unwrap(poses[:, TURN], period=360)
        gaps = np.diff(beats, prepend=beats[0] - 1)
        takes = lerp(gaps, np.minimum(gaps, QUICKEST), snaps)
        changes, leads = poses - np.roll(poses, 1, axis=0), np.zeros_like(poses)
        for side in SIDES:
            arm = CHANNELS[f"{side}_arm"]
            leads[:, arm] = (ARM_LEAD * (1 - snaps) * np.tanh(changes[:, arm.start + 1] / 30))[:, None]

        # Between two glides a channel keeps moving, unless it turns back (Fritsch and Butland, 1984).
        into = changes / gaps[:, None] * (snaps == 0)[:, None]
        onward = np.roll(into, -1, axis=0)
        slopes = np.divide(2 * into * onward, into + onward, np.zeros_like(into), where=into * onward > 0)
        footwork = Footwork.between(poses, gaps, takes, self.hops[keys])
        timing = np.stack([beats, gaps, takes, snaps])[..., None]
        return _Steps(timing, poses, slopes, leads, footwork)


def _bump(share: Any) -> Any:
    """Rises smoothly from 0 to 1 and back as `share` goes from 0 to 1."""
    return (4 * share * (1 - share)).clip(0) ** 2
