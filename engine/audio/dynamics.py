"""How loud the song is against itself, and where it swells or falls silent."""

from dataclasses import dataclass

import numpy as np

from songstage.engine.audio.curve_tools import (
    Array,
    peaks,
    runs,
    smooth,
)
from songstage.engine.audio.signals import RATE
from songstage.engine.audio.spectra import SILENCE, Spectra, decibels

_SILENT_BELOW = -55  # dB under the song's loud passages
_SHORTEST_SILENCE = 0.3  # seconds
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
    return decibels(power.clip(0), 10 ** (_SILENT_BELOW / 10))


def find_silences(dynamics: Dynamics) -> list[tuple[float, float]]:
    spans = [(start / RATE, end / RATE) for start, end in runs(~dynamics.sounding)]
    return [
        (start, end)
        for start, end in spans
        if end - start >= _SHORTEST_SILENCE or not dynamics.sounding.any()
    ]


def find_swells(dynamics: Dynamics) -> Array:
    """The times at which the sound grows fastest."""
    level = relative_decibels(smooth(dynamics.power, RATE)).mean(axis=0)
    padded = np.pad(level, RATE // 2, mode="edge")
    rise = padded[RATE:] - padded[:-RATE]
    return peaks(rise, _SWELL_GAP * RATE, _SWELL_RISE) / RATE
