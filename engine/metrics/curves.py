"""A video's brightness, motion and flash rate as curves over time."""

from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from itertools import groupby
from statistics import fmean

import numpy as np

from songstage.engine.colour import Pixels, luma
from songstage.engine.spec import Real, Spec


class CurvePoint(Spec):
    seconds: Real  # when it starts
    brightness: Real  # mean luma, from 0 to 1
    change: Real  # mean 8-bit levels a frame, without the jumps at cuts
    flashes: Real  # the most, general or red, in any second that ends within this step


def measure_curves(
    frames: Iterable[Pixels], counts: Iterable[float], fps: Fraction, *, step: float, cuts: Collection[int]
) -> Iterator[CurvePoint]:
    """One point for each `step` seconds of `frames`, which come from `reduce_frame`.

    `counts` are the flash check's, one for each frame. `cuts` are frame numbers.
    """
    readings = enumerate(_readings(frames, counts))
    for number, part in groupby(readings, key=lambda reading: reading[0] // (fps * Fraction(step))):
        indexes, figures = zip(*part, strict=True)
        brightness, changes, flashes = zip(*figures, strict=True)
        steady = [change for index, change in zip(indexes, changes, strict=True) if index not in cuts]
        yield CurvePoint(
            seconds=number * step,
            brightness=fmean(brightness),
            change=fmean(steady or [0]),
            flashes=max(flashes),
        )


def _readings(frames: Iterable[Pixels], counts: Iterable[float]) -> Iterator[tuple[float, float, float]]:
    before = None
    for frame, flashes in zip(frames, counts, strict=True):
        change = 0 if before is None else np.abs(frame.astype(np.int16) - before).mean()
        yield luma(frame).mean() / 255, change, flashes
        before = frame
