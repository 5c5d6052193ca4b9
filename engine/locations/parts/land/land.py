"""Uneven ground, and where things can stand on it without hiding the lead."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.direction.shot import Size
from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp
from songstage.engine.locations.place import Part, Vantage
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors

Points = NDArray[np.float64]  # (..., 3)
# A size, a bearing from the lead, a distance, a height, a lens and an anchor.
View = tuple[Size, float, float, float, float, tuple[float, float]]
APERTURES = {"wide": 0.0, "medium": 0.3, "close": 1.0}
SHIN, CHEST = 0.25, 1.4  # metres: the heights on the lead that sight lines end at
Moving = Callable[[float], list[Part]]
TROUPE = np.array([(-1.4, 2), (-1.4, -2), (-2.8, 1), (-2.8, -1), (0.2, 3), (0.2, -3)])


def draws(rng: Rng, name: str, shape: int | tuple[int, ...], low: Any = 0.0, high: Any = 1.0) -> Any:
    """An array of uniform draws."""
    return lerp(
        np.asarray(low), np.asarray(high), rng.field(name, *np.indices(np.atleast_1d(shape).tolist()))
    )


def polar(bearing: ArrayLike, distance: ArrayLike, z: ArrayLike = 0.0) -> Points:
    return vectors(np.cos(bearing) * distance, np.sin(bearing) * distance, z)


@dataclass(frozen=True, eq=False)
class Land:
    rng: Rng
    height: Callable[[Any, Any], Any]
    views: Sequence[View]
    side: int  # 1 or -1: mirrors the views

    def on(self, x: ArrayLike, y: ArrayLike, lift: ArrayLike = 0.0) -> Points:
        x, y = np.broadcast_arrays(np.asarray(x, np.float64), y)
        return vectors(x, y, self.height(x, y).reshape(x.shape) + lift)

    def under(self, points: Points, lift: ArrayLike = 0.0) -> Points:
        """The ground at `points` (..., 2 or 3)."""
        return self.on(points[..., 0], points[..., 1], lift)

    @property
    def marks(self) -> Points:
        return self.under(TROUPE)

    @cached_property
    def vantages(self) -> list[Vantage]:
        """Each view, turned, raised and drawn back a little for this song, as a line across its bearing."""
        vantages = []
        for index, (size, bearing, distance, lift, lens, (right, up)) in enumerate(self.views):
            rng, half = self.rng.fork(f"view {index}"), min(0.13, 1.0 / distance)
            turn = self.rng.uniform("turn", -0.14, 0.14) + rng.uniform("turn", -0.08, 0.08)
            bearings, back = (
                self.side * bearing + turn + np.array([-half, half]),
                rng.uniform("back", 0.92, 1.15),
            )
            start, end = self.under(polar(bearings, back * distance), lift * rng.uniform("lift", 0.9, 1.15))
            vantages.append(Vantage(size, start, end, lens / back, (self.side * right, up), APERTURES[size]))
        return vantages

    def scattered(self, name: str, count: int, near: float, far: float, crowding: float = 1.0) -> Points:
        """Evenly round the lead. A `crowding` of 0.5 fills the ring evenly, and more favours its inside."""
        index = np.arange(count)
        jitter = draws(self.rng, f"{name} bearing", count, -1.2, 1.2) / np.sqrt(index + 4)
        distance = lerp(near, far, ((index + draws(self.rng, f"{name} distance", count)) / count) ** crowding)
        return self.under(polar(GOLDEN_ANGLE * index + self.rng.uniform(name, 0, TAU) + jitter, distance))

    def planted(self, name: str, at: Points, scale: ArrayLike = 1.0, tilt: float = 0.08) -> Matrices:
        """A pose at each of `at` (n, 3), with its own heading and lean."""
        turn, pitch, bank = draws(self.rng, f"{name} pose", (3, len(at)), -1, 1)
        return placed(at, heading=np.pi * turn, pitch=tilt * pitch, bank=tilt * bank, scale=scale)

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
        lead = np.array([0, 0, height])
        lines = eyes - lead
        share = lines[:, :axes] @ (at - lead)[:, :axes].T / (lines[:, :axes] ** 2).sum(axis=1, keepdims=True)
        return lead + share.clip(0, 1)[..., None] * lines[:, None]
