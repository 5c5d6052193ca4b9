"""Finds one master of a song in another, from a small trace of its sound.

A trace holds how each of a few bands rises and falls against its own last second or two. Equalising adds a
constant to a band's decibels and limiting changes them slowly, so neither leaves much mark on it.
"""

import numpy as np
from scipy import fft

from songstage.engine.audio.curve_tools import Array, smooth
from songstage.engine.audio.signals import RATE
from songstage.engine.audio.spectra import SILENCE, decibels
from songstage.engine.errors import UserError

BANDS = 6
STEP = 10  # frames between a trace's samples. It is smooth, so it can be placed far more finely than that.
LEVELS = 3  # either side of 0, in a stored trace
WINDOW = 80  # samples that are matched together
FARTHEST = 60  # seconds that a passage is looked for from its old place
ALIKE = 0.45  # a correlation: between two masters the median was 0.71 or more, and two songs 0.26 or less
BETTER = 0.1  # by which a moved passage fits elsewhere; one that only repeats gained 0.02 at most
MOST_UNSHARED = 4.0  # seconds of sound that only one of them has, such as a longer fade


def trace_of(bands: Array) -> Array:
    """Small integers shaped (band, sample), from `Spectra.bands`."""
    return np.rint(1.5 * _movement(bands)[:, ::STEP]).clip(-LEVELS, LEVELS).astype(np.int8)


def find_delay(trace: Array, bands: Array) -> float:
    """Seconds by which `bands` run later than `trace`, or a `UserError` if they are not one performance."""
    movement = _movement(bands)
    firsts = np.arange(0, max(1, trace.shape[1] - WINDOW // 2), WINDOW)
    lively = np.array(
        [np.square(trace[:, first : first + WINDOW]).sum() > BANDS * WINDOW / 2 for first in firsts]
    )
    if not lively.any():  # too short or too still to be recognised, so only its length can tell
        _check_ends(trace, movement, 0)
        return 0.0
    firsts = firsts[lively]
    fits = np.array([_fit(trace[:, first : first + WINDOW], movement, first * STEP) for first in firsts])
    # Leaning a little to no delay settles it for a loop, which fits as well a bar later.
    overall = fits.mean(axis=0) - 0.02 * np.linspace(-1, 1, fits.shape[1]) ** 2
    best = int(overall[1:-1].argmax()) + 1
    here, anywhere = fits[:, best], fits.max(axis=1)
    moved = (anywhere > ALIKE + BETTER) & (anywhere > here + BETTER)
    moved[[0, -1]] &= here[[0, -1]] < ALIKE  # the ends are faded and trimmed in mastering
    if np.median(anywhere) >= ALIKE and moved.any():
        change = np.flatnonzero(np.diff(moved))
        near = (firsts[change[0] + 1] if len(change) else 0) * STEP / RATE
        raise UserError(f"it is another edit: a passage near {near:.0f} s was cut, added or moved")
    if np.median(here) < ALIKE:
        raise UserError("it is another song, another performance or another speed")
    before, peak, after = overall[best - 1 : best + 2]
    lag = best - FARTHEST * RATE
    _check_ends(trace, movement, lag)
    return round(float(lag + (before - after) / min(2 * (before - 2 * peak + after), -1e-9)) / RATE, 3) + 0.0


def _movement(bands: Array) -> Array:
    """Shaped (band, frame), in standard deviations of the passage. Silence and steady sound give 0."""
    power = np.array([part.sum(axis=0, dtype=np.float64) for part in np.array_split(bands, BANDS)])
    floor = 1e-3 * power.mean(axis=1, keepdims=True) + 1e-6 * power.mean() + SILENCE
    level = smooth(decibels(smooth(power, STEP).clip(0) + floor), STEP)
    change = level - smooth(level, RATE)
    return change / np.sqrt(smooth(np.square(change), 3 * RATE).clip(0) + 0.3**2)


def _fit(passage: Array, movement: Array, start: int) -> Array:
    """The correlation of part of a trace with `movement`, at each lag up to `FARTHEST` from frame `start`."""
    reach, length = FARTHEST * RATE, passage.shape[1] * STEP
    frames = np.arange(start - reach, start + reach + length)
    around = movement.take(frames, axis=1, mode="clip") * ((frames >= 0) & (frames < movement.shape[1]))
    size = fft.next_fast_len(len(frames))

    def slid(samples: Array, curve: Array) -> Array:
        comb = np.zeros((len(samples), length))
        comb[:, ::STEP] = samples
        return fft.irfft((fft.rfft(curve, size) * fft.rfft(comb, size).conj()).sum(axis=0), size)[
            : 2 * reach + 1
        ]

    energy = slid(np.ones((1, passage.shape[1])), np.square(around).sum(axis=0, keepdims=True))
    return slid(passage, around) / np.sqrt(np.square(passage).sum() * energy.clip(0.1 * passage.size))


def _check_ends(trace: Array, movement: Array, lag: int) -> None:
    old = np.flatnonzero(np.abs(trace).max(axis=0) >= 1) * STEP + lag
    new = np.flatnonzero(np.abs(movement[:, ::STEP]).max(axis=0) >= 1 / 3) * STEP
    lost = np.count_nonzero((old < 0) | (old >= movement.shape[1])) * STEP / RATE
    gained = np.count_nonzero((new < lag) | (new >= lag + trace.shape[1] * STEP)) * STEP / RATE
    if max(lost, gained) > MOST_UNSHARED:
        raise UserError(
            f"it is another edit, with {max(lost, gained):.0f} s {'less' if lost > gained else 'more'} music"
        )
