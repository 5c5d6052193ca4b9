"""Oscillators, noise, envelopes and filters. Time is the last axis: mono is (n,) and stereo is (2, n).

All of it is float64, which keeps last-bit differences between CPUs far below a 16-bit sample.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.signal import butter, sosfilt

from songstage.engine.rng import Rng

RATE = 44_100

Sound = NDArray[np.float64]


def samples(seconds: float) -> int:
    return round(seconds * RATE)


def clock(seconds: float) -> Sound:
    return np.arange(samples(seconds)) / RATE


def decibels(level: float) -> float:
    return 10 ** (level / 20)


def noise(name: str, t: Sound) -> Sound:
    """White stereo noise from -1 to 1, the same for the same name."""
    return 2 * Rng(0).field(name, [[0], [1]], np.arange(len(t))) - 1


def sine(hz: Sound) -> Sound:
    """A sine whose pitch is given for each sample."""
    return np.sin(2 * np.pi * np.cumsum(hz, axis=-1) / RATE)


def saw(hz: Sound, phase: Sound | float = 0.5) -> Sound:
    """A sawtooth whose pitch is given for each sample. Its drop is rounded (polyBLEP), or it would alias."""
    step = hz / RATE
    cycle = (np.cumsum(step, axis=-1) + phase) % 1
    return 2 * cycle - 1 + np.maximum(1 - cycle / step, 0) ** 2 - np.maximum(1 - (1 - cycle) / step, 0) ** 2


def vibrato(t: Sound, depth: float) -> Sound:
    """Returns a pitch multiplier whose vibrato fades in after the note has begun."""
    return 1 + depth * np.clip(t / 0.3 - 0.4, 0, 1) * np.sin(2 * np.pi * 5.4 * t)


def envelope(t: Sound, attack: float, release: float) -> Sound:
    """Rises from silence over the first `attack` seconds and returns to it over the last `release`."""
    return np.minimum(t / attack, 1) * np.minimum((t[-1] - t) / release, 1) ** 2


def lowpass(sound: Sound, hz: float, order: int = 2) -> Sound:
    return sosfilt(butter(order, hz, "lowpass", fs=RATE, output="sos"), sound)


def highpass(sound: Sound, hz: float) -> Sound:
    return sosfilt(butter(2, hz, "highpass", fs=RATE, output="sos"), sound)


def bandpass(sound: Sound, low: float, high: float) -> Sound:
    return sosfilt(butter(2, (low, high), "bandpass", fs=RATE, output="sos"), sound)


def sweep(sound: Sound, dark: float, bright: float, opening: Sound) -> Sound:
    """A low-pass that moves from `dark` to `bright` hertz as `opening` goes from 0 to 1."""
    return lowpass(sound, dark) * (1 - opening) + lowpass(sound, bright) * opening
