"""How a video goes from moment to moment: its brightness, how much it changes, and its flashes."""

import math
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from itertools import groupby
from statistics import fmean

import numpy as np

from songstage.engine.metrics import flash
from songstage.engine.metrics.colour import Pixels, luma
from songstage.engine.spec import Real, Spec

_RULES = (flash.luminance_changed, flash.redness_changed, flash.hue_changed)


class Moment(Spec):
    seconds: Real  # when it starts
    brightness: Real  # mean luma, from 0 to 1
    change: Real  # mean 8-bit levels a frame, without the jumps at cuts
    flashes: Real  # the most, general or red, in any second that ends in it


def measure_curves(
    frames: Iterable[Pixels], fps: Fraction, *, step: float, cuts: Collection[int]
) -> Iterator[Moment]:
    """Reads every reduced frame in order, and sums up each `step` seconds. `cuts` are frame numbers."""
    readings = enumerate(_readings(frames, fps))
    for number, part in groupby(readings, key=lambda reading: reading[0] // (fps * Fraction(step))):
        indexes, figures = zip(*part, strict=True)
        brightness, changes, flashes = zip(*figures, strict=True)
        steady = [change for index, change in zip(indexes, changes, strict=True) if index not in cuts]
        yield Moment(
            seconds=number * step,
            brightness=fmean(brightness),
            change=fmean(steady or [0]),
            flashes=max(flashes),
        )


def _readings(frames: Iterable[Pixels], fps: Fraction) -> Iterator[tuple[float, float, float]]:
    """Uses the flash check's own counters, so that the curve's peak is the figure that is gated."""
    before, transitions = None, 0
    for frame in frames:
        if before is None:
            before = frame
            counters = [flash.Transitions(rule, frame.shape[:2], math.ceil(fps)) for rule in _RULES]
        for counter, state in zip(counters, flash.states_of(frame), strict=True):
            counter.add(state)
        transitions += 1  # the most that one frame can add
        while transitions and not any(
            flash.fills_a_window((counter.counts >= transitions).reshape(counter.shape))
            for counter in counters
        ):
            transitions -= 1
        yield luma(frame).mean() / 255, np.abs(frame.astype(np.int16) - before).mean(), transitions / 2
        before = frame
