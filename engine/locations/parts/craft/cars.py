"""A grammar of cars: five styles in three eras. A car stands on z = 0 about the origin, and faces x."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.craft.coachwork import BOTH_SIDES, Body, Cabin
from songstage.engine.locations.parts.interiors.forms import QUARTER, ball, block
from songstage.engine.locations.parts.lines import SIDES, Points, rods
from songstage.engine.locations.parts.venues.hardware import PAINT, lit
from songstage.engine.modelling import shapes
from songstage.engine.modelling.lights import Lights, spots
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, apply, placed, vectors

ENAMEL = Material((1, 1, 1), roughness=0.24, metal=0.35)
DARK_GLASS = Material((0.05, 0.065, 0.08), roughness=0.1, metal=0.9)
BRIGHTWORK = Material((1, 1, 1), roughness=0.3, metal=0.7)  # chrome, or rubber where it is tinted dark
HEADLIGHT, TAIL_LIGHT = np.array([1.0, 0.82, 0.55]), np.array([0.7, 0.012, 0.006])
TAXI_YELLOW = np.array([0.85, 0.5, 0.02])
CHROME, RUBBER = 0.75, 0.015


@dataclass(frozen=True)
class Style:
    """In metres, for a lead who is 2.1 m tall. The cabin's ends are shares of half the length."""

    length: float
    waist: float
    height: float
    wheel: float
    foot: tuple[float, float]
    roof: tuple[float, float]
    pillars: tuple[tuple[float, float], ...]  # the front and back of each, from 1 to -1 along the cabin


SEDAN = Style(5.2, 1.0, 1.5, 0.37, (-0.64, 0.42), (-0.42, 0.16), ((0.02, -0.06), (-0.68, -0.93)))
STYLES = {
    "sedan": SEDAN,
    "coupe": Style(4.9, 0.92, 1.3, 0.37, (-0.82, 0.34), (-0.38, 0.02), ((-0.45, -0.92),)),
    "pickup": Style(5.5, 1.24, 1.86, 0.45, (-0.2, 0.46), (-0.16, 0.27), ((-0.6, -0.94),)),
    "van": Style(5.2, 1.22, 2.15, 0.39, (-0.97, 0.74), (-0.93, 0.5), ((0.35, -0.96),)),
    "taxi": SEDAN,
}
ERAS = {  # how square it is, and how far its nose and its tail droop
    "fifties": (5.0, 0.1, 0.1),
    "eighties": (12.0, 0.17, 0.02),
    "modern": (4.2, 0.24, 0.03),
}


@dataclass(frozen=True, eq=False)
class Car:
    body: Body
    paint: Mesh
    glass: Mesh
    trim: Mesh
    lamps: Mesh
    wheel: Mesh  # a left one, about the origin

    def props(
        self, poses: Matrices, colour: ArrayLike, lamps: ArrayLike = 1.0, travelled: float = 0.0
    ) -> list[Prop]:
        """A copy at each of `poses`. `colour`, and `lamps` from 0 for off to 1, may be one a copy.

        The wheels have rolled `travelled` metres.
        """
        body = self.body
        hubs = vectors(body.half_length * np.array(body.axles)[:, None], (body.half_width - 0.03) * SIDES, 0)
        rolled = placed(hubs + vectors(0, 0, body.wheel), pitch=-travelled / body.wheel)
        wheels = poses.reshape(-1, 1, 1, 4, 4) @ rolled @ placed(heading=(np.pi, 0))
        return [
            Prop(self.paint, ENAMEL, poses, colour),
            Prop(self.glass, DARK_GLASS, poses),
            Prop(self.trim, BRIGHTWORK, poses),
            Prop(self.wheel, PAINT, wheels),
            self.lamps_at(poses, lamps),
        ]

    def lamps_at(self, poses: Matrices, level: ArrayLike) -> Prop:
        """The last of its props, for a car that stands still while its lamps change."""
        return lit(self.lamps, poses, 1.0, lerp(0.15, 7.0, np.asarray(level)))

    def beams(self, pose: Matrices, power: float = 1.0) -> Lights:
        """The headlights' cones in hazy air. They light no surface."""
        at = self.body.end(1, 0.68, 0.68) * vectors(1, SIDES, 1)
        ends = apply(pose, at), apply(pose, at + np.array([5, 0, -0.3]))
        return spots(*ends, power * HEADLIGHT, 0.3, on_surfaces=False)


@lru_cache(maxsize=32)
def car(rng: Rng, style: str | None = None, era: str | None = None) -> Car:
    """`rng` chooses the proportions, and a key of `STYLES` and of `ERAS` where none is given."""
    style, era = style or rng.pick("style", list(STYLES)), era or rng.pick("era", list(ERAS))
    it, (squareness, nose, tail) = STYLES[style], ERAS[era]
    half, width = it.length / 2 * rng.uniform("length", 0.95, 1.05), rng.uniform("width", 0.98, 1.06)
    body = Body(half, width, 0.62 * it.wheel, it.waist + 0.04, nose, tail, squareness, it.wheel)
    foot, roof = ((half * back, half * front) for back, front in (it.foot, it.roof))
    high = it.height * rng.uniform("height", 0.98, 1.04)
    cabin = Cabin(foot, roof, width - 0.12, it.waist - 0.03, high, max(squareness * 0.7, 5))
    top = joined([cabin.lid(), *(cabin.wall(*pillar, 0.014) for pillar in ((0.93, 0.86), *it.pillars))])
    paint = body.shell(it.foot[0] - 0.03 if style == "pickup" else -1) + top
    lamps, trim = _lamps(body, era), _trim(body, cabin, era)
    if era == "fifties" and style in ("sedan", "coupe"):
        paint += _fins(body)
    if era == "eighties" and style == "coupe":
        wing = block((0.3, 1.8, 0.04), (0.3 - half, 0, body.waist + 0.17), 0.018, pitch=-0.15)
        paint += wing + block((0.16, 0.04, 0.22), vectors(0.32 - half, 0.65 * SIDES, body.waist - 0.03))
    if style == "taxi":
        lamps += block((0.2, 0.6, 0.17), (sum(roof) / 2, 0, high + 0.07), 0.04).tinted((0.4, 0.27, 0.08))
        trim += _chequers(body)
    return Car(body, paint, cabin.wall(), trim, lamps, _wheel(it.wheel, era, rng.pick("spokes", (5, 6, 8))))


