"""Classifies a frame's tiles by what they can show.

Software GL runs both sides of every branch, so each class of tile gets a shader variant with only the parts
that it needs. A GPU branches cheaply, and runs the whole shader everywhere. Both draw the same picture.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from songstage.engine.render.textures import ridges
from songstage.engine.render.view import View

TILE = 16  # a tile's side, in pixels of the frame
TileMask = NDArray[np.bool_]  # (row, column) of tiles


@dataclass(frozen=True)
class Tiles:
    """A selection of tiles. `side` is in pixels of the target, which may be smaller than the frame."""

    selected: TileMask
    side: int = TILE


def grid_of(size: tuple[int, int]) -> tuple[int, int]:
    """The (columns, rows) of tiles that cover `size` (width, height) pixels."""
    return math.ceil(size[0] / TILE), math.ceil(size[1] / TILE)


def classify_tiles(view: View) -> tuple[TileMask, TileMask, TileMask]:
    """Masks of the tiles that may show: the sky; the ground; and a ridge or the key light's disc."""
    lighting = view.lighting
    (across, down), pixel = grid_of(view.size), 2 * view.lens[1] / view.size[1]
    x = (TILE * (np.arange(across) + 0.5) - view.size[0] / 2) * pixel
    y = (TILE * (np.arange(down)[:, None] + 0.5) - view.size[1] / 2) * pixel
    length = np.sqrt(1 + x**2 + y**2)

    def cosine(direction: NDArray[np.float64]) -> NDArray[np.float64]:
        right, up, forward = view.axes @ direction
        return (forward + x * right - y * up) / length

    reach = pixel * (TILE / math.sqrt(2) + 2)  # radians from a tile's centre to 2 pixels past its corners
    disc = cosine(view.key_axes[2]) > math.cos(math.asin(lighting.disc_radius) + reach)
    if lighting.boundless:
        return np.ones_like(disc), np.zeros_like(disc), disc
    up = cosine(np.array([0.0, 0.0, 1.0]))
    highest_ridge = lighting.ridge_height * float(ridges(lighting.skyline).astype(np.float32).max())
    sky, ground = (up > -reach) | (not view.has_ground), (up < reach) & view.has_ground
    return sky, ground, disc | (up < highest_ridge + reach)
