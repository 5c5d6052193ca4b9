"""Pitched instruments. Each takes (hertz, seconds held) and returns the note with its release."""

import numpy as np

from songstage.pipeline.demo.dsp import (
    RATE,
    Sound,
    bandpass,
    clock,
    envelope,
    highpass,
    lowpass,
    noise,
    saw,
    sine,
    sweep,
    vibrato,
)


def pad(hz: float, held: float) -> Sound:
    t = clock(held + 0.3)
    return lowpass(_unison(hz * vibrato(t, 0.002), 0.005), 1700) * envelope(t, 0.18, 0.4)


def pluck(hz: float, held: float) -> Sound:
    t = clock(held + 0.18)
    tone = sweep(_unison(np.full_like(t, hz), 0.003), 700, 5500, np.exp(-t / 0.045))
    return tone * np.exp(-t / 0.13) * envelope(t, 0.001, 0.1)


def supersaw(hz: float, held: float) -> Sound:
    t = clock(held + 0.03)
    tone = sweep(_unison(np.full_like(t, hz), 0.008), 3000, 9000, np.exp(-t / 0.2))
    return tone * (0.55 + 0.45 * np.exp(-t / 0.12)) * envelope(t, 0.002, 0.07)


def bass(hz: float, held: float) -> Sound:
    t = clock(held)
    pitch = np.full_like(t, hz)
    growl = sweep(saw(pitch), 420, 2000, np.exp(-t / 0.07))
    return np.tanh(1.1 * growl + 0.8 * sine(pitch)) * envelope(t, 0.003, 0.03)


def piano(hz: float, held: float) -> Sound:
    """Two slightly detuned stiff strings, whose higher partials are sharp and decay sooner."""
    t = clock(held + 0.3)
    n = np.arange(1, min(12, 5000 // hz) + 1)
    strengths = np.abs(np.sin(np.pi * n / 8.3)) / n**1.7  # struck about an eighth of the way along
    ratios, decays = n * np.sqrt(1 + 0.0003 * n**2), 1.3 * (262 / hz) ** 0.5 / n**0.7
    strings = np.array([_partials(t, hz * tuning * ratios, strengths, decays) for tuning in (0.9995, 1.0005)])
    hammer = bandpass(noise("hammer", t), 200, 1800) * np.exp(-t / 0.008)
    tone = 0.75 * strings + 0.25 * strings[::-1]
    return (tone * (0.6 + 0.4 * np.exp(-t / 0.12)) + 0.2 * hammer) * envelope(t, 0.002, 0.3)


def celesta(hz: float, held: float) -> Sound:
    t = clock(held + 0.9)
    ratios, strengths, decays = np.array([[1, 2, 4, 6.27], [1, 0.12, 0.2, 0.05], [0.6, 0.3, 0.12, 0.03]])
    return _partials(t, hz * ratios, strengths, decays) * envelope(t, 0.001, 0.5)


def flute(hz: float, held: float) -> Sound:
    t = clock(held + 0.08)
    pitch = hz * vibrato(t, 0.005)
    tone = np.array([1, 0.35, 0.16, 0.05]) @ sine(np.outer([1, 2, 3, 4], pitch))
    breath = bandpass(noise("breath", t)[0], hz, 4 * hz) * (0.08 + 0.3 * np.exp(-t / 0.04))
    return (tone + breath) * vibrato(t, 0.12) * envelope(t, 0.04, 0.14)


def power_chord(hz: float, held: float) -> Sound:
    t = clock(held + 0.02)
    return _amplified(_fifths(hz, t) * np.exp(-t / 0.9), 9) * envelope(t, 0.002, 0.04)


def muted_chord(hz: float, held: float) -> Sound:
    """A power chord with the palm on the strings."""
    t = clock(held)
    strings = sweep(_fifths(hz, t), 350, 3000, np.exp(-t / 0.02))
    return _amplified(strings * np.exp(-t / 0.045), 7) * envelope(t, 0.002, 0.03)


def lead_guitar(hz: float, held: float) -> Sound:
    t = clock(held + 0.03)
    pitch = hz * vibrato(t, 0.012) * (1 - 0.04 * np.exp(-t / 0.025))  # bent up into the note
    string = lowpass(saw(pitch), 2200) * np.exp(-t / 0.7)
    return _amplified(string, 5) * envelope(t, 0.003, 0.06)


def _unison(hz: Sound, spread: float) -> Sound:
    """Three detuned saws on each side. The golden ratio scatters their phases."""
    offsets = np.array([[-1, -0.1, 0.65], [-0.6, 0.12, 1]])[..., None]
    phases = (0.618 * np.arange(6).reshape(2, 3, 1)) ** 2
    return saw(hz * (1 + spread * offsets), phases).mean(axis=1)


def _partials(t: Sound, hz: Sound, strengths: Sound, decays: Sound) -> Sound:
    audible = strengths * (hz < RATE / 2)
    return audible @ (np.sin(2 * np.pi * np.outer(hz, t)) * np.exp(-t / decays[:, None]))


def _fifths(hz: float, t: Sound) -> Sound:
    """Root, fifth and octave on two guitars, one a side, that are not quite in tune with each other."""
    ratios = np.array([[0.998, 1.499, 2.003], [1.002, 1.497, 1.996]])[..., None]
    phases = np.array([[0.5, 0.2, 0.8], [0.3, 0.7, 0.45]])[..., None]
    return lowpass(saw(hz * ratios * np.ones_like(t), phases).mean(axis=1), 3000)


def _amplified(strings: Sound, drive: float) -> Sound:
    """An overdriven amplifier and its loudspeaker, which has a bite around 2.5 kHz and little above 5."""
    clipped = np.tanh(drive * highpass(strings, 140))
    return highpass(lowpass(clipped + 0.9 * highpass(clipped, 1800), 4800, order=4), 85)
