"""The space round the lead: camera lines by bearing, and scattering that leaves their view clear."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.direction.shot import Size
from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.place import Vantage
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors

Points = NDArray[np.float64]  # (n, 3)
# The size, bearing from the lead, distance, height, lens, anchor and aperture.
View = tuple[Size, float, float, float, float, tuple[float, float], float]


def draws(rng: Rng, name: str, count: int, low: Any = 0.0, high: Any = 1.0) -> NDArray[np.float64]:
    return lerp(low, high, rng.field(name, np.arange(count)))


def polar(bearing: ArrayLike, distance: ArrayLike, z: ArrayLike = 0.0) -> Points:
    return vectors(distance * np.cos(bearing), distance * np.sin(bearing), z)


def vantages_of(views: Sequence[View], rng: Rng, side: int) -> list[Vantage]:
    """Each view as a line across its bearing. `side` mirrors them all, and the song varies each."""
    vantages = []
    for index, (size, bearing, distance, height, lens, (across, up), aperture) in enumerate(views):
        turned = side * bearing + rng.uniform(f"bearing {index}", -0.07, 0.07)
        further, raised = rng.uniform(f"lens {index}", 0.92, 1.12), rng.uniform(f"height {index}", 0.9, 1.15)
        bearings = turned + np.array([-1, 1]) * max(0.1, 0.5 / distance)
        start, end = polar(bearings, further * distance, raised * height)
        vantages.append(Vantage(size, start, end, lens / further, (side * across, up), aperture))
    return vantages


@dataclass(frozen=True)
class Clearing:
    """The lead is at the origin. Bearings and y are mirrored by `side`, as the vantages are."""

    rng: Rng
    side: int
    vantages: Sequence[Vantage]
    height: Callable[[Any, Any], Any]  # of the ground

    def at(self, x: ArrayLike, y: ArrayLike, above: ArrayLike = 0.0) -> Points:
        y = self.side * np.asarray(y)
        return vectors(x, y, self.height(x, y) + above)

    def scatter(
        self, name: str, count: int, near: float, far: float, margin: float = 0.0, arc: float = np.pi
    ) -> Points:
        """Up to `count` points on the ground, within `arc` of straight behind the lead."""
        rng = self.rng.fork(name)
        ring = polar(
            np.pi + draws(rng, "bearing", count, -arc, arc), draws(rng, "distance", count, near, far)
        )
        return self.clear(self.at(ring[:, 0], ring[:, 1]), margin)

    def clumps(self, name: str, centres: Points, each: int, radius: float, margin: float = 0.0) -> Points:
        """Up to `each` points on the ground round each of `centres`."""
        rng, count = self.rng.fork(name), each * len(centres)
        offsets = polar(draws(rng, "bearing", count, 0, TAU), radius * draws(rng, "distance", count) ** 0.6)
        x, y, _ = (centres.repeat(each, axis=0) + offsets).T
        return self.clear(vectors(x, y, self.height(x, y)), margin)

    def clear(self, points: Points, margin: float) -> Points:
        """Those of `points` that are, in plan, at least `margin` from every line of sight.

        The lines go on a little past the lead, so that nothing crowds its outline.
        """
        eyes = np.concatenate(
            [np.linspace(np.asarray(it.start), np.asarray(it.end), 3)[:, :2] for it in self.vantages]
        )
        along = (points[:, :2] @ eyes.T / (eyes**2).sum(axis=1)).clip(-0.6, 1)
        miss = np.linalg.norm(points[:, None, :2] - along[..., None] * eyes, axis=-1)
        return points[miss.min(axis=1) >= margin]

    def poses(
        self, name: str, at: Points, small: Any, large: Any, lean: float = 0.1, **pose: Any
    ) -> Matrices:
        """A copy at each point, with its own heading, lean and scale."""
        rng, count = self.rng.fork(name), len(at)
        heading, pitch = draws(rng, "heading", count, 0, TAU), draws(rng, "lean", count, -lean, lean)
        return placed(
            at, heading=heading, pitch=pitch, scale=draws(rng, "scale", count, small, large), **pose
        )

    def tints(self, name: str, count: int, colours: ArrayLike) -> NDArray[np.float64]:
        """One of `colours` for each copy, a little lighter or darker."""
        rng, options = self.rng.fork(name), np.asarray(colours)
        chosen = options[draws(rng, "colour", count, 0, len(options)).astype(int)]
        return chosen * draws(rng, "value", count, 0.7, 1.2)[:, None]
