"""Uneven ground, and where things can stand on it without hiding the lead."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.direction.vantage import Vantage
from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.locations.parts.land.views import FROM_THE_SIDE, View
from songstage.engine.locations.place import Part
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors

SHIN, CHEST = 0.25, 1.4  # metres: the heights on the lead that sight lines end at
Moving = Callable[[float], list[Part]]
Dressing = tuple[list[Part], list[Moving]]  # what stays, and what moves
TROUPE = np.array([(-1.4, 2), (-1.4, -2), (-2.8, 1), (-2.8, -1), (0.2, 3), (0.2, -3)])


@dataclass(frozen=True, eq=False)
class Layout:
    """The lead is at the origin, and the view is toward -x."""

    rng: Rng
    height: Callable[[Any, Any], Any]
    views: Sequence[View]
    side: int  # 1 or -1: mirrors the views, and the y of `at`
    floor: float = 0.0  # the height of the lead's feet

    def on(self, x: ArrayLike, y: ArrayLike, lift: ArrayLike = 0.0) -> Points:
        x, y = np.broadcast_arrays(np.asarray(x, np.float64), y)
        return vectors(x, y, self.height(x, y).reshape(x.shape) + lift)

    def at(self, x: ArrayLike, y: ArrayLike, lift: ArrayLike = 0.0) -> Points:
        return self.on(x, self.side * np.asarray(y), lift)

    def under(self, points: Points, lift: ArrayLike = 0.0) -> Points:
        """The ground at `points` (..., 2 or 3)."""
        return self.on(points[..., 0], points[..., 1], lift)

    @property
    def marks(self) -> Points:
        return self.under(TROUPE)

    @cached_property
    def vantages(self) -> list[Vantage]:
        return [
            it.vantage(self.rng.fork(f"view {index}"), self.side, self.height, self.floor)
            for index, it in enumerate(self.views)
        ]

    @property
    def foreground(self) -> Points:
        """The ground (1, 3) where a thing fills the empty edge of the view from the side."""
        vantage = self.vantages[self.views.index(FROM_THE_SIDE)]
        x, y, _ = np.add(vantage.start, vantage.end) / 2
        return self.under(polar([np.arctan2(y, x) - 0.36 * self.side], 0.62 * np.hypot(x, y)))

    def scattered(
        self,
        name: str,
        count: int,
        near: float,
        far: float,
        margin: float = 0.0,
        arc: float = np.pi,
        *,
        crowding: float = 1.0,
    ) -> Points:
        """Up to `count` points on the ground, within `arc` of -x and `margin` clear of the sight lines.

        A `crowding` of 0.5 fills the ring evenly, and more favours its inside.
        """
        index = np.arange(count)
        jitter = draws(self.rng, f"{name} bearing", count, -1.2, 1.2) / np.sqrt(index + 4)
        turns = (GOLDEN_ANGLE * index + self.rng.uniform(name, 0, TAU) + jitter) / TAU % 1
        distance = lerp(near, far, ((index + draws(self.rng, f"{name} distance", count)) / count) ** crowding)
        return self.clear(self.under(polar(np.pi + arc * (2 * turns - 1), distance)), margin)

    def clumps(self, name: str, centres: Points, each: int, radius: float, margin: float = 0.0) -> Points:
        """Up to `each` points on the ground round each of `centres`."""
        turn, out = draws(self.rng, f"{name} clumps", (2, each * len(centres)))
        return self.clear(
            self.under(centres.repeat(each, axis=0) + polar(TAU * turn, radius * out**0.6)), margin
        )

    def clear(self, at: Points, radius: float, height: float | None = None) -> Points:
        """Those of `at` where a thing hides nobody. It is as tall as its `radius`, unless told."""
        return at[self.headroom(at, radius) >= (height or radius)]

    def planted(self, name: str, at: Points, scale: ArrayLike = 1.0, tilt: float = 0.08) -> Matrices:
        """A pose at each of `at` (n, 3), with its own heading and lean."""
        turn, pitch, bank = draws(self.rng, f"{name} pose", (3, len(at)), -1, 1)
        return placed(at, heading=np.pi * turn, pitch=tilt * pitch, bank=tilt * bank, scale=scale)

    def poses(self, name: str, at: Points, small: float, large: float, tilt: float = 0.1) -> Matrices:
        """`planted`, at scales from `small` to `large`."""
        return self.planted(name, at, draws(self.rng, f"{name} scale", len(at), small, large), tilt)

    def tints(self, name: str, count: int, colours: ArrayLike) -> Points:
        """One of `colours` for each copy, a little lighter or darker."""
        options, (choice, value) = np.asarray(colours), draws(self.rng, f"{name} tints", (2, count))
        return options[(len(options) * choice).astype(int)] * lerp(0.7, 1.2, value)[:, None]

    def mottled(self, at: Points, colours: Any) -> Any:
        """A colour for each of `at` (n, 3), in patches between the two `colours`."""
        share = 0.6 * smooth_noise(self.rng.fork("colour"), at, 4) + draws(
            self.rng, "colour", len(at), 0.3, 0.7
        )
        first, second = np.asarray(colours)
        return lerp(first, second, share.clip(0, 1)[:, None])

    def headroom(self, at: Points, radius: ArrayLike) -> Any:
        """How tall a thing of `radius` at each of `at` (n, 3) can be without hiding anyone."""
        nearest = self._nearest_on_sight_lines(at, SHIN, axes=2)
        crossed = np.linalg.norm((nearest - at)[..., :2], axis=-1) < radius
        trodden = np.linalg.norm(at[:, :2] - TROUPE[:, None], axis=-1).min(axis=0) < radius
        return np.where(trodden, SHIN, np.where(crossed, nearest[..., 2] - at[:, 2], np.inf).min(axis=0))

    def in_the_way(self, at: Points, radius: ArrayLike) -> Any:
        """Whether a ball of `radius` at each of `at` (n, 3) could hide the lead."""
        return (
            np.linalg.norm(self._nearest_on_sight_lines(at, CHEST, axes=3) - at, axis=-1).min(axis=0) < radius
        )

    def _nearest_on_sight_lines(self, at: Points, height: float, axes: int) -> Points:
        """Shaped (lines, n, 3), and nearest along the first `axes` axes."""
        eyes = np.concatenate(
            [np.linspace(np.asarray(it.start), np.asarray(it.end), 3) for it in self.vantages]
        )
        lead = np.array([0, 0, self.floor + height])
        lines = eyes - lead
        share = lines[:, :axes] @ (at - lead)[:, :axes].T / (lines[:, :axes] ** 2).sum(axis=1, keepdims=True)
        return lead + share.clip(0, 1)[..., None] * lines[:, None]
