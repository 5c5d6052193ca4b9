"""Counts general and red flashes, as WCAG 2.2 defines them in 2.3.1, on frames from `sample_frame`.

A transition is a large enough change between a neighbouring peak and valley, and a flash is two opposing
transitions. Each sample is tracked separately, so regions that flash in antiphase cannot cancel. A flash
counts only if enough area rises together or falls together, which the edges of passing scenery do not.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from songstage.engine.colour import LINEAR_LIGHT, LUMA_WEIGHTS, Pixels
from songstage.engine.metrics.reduce import screen_scale
from songstage.engine.spec import Real, Spec

# Ten degrees of the view in pixels of a 1920x1080 screen: WCAG's estimate, and TRACE's from further away.
WINDOWS = ((341, 256), (416, 416))
AREA = 0.22  # of a window. WCAG allows 0.25, and the rest is room for the error of sampling.
TOGETHER = Fraction(1, 50)  # seconds. Transitions that are nearer than this are simultaneous.

# Light -> (4X, 9Y, X + 15Y + 3Z). The CIE 1976 coordinates are the first two over the third.
_XYZ = np.array([[0.4124, 0.3576, 0.1805], LUMA_WEIGHTS, [0.0193, 0.1192, 0.9505]])
_UCS = (np.array([[4, 0, 0], [0, 9, 0], [1, 15, 3]]) @ _XYZ).astype(np.float32)
_PURE_RED = _UCS[:2, :1] / _UCS[2, 0]
# Grey is added where R + G + B is below this. Otherwise black has no hue, and (1, 0, 0) is a full red.
_LEAST_LIGHT = 0.025
_LIGHT = LINEAR_LIGHT.astype(np.float32)
_UNDER_WAY = 0.005  # the least change of level in TOGETHER by which a transition is still going on

# (feature, sample). The first feature is the level whose peaks and valleys are tracked.
Features = NDArray[np.float32]
SampleMask = NDArray[np.bool_]
Rule = Callable[[Features, Features], SampleMask]


class Flash(Spec):
    """The most flashes in any second over enough of any window. WCAG allows 3.

    Seven transitions are 3.5 flashes. The `_at` times are when that second first starts.
    """

    general: Real
    general_at: Real
    red: Real
    red_at: Real

    @classmethod
    def of(cls, counts: Sequence[Sequence[float]], fps: Fraction, first_frame: int = 0) -> "Flash":
        """Summarises the results of `count_flashes`. `first_frame` is where an excerpt starts in the song."""
        if not counts:
            raise ValueError("there are no frames to measure")
        general, red = np.max(counts, axis=0)
        starts = np.maximum(np.argmax(counts, axis=0) + 1 - frames_in_a_second(fps), 0)
        general_at, red_at = (first_frame + starts) / float(fps)
        return cls(general=general, general_at=general_at, red=red, red_at=red_at)

    @property
    def worst(self) -> float:
        return max(self.general, self.red)

    @property
    def worst_at(self) -> float:
        return self.general_at if self.general >= self.red else self.red_at


def measure_flash(frames: Iterable[Pixels], fps: Fraction, *, first_frame: int = 0) -> Flash:
    return Flash.of(list(count_flashes(frames, fps)), fps, first_frame)


def count_flashes(frames: Iterable[Pixels], fps: Fraction) -> Iterator[tuple[float, float]]:
    """For each frame, the numbers of general and of red flashes in the second that ends with it.

    Keeps only one second of state.
    """
    counters: list[Transitions] = []
    for frame in frames:
        if not counters:
            windows = [Window(size, frame.shape[:2]) for size in WINDOWS]
            counters = [Transitions(rule, windows, fps) for rule in (luminance_changed, hue_changed)]
        general, red = (counter.add(state) for counter, state in zip(counters, _features(frame), strict=True))
        yield general / 2, red / 2


def frames_in_a_second(fps: Fraction) -> int:
    return math.ceil(fps)


def _features(frame: Pixels) -> tuple[Features, Features]:
    """The inputs of the two rules: luminance (1, sample), and redness, is-saturated, u', v' (4, sample)."""
    light = _LIGHT.take(frame.reshape(-1, 3).T)
    red, total = light[0], light.sum(axis=0)
    saturated = (red > 0) & (red >= 0.8 * total)
    terms = _UCS @ (light + np.maximum(_LEAST_LIGHT - total, 0) / 3)
    uv = terms[:2] / terms[2]
    luminance = LUMA_WEIGHTS.astype(np.float32) @ light
    return luminance[None], np.array([-_length(uv - _PURE_RED), saturated, *uv])


def luminance_changed(peak: Features, valley: Features) -> SampleMask:
    """WCAG's general transition (sample,): 0.1 of relative luminance or more, from below 0.8."""
    return (peak[0] - valley[0] >= 0.1) & (valley[0] < 0.8)


