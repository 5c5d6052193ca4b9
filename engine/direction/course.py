"""Smooth paths through numbered waypoints, in closed form, so that any point is computed on its own."""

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

Points = NDArray[np.float64]  # (..., 3)


@cache
def _easings(evenness: int) -> tuple[Polynomial, Polynomial, Polynomial]:
    """Return the integral, the value and the derivative of the share of a turn that is done."""
    hump = 1 - Polynomial([-1, 2]) ** (2 * evenness)
    rate = hump / hump.integ()(1)
    return rate.integ(2), rate.integ(), rate


@dataclass(frozen=True)
class Course:
    """A path whose parameter counts legs. Each leg begins by easing from the previous heading to its own.

    These are linear segments with polynomial blends, as in Craig, Introduction to Robotics (1986).
    """

    waypoints: Callable[[NDArray[Any]], Points]  # the corners at an array of whole numbers
    turning: float  # the share of a leg that its turn takes, up to 1
    evenness: int = 1  # 1 eases by a smoothstep; more keeps the rate of turn steadier

    def position(self, legs: ArrayLike) -> Points:
        corner, before, after, flown = self._around(legs)
        eased = self.turning * self._easing(flown, -1) + np.maximum(flown - self.turning, 0)
        return corner + before * (flown - self.turning / 2) + (after - before) * eased

    def velocity(self, legs: ArrayLike) -> Points:
        """Return the velocity in metres per leg."""
        _, before, after, flown = self._around(legs)
        return lerp(before, after, self._easing(flown, 0))

    def rate_of_turn(self, legs: ArrayLike) -> Any:
        """Return the rate of turn in radians per leg; positive is to the left."""
        _, before, after, flown = self._around(legs)
        acceleration = (after - before) * self._easing(flown, 1) / self.turning
        velocity = self.velocity(legs)
        return np.cross(velocity, acceleration)[..., 2] / (velocity[..., :2] ** 2).sum(axis=-1)

    def _easing(self, flown: Any, derivative: int) -> Any:
        """Return the share of the turn that is done. `derivative` -1 gives its integral, and 1 its rate."""
        return _easings(self.evenness)[derivative + 1](np.minimum(flown / self.turning, 1))

    def _around(self, legs: ArrayLike) -> tuple[Points, Points, Points, Any]:
        whole = np.floor(legs)
        last, corner, next_ = self.waypoints(np.add.outer([-1, 0, 1], whole))
        return corner, corner - last, next_ - corner, np.asarray(legs - whole)[..., None]


@dataclass(frozen=True)
class Zigzag:
    """A random zigzag that advances steadily along x, so that finding the distance to it needs no search."""

    rng: Rng
    leg: float  # metres along x
    sideways: float  # the steepest slope of a leg in y against x
    upward: float = 0.0  # the same in z
    altitude: float = 0.0
    turning: float = 0.9

    @property
    def course(self) -> Course:
        return Course(self._waypoints, self.turning)

    def legs_at(self, x: ArrayLike) -> Any:
        """Return the course's parameter where it crosses `x`."""
        return np.asarray(x) / self.leg + self.turning / 2

    def abreast(self, x: ArrayLike) -> Points:
        """Return the point where the course crosses `x`."""
        return self.course.position(self.legs_at(x))

    def clearance(self, points: Points) -> NDArray[np.float64]:
        """Return a lower bound on each point's distance from the course."""
        offset = np.linalg.norm(points - self.abreast(points[..., 0]), axis=-1)
        return offset / np.sqrt(1 + self.sideways**2 + self.upward**2)

    def _waypoints(self, corner: NDArray[Any]) -> Points:
        # Corners lie on alternate sides, so that each of them is a real turn.
        across = (corner % 2 - 0.5) * lerp(0.5, 1.0, self.rng.field("across", corner).reshape(corner.shape))
        above = self.rng.field("above", corner).reshape(corner.shape) - 0.5
        return self.leg * vectors(corner, self.sideways * across, self.upward * above) + (0, 0, self.altitude)
