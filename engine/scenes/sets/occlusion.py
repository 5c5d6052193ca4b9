"""Finds the buildings that show above nearer ones, by an occlusion horizon (Downs et al., 2001)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import Piece
from songstage.engine.actors.buildings.styles import HALF_LOT
from songstage.engine.actors.shapes import SQUARE
from songstage.engine.direction.course import Points
from songstage.engine.transforms import Matrices

BEARINGS = np.linspace(-1.45, 1.45, 240)  # radians from straight ahead: wider than any lens
OVERHANG = 1.4  # the most that a building is wider than its lot, as a ratio
FRONTS = [3, 0, 1]  # the corners of SQUARE between which a lot's two fronts run


def solid_height(piece: Piece) -> float:
    """Return the height up to which a building's walls are unbroken along both of its fronts."""
    corners = piece.meshes[-1]["position"].reshape(-1, 3, 3)
    samples, heights = np.linspace(-8.5, 8.5, 6)[:, None], []
    for out, along in ((0, 1), (1, 0)):
        on_front = (np.abs(corners[..., out] - HALF_LOT) < 0.01).all(axis=1) & (
            corners[..., 2].min(axis=1) < 6
        )
        wall = corners[on_front]
        spans = (wall[..., along].min(axis=1) < samples) & (samples < wall[..., along].max(axis=1))
        heights.append((spans * wall[..., 2].max(axis=1)).max(axis=1, initial=0).min())
    return float(min(heights))


def showing(
    eye: Points, heading: float, lots: Matrices, solid: NDArray[Any], top: NDArray[Any]
) -> NDArray[np.bool_]:
    """Return which `lots` (n, 4, 4) can be seen. Each hides what is behind it up to its `solid` height."""
    flat = np.array([1, 1j]) * np.exp(
        -1j * heading
    )  # to complex numbers, with the heading along the real axis
    middles = (lots[:, :2, 3] - eye[:2]) @ flat
    ahead = np.flatnonzero((np.abs(np.angle(middles)) < 1.7) | (np.abs(middles) < 5 * HALF_LOT))
    order = ahead[np.argsort(np.abs(middles[ahead]), kind="stable")]
    middles, corners = middles[order, None], HALF_LOT * SQUARE @ lots[order, :2, :2].transpose(0, 2, 1) @ flat

    def slopes(points: NDArray[Any], heights: NDArray[Any], bound: Any) -> NDArray[Any]:
        """The slope (lot, bearing) from the eye to each height, or -inf beside the points (lot, point)."""
        angles = np.angle(middles) + np.angle(points / middles)
        within = (angles.min(axis=1)[:, None] <= BEARINGS) & (angles.max(axis=1)[:, None] >= BEARINGS)
        reach = np.abs(middles) + np.sqrt(2) * HALF_LOT * np.array([-OVERHANG, 1])
        slope = bound((heights[order, None] - eye[2]) / np.maximum(reach, 1), axis=1)
        return np.where(within, slope[:, None].astype(np.float32), np.float32(-np.inf))

    horizon = np.maximum.accumulate(slopes(middles + corners[:, FRONTS], solid, np.min), axis=0)
    seen = np.zeros(len(lots), bool)
    seen[order[:1]] = True
    seen[order[1:]] = (slopes(middles + OVERHANG * corners, top, np.max)[1:] > horizon[:-1]).any(axis=1)
    return seen