def hue_changed(peak: Features, valley: Features) -> SampleMask:
    """WCAG's red transition (sample,): to or from a saturated red, by over 0.2 in CIE 1976 u'v'."""
    return (peak[1] + valley[1] > 0) & (_length(peak[2:] - valley[2:]) > 0.2)


def _length(uv: Features) -> Features:
    return np.sqrt(uv[0] ** 2 + uv[1] ** 2)


class Window:
    """A sliding window of `size` screen pixels, long side along the frame's, over samples of `shape`."""

    def __init__(self, size: tuple[int, int], shape: tuple[int, ...]) -> None:
        pitch, self._shape = screen_scale(*shape), shape
        sides = size if shape[0] > shape[1] else size[::-1]
        self._sides = [min(round(side / pitch), most) for side, most in zip(sides, shape, strict=True)]
        self._allowed = AREA * math.prod(size) / pitch**2

    def filled(self, marks: SampleMask) -> SampleMask | None:
        """A mask of the window positions where `marks` (sample,) cover over AREA. None if there are none."""
        if np.count_nonzero(marks) <= self._allowed:
            return None
        places = self._sums(marks.reshape(self._shape)) > self._allowed
        return places if places.any() else None

    def samples_in(self, places: SampleMask) -> SampleMask:
        """A mask (sample,) of what the window covers at any of `places`, which come from `filled`."""
        return self._sums(np.pad(places, [(side - 1, side - 1) for side in self._sides])).ravel() > 0

    def _sums(self, marks: SampleMask) -> NDArray[np.int32]:
        """The number of marks at each window position, from a summed-area table (Crow, 1984)."""
        high, wide = self._sides
        sums = np.zeros((marks.shape[0] + 1, marks.shape[1] + 1), np.int32)
        marks.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, out=sums[1:, 1:])
        strips = sums[high:] - sums[:-high]
        return strips[:, wide:] - strips[:, :-wide]


class Transitions:
    """Tracks each sample's transitions under one rule. In arrays (2, sample), row 0 is rises and 1 falls."""

    def __init__(self, rule: Rule, windows: Sequence[Window], fps: Fraction) -> None:
        self._rule, self._windows, self._fps = rule, windows, fps
        self._frames = self._most = 0

    def add(self, state: Features) -> int:
        """The most transitions over enough of any window, in the second that this frame ends."""
        if not self._frames:
            self._begin(state)
        turned = self._turned(state)
        slot = self._last_second[self._frames % len(self._last_second)]
        self._counts -= slot
        slot[0], slot[1:] = turned[0] | turned[1], self._together(turned, state[0])
        self._counts += slot
        self._frames += 1

        # One of a flash's two transitions is enough: a strobe may light up at once and die away unevenly.
        own, rises, falls = self._counts
        counted = np.minimum(own, 2 * np.maximum(rises, falls))
        self._most += 2  # the most that one frame can add
        while self._most and all(window.filled(counted >= self._most) is None for window in self._windows):
            self._most -= 1
        return self._most

    def _begin(self, state: Features) -> None:
        samples = state.shape[1]
        self._peak, self._valley = state.copy(), state.copy()  # the extremes since the last transition
        self._latest = np.zeros((2, samples), bool)  # which way it went
        self._uncounted = np.zeros((2, samples), bool)  # it has not yet been found together with others
        self._moving = np.zeros((2, samples), bool)  # it is still going on
        # Ring buffers. The rows of `_last_second` are all transitions, joint rises and joint falls.
        self._last_second = np.zeros((frames_in_a_second(self._fps), 3, samples), bool)
        self._levels = np.tile(state[0], (math.ceil(TOGETHER * self._fps), 1))
        self._counts = np.zeros((3, samples), np.int16)

    def _turned(self, state: Features) -> SampleMask:
        level, peak, valley = state[0], self._peak, self._valley
        rose = ~self._latest[0] & (level > valley[0]) & self._rule(state, valley)
        fell = ~self._latest[1] & (level < peak[0]) & self._rule(peak, state) & ~rose
        either, turned = rose | fell, np.array([rose, fell])
        self._latest = turned | (self._latest & ~either)
        np.copyto(peak, state, where=either | (level > peak[0]))
        np.copyto(valley, state, where=either | (level < valley[0]))
        return turned

    def _together(self, turned: SampleMask, level: Features) -> SampleMask:
        """The transitions that, for the first time, lie in a window where enough others go the same way.

        A transition lasts while its level keeps moving, as the samples of a smooth flash cross one by one.
        """
        earlier = self._levels[self._frames % len(self._levels)]
        change, earlier[:] = level - earlier, level
        going_on = self._moving & self._latest & np.array([change > _UNDER_WAY, change < -_UNDER_WAY])
        self._moving = turned | going_on
        self._uncounted = turned | (self._uncounted & going_on)
        found = np.zeros_like(turned)
        for way, moving in enumerate(self._moving):
            for window in self._windows:
                if (places := window.filled(moving)) is not None:
                    found[way] |= window.samples_in(places)
        found &= self._uncounted
        self._uncounted &= ~found
        return found
