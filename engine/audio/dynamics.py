"""How loud the song is against itself, and where it swells or falls silent."""

from dataclasses import dataclass

import numpy as np

from songstage.engine.audio.curve_tools import Array, peaks, shifted, smooth, span_means
from songstage.engine.audio.signals import LOW, RATE
from songstage.engine.audio.spectra import SILENCE, Spectra, decibels

_SILENT_BELOW = -55  # dB under the song's loud passages
_ARRIVAL = 6.0  # dB
_SWELL_RISE = 1.5  # dB from one second to the next
_SWELL_GAP = 3  # seconds


@dataclass(frozen=True, eq=False)
class Dynamics:
    """Curves at RATE, which are the same for a quiet master and a loud one."""

    power: Array  # (register, frame), as a share of `loud`
    loud: float  # the power of the song's loud passages
    sounding: Array  # false where there is nothing to hear


def measure_dynamics(spectra: Spectra) -> Dynamics:
    power = spectra.register_power()
    total = power.sum(axis=0)
    heard = smooth(total, 0.4 * RATE)[total > SILENCE]
    loud = float(np.percentile(heard, 95)) if len(heard) else 1.0
    return Dynamics(power / loud, loud, total > max(SILENCE, loud * 10 ** (_SILENT_BELOW / 10)))


def relative_decibels(power: Array) -> Array:
    """Of a power in `Dynamics`: 0 in the song's loud passages, and -55 in silence."""
    return decibels(power.clip(0), 10 ** (_SILENT_BELOW / 10))


def bass_arrives(dynamics: Dynamics, times: Array) -> Array:
    """For each bar between `times`: whether the bass comes in with it, near its full strength, and stays."""
    # A mean of decibels, so that one stray kick does not fill a bar.
    bass = span_means(relative_decibels(smooth(dynamics.power[LOW], 0.4 * RATE)), times, RATE)
    before, after = shifted(bass, range(-2, 0)).mean(axis=0), shifted(bass, range(2)).min(axis=0)
    arrives = after >= np.maximum(before + _ARRIVAL, np.percentile(bass, 90) - 4)
    return arrives & ~np.insert(arrives[:-1], 0, False)


def find_swells(dynamics: Dynamics) -> Array:
    """The times at which the sound grows fastest."""
    # The registers' loudnesses add, so a soft high entry counts over a deep drone.
    loudness = (smooth(dynamics.power, RATE).clip(0) ** 0.3).sum(axis=0)
    level = relative_decibels(loudness ** (1 / 0.3))
    padded = np.pad(level, RATE // 2, mode="edge")
    rise = padded[RATE:] - padded[:-RATE]
    return peaks(rise, _SWELL_GAP * RATE, _SWELL_RISE) / RATE
