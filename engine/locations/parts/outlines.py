"""Flat outlines of (y, z), for walls, windows and arches."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.easing import TAU
from songstage.engine.modelling import shapes
from songstage.engine.transforms import normalised

Outline = NDArray[np.float64]  # (n, 2)


def rectangle(half: float, low: float, high: float) -> Outline:
    return np.array([(half, low), (half, high), (-half, high), (-half, low)])


def circle(radius: float, steps: int = 48) -> Outline:
    return shapes.arc(radius, 0, TAU, steps)[:-1, :2]


def arch(half: float, spring: float, point: float = 0.7, steps: int = 8) -> Outline:
    """Two arcs, from right to left. `point` is 0 for a round arch, and 1 for an equilateral one."""
    radius = half * (1 + point)
    angle = np.linspace(0, np.arccos(point / (1 + point)), steps + 1)
    right = np.column_stack([radius * np.cos(angle) - half * point, spring + radius * np.sin(angle)])
    return np.concatenate([right, right[-2::-1] * (-1, 1)])


def opening(half: float, sill: float, spring: float, point: float = 0.7, steps: int = 8) -> Outline:
    """An arch on upright sides."""
    return np.concatenate([[(half, sill)], arch(half, spring, point, steps), [(-half, sill)]])


def archway(half_width: float, low: float, high: float, rise: float | None = None) -> Outline:
    """An outline of (y, z), whose top is half an ellipse `rise` high: by default, half a circle."""
    rise = half_width if rise is None else rise
    top = shapes.arc(1, 0, np.pi, 32)[:, :2] * (half_width, rise) + (0, high - rise)
    return np.concatenate([[(half_width, low)], top, [(-half_width, low)]])


def rounded(outline: ArrayLike, cut: float) -> Outline:
    """An open `outline` (n, 2), with each corner replaced by a curve that starts `cut` before it."""
    points = np.asarray(outline, np.float64)
    corners, share = points[1:-1, None], np.linspace(0, 1, 7)[:, None]
    before, after = (cut * normalised(it[:, None] - corners) for it in (points[:-2], points[2:]))
    curves = corners + (1 - share) ** 2 * before + share**2 * after
    return np.concatenate([points[:1], curves.reshape(-1, 2), points[-1:]])
