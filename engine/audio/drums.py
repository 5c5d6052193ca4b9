"""Drum strokes, with their times and strengths."""

from collections.abc import Mapping

import numpy as np

from songstage.engine.audio.curve_tools import Array, peaks
from songstage.engine.audio.signals import RATE
from songstage.engine.audio.spectra import BAND_HZ

# The frequencies, in Hz, at which each drum's strength is measured.
DRUM_HZ = {
    "kick": (0, 150),
    "snare": (150, 8000),
    "hat": (6000, 12000),
    "tom": (70, 400),
    "crash": (3000, 12000),
}
STROKE_GAP = 5  # frames between two strokes of one drum
LIKELY, SURE = 0.4, 0.8  # probabilities
_PASSAGE = 12 * RATE
_FEWEST_SURE = 3.5  # strokes in a passage that has drums


def find_strokes(heard: Mapping[str, Array], bands: Array) -> dict[str, tuple[Array, Array]]:
    """Each drum's times and strengths, from the network's probabilities for `bands`.

    Piano hammers, picks and bows can pass for a soft stroke, so strokes count only in passages with some that
    are beyond doubt.
    """
    sure = np.zeros(bands.shape[1])
    for drum, weight in ("kick", 1), ("snare", 0.6), ("tom", 0.6), ("hat", 0.25):
        sure[peaks(heard[drum], STROKE_GAP, SURE)] += weight
    total = np.pad(sure.cumsum(), _PASSAGE // 2, mode="edge")
    total[: _PASSAGE // 2] = 0
    playing = total[_PASSAGE:] - total[:-_PASSAGE] >= _FEWEST_SURE
    strokes = {}
    for drum, hertz in DRUM_HZ.items():
        frames = peaks(heard[drum] * playing, STROKE_GAP, LIKELY)
        strokes[drum] = (
            stroke_times(heard[drum], frames),
            stroke_strengths(drum_amplitude(bands, hertz), frames),
        )
    return strokes


def drum_amplitude(bands: Array, hertz: tuple[int, int]) -> Array:
    return np.sqrt(bands[slice(*np.searchsorted(BAND_HZ, hertz))].sum(axis=0, dtype=float))


def stroke_times(curve: Array, frames: Array) -> Array:
    """The centroid of each peak, in seconds."""
    around = frames[:, None] + np.arange(-2, 3)
    weights = curve.take(around, mode="clip")
    return (
        ((around * weights).sum(axis=1) / weights.sum(axis=1) / RATE)
        .clip(0, (len(curve) - 1) / RATE)
        .round(3)
    )


def stroke_strengths(amplitude: Array, frames: Array) -> Array:
    """How far the amplitude rises at each frame, as loudness against the hardest tenth."""
    if not len(frames):
        return np.zeros(0)
    around = amplitude.take(frames[:, None] + np.arange(-4, 5), mode="clip")
    before, after = around[:, :2].max(axis=1), around[:, 4:].max(axis=1)
    rises = np.sqrt((after**2 - before**2).clip(0.05 * after**2))
    return ((rises / (np.percentile(rises, 90) + 1e-12)).clip(0.02, 1) ** 0.6).round(2)
