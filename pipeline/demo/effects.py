"""Effects on whole stereo parts: echo, reverb and mastering."""

import numpy as np
from scipy.ndimage import minimum_filter1d, uniform_filter1d
from scipy.signal import oaconvolve

from songstage.pipeline.demo.dsp import (
    RATE,
    Sound,
    clock,
    decibels,
    envelope,
    highpass,
    lowpass,
    noise,
    samples,
    sweep,
)

CEILING = -1.0  # dB: room for a lossy encoder to overshoot


def echo(sound: Sound, seconds: float) -> Sound:
    """Returns the wet signal only: three low-passed repeats, `seconds` apart, on alternate sides."""
    repeats = np.zeros_like(sound)
    dull = lowpass(sound.mean(axis=0), 3500)
    for count in (1, 2, 3):
        delay = samples(count * seconds)
        repeats[count % 2, delay:] += 0.45**count * dull[:-delay]
    return repeats


def reverb(sound: Sound, seconds: float) -> Sound:
    """Returns the wet signal only, by convolution with noise that decays 60 dB in `seconds`, highs first."""
    t = clock(seconds)
    tail = sweep(highpass(noise("room", t), 220), 1800, 7000, np.exp(-6 * t / seconds))
    tail *= 1e-3 ** (t / seconds) * np.clip(t / 0.02 - 0.7, 0, 1)
    tail /= np.sqrt((tail**2).sum(axis=1, keepdims=True))
    return oaconvolve(sound, tail, axes=1)[:, : sound.shape[1]]


def master(mix: Sound, level: float) -> Sound:
    """Brings the mix to a mean `level` in dB, limits its peaks to CEILING, and fades out its last second."""
    mix = highpass(mix, 28)
    mix *= decibels(level) / np.sqrt((mix**2).mean())
    allowed = np.minimum(1, decibels(CEILING) / np.maximum(np.abs(mix).max(axis=0), 1e-9))
    # Each gain in the average is the least over a span that includes this sample, so no peak gets through.
    span = samples(0.01) * 2 + 1
    gain = uniform_filter1d(minimum_filter1d(allowed, span), span)
    return mix * gain * envelope(clock(mix.shape[1] / RATE), 0.0005, 1.0)
