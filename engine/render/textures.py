"""Procedural tiling textures for clouds, ground and ridges."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from songstage.engine.easing import TAU, smoothstep
from songstage.engine.look.lighting import Ground, Skyline
from songstage.engine.modelling.noise import fractal, gap_between_cells

SIZE, RIDGE_SIZE = 512, 4096
Texels = NDArray[np.float16]  # (y, x, channel)


@cache
def billows() -> Texels:
    """Cloud noise, shaped (SIZE, SIZE, 4): a field with mean 0.5, then that field 4 texels along y."""
    cloud = 0.5 + 0.16 * fractal("billows", (SIZE, SIZE), lowest=3, falloff=1.85)
    return _texels(cloud, np.roll(cloud, -4, 0))


@cache
def ridges(kind: Skyline) -> Texels:
    """Heights of three ranges around the horizon, far to near, shaped (1, RIDGE_SIZE, 4). Hills are ~1."""
    skylines = []
    for index, height in enumerate((1.0, 0.66, 0.36)):
        massif = fractal(f"massif {index}", (RIDGE_SIZE,), lowest=9, falloff=2.4)
        crags = 1 - np.abs(fractal(f"crags {index}", (RIDGE_SIZE,), lowest=20, falloff=1.7))
        hills = np.clip(0.6 + 0.22 * massif, 0.08, None) * (0.85 + 0.24 * crags)
        tableland = massif + 0.25 * crags
        needles = 1 - np.abs(fractal(f"needles {index}", (RIDGE_SIZE,), lowest=34, falloff=3.2))
        outline = {
            "hills": hills,
            "peaks": 1.5 * np.clip(0.75 + 0.3 * massif, 0.15, None) * np.clip(0.75 + 0.5 * crags, 0.2, None),
            "mesas": 0.15
            + 0.5 * smoothstep(-0.3, 0.5, tableland)
            + 0.75 * smoothstep(0.5, 0.62, tableland)
            + 0.03 * crags,
            "spires": 0.3 * hills + 2.2 * np.clip(needles, 0, 1) ** 2.5 * smoothstep(-0.6, 1.4, massif),
            "sea": 0.55 * np.maximum(hills - 0.68, 0) - 0.01,
        }[kind]
        skylines.append(height * outline[None])
    return _texels(*skylines)


@cache
def ground(kind: Ground) -> Texels:
    """Shaped (SIZE, SIZE, 4): mottling with mean 0.5, veins from 0 to 1, and the slopes in x and y."""
    mottle = 0.5 + 0.16 * fractal("mottle", (SIZE, SIZE), lowest=3, falloff=1.8)
    swell = fractal("swell", (SIZE, SIZE), lowest=8, falloff=2.5)
    vein, height = np.zeros_like(mottle), swell
    y, x = (np.indices((SIZE, SIZE)) + 0.5) / SIZE
    if kind == "dunes":
        phase = TAU * (9 * x + 7 * y + 0.5 * fractal("wind", (SIZE, SIZE), lowest=3, falloff=3.6))
        height = np.sin(phase + 0.6 * np.sin(phase)) * (0.3 + mottle) + 0.04 * swell
    elif kind == "plates":
        gap = gap_between_cells(x + 0.002 * swell, y + 0.002 * swell.T, cells=9)
        vein, height = smoothstep(0.07, 0.0, gap), smoothstep(0, 0.25, gap) + 0.25 * swell
    slopes = [np.roll(height, -1, axis) - np.roll(height, 1, axis) for axis in (1, 0)]
    return _texels(mottle, vein, *(0.5 * slope / slope.std() for slope in slopes))


def _texels(*channels: NDArray[np.float64]) -> Texels:
    return np.stack([*channels, *channels[: 4 - len(channels)]], axis=-1).astype(np.float16)
