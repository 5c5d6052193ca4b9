"""The length of a beat, second by second.

Every candidate tempo is scored each second on the autocorrelation of the onsets: do they repeat at its beats
and bars, does its beat divide as beats do, and is it a likely tempo for this kind of sound? The best path
through those scores may drift or jump.
"""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft, ndimage

from songstage.engine.audio.curve_tools import Array, best_path, smooth
from songstage.engine.audio.onsets import Onsets
from songstage.engine.audio.signals import HIGH, RATE
from songstage.engine.audio.spectra import Spectra

_WINDOW, _LONGEST_LAG = 8 * RATE, 8 * RATE
_SLOWEST, _FASTEST = 45, 240
_STEP = 0.005  # between candidates, as a natural logarithm
_GENTLE_BPM, _DRIVING_BPM = 95, 170  # expected of soft, tonal music, and of drums and distortion
_SPREAD = 0.8  # octaves around the expected tempo
_SHORTEST_BAR = 1.6 * RATE
_DRIFT, _JUMP = 12.0, 5.0  # costs in seconds of perfect evidence: for each unit of log tempo, and at most
# A tempo at a simple ratio to the prevailing one is usually the same tempo, counted another way.
_RECOUNTS = {4 / 3: 0.75, 3 / 2: 0.7, 2: 0.15, 3: 0.15}
_SONG_SECONDS = 300
_BACKBEAT = 2.0  # the weight that a plain backbeat adds to a fast tempo
_PLAIN_BACKBEAT = (0.28, 0.6)  # correlations
_FAST = (135, 155, 220, 235), (0, 1, 1, 0)  # BPM, and the share of that weight


@dataclass(frozen=True, eq=False)
class Tempo:
    """One value a second."""

    period: Array  # frames
    clarity: Array  # how well the onsets repeat after one to four beats, as a correlation


def follow_tempo(spectra: Spectra, onsets: Onsets, snare: Array, bpm: float | None = None) -> Tempo:
    """`snare` is its probability at each frame. With `bpm`, the tempo stays within 8% of that."""
    if bpm is None:
        tempos = np.exp(np.arange(np.log(_SLOWEST), np.log(_FASTEST), _STEP))
        octaves_off = np.log2(tempos / _expected_bpm(spectra, onsets))
    else:
        tempos = bpm * np.exp(_STEP * np.arange(-16, 17))
        octaves_off = np.log2(tempos / bpm)
    periods = 60 * RATE / tempos
    correlation = _autocorrelation(onsets.novelty)
    scores = _repetition(correlation, periods) * _subdivision(correlation, periods)
    scores *= np.exp(-0.5 * np.square(octaves_off / _SPREAD))
    scores *= 1 + _BACKBEAT * _backbeat(snare, periods) * np.interp(tempos, *_FAST)
    # Each second with a clear pulse gets one vote.
    scores /= scores.max(axis=1, keepdims=True) + 0.1
    change = np.abs(np.log(periods[:, None] / periods)).astype(np.float32)
    prevailing = smooth(ndimage.maximum_filter1d(scores, 7).T, _SONG_SECONDS).argmax(axis=0)
    for ratio, factor in _RECOUNTS.items():
        scores[(np.abs(change - np.log(ratio)) < 0.05)[prevailing]] *= factor
    path = best_path(scores, np.minimum(_DRIFT * change, _JUMP))
    clarity = np.mean([_at(correlation, beats * periods) for beats in (1, 2, 3, 4)], axis=0).clip(0)
    return Tempo(periods[path], clarity[np.arange(len(path)), path])


def _expected_bpm(spectra: Spectra, onsets: Onsets) -> Array:
    """Shaped (second, 1). Listeners count noisy music with busy cymbals fast, and soft music slowly."""
    songs = max(1, round(spectra.duration / _SONG_SECONDS))  # a long mix is judged a song's length at a time
    noise = np.interp(
        [np.median(part) for part in np.array_split(spectra.flatness, songs)], (0.15, 0.6), (0, 1)
    )
    cymbals = np.interp(
        [part.mean() for part in np.array_split(onsets.flux[HIGH], songs)], (0.04, 0.12), (0, 1)
    )
    middles = (np.arange(songs) + 0.5) * spectra.frames / songs
    # Distortion masks the cymbals, so much of it is enough.
    drive = np.interp(
        np.arange(0, spectra.frames, RATE), middles, np.maximum(0.6 * noise + 0.4 * cymbals, noise**2)
    )
    return _GENTLE_BPM * (_DRIVING_BPM / _GENTLE_BPM) ** drive[:, None]


