"""A shot's frames fall into runs, fixed by the plan alone, and a chunk of video is one run.

An effect that reads earlier frames starts each run from cleared history, early enough to have settled, and
never before the cut. So a frame is the same whichever frames were drawn before it.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from songstage.engine.direction.shot import Shot

LONGEST_RUN = 4  # seconds


def runs_of(frames: range, fps: Fraction, longest: int) -> Iterator[range]:
    """Split evenly, so that a run depends on no other shot."""
    count = math.ceil(len(frames) / (longest * fps))
    bounds = (frames.start + part * len(frames) // count for part in range(count + 1))
    return (range(first, stop) for first, stop in pairwise(bounds))


def first_drawn(shot: Shot, frame: int, fps: Fraction, settle: float) -> int:
    """On the way to `frame`, by effects that take `settle` seconds to forget."""
    if not settle:
        return frame
    cut = min(round(shot.start * fps), frame)
    runs = runs_of(range(cut, max(round(shot.end * fps), cut + 1)), fps, LONGEST_RUN)
    return max(cut, max(run.start for run in runs if run.start <= frame) - math.ceil(settle * fps))
