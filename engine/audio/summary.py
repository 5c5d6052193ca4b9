"""A song's character in a few numbers. Each range below spans the music that people make."""

import numpy as np

from songstage.engine.audio.curve_tools import Array, peaks, smooth
from songstage.engine.audio.grid import Grid
from songstage.engine.audio.performance import Performance
from songstage.engine.audio.score import Summary
from songstage.engine.audio.sections import Sound
from songstage.engine.audio.signals import RATE
from songstage.engine.audio.spectra import BAND_HZ, SLOW_RATE, Spectra, decibels

_CENTROID_HZ = (200, 2200)
_FLATNESS = (0.06, 0.7)
_LOUDNESS_DB = (-30, -8)
_RANGE_DB = (3, 24)
_GATE_DB = 28
_ONSETS_A_SECOND = (0, 7.5)


def summarise(sound: Sound, grid: Grid, played: Performance, keys: Array) -> Summary:
    spectra, onsets, dynamics, bpm = sound.spectra, sound.onsets, sound.dynamics, grid.bpm
    sounding = dynamics.sounding
    if not sounding.any():
        return Summary(tempo=bpm, brightness=0, noisiness=0, loudness=0, dynamic_range=0, busyness=0)
    amplitude = np.sqrt(spectra.bands.mean(axis=1, dtype=np.float64) * np.gradient(BAND_HZ))
    centroid = np.average(np.log(BAND_HZ), weights=amplitude)
    power = dynamics.power.sum(axis=0) * dynamics.loud
    moments = decibels(smooth(power, 0.4 * RATE)[sounding].clip(0))
    # As in a broadcaster's loudness range, fades and pauses are gated out.
    quiet, loud = np.percentile(moments[moments >= np.percentile(moments, 95) - _GATE_DB], (10, 95))
    flux = onsets.flux.mean(axis=0)
    struck = peaks(flux - smooth(flux, RATE / 2), RATE // 14, 0.06)
    return Summary(
        tempo=bpm,
        brightness=_within(centroid, np.log(_CENTROID_HZ)),
        noisiness=_noisiness(spectra),
        loudness=_within(decibels(power[sounding].mean()), _LOUDNESS_DB),
        dynamic_range=_within(np.log(loud - quiet + 0.1), np.log(_RANGE_DB)),
        busyness=_within(len(struck) * RATE / sounding.sum(), _ONSETS_A_SECOND),
    )


def _noisiness(spectra: Spectra) -> float:
    """Spectral flatness, weighted by loudness so that the hiss in pauses does not count."""
    weights = spectra.power()[:: RATE // SLOW_RATE] ** 0.3 + 1e-12
    return _within(np.log(np.average(spectra.flatness, weights=weights)), np.log(_FLATNESS))


def _within(value: float | Array, span: tuple[float, float] | Array) -> float:
    return float(np.interp(value, span, (0, 1)))
