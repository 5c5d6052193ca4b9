"""A song's character in a few numbers. Each range below spans the music that people make."""

import numpy as np

from songstage.engine.audio import feel
from songstage.engine.audio.curve_tools import Array, peaks, smooth, within
from songstage.engine.audio.grid import Grid
from songstage.engine.audio.score import Summary
from songstage.engine.audio.sections import Sound
from songstage.engine.audio.signals import RATE
from songstage.engine.audio.spectra import BAND_HZ, decibels

_CENTROID_HZ = (200, 2200)
_FLATNESS = (0.06, 0.7)
_LOUDNESS_DB = (-30, -8)
_RANGE_DB = (3, 24)
_GATE_DB = 28
_ONSETS_A_SECOND = (0, 7.5)


def summarise(sound: Sound, grid: Grid, keys: Array) -> Summary:
    """`keys` is from `key_fits`."""
    spectra, dynamics, sounding = sound.spectra, sound.dynamics, sound.dynamics.sounding
    if not sounding.any():
        return Summary(**dict.fromkeys(Summary.model_fields, 0.0) | {"tempo": grid.bpm})
    amplitude = np.sqrt(spectra.bands.mean(axis=1, dtype=np.float64) * np.gradient(BAND_HZ))
    brightness = within(np.average(np.log(BAND_HZ), weights=amplitude), np.log(_CENTROID_HZ))
    power = dynamics.power.sum(axis=0) * dynamics.loud
    moments = decibels(smooth(power, 0.4 * RATE)[sounding].clip(0))
    # As in EBU Tech 3342's loudness range, fades and pauses are gated out.
    quiet, loud = np.percentile(moments[moments >= np.percentile(moments, 95) - _GATE_DB], (10, 95))
    flux = sound.onsets.flux.mean(axis=0)
    struck = peaks(flux - smooth(flux, RATE / 2), RATE // 14, 0.06)
    busyness = within(len(struck) * RATE / sounding.sum(), _ONSETS_A_SECOND)
    harshness = feel.harshness(spectra)
    feelings = {
        "mood": feel.mood(keys, brightness, harshness),
        "electronic": feel.electronic(spectra, grid.beats),
        "harshness": harshness,
        "swing": feel.swing(sound.onsets, grid.beats),
        "space": feel.space(spectra, busyness, harshness),
    }
    return Summary(
        tempo=grid.bpm,
        brightness=brightness,
        noisiness=within(np.log(feel.loud_mean(spectra, spectra.flatness)), np.log(_FLATNESS)),
        loudness=within(decibels(power[sounding].mean()), _LOUDNESS_DB),
        dynamic_range=within(np.log(loud - quiet + 0.1), np.log(_RANGE_DB)),
        busyness=busyness,
        **{name: round(value, 2) for name, value in feelings.items()},
    )
