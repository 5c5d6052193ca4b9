"""How much new sound starts at each frame."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from songstage.engine.audio.curve_tools import Array, shifted, smooth, values_at
from songstage.engine.audio.signals import HIGH, LOW, MID, RATE
from songstage.engine.audio.spectra import FINE_RATE, REGISTERS, SILENCE, SLOW_RATE, Spectra

_MASKING = 1e-4  # a band 40 dB under the music around it is not heard
_LEAST_FLUX = 0.02  # a held chord wavers by less
_LAG = 2  # frames over which a rise is measured


@dataclass(frozen=True, eq=False)
class Onsets:
    flux: Array  # (register, frame): the mean rise of its bands in nepers, which hears soft notes too
    punch: Array  # (register, frame): their mean rise in amplitude, which hears accents
    novelty: Array  # the flux of all registers together, emphasised
    held: Array  # at SLOW_RATE: notes that start and then last
    attack: Array  # at FINE_RATE: how sharply the waveform itself starts


def find_onsets(spectra: Spectra) -> Onsets:
    """Spectral flux. A band must rise above its neighbours too, to ignore vibrato (Böck and Widmer, 2013)."""
    floor = np.maximum(smooth(spectra.power(), 4 * RATE), 0) * _MASKING + SILENCE / 100
    flux, punch = np.zeros((2, len(REGISTERS), spectra.frames))
    for index, register in enumerate(REGISTERS):
        share = 1 / (register.stop - register.start)
        for band in range(register.start, register.stop):
            now = spectra.bands[band]
            near = np.maximum(now, spectra.bands[max(band - 1, 0) : band + 2].max(axis=0) / 2)
            if index == LOW:
                # Close bass partials beat against each other, so a rise must pass the last few frames.
                near = ndimage.maximum_filter1d(near, 5, origin=2)
            after, before = np.sqrt(now + floor), np.sqrt(np.pad(near, (_LAG, 0))[:-_LAG] + floor)
            flux[index] += share * np.maximum(np.log(after / before), 0)
            punch[index] += share * np.maximum(after - before, 0)
    flux[:, -_LAG - 1 :] = punch[:, -_LAG - 1 :] = 0  # a file that stops dead clicks, but nobody played that
    return Onsets(
        flux,
        punch,
        emphasised(flux[LOW] / 2 + flux[MID] + flux[HIGH] / 2, _LEAST_FLUX),
        _held(spectra.notes),
        _attack(spectra.fine),
    )


def emphasised(flux: Array, least: float = 1e-9) -> Array:
    """Peaks above the local mean, scaled so that a quiet verse counts nearly as much as a loud chorus."""
    peaks = np.maximum(flux - smooth(flux, RATE / 2), 0)
    energy = np.square(peaks)
    return peaks / np.sqrt(smooth(energy, 6 * RATE) + energy.mean(axis=-1, keepdims=True) / 4 + least**2)


def attacks_around(onsets: Onsets, times: Array, reach: float) -> tuple[Array, Array]:
    """Offsets in seconds up to `reach` either way, and the attack at each, shaped (time, offset)."""
    steps = np.arange(-round(reach * FINE_RATE), round(reach * FINE_RATE) + 1)
    at = np.round(times * FINE_RATE)[:, None] + steps
    return steps / FINE_RATE, values_at(onsets.attack, at, 1)


def _attack(fine: Array) -> Array:
    """The rise in amplitude from the 10 ms before each frame to the 4 ms after it."""
    padded = np.pad(fine, (5, 1))
    before = ndimage.maximum_filter1d(padded, 5, origin=-2)[: len(fine)]
    after = (2 * fine + padded[6:]) / 3
    return np.maximum(np.cbrt(after) - np.cbrt(before), 0)


def _held(notes: Array) -> Array:
    """Notes that were absent 0.1 and 0.2 s ago and will sound in 0.05 and 0.15 s, against the local mean."""
    rise = np.zeros(notes.shape[1])
    for note in notes:
        amplitude = np.sqrt(note)
        ahead, behind = shifted(amplitude, range(1, 4, 2)), shifted(amplitude, range(-4, -1, 2))
        rise += (ahead.min(axis=0) - behind.max(axis=0)).clip(0)
    return rise / (smooth(rise, 6 * SLOW_RATE).clip(0) + 1e-9)
