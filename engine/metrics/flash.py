"""General and red flashes as WCAG 2.3.1 defines them, counted for every cell of every frame.

A transition is a large enough change between a neighbouring peak and valley, and a flash is two opposing
transitions. Cells are counted apart, so regions that flash in antiphase cannot cancel. They need not flash
in step to add up to an area, which is stricter than the guideline's "concurrently".
"""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from songstage.engine.metrics.colour import LINEAR_LIGHT, LUMA_WEIGHTS, Pixels
from songstage.engine.spec import Real, Spec

AREA = 0.25  # of a window a third of the frame wide and high, which stands for 10 degrees of the view

# Light -> (4X, 9Y, X + 15Y + 3Z). The CIE 1976 coordinates are the first two over the third.
_XYZ = np.array([[0.4124, 0.3576, 0.1805], LUMA_WEIGHTS, [0.0193, 0.1192, 0.9505]])
_UCS = (np.array([[4, 0, 0], [0, 9, 0], [1, 15, 3]]) @ _XYZ).astype(np.float32)
_PURE_RED = _UCS[:2, :1] / _UCS[2, 0]
# A screen's black is a faint grey. Without it black has no colour, and (1, 0, 0) is as red as any red.
_SCREEN_BLACK = 0.002
_LIGHT = LINEAR_LIGHT.astype(np.float32)

# (traits, cells). The first trait is the level whose peaks and valleys are followed.
State = NDArray[np.float32]
Rule = Callable[[State, State], NDArray[np.bool_]]


class Flash(Spec):
    """The most flashes in any second over more than a quarter of any window. WCAG allows 3.

    Seven transitions are 3.5 flashes. The `_at` times are when that second first starts.
    """

    general: Real
    general_at: Real
    red: Real
    red_at: Real

    @property
    def worst(self) -> float:
        return max(self.general, self.red)

    @property
    def worst_at(self) -> float:
        return self.general_at if self.general >= self.red else self.red_at


def measure_flash(frames: Iterable[Pixels], fps: Fraction, *, first_frame: int = 0) -> Flash:
    """Reads every reduced frame (rows, columns, 3) in order, and keeps only one second of state.

    Red is the worse of WCAG's two working definitions: each catches flashes that the other misses.
    `first_frame` puts an excerpt's times on the song's clock.
    """
    counters: list[Transitions] = []
    for frame in frames:
        if not counters:
            rules = (luminance_changed, redness_changed, hue_changed)
            counters = [Transitions(rule, frame.shape[:2], math.ceil(fps)) for rule in rules]
        for counter, state in zip(counters, states_of(frame), strict=True):
            counter.add(state)
    if not counters:
        raise ValueError("there are no frames to measure")

    general, red = counters[0], max(counters[1:], key=lambda counter: counter.most)
    return Flash(
        general=general.most / 2,
        general_at=float((first_frame + general.most_from) / fps),
        red=red.most / 2,
        red_at=float((first_frame + red.most_from) / fps),
    )


def states_of(frame: Pixels) -> tuple[State, State, State]:
    """What each of the three rules reads of a frame."""
    light = _LIGHT.take(frame.reshape(-1, 3).T)
    red, green, blue = light
    saturated = (red > 0) & (red >= 0.8 * (red + green + blue))
    terms = _UCS @ (light + _SCREEN_BLACK)
    uv = terms[:2] / terms[2]
    return (
        (LUMA_WEIGHTS.astype(np.float32) @ light)[None],
        np.array([np.maximum(red - green - blue, 0), saturated]),
        np.array([-np.hypot(*(uv - _PURE_RED)), saturated, *uv]),
    )


def luminance_changed(peak: State, valley: State) -> NDArray[np.bool_]:
    return (peak[0] - valley[0] >= 0.1) & (valley[0] < 0.8)


def redness_changed(peak: State, valley: State) -> NDArray[np.bool_]:
    """WCAG 2.0: to or from a saturated red, with (R - G - B) x 320 changing by more than 20."""
    return (peak[1] + valley[1] > 0) & (peak[0] - valley[0] > 20 / 320)


def hue_changed(peak: State, valley: State) -> NDArray[np.bool_]:
    """WCAG 2.2: to or from a saturated red, over more than 0.2 in the CIE 1976 UCS diagram."""
    return (peak[1] + valley[1] > 0) & (np.hypot(*(peak[2:] - valley[2:])) > 0.2)


class Transitions:
    """Counts each cell's transitions under one rule over the last second, and remembers the worst second."""

    peak: State  # the extremes since each cell's last transition
    valley: State

    def __init__(self, rule: Rule, shape: tuple[int, ...], frames_a_second: int) -> None:
        self.rule, self.shape = rule, shape
        cells = math.prod(shape)
        self.may_rise, self.may_fall = np.ones(cells, bool), np.ones(cells, bool)
        self.last_second = np.zeros((frames_a_second, cells), bool)  # a ring
        self.counts = np.zeros(cells, np.int16)
        self.frames = self.most = self.most_from = 0

    def add(self, state: State) -> None:
        if self.frames == 0:
            self.peak = self.valley = state
        level = state[0]
        rose = self.may_rise & (level > self.valley[0]) & self.rule(state, self.valley)
        fell = self.may_fall & (level < self.peak[0]) & self.rule(self.peak, state) & ~rose
        turned = rose | fell
        self.may_rise = (self.may_rise | fell) & ~rose
        self.may_fall = (self.may_fall | rose) & ~fell
        self.peak = np.where(turned | (level > self.peak[0]), state, self.peak)
        self.valley = np.where(turned | (level < self.valley[0]), state, self.valley)

        slot = self.last_second[self.frames % len(self.last_second)]
        self.counts -= slot
        self.counts += turned
        slot[:] = turned
        self.frames += 1
        # A frame adds at most one transition to a cell, so the record can only be broken by one.
        if fills_a_window((self.counts > self.most).reshape(self.shape)):
            self.most += 1
            self.most_from = max(0, self.frames - len(self.last_second))


def fills_a_window(marked: NDArray[np.bool_]) -> bool:
    """Whether the marked cells cover more than AREA of a window a third of the frame wide and high."""
    high, wide = (math.ceil(side / 3) for side in marked.shape)
    allowed = AREA * high * wide
    if np.count_nonzero(marked) <= allowed:
        return False
    sums = np.zeros((marked.shape[0] + 1, marked.shape[1] + 1), np.int32)
    sums[1:, 1:] = marked.cumsum(axis=0).cumsum(axis=1)
    strips = sums[high:] - sums[:-high]
    return bool((strips[:, wide:] - strips[:, :-wide]).max() > allowed)
