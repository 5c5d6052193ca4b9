"""Measures whether the picture moves with the music: its change on beats and strokes, against the rest."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from songstage.engine.colour import Pixels
from songstage.engine.spec import Real, Spec

REACH = 0.07  # seconds after a beat in which a change counts as on the beat
SHIFTS = np.array([2, 3, 4, 5, 6]) / 8  # the off-beat positions, in beats
FEWEST_BEATS = 4
LEAST_LEFT = 0.25  # the share of off-beat frames that strokes must leave free, or else only the beats count
STILL = 0.01  # levels a frame: a floor on the change, so that a still picture cannot give a huge ratio


class Sync(Spec):
    """Changes are mean 8-bit levels a frame. A `ratio` of 1 means that the picture ignores the beat."""

    ratio: Real | None = None
    on_beat: Real | None = None
    off_beat: Real | None = None
    reason: str | None = None  # why there is no figure


def measure_sync(
    frames: Iterable[Pixels],
    fps: Fraction,
    *,
    beats: Sequence[float],
    cuts: Sequence[float],
    strokes: Sequence[float] = (),
    first_frame: int = 0,
) -> Sync:
    """Compares the change of `frames`, which come from `reduce_frame`, on and off the beats.

    `beats`, `cuts` and `strokes` are seconds on the song's clock, where the frames start at `first_frame`.
    The change across a cut is left out, since cuts fall on beats and would pass any video. Strokes count as
    beats do, since a picture that moves on a syncopated kick is in time.
    """
    if not beats:
        return Sync(reason="the song has no pulse")
    steps = (np.abs(after.astype(np.int16) - before).mean() for before, after in pairwise(frames))
    change = np.append(np.nan, np.fromiter(steps, float))  # into each frame from the one before

    def frames_at(times: NDArray[np.float64], reach: int) -> NDArray[np.int64]:
        found = np.rint(times * float(fps)).astype(np.int64).reshape(-1, 1) + np.arange(reach) - first_frame
        return found[(found >= 0) & (found < len(change))]

    change[frames_at(np.array(cuts), 1)] = np.nan
    grid = np.array(beats)
    shifted = grid[:-1, None] + np.diff(grid)[:, None] * SHIFTS
    # A beat's nearest frame may be drawn just before it, so the next frame always counts too.
    reach = max(2, round(REACH * fps))
    marked, between, struck = (frames_at(times, reach) for times in (grid, shifted, np.array(strokes)))
    if len(free := between[~np.isin(between, struck)]) >= LEAST_LEFT * len(between):
        marked, between = np.union1d(marked, struck), free
    on, off = (values[~np.isnan(values)] for values in (change[marked], change[between]))
    if len(frames_at(grid, 1)) < FEWEST_BEATS or not len(on) or not len(off):
        return Sync(reason=f"needs at least {FEWEST_BEATS} beats, and frames between the cuts")
    ratio = max(on.mean(), STILL) / max(off.mean(), STILL)
    return Sync(ratio=ratio, on_beat=on.mean(), off_beat=off.mean())
