"""Heuristic scores for choosing the frame of a thumbnail or a cover."""

import numpy as np

from songstage.engine.colour import Pixels, luma
from songstage.engine.metrics.composition import frame_shares

BLOCK = 4  # pixels along each side that are averaged, since a thumbnail is seen small


def frame_appeal(rgb: Pixels) -> float:
    """About 0 to 1: a wide range of light, bold shapes and some colour, and little pure black or white."""
    rows, columns = (side // BLOCK for side in rgb.shape[:2])
    light = luma(rgb)[: rows * BLOCK, : columns * BLOCK] / 255
    small = light.reshape(rows, BLOCK, columns, BLOCK).mean(axis=(1, 3))
    darkest, lightest = np.percentile(small, (4, 98))
    shapes = np.hypot(*np.gradient(small)).mean()
    colour = np.ptp(rgb, axis=2).mean() / 255
    shares = frame_shares(rgb)
    lost = max(0, 0.9 - shares.lit) + 3 * shares.clipped
    return float(0.7 * (lightest - darkest) + 5 * min(shapes, 0.06) + 0.5 * colour - lost)


def clutter(rgb: Pixels) -> float:
    """From 0 to 1, how badly a title would read over `rgb`: higher for bright spots and dark shapes."""
    light = luma(rgb) / 255
    darkest, usual, lightest = np.percentile(light, (2, 50, 99.5))
    return float(0.8 * (lightest - usual) + 0.4 * (usual - darkest))
