"""Splits a shot's frames into runs, which depend only on the plan. A chunk of video is one run.

An effect that reads earlier frames clears its history for each run, and warms up on the frames before the
run, but never before the cut. So a frame does not depend on the order in which frames are drawn.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from songstage.engine.direction.shot import Shot

LONGEST_RUN = 4  # seconds


def runs_of(frames: range, fps: Fraction, longest: int) -> Iterator[range]:
    """Split one shot's `frames` evenly into runs of about `longest` seconds or less."""
    count = math.ceil(len(frames) / (longest * fps))
    bounds = (frames.start + part * len(frames) // count for part in range(count + 1))
    return (range(first, stop) for first, stop in pairwise(bounds))


def first_drawn(shot: Shot, frame: int, fps: Fraction, settle: float) -> int:
    """Return the frame at which to start drawing to reach `frame`, with `settle` seconds of warm-up."""
    if not settle:
        return frame
    cut = min(round(shot.start * fps), frame)
    runs = runs_of(range(cut, max(round(shot.end * fps), cut + 1)), fps, LONGEST_RUN)
    return max(cut, max(run.start for run in runs if run.start <= frame) - math.ceil(settle * fps))
