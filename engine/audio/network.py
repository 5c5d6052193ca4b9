"""A small convolutional network that hears drum strokes and singing in a mix.

Three layers look at patches of the spectrogram, as in Schlüter and Böck's onset detector (2014), and dilated
layers over time add 0.7 s of context on each side. tools/band_network trains the weights.

The arithmetic is on whole numbers, which float64 holds exactly, so every BLAS gives the same result.
"""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import expit

from songstage.engine.audio.curve_tools import Array, smooth
from songstage.engine.audio.signals import RATE
from songstage.engine.audio.spectra import SILENCE

OUTPUTS = ("kick", "snare", "hat", "tom", "crash", "voice")
POOLS = (2, 3, 2)  # bands that are merged after each layer on the spectrogram
DILATIONS = (1, 2, 4, 8, 16, 32)  # frames between the taps of each layer over time
UNIT = 1024  # the whole number that stands for 1, in weights and in activations

_CONTEXT = len(POOLS) + sum(DILATIONS)
_BATCH = 500  # frames, so that a layer's patches stay in the processor's cache


def probabilities(bands: Array) -> dict[str, Array]:
    """For each of OUTPUTS, its probability at each frame of `bands`: powers shaped (band, frame)."""
    inputs = np.pad(features(bands), ((_CONTEXT, _CONTEXT), (0, 0), (0, 0)), mode="edge")
    reach = len(POOLS)
    frames = np.concatenate(
        [
            _spectral(np.rint(UNIT * inputs[start : start + _BATCH + 2 * reach].astype(float)))
            for start in range(0, len(inputs) - 2 * reach, _BATCH)
        ],
        dtype=np.float32,
    )
    reach, size = sum(DILATIONS), 20 * _BATCH
    logits = [_temporal(frames[at : at + size + 2 * reach]) for at in range(0, len(frames) - 2 * reach, size)]
    return dict(zip(OUTPUTS, expit(np.concatenate(logits).T / UNIT), strict=True))


def features(bands: Array) -> Array:
    """Shaped (frame, band, 2): each band's log power against the whole passage, and against its own mean."""
    total = bands.sum(axis=0, dtype=np.float64)
    passage = smooth(total, 4 * RATE).clip(0) + 1e-3 * total.mean() + SILENCE
    level = np.log10(bands / passage.astype(np.float32) + 1e-7)
    return np.stack([(level.T + 3.5) / 1.5, 2 * (level - smooth(level, 1.5 * RATE)).T], axis=-1)


def _spectral(x: Array) -> Array:
    """From (frame, band, channel) to (frame, channel). Each layer uses up one frame at either end."""
    for index, pool in enumerate(POOLS):
        patches = sliding_window_view(np.pad(x, ((0, 0), (1, 1), (0, 0))), (3, 3), axis=(0, 1))
        x = _layer(f"spectral{index}", patches.transpose(0, 1, 3, 4, 2), leading=2)
        x = np.maximum.reduce([x[:, offset::pool] for offset in range(pool)]).clip(0)
    return _layer("join", x).clip(0)


def _temporal(x: Array) -> Array:
    """From (frame, channel) to (frame, output). Each layer uses up its dilation at either end."""
    for index, step in enumerate(DILATIONS):
        taps = np.stack([x[: -2 * step], x[step:-step], x[2 * step :]], axis=1, dtype=float)
        x = x[step:-step] + _layer(f"temporal{index}", taps).clip(0)
    return _layer("output", x)


def _layer(name: str, x: Array, leading: int = 1) -> Array:
    """A linear layer over all but the `leading` axes. The last row of its weights is the bias."""
    weights = _weights()[name]
    sums = x.reshape(-1, len(weights) - 1) @ weights[:-1]
    return np.rint(sums / UNIT + weights[-1]).reshape(*x.shape[:leading], -1)


@cache
def _weights() -> dict[str, Array]:
    with files("songstage.engine.audio").joinpath("network.npz").open("rb") as file:
        return {name: array.astype(float) for name, array in np.load(file).items()}
