"""The curved skins of a car: its body and its cabin. Each is a stack of superellipses, and faces x."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.lines import SIDES, Points
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import placed, vectors

BOTH_SIDES = placed(stretch=vectors(1, SIDES, 1))
LEVELS = np.array([0, 0.14, 0.5, 0.76, 0.92, 1])  # shares of the height from the sill to the waist
INSETS = np.array([0.09, 0.025, 0, 0.015, 0.05, 0.13])  # metres, at each of those


def superellipse(along: ArrayLike, power: float) -> Points:
    """One coordinate from the other, both from -1 to 1. It nears a square as `power` grows."""
    return (1 - np.abs(np.clip(along, -1, 1)) ** power) ** (1 / power)


def stations(power: float, *more: ArrayLike) -> Points:
    """Places from 1 to -1 along a superellipse, closer at its corners, and with `more` among them."""
    end = superellipse([0, 0.45, 0.68, 0.82, 0.92, 0.975, 0.997], power)
    return np.unique(np.concatenate([end, -end, *map(np.ravel, more)]))[::-1]


@dataclass(frozen=True)
class Body:
    """Lengths are in metres. `along` runs from -1 at the tail to 1 at the nose."""

    half_length: float
    half_width: float
    sill: float
    waist: float
    nose: float  # how far each end droops below the waist
    tail: float
    squareness: float
    wheel: float  # the radius
    axles: tuple[float, float] = (-0.58, 0.62)

    def top(self, along: ArrayLike) -> Points:
        along = np.asarray(along)
        return self.waist - np.where(along > 0, self.nose, self.tail) * np.abs(along) ** 3

    def side(self, along: ArrayLike, level: ArrayLike, proud: float = 0.0) -> Points:
        """Points on the left side, `proud` metres out from it."""
        inset = np.interp(np.asarray(level), LEVELS, INSETS) - proud
        y = (self.half_width - inset) * superellipse(along, self.squareness)
        return vectors((self.half_length - inset) * along, y, lerp(self.sill, self.top(along), level))

    def end(self, sign: int, across: ArrayLike, level: ArrayLike, proud: float = 0.0) -> Points:
        """The same on the nose (1) or the tail (-1). `across` runs from 0 in the middle to 1 at the side."""
        return self.side(sign * superellipse(across, self.squareness), level, proud)

    def patch(self, sign: int, across: tuple[float, float], levels: tuple[float, float]) -> Mesh:
        """A pair of panels on the nose or the tail, as for lamps."""
        points = self.end(sign, np.linspace(*across, 5)[::sign], np.linspace(*levels, 3)[:, None], 0.022)
        return shapes.surface(points).transformed(BOTH_SIDES)

    def shell(self, bed: float = -1.0) -> Mesh:
        """With its wheel arches. Behind `bed` its top is sunk, as a pickup's is."""
        arch = 1.16 * self.wheel
        round_arch = arch * np.array([-1.02, *np.cos(np.linspace(0, np.pi, 9)), 1.02]) / self.half_length
        along = stations(self.squareness, np.add.outer(self.axles, round_arch), [-0.2, 0.2, bed, bed - 0.01])
        along = along[along >= -1]
        to_axle = self.half_length * np.abs(along[:, None] - self.axles).min(axis=1)
        cut = np.where(to_axle < 1.01 * arch, self.wheel + np.sqrt((arch**2 - to_axle**2).clip(0)), 0)
        lowest = ((cut - self.sill) / (self.top(along) - self.sill)).clip(0, 0.9)
        sunk = 0.42 * (along < bed) * (along > -0.94)
        crown = 0.05 * smoothstep(1, 0.85, np.abs(along))
        deck = self.side(along, 1) * vectors([[0.995], [0.99], [0.98]], [[0.93], [0.88], [0.0]], 1)
        deck[..., 2] += np.array([0.25 * crown, 0.4 * crown - sunk, crown - sunk])
        # The normals are those of the uncut skin, so that reflections run straight past the arches.
        whole, cut_out = (
            shapes.surface(np.concatenate([self.side(along, levels), deck]))
            for levels in (LEVELS[:, None], np.maximum(LEVELS[:, None], lowest))
        )
        return cut_out.with_normals(whole.normals).transformed(BOTH_SIDES)


@dataclass(frozen=True)
class Cabin:
    foot: tuple[float, float]  # x at the back and at the front
    roof: tuple[float, float]
    half_width: float
    low: float
    high: float
    squareness: float

    def side(self, along: ArrayLike, level: ArrayLike, proud: float = 0.0) -> Points:
        """Points on the left side, as for a `Body`."""
        along, level = np.asarray(along), np.asarray(level)
        lean = 0.75 * level + 0.25 * level**2
        back, front = (lerp(foot, roof, lean) for foot, roof in zip(self.foot, self.roof, strict=True))
        y = (self.half_width - 0.15 * lean + proud) * superellipse(along, self.squareness)
        return vectors(
            lerp(back - proud, front + proud, (along + 1) / 2), y, lerp(self.low, self.high, level)
        )

    def wall(self, front: float = 1.0, back: float = -1.0, proud: float = 0.0) -> Mesh:
        """The glass between two places along it, or a pair of pillars."""
        along = np.unique(stations(self.squareness).clip(back, front))[::-1]
        points = self.side(along, np.linspace(0, 1, 3)[:, None], proud)
        return shapes.surface(points).transformed(BOTH_SIDES)

    def lid(self) -> Mesh:
        along, middle = stations(self.squareness), np.array([np.mean(self.roof), 0, self.high])
        shrunk = vectors([0.96, 0.85, 0.6], [0.93, 0.7, 0], 1)[:, None] * (self.side(along, 1) - middle)
        dome = middle + shrunk + vectors(0, 0, [[0.04], [0.075], [0.09]])
        return shapes.surface([self.side(along, 0.93, 0.018), self.side(along, 1, 0.014), *dome]).transformed(
            BOTH_SIDES
        )
