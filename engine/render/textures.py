"""The tiling noise that clouds, ground and ridges are made from."""

import numpy as np
from numpy.typing import NDArray

from songstage.engine.curves import TAU
from songstage.engine.rng import Rng

NOISE_SIZE, RIDGE_SIZE = 512, 4096


def billows() -> NDArray[np.float16]:
    """(y, x, channel): noise about 0.5, the same a step along y, and the slope of a smoother copy in x and y."""
    height = _fractal(Rng(0).fork("billows"), (NOISE_SIZE, NOISE_SIZE), lowest=3, falloff=1.75)
    smooth = _fractal(Rng(0).fork("slopes"), (NOISE_SIZE, NOISE_SIZE), lowest=8, falloff=2.5)
    slopes = [np.roll(smooth, -1, axis) - np.roll(smooth, 1, axis) for axis in (1, 0)]
    cloud = 0.5 + 0.16 * height
    return _stored(
        np.stack([cloud, np.roll(cloud, -5, 0), *(0.5 * slope / slope.std() for slope in slopes)], -1)
    )


def ridges() -> NDArray[np.float16]:
    """(1, bearing, range): three skylines from 0 to about 1, the nearer ones lower."""
    skylines = []
    for index, height in enumerate((1.0, 0.62, 0.34, 0.0)):
        rng = Rng(0).fork(f"ridge {index}")
        massif = _fractal(rng.fork("massif"), (RIDGE_SIZE,), lowest=5, falloff=2.2)
        crags = 1 - np.abs(_fractal(rng.fork("crags"), (RIDGE_SIZE,), lowest=14, falloff=1.75))
        skylines.append(height * np.clip(0.5 + 0.28 * massif, 0.05, None) * (0.85 + 0.25 * crags))
    return _stored(np.stack(skylines, -1)[None])


def _fractal(rng: Rng, shape: tuple[int, ...], lowest: float, falloff: float) -> NDArray[np.float64]:
    """Tiling noise of unit deviation, whose waves weaken by a power of their number above `lowest`."""
    waves = np.meshgrid(*(np.fft.fftfreq(length, 1 / length).round() for length in shape), indexing="ij")
    amplitude = (lowest**2 + sum(wave**2 for wave in waves)) ** (-falloff / 2)
    amplitude.flat[0] = 0
    noise = np.fft.ifftn(amplitude * np.exp(1j * TAU * rng.field("phase", *waves))).real
    return noise / noise.std()


def _stored(values: NDArray[np.float64]) -> NDArray[np.float16]:
    return np.ascontiguousarray(values, np.float16)