def _repetition(correlation: Array, periods: Array) -> Array:
    """How well the onsets repeat at each period's beats, and at its bars of three or four."""
    lenient = ndimage.maximum_filter1d(correlation, 3)  # long lags magnify the step between candidates

    def at_bars(beats: float) -> Array:
        # Doubled or halved into one range of lags, so that slow tempos gain nothing from having longer ones.
        lags = beats * periods
        lags = lags * 2 ** np.ceil(np.log2(_SHORTEST_BAR / lags))
        return (_at(lenient, lags) + _at(lenient, 2 * lags)) / 2

    beats = _at(correlation, periods) + _at(correlation, 2 * periods)
    # A dotted note repeats as a beat does, but gives itself away: the true bars fall at 4/3 of its own.
    bars = np.maximum(at_bars(3), at_bars(4)) - at_bars(4 / 3).clip(0)
    # Nobody counts in the silence between a metronome's clicks, or counts only every other click.
    sounded = np.interp(_at(lenient, periods), (-0.02, 0.03), (0.15, 1))
    skipping = np.interp(_at(lenient, periods / 2), (0.85, 0.93), (0, 0.7)) * (periods / 2 >= periods.min())
    return ((beats + bars).clip(0) / 2 * sounded * (1 - skipping)).astype(np.float32)


def _subdivision(correlation: Array, periods: Array) -> Array:
    """A beat divides into eighths and often sixteenths, or into triplets, but seldom into anything finer."""

    def around_beat(fraction: float) -> Array:
        return (_at(correlation, periods * (1 - fraction)) + _at(correlation, periods * (1 + fraction))) / 2

    trough = np.minimum.reduce([around_beat(fraction) for fraction in (1 / 16, 1 / 12, 1 / 8, 1 / 6, 3 / 16)])

    def divides(parts: int) -> Array:
        peak = (around_beat(1 / parts) + around_beat(1 - 1 / parts)) / 2
        return np.tanh((peak - trough).clip(0) / 0.1)

    halves = divides(2)
    straight = halves * (0.5 + 0.2 * divides(4) * (1 - 1.5 * divides(8)))
    return 1 + np.maximum(straight, 0.5 * divides(3) * (1 - halves))


def _backbeat(snare: Array, periods: Array) -> Array:
    """Shaped (second, period), 0 to 1: how plainly the snare repeats on every second beat, and not between.

    The prior favours moderate tempos, and this is what tells a fast song from one at half its tempo.
    """
    correlation = ndimage.maximum_filter1d(_autocorrelation(8 * np.square(snare)), 3)
    plain = _at(correlation, 2 * periods) - _at(correlation, periods).clip(0)
    return np.interp(smooth(plain.T, _SONG_SECONDS / 5).T, _PLAIN_BACKBEAT, (0, 1))


def _autocorrelation(novelty: Array) -> Array:
    """Shaped (second, lag): the onsets around each second, against those a lag before and after them."""
    reach, size = _LONGEST_LAG, _WINDOW + 2 * _LONGEST_LAG
    taper = np.hanning(_WINDOW).astype(np.float32)
    centred = (novelty - smooth(novelty, 3 * RATE)).astype(np.float32)
    spans = sliding_window_view(np.pad(centred, size // 2), size)[: len(novelty) : RATE]

    def slide(spans: Array, pattern: Array) -> Array:
        return fft.irfft(fft.rfft(spans) * fft.rfft(pattern, size).conj())[:, : 2 * reach + 1]

    rows = []
    for batch in np.array_split(spans, len(spans) // 256 + 1):
        energy = slide(np.square(batch), taper).clip(0) + 1
        both = slide(batch, batch[:, reach:-reach] * taper) / np.sqrt(energy * energy[:, reach, None])
        rows.append((both[:, reach:] + both[:, reach::-1]) / 2)
    return np.concatenate(rows)


def _at(correlation: Array, lags: Array) -> Array:
    whole = lags.astype(int)
    below, above = (correlation.take(whole + step, axis=1, mode="clip") for step in (0, 1))
    return below + (above - below) * (lags - whole).astype(np.float32)
