"""The lamps, sparks and steam of a factory."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.halls.ironwork import iron
from songstage.engine.locations.parts.lines import rods
from songstage.engine.locations.place import Part
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps, spots
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import aimed, placed, vectors

MELT = np.array([1.0, 0.27, 0.035])
WARNING = np.array([1.0, 0.09, 0.02])
GRAVITY = 9.8


@dataclass(frozen=True, eq=False)
class Sparks:
    """A spray from one point, each spark on its own parabola."""

    rng: Rng
    at: ArrayLike
    count: int
    speed: float  # of the fastest, in metres a second

    def stream(self, t: float, glow: float = 1.0) -> Prop:
        return self._flying((t / 1.6 + self._draws[3]) % 1, 1.6, glow)

    def burst(self, progress: float, glow: float) -> Prop:
        """All at once, `progress` of the way from one stroke to the next."""
        return self._flying(progress * lerp(0.6, 1, self._draws[3]), 0.6, glow)

    @cached_property
    def _draws(self) -> NDArray[np.float64]:
        return self.rng.field("spark", *np.indices((4, self.count)))

    def _flying(self, spent: NDArray[np.float64], life: float, glow: float) -> Prop:
        turn, up, speed = (
            TAU * self._draws[0],
            lerp(0.15, 1.35, self._draws[1]),
            self.speed * lerp(0.35, 1, self._draws[2]),
        )
        age = life * spent[:, None]
        thrown = speed[:, None] * vectors(np.cos(turn) * np.cos(up), np.sin(turn) * np.cos(up), np.sin(up))
        velocity = thrown - (0, 0, GRAVITY) * age
        at = self.at + age * (thrown + velocity) / 2
        size = min(glow, 1) * (1 - spent**2) + 1e-3
        poses = aimed(
            at, at + velocity, scale=size, stretch=vectors(0.085 * np.linalg.norm(velocity, axis=1), 1, 1)
        )
        heat = lerp(np.array([1, 1.7, 4]), 1, spent[:, None] ** 0.5)
        return Prop(_streak(), materials.glowing(MELT, 16), poses, heat, glow, casts_shadow=False)


def steam(at: ArrayLike, colour: ArrayLike, amount: float) -> Particles:
    """A plume that rises 4 m from `at`. `amount` runs from 0 to 1."""
    low, high = np.add(at, (-0.15, -0.15, 0)), np.add(at, (0.15, 0.15, 4))
    return Particles(22, low, high, colour, 0.5, (0, 0, 1.1), 0.3, 0.5, opacity=0.1 * amount)


def pendants(at: NDArray[np.float64], colour: ArrayLike, glow: NDArray[np.float64]) -> list[Part]:
    """Shaded lamps that hang at each of `at` (n, 3), and their cones in the air."""
    shade, bulb = _pendant()
    light = np.multiply.outer(glow, colour)
    return [
        Prop(shade, iron(), placed(at), reflected=False, casts_shadow=False),
        Prop(bulb, materials.glowing(colour, 6), placed(at), glow=glow, casts_shadow=False),
        spots(at + vectors(0, 0, 0.45), at - (0, 0, 2.2), light, 0.55, scatter=5, on_surfaces=False),
    ]


def beacons(at: NDArray[np.float64], turn: float, flash: float) -> list[Part]:
    """Warning lamps at each of `at` (n, 3), whose beams sweep round."""
    heading = turn + 2.1 * np.arange(len(at))
    toward = at + 2.5 * vectors(np.cos(heading), np.sin(heading), -0.12)
    return [
        Prop(_bulb(), materials.glowing(WARNING, 5 + 12 * flash), placed(at, scale=0.12), casts_shadow=False),
        spots(at, toward, WARNING, 0.26, scatter=9, on_surfaces=False),
        lamps(at, WARNING * (0.6 + 1.6 * flash), 0.6, on_surfaces=False),
    ]


@cache
def _streak() -> Mesh:
    return shapes.tube(vectors([-1, -0.15, 0], 0, 0), np.array([0, 0.016, 0]), 3)


@cache
def _bulb() -> Mesh:
    return shapes.sphere(1, 14)


@cache
def _pendant() -> tuple[Mesh, Mesh]:
    shade = shapes.lathe(
        [(0, 0.04), (0.42, 0), (0.36, 0.14), (0.2, 0.28), (0.09, 0.33), (0.08, 0.5), (0, 0.5)], 20
    )
    return shade + rods((0, 0, 0.5), (0, 0, 9), 0.014, 3), _bulb().placed(stretch=(0.24, 0.24, 0.09))
