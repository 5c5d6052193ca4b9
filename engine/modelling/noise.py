"""Noise: tiling images for textures, and a smooth field for displacing meshes."""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.easing import TAU, smoothstep
from songstage.engine.rng import Rng

Image = NDArray[np.float64]  # (y, x)


def fractal(
    name: str, shape: tuple[int, ...], lowest: float, falloff: float, stretch: float = 1.0
) -> NDArray[np.float64]:
    """Tiling noise of unit variance by spectral synthesis: amplitude ~ frequency^-falloff above `lowest`.

    `stretch` lengthens its features along the first axis, as for grain.
    """
    waves = np.meshgrid(*(np.fft.fftfreq(length, 1 / length).round() for length in shape), indexing="ij")
    squared = (stretch * waves[0]) ** 2 + sum(wave**2 for wave in waves[1:])
    amplitude = (lowest**2 + squared) ** (-falloff / 2)
    amplitude.flat[0] = 0
    noise = np.fft.ifftn(amplitude * np.exp(1j * TAU * Rng(0).field(name, *waves))).real
    return noise / noise.std()


def gap_between_cells(x: Image, y: Image, cells: int) -> Image:
    """Cellular noise F2 - F1 (Worley, 1996) on a jittered grid that tiles the unit square, in cell widths."""
    nearest = second = np.full(x.shape, np.inf)
    for right, down in product((-1, 0, 1), repeat=2):
        column, row = np.floor(x * cells).astype(int) + right, np.floor(y * cells).astype(int) + down
        jitter_x, jitter_y = (
            Rng(0).field(axis, *np.indices((cells, cells)))[row % cells, column % cells] for axis in "xy"
        )
        distance = np.hypot(column + 0.1 + 0.8 * jitter_x - x * cells, row + 0.1 + 0.8 * jitter_y - y * cells)
        nearest, second = np.minimum(nearest, distance), np.minimum(second, np.maximum(nearest, distance))
    return second - nearest


def smooth_noise(rng: Rng, points: ArrayLike, size: ArrayLike, octaves: int = 1) -> Any:
    """Value noise (...) from about -1 to 1 at `points` (..., 1 to 3), with features `size` across."""
    scaled = np.asarray(points) / size
    cell = np.floor(scaled)
    blend = smoothstep(0, 1, scaled - cell)
    noise = sum(
        np.where(corner, blend, 1 - blend).prod(axis=-1)
        * rng.field("noise", *np.moveaxis(cell + corner, -1, 0))
        for corner in product((0, 1), repeat=scaled.shape[-1])
    )
    finer = 0.5 * smooth_noise(rng.fork("finer"), scaled, 0.47, octaves - 1) if octaves > 1 else 0
    return 2 * noise - 1 + finer
