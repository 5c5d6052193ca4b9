"""Finds room for a set piece behind the lead."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.direction.blocking import Point
from songstage.engine.direction.camera import Subject
from songstage.engine.locations.free_space import CELL, FreeSpace
from songstage.engine.transforms import Matrices, placed, vectors

EYE = np.array([2.0, 0, 1.5])  # from the mark: where a piece must be seen from
VIEWING_DISTANCE = 9.0  # metres from the mark to a typical wide camera
LEAST_HEIGHT, LEAST_RADIUS = 2.4, 0.45  # metres
HIDING_COST = 3.2  # against the logarithm of its size on screen
ALONG_SIGHT = np.linspace(0.1, 1, 48)[:, None]
# Points on a front one unit wide and high, which is round at the top.
FRONT = np.array(
    [
        (0, half * across, z)
        for z, half in ((0.22, 0.36), (0.45, 0.48), (0.68, 0.46), (0.88, 0.3))
        for across in np.linspace(-1, 1, 5)
    ]
)


@dataclass(frozen=True, eq=False)
class Plot:
    """Where a piece stands. It is modelled one unit high, facing x."""

    base: Point
    height: float
    mark: Point

    @property
    def to_world(self) -> Matrices:
        return placed(self.base, scale=self.height)

    def at(self, points: ArrayLike) -> Any:
        """Points (..., 3) of the model, in the world."""
        return self.base + self.height * np.asarray(points)

    def spheres(self, points: ArrayLike, radii: ArrayLike) -> NDArray[np.float64]:
        """Spheres (n, 4) in the world, from points (..., 3) and radii (...) of the model."""
        centres = self.at(points)
        sizes = self.height * np.broadcast_to(radii, centres.shape[:-1])
        return np.column_stack([centres.reshape(-1, 3), sizes.ravel()])

    def subject(self, top: float, half_width: float = 0.0) -> Subject:
        """Holds the piece up to these sizes of the model. A wide frame has room to spare at its sides."""
        radius = self.height * max(0.58 * top, 0.85 * half_width)
        return Subject(self.at((0, 0, 0.52 * top)), max(radius, LEAST_RADIUS))


@lru_cache(1)  # a shot is staged twice
def plot_for(
    space: FreeSpace, *, tallest: float, width: float, depth: float, aside: float = 0.0, further: float = 3.0
) -> Plot:
    """The plot on which a piece looks largest while little of it is hidden by the set, or in it.

    `width` and `depth`, which is how far it reaches toward the lead, are in heights. It prefers to be `aside`
    metres along y, and may stand `further` metres back than it has to.
    """
    mark = np.asarray(space.place.mark, np.float64)
    height, back, shift = np.meshgrid(
        np.geomspace(LEAST_HEIGHT, tallest, 9), np.linspace(0, further, 3), (0, -1.2, 1.2)
    )
    distance = 1.1 + depth * height + back
    bases = mark + vectors(-distance, aside + shift, 0)
    points = bases[..., None, :] + height[..., None, None] * FRONT * (1, width, 1)
    sights = mark + EYE + ALONG_SIGHT * (points - mark - EYE)[..., None, :]
    hidden = np.maximum(space.solid(sights).any(axis=-1), 0.3 * space.leafy(sights).any(axis=-1))
    score = np.log(height / (distance + VIEWING_DISTANCE)) - HIDING_COST * hidden.mean(axis=-1)
    best = np.unravel_index((score - 0.2 * np.abs(shift)).argmax(), score.shape)
    return Plot(on_ground(space, bases[best]), float(height[best]), mark)


def on_ground(space: FreeSpace, points: ArrayLike) -> Any:
    """Points (..., 3) moved to the surface nearest the mark's level, or to that level if there is none."""
    level = np.asarray(space.place.mark)[2]
    heights, flat = level + CELL * np.arange(-4, 7), np.asarray(points) * (1, 1, 0)
    solid = space.solid(flat[..., None, :] + vectors(0, 0, heights))
    cost = np.where(solid, np.abs(heights - level), np.inf)
    return flat + vectors(0, 0, np.where(solid.any(axis=-1), heights[cost.argmin(axis=-1)], level))
