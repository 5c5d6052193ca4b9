import numpy as np
import pytest


def draw(height, *, samples=2, glow=None, hatch=None, shift=0.0, at=0.3, tint=(1.0, 0.8, 0.6)):
    """A 16:9 sky, ground, pylons and glowing disc. Lengths are in frame heights; `samples` smooths edges."""
    y, x = (np.mgrid[: height * samples, : height * 16 // 9 * samples] + 0.5) / (height * samples)
    x = x + shift
    light = np.where(y < 0.6, 0.15 + 0.4 * y, 0.2)
    if hatch:
        light = light + 0.12 * (y >= 0.6) * ((x + y) / hatch % 1 < 0.5)
    light = np.where(((x + 0.07 * y) % 0.19 < 0.02) & (y > 0.25) & (y < 0.8), 0.04, light)
    radius = np.hypot(x - at * 16 / 9, y - 0.4)
    light = np.where(radius < 0.12, 0.9, light + 0.4 * np.exp(-np.abs(radius - 0.12) / (glow or 0.05)))
    light = light.reshape(height, samples, -1, samples).mean(axis=(1, 3))
    return np.rint(255 * np.clip(light[..., None] * tint, 0, 1)).astype(np.uint8)


@pytest.fixture
def picture():
    return draw
