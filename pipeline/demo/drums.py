"""Unpitched sounds. Each starts on its first sample, so that a beat is where the score says."""

import numpy as np

from songstage.pipeline.demo.dsp import (
    Sound,
    bandpass,
    clock,
    envelope,
    highpass,
    lowpass,
    noise,
    sine,
    sweep,
)


def kick(hz: float, decay: float) -> Sound:
    t = clock(4 * decay)
    body = sine(hz * (1 + 3.2 * np.exp(-t / 0.018))) * np.exp(-t / decay)
    beater = bandpass(noise("kick", t)[0], 1500, 6000) * np.exp(-t / 0.005)
    return (np.tanh(1.8 * body) + 0.7 * beater) * envelope(t, 0.0003, decay)


def snare() -> Sound:
    t = clock(0.32)
    bend = 1 + 0.3 * np.exp(-t / 0.012)
    skin = (sine(188 * bend) + 0.5 * sine(335 * bend)) * np.exp(-t / 0.045)
    wires = bandpass(_narrowed(noise("snare", t)), 900, 9000) * np.exp(-t / 0.075)
    return np.tanh(0.9 * skin + 2.4 * wires) * envelope(t, 0.0003, 0.08)


def clap() -> Sound:
    """Three quick bursts of noise, the last with a longer tail."""
    t = clock(0.3)
    slaps = np.where(t < 0.018, np.exp(-(t % 0.009) / 0.003), np.exp(-(t - 0.018) / 0.055))
    return bandpass(_narrowed(noise("clap", t)) * slaps, 850, 4500) * envelope(t, 0.0003, 0.08)


def tom(hz: float) -> Sound:
    t = clock(0.4)
    skin = sine(hz * (1 + 0.6 * np.exp(-t / 0.04))) * np.exp(-t / 0.11)
    stick = lowpass(noise("tom", t)[0], 4000) * np.exp(-t / 0.012)
    return (skin + stick) * envelope(t, 0.0003, 0.1)


def cymbal(decay: float, lowest: float) -> Sound:
    """Noise and unrelated partials above `lowest` hertz: a hi-hat when short, a crash when long."""
    t = clock(4 * decay)
    partials = np.sin(2 * np.pi * np.outer([3130, 4270, 5410, 6890, 8230, 9710], t)).sum(axis=0)
    metal = highpass(_narrowed(noise("cymbal", t)) + 0.07 * partials, lowest)
    return lowpass(metal, 13_000) * np.exp(-t / decay) * envelope(t, 0.0003, decay)


def riser(seconds: float) -> Sound:
    """Filtered noise and a sine that rise in pitch and level toward a drop."""
    t = clock(seconds)
    progress = t / seconds
    wind = sweep(highpass(noise("riser", t), 400), 1200, 11_000, progress**2)
    return (wind + 0.12 * sine(220 * 2 ** (3 * progress))) * progress**2 * envelope(t, 0.1, 0.02)


def _narrowed(stereo: Sound) -> Sound:
    return 0.7 * stereo + 0.3 * stereo[::-1]
