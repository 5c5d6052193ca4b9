"""A course through waypoints, in closed form: any point of it costs the same, and needs no other."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.polynomial import Polynomial
from numpy.typing import ArrayLike, NDArray

from songstage.engine.easing import lerp
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

Points = NDArray[np.float64]


@cache
def _easings(evenness: int) -> tuple[Polynomial, Polynomial, Polynomial]:
    hump = 1 - Polynomial([-1, 2]) ** (2 * evenness)
    rate = hump / hump.integ()(1)
    return rate.integ(2), rate.integ(), rate


@dataclass(frozen=True)
class Course:
    """Places on it are counted in legs. Each leg begins by easing from the last heading to its own."""

    waypoints: Callable[[NDArray[Any]], Points]  # the corners, by their whole numbers
    turning: float  # the share of a leg that its turn takes, up to 1
    evenness: int = 1  # 1 eases by a smoothstep; more holds a steadier rate through the turn

    def position(self, legs: ArrayLike) -> Points:
        corner, before, after, flown = self._around(legs)
        eased = self.turning * self._easing(flown, -1) + np.maximum(flown - self.turning, 0)
        return corner + before * (flown - self.turning / 2) + (after - before) * eased

    def velocity(self, legs: ArrayLike) -> Points:
        """Metres a leg."""
        _, before, after, flown = self._around(legs)
        return lerp(before, after, self._easing(flown, 0))

    def rate_of_turn(self, legs: ArrayLike) -> Any:
        """Radians a leg, to the left."""
        _, before, after, flown = self._around(legs)
        push, velocity = (after - before) * self._easing(flown, 1) / self.turning, self.velocity(legs)
        return np.cross(velocity, push)[..., 2] / (velocity[..., :2] ** 2).sum(axis=-1)

    def _easing(self, flown: Any, derivative: int) -> Any:
        """The share of the turn that is done; or at -1 its integral, and at 1 its rate."""
        return _easings(self.evenness)[derivative + 1](np.minimum(flown / self.turning, 1))

    def _around(self, legs: ArrayLike) -> tuple[Points, Points, Points, Any]:
        whole = np.floor(legs)
        last, corner, next_ = self.waypoints(np.add.outer([-1, 0, 1], whole))
        return corner, corner - last, next_ - corner, np.asarray(legs - whole)[..., None]


@dataclass(frozen=True)
class Wandering:
    """A course that always gains ground along x, so a place can tell how near it passes without a search."""

    rng: Rng
    leg: float  # metres along x
    sideways: float  # the steepest that a leg runs across x, as a slope
    upward: float = 0.0
    altitude: float = 0.0
    turning: float = 0.9

    @property
    def course(self) -> Course:
        return Course(self._waypoints, self.turning)

    def legs_at(self, x: ArrayLike) -> Any:
        return np.asarray(x) / self.leg + self.turning / 2

    def abreast(self, x: ArrayLike) -> Points:
        """Where the course crosses each `x`."""
        return self.course.position(self.legs_at(x))

    def clearance(self, points: Points) -> NDArray[np.float64]:
        """Metres from each point to the course, never overstated."""
        offset = np.linalg.norm(points - self.abreast(points[..., 0]), axis=-1)
        return offset / np.sqrt(1 + self.sideways**2 + self.upward**2)

    def _waypoints(self, corner: NDArray[Any]) -> Points:
        # Corners lie on alternate sides, so that each of them is a real turn.
        across = (corner % 2 - 0.5) * lerp(0.5, 1.0, self.rng.field("across", corner).reshape(corner.shape))
        above = self.rng.field("above", corner).reshape(corner.shape) - 0.5
        return self.leg * vectors(corner, self.sideways * across, self.upward * above) + (0, 0, self.altitude)
