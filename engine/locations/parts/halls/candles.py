"""Candles, and the stands and chandeliers that hold them."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp
from songstage.engine.locations.parts.lines import Points
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import placed, vectors

FLAME = np.array([1.0, 0.42, 0.11])
BRASS = Material((0.85, 0.56, 0.2), roughness=0.3, metal=0.85)


@dataclass(frozen=True, eq=False)
class Candles:
    """A group that flares together. More of them burn as the tension grows."""

    site: Site
    feet: Points
    height: float = 0.3  # of the tallest
    radius: float = 0.022

    def wax(self) -> Prop:
        stick = shapes.lathe([(1, 0), (1, 0.6), (1, 1), (0, 0.96)], 8)
        lit_inside = stick.tinted(lerp(0.22, np.array([1, 0.8, 0.6]), stick.points[:, 2:] ** 3))
        poses = placed(self.feet, stretch=vectors(self.radius, self.radius, self._heights))
        wax = Material((0.9, 0.6, 0.3), 0.5, glow=0.9)
        return Prop(lit_inside, wax, poses, glow=self._burning, casts_shadow=False, reflected=False)

    def flames(self, t: float, flare: ArrayLike) -> Prop:
        """`flare` runs from 0 to 1, for all or for each."""
        phase = 40 * self._chances
        size = 1 + 0.12 * np.sin(7 * t + phase) + 0.7 * np.asarray(flare)
        wicks = self.feet + vectors(0, 0, self._heights)
        poses = placed(wicks, bank=0.12 * np.sin(2.3 * t + phase), stretch=vectors(1, 1, size))[self._burning]
        return Prop(
            _flame(), materials.glowing(FLAME, 14), poses, glow=size[self._burning], casts_shadow=False
        )

    @cached_property
    def _chances(self) -> NDArray[np.float64]:
        return self.site.rng.field("candle", np.arange(len(self.feet)))

    @cached_property
    def _heights(self) -> NDArray[np.float64]:
        return self.height * lerp(0.4, 1, self._chances * 7 % 1)

    @cached_property
    def _burning(self) -> NDArray[np.bool_]:
        return self._chances <= lerp(0.7, 1.1, self.site.shot.tension)


def clusters(rng: Rng, centres: ArrayLike, count: int, radius: float) -> Points:
    """`count` points scattered on level ground round each of `centres` (..., 3)."""
    centres = np.reshape(centres, (-1, 1, 3))
    index = np.arange(count)
    turn = GOLDEN_ANGLE * index + 0.8 * rng.field("turn", np.arange(len(centres))[:, None], index)
    out = radius * np.sqrt((index + 0.5) / count)
    return (centres + vectors(out * np.cos(turn), out * np.sin(turn), 0)).reshape(-1, 3)


def copied(points: Points, at: ArrayLike) -> Points:
    """The points, moved to each of `at` (..., 3)."""
    return (np.reshape(at, (-1, 1, 3)) + points).reshape(-1, 3)


@cache
def candelabrum() -> tuple[Mesh, Points]:
    """A turned stand with two tiers of scrolled arms, and the feet of its candles."""
    radii = (0.24, 0.22, 0.1, 0.04, 0.075, 0.03, 0.022, 0.055, 0.022, 0.022, 0.06, 0.02, 0.018, 0.05)
    heights = (0, 0.04, 0.1, 0.24, 0.32, 0.42, 0.8, 0.87, 0.94, 1.3, 1.38, 1.46, 1.95, 2.0)
    stem = shapes.lathe(shapes.curve(np.column_stack([radii, heights]), 27), 10)
    (low, under), (high, over) = _arms(0.42, 1.4, 5), _arms(0.24, 1.68, 3)
    return stem + low + high, np.concatenate([under, over, [(0, 0, 2.0)]])


@cache
def corona() -> tuple[Mesh, Points]:
    """Two hoops on chains, which hang with the lower at z = 0, and the feet of their candles."""
    lower, upper = shapes.arc(1.1, 0, TAU, 18)[1:], shapes.arc(0.62, 0, TAU, 10)[1:] + vectors(0, 0, 0.6)
    band = shapes.lathe([(1.12, -0.1), (1.12, 0), (1.07, 0), (1.12, -0.1)], 24)
    chains = shapes.tube(lerp(lower[::3, None], np.array([0, 0, 1.5]), np.array([[0], [1]])), 0.012, 3)
    rod = shapes.tube([(0, 0, 1.5), (0, 0, 13)], 0.016, 3)
    return band + band.placed((0, 0, 0.6), scale=0.57) + chains + rod, np.concatenate([lower, upper])


@cache
def chandelier() -> tuple[Mesh, Points, Mesh]:
    """A frame with its arms at z = 0, the feet of its candles, and one string of its crystals."""
    (low, under), (high, over) = _arms(1.15, 0, 12), _arms(0.7, 0.55, 8)
    stem = shapes.lathe(
        [(0, -1), (0.09, -0.85), (0.03, -0.6), (0.1, 0), (0.03, 1.5), (0.2, 1.7), (0.015, 1.8)], 8
    )
    frame = low + high + stem + shapes.tube([(0, 0, 1.8), (0, 0, 12)], 0.018, 3)
    swag = shapes.curve([(0.1, 0, -0.85), (0.6, 0, -0.6), (0.88, 0, 0), (0.42, 0, 0.65), (0.18, 0, 1.65)], 15)
    crystal = shapes.lathe([(0, -0.06), (0.022, -0.02), (0, 0.04)], 3)
    return frame, np.concatenate([under, over]), crystal.placed(swag, heading=np.arange(15))


def _arms(reach: float, z: float, count: int) -> tuple[Mesh, Points]:
    scroll = reach * np.array([(0, 0, 0), (0.3, 0, 0.06), (0.62, 0, -0.16), (0.92, 0, -0.08), (1, 0, 0.2)])
    cup = shapes.lathe([(0.01, -0.04), (0.05, 0), (0, 0)], 7).placed(scroll[-1])
    arm = shapes.tube(shapes.curve(scroll, 9), 0.008 + 0.01 * reach, 5) + cup
    feet = shapes.arc(reach, 0, TAU, count)[:-1] + vectors(0, 0, z + 0.2 * reach)
    return arm.placed((0, 0, z), heading=TAU * np.arange(count) / count), feet


@cache
def _flame() -> Mesh:
    return shapes.lathe([(0.004, 0), (0.017, 0.025), (0.013, 0.055), (0, 0.105)], 4)