def _lamps(body: Body, era: str) -> Mesh:
    if era == "fifties":
        head, tail = (
            ball(radius, 10).placed(body.end(sign, 0.72, 0.7) * vectors(1, SIDES, 1), stretch=(0.7, 1, 1))
            for sign, radius in ((1, 0.125), (-1, 0.085))
        )
    elif era == "eighties":
        head = body.patch(1, (0.48, 0.66), (0.58, 0.8)) + body.patch(1, (0.69, 0.87), (0.58, 0.8))
        tail = body.patch(-1, (0.25, 0.9), (0.6, 0.77))
    else:
        head, tail = body.patch(1, (0.5, 0.88), (0.7, 0.84)), body.patch(-1, (0, 0.92), (0.74, 0.81))
    return head.tinted(HEADLIGHT) + tail.tinted(TAIL_LIGHT)


def _trim(body: Body, cabin: Cabin, era: str) -> Mesh:
    """Bumpers, the grille, plates, mirrors, door seams and handles, and the dark underside."""
    across, bright = np.array([0, 0.45, 0.7, 0.85, 0.94, 0.985]), CHROME if era == "fifties" else 2 * RUBBER
    bumpers = shapes.tube([body.end(sign, across, 0.24, 0.02) for sign in (1, -1)], 0.065, 6)
    bars = shapes.tube(body.end(1, np.linspace(0, 0.43, 3), [[0.5], [0.61], [0.72]], 0.025), 0.013, 3)
    doors = np.array([cabin.foot[1] - 0.25, np.mean(cabin.foot) - 0.05]) / body.half_length
    doors = doors.clip(-0.3, 0.4)
    seams = shapes.tube(body.side(doors[:, None], np.array([0.14, 0.5, 0.76, 0.92]), 0.002), 0.007, 3)
    handle = rods(body.side(doors[1] + 0.04, 0.78, 0.02), body.side(doors[1] + 0.11, 0.78, 0.02), 0.015)
    mirror = ball(0.085, 8).placed(cabin.side(0.72, 0.22, 0.15), stretch=(0.5, 1.3, 0.8))
    strip = shapes.tube(cabin.side(np.array([0.9, 0.7, 0, -0.7, -0.9]), 0.16, 0.012), 0.014, 3)
    left = (bumpers + mirror).tinted(bright) + (bars + handle + strip).tinted(CHROME) + seams.tinted(RUBBER)
    under = block((1.72 * body.half_length, 2 * body.half_width - 0.5, 1.6 * body.wheel), (0, 0, 0.16))
    return (
        left.transformed(BOTH_SIDES)
        + (under + body.patch(1, (0, 0.44), (0.42, 0.8))).tinted(RUBBER)
        + body.patch(-1, (0, 0.2), (0.38, 0.55)).tinted(CHROME)
    )


def _fins(body: Body) -> Mesh:
    along = np.linspace(-0.35, -0.96, 6)
    root = body.side(along, 0.93) * (1, 0, 1) + (0, body.half_width - 0.2, 0)
    ridge = root + vectors(0, 0, np.linspace(0.04, 0.3, 6))
    flank = np.array([0, 0.1, 0])
    fin = shapes.surface([root + flank, ridge, ridge, root - flank])
    return (fin + shapes.tube([root[-1], ridge[-1]], [0.1, 0.005], 6)).transformed(BOTH_SIDES)


def _chequers(body: Body) -> Mesh:
    index = np.arange(16)[:, None, None]
    along, level = 0.38 - 0.045 * (index + np.arange(2)), 0.55 + 0.1 * (index % 2 + np.arange(2)[:, None])
    return shapes.surface(body.side(along, level, 0.006)).tinted(RUBBER).transformed(BOTH_SIDES)


def _wheel(radius: float, era: str, spokes: int) -> Mesh:
    def ring(outline: ArrayLike, tint: float) -> Mesh:
        return shapes.lathe(radius * np.asarray(outline), 18).tinted(tint)

    rim = 0.72 if era == "modern" else 0.6
    tyre = ring([(0.9, -0.65), (1, -0.55), (1, -0.12), (0.9, 0), (rim, 0)], RUBBER)
    if era == "fifties":
        face = ring([(0.8, 0.01), (rim, 0.02)], 0.8) + ring([(rim, 0), (0.4, 0.02), (0, 0.14)], 0.45)
    else:
        ends: Points = shapes.arc(rim * radius, 0, TAU, spokes)[:-1]
        face = ring([(rim + 0.03, 0.01), (rim - 0.08, 0.01)], 0.6) + ring([(rim, -0.06), (0, -0.06)], RUBBER)
        face += rods((0, 0, 0.01), ends, 0.028).tinted(0.6)
    return (tyre + face).placed(bank=-QUARTER)
