"""The length of a beat, second by second."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft

from songstage.engine.audio.signals import RATE
from songstage.engine.audio.spectra import Array, smooth
from songstage.engine.audio.viterbi import best_path

_WINDOW = 8 * RATE
_STEP = 0.005  # between candidate periods, as a natural logarithm
_SLOWEST, _FASTEST = 45, 240
_TOLERANCE = 0.7  # octaves: the spread of tempos around the expected one
_DRIFT, _JUMP = 12.0, 5.0  # costs, in seconds of perfect evidence: per unit of log tempo, and at most


@dataclass(frozen=True, eq=False)
class Tempo:
    """One value a second."""

    period: Array  # frames
    clarity: Array  # how well the onsets repeat after one to four beats, as a correlation


def follow_tempo(novelty: Array, *, drive: float, bpm: float | None = None) -> Tempo:
    """The best path through a tempogram. `drive`, 0 to 1, says how drum-driven and noisy the song is."""
    if bpm is None:
        periods = 60 * RATE / np.exp(np.arange(np.log(_SLOWEST), np.log(_FASTEST), _STEP))
        expected = 90 * (160 / 90) ** drive
        prior = np.exp(-0.5 * np.square(np.log2(60 * RATE / periods / expected) / _TOLERANCE))
    else:
        periods = 60 * RATE / bpm * np.exp(_STEP * np.arange(-16, 17))
        prior = np.exp(-0.5 * np.square(np.log(60 * RATE / periods / bpm) / 0.2))
    correlation = _autocorrelation(novelty)
    clarity = np.mean([_at(correlation, beats * periods) for beats in (1, 2, 3, 4)], axis=0).clip(0)
    salience = clarity * _subdivision(correlation, periods) * prior
    salience /= salience.max(axis=1, keepdims=True) + 0.05
    path = best_path(salience, _change_costs(periods))
    return Tempo(periods[path], clarity[np.arange(len(path)), path])


def _autocorrelation(novelty: Array) -> Array:
    """Shaped (second, lag): the onsets around each second, against those a lag before and after them."""
    reach = 6 * RATE
    taper = np.hanning(_WINDOW).astype(np.float32)
    centred = novelty - smooth(novelty, 3 * RATE)
    spans = sliding_window_view(np.pad(centred.astype(np.float32), _WINDOW // 2 + reach), _WINDOW + 2 * reach)
    spans = spans[: len(novelty) : RATE]
    rows = []
    for start in range(0, len(spans), 256):
        span = spans[start : start + 256]
        middle = span[:, reach:-reach]
        both = fft.irfft(fft.rfft(span) * fft.rfft(middle * taper, span.shape[1]).conj())
        energy = fft.irfft(fft.rfft(span**2) * fft.rfft(taper, span.shape[1]).conj()).clip(0) + 1
        both /= np.sqrt(energy * energy[:, reach, None])
        rows.append((both[:, reach : 2 * reach + 1] + both[:, reach::-1]) / 2)
    return np.concatenate(rows)


def _at(correlation: Array, lags: Array) -> Array:
    whole = lags.astype(int)
    part = (lags - whole).astype(np.float32)
    return (1 - part) * correlation.take(whole, 1, mode="clip") + part * correlation.take(
        whole + 1, 1, mode="clip"
    )


def _subdivision(correlation: Array, periods: Array) -> Array:
    """How well each period divides as a beat does: into eighths and sixteenths, or less often into three."""

    def heard(parts: int) -> Array:
        # The first step of the division and the last, against the gaps on either side of them.
        def near(steps: float) -> Array:
            return _at(correlation, periods * steps / parts)

        peak = (near(parts - 1) + near(parts + 1)) / 2
        gap = (near(parts - 0.5) + near(parts + 0.5)) / 2
        return np.tanh((peak - gap).clip(0) / 0.1)

    eighths = heard(2)
    return 1 + np.maximum(0.3 * eighths * (1 + heard(4)), 0.3 * heard(3))


def _change_costs(periods: Array) -> Array:
    change = np.abs(np.log(periods[:, None] / periods))
    costs = np.minimum(_DRIFT * change, _JUMP)
    # A simple ratio is nearly always the same tempo, counted another way.
    for ratio, factor in ((4 / 3, 2), (3 / 2, 2), (2, 5), (3, 5), (4, 5)):
        costs[np.abs(change - np.log(ratio)) < 0.04] *= factor
    return costs.astype(np.float32)
