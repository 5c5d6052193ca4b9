"""Butterworth filters, along the last axis."""

from typing import Literal

from numpy.typing import ArrayLike
from scipy.signal import butter, sosfilt

from songstage.pipeline.demo.dsp import RATE, Sound


def lowpass(sound: Sound, hz: float, order: int = 2) -> Sound:
    return _filtered(sound, "lowpass", hz, order)


def highpass(sound: Sound, hz: float) -> Sound:
    return _filtered(sound, "highpass", hz, 2)


def bandpass(sound: Sound, low: float, high: float) -> Sound:
    return _filtered(sound, "bandpass", (low, high), 2)


def sweep(sound: Sound, dark: float, bright: float, opening: Sound) -> Sound:
    """A low-pass that moves from `dark` to `bright` hertz as `opening` goes from 0 to 1."""
    return lowpass(sound, dark) * (1 - opening) + lowpass(sound, bright) * opening


def _filtered(
    sound: Sound, kind: Literal["lowpass", "highpass", "bandpass"], hz: ArrayLike, order: int
) -> Sound:
    return sosfilt(butter(order, hz, kind, fs=RATE, output="sos"), sound)
