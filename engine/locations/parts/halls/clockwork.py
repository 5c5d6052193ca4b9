"""Gears, flywheels, steam engines and a dial."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.halls.ironwork import pipe
from songstage.engine.locations.parts.lines import rods
from songstage.engine.locations.parts.outlines import circle
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

TOOTH = 0.062  # metres of a gear's radius for each of its teeth
SIZES = (12, 18, 26, 36)  # in teeth
HOURS = ("XII", "I", "II", "III", "IIII", "V", "VI", "VII", "VIII", "IX", "X", "XI")
FLYWHEEL, CRANK, ROD = 2.3, 0.7, 2.3  # two radii and a length


@dataclass(frozen=True)
class Gears:
    """Gears that face x and mesh with their neighbours."""

    at: NDArray[np.float64]
    teeth: NDArray[np.intp]
    phase: NDArray[np.float64]  # radians
    rate: NDArray[np.float64]  # radians for each tooth that passes

    @staticmethod
    def trains(rng: Rng, starts: NDArray[np.float64], count: int) -> "Gears":
        """A train of `count` from each of `starts`, which climbs in a zigzag."""
        rows = []
        for train, at in enumerate(starts):
            teeth, phase, sense = rng.pick(f"first {train}", SIZES[2:]), 0.0, 1
            for index in range(count):
                rows.append((at, teeth, phase, sense * TAU / teeth))
                driven = rng.pick(f"teeth {train} {index}", SIZES[2:] if index % 2 else SIZES[:2])
                lean = (
                    rng.uniform(f"lean {train} {index}", 0.2, 0.8)
                    * (-1 if index < 1 else 0.6)
                    * np.sign(at[1])
                )
                toward = TAU / 4 + lean
                at = at + TOOTH * (teeth + driven) * vectors(0, np.cos(toward), np.sin(toward))
                phase = toward + np.pi + (np.pi - (phase - toward) * teeth) / driven
                teeth, sense = driven, -sense
        return Gears(*(np.array(it) for it in zip(*rows, strict=True)))


@cache
def gear(teeth: int, spokes: int) -> Mesh:
    """It faces x. An odd number of spokes are curved."""
    turn = TAU * (np.arange(teeth)[:, None] + (-0.3, -0.13, 0.13, 0.3)).ravel() / teeth
    out, inner = TOOTH * (teeth + np.resize([-2.0, 1.7, 1.7, -2.0], 4 * teeth)), TOOTH * (0.92 * teeth - 3)
    steps = 16 + 4 * (teeth // 6)
    toothed = shapes.slab(
        [out[:, None] * np.column_stack([np.cos(turn), np.sin(turn)]), circle(inner, steps)], 0.22
    )
    share = np.linspace(0.1, 1, 2 + 4 * (spokes % 2))
    curl = 0.5 * (spokes % 2) * share**2
    spoke = shapes.tube(
        inner * share[:, None] * vectors(np.cos(curl), np.sin(curl), 0),
        (0.05 + 0.04 * inner) * (1.3 - 0.5 * share),
        5,
    )
    hub = shapes.lathe(
        [(0.1 + 0.16 * inner, -0.1), (0.1 + 0.14 * inner, 0.16), (0.14, 0.18), (0.1, 0.3), (0, 0.32)], 12
    )
    raised = shapes.torus(inner, 0.09, steps, 5).placed((0, 0, 0.08)) + hub
    return toothed.tinted(0.6) + (
        raised + spoke.placed(heading=TAU * np.arange(spokes) / spokes).tinted(0.7)
    ).placed(pitch=-TAU / 4)


@cache
def flywheel() -> Mesh:
    """It faces x."""
    section = [
        (-0.3, -0.1),
        (-0.24, -0.2),
        (-0.05, -0.22),
        (0, -0.17),
        (0, 0.17),
        (-0.05, 0.22),
        (-0.24, 0.2),
        (-0.3, 0.1),
        (-0.3, -0.1),
    ]
    rim = shapes.lathe(np.add(section, (FLYWHEEL, 0)), 56)
    bolts = shapes.cylinder(0.05, 0.52, 5).placed(shapes.arc(FLYWHEEL - 0.15, 0, TAU, 21)[1:] - (0, 0, 0.26))
    hub = shapes.lathe([(0, -0.4), (0.2, -0.4), (0.42, -0.2), (0.42, 0.2), (0.2, 0.4), (0, 0.4)], 14)
    bend = shapes.curve([(0.3, 0, 0), (0.9, 0.16, 0), (1.5, 0.1, 0), (FLYWHEEL - 0.2, -0.25, 0)], 7)
    spokes = shapes.tube(bend, np.linspace(0.13, 0.08, 7), 6).placed(heading=TAU * np.arange(7) / 7)
    return (rim + spokes.tinted(0.3) + (bolts + hub).tinted((1.7, 1.05, 0.35))).placed(pitch=TAU / 4)


def engine_bed() -> Mesh:
    """About a flywheel's axle: its bearing, a cylinder toward x, and a bank of three upright ones."""
    bed = shapes.box((5.2, 1.3, 0.9), 0.06).placed((4.6, 0, -1.75))
    bearing = shapes.slab([[(1, -1.75), (0.25, 0.25), (-0.25, 0.25), (-1, -1.75)]], 0.3).placed(
        (0, 0.5, 0), heading=TAU / 4
    )
    cylinder = shapes.lathe([(0, 0), (0.6, 0), (0.6, 1.2), (0.3, 1.4), (0, 1.45)], 20).placed(
        (2.7, -0.2, -0.15), pitch=-TAU / 4
    )
    uprights = shapes.lathe([(0.36, -0.85), (0.3, -0.7), (0.3, 0.3), (0, 0.36)], 14).placed(
        vectors(4.6 + 0.85 * np.arange(3), 0, 0)
    )
    return bed + bearing + cylinder + uprights


def engine_trim() -> Mesh:
    bands = shapes.torus(0.61, 0.04, 20, 4).placed(vectors([2.75, 3.3, 3.85], -0.2, -0.15), pitch=TAU / 4)
    collars = shapes.torus(0.32, 0.05, 14, 4).placed(vectors(4.6 + 0.85 * np.arange(3), 0, [[-0.6], [0.28]]))
    return bands + collars + pipe([(3.4, -0.2, 0.3), (3.4, -0.2, 1.5), (3.4, 4, 1.5)], 0.13, 8)


@cache
def glazing_bars() -> Mesh:
    """A grid as large as the dial."""
    lines = 0.15 * np.arange(-8, 9)
    return rods(vectors(0, lines, -1), vectors(0, lines, 1.3), 0.007) + rods(
        vectors(0, -1.1, lines), vectors(0, 1.1, lines), 0.007
    )


@cache
def dial() -> Mesh:
    """The ironwork of a dial of radius 1, with its numerals."""
    rings = joined(
        shapes.torus(radius, thick, 64, 4)
        for radius, thick in (
            (1.02, 0.05),
            (0.92, 0.008),
            (0.88, 0.012),
            (0.62, 0.016),
            (0.58, 0.006),
            (0.16, 0.012),
        )
    )
    minutes = rods((0, 0, 0.92), (0, 0, 1), 0.007).placed(bank=TAU * np.arange(60) / 60)
    petal = (
        shapes.torus(0.21, 0.005, 16, 3)
        .placed((0, 0, 0.37), pitch=TAU / 4)
        .placed(bank=TAU * np.arange(12) / 12)
    )
    strokes: dict[str, ArrayLike] = {
        "I": [(0, 0)],
        "V": [(0, -0.035), (0, 0.035)],
        "X": [(-0.035, 0.035), (0.035, -0.035)],
    }
    numerals = []
    for hour, letters in enumerate(HOURS):
        widths = np.array([0.042 if it == "I" else 0.095 for it in letters])
        middles = widths.cumsum() - widths / 2 - widths.sum() / 2
        ends = np.concatenate([np.add(strokes[it], y) for it, y in zip(letters, middles, strict=True)])
        numerals.append(shapes.tube(vectors(0, ends, [0.63, 0.87]), 0.012, 4).placed(bank=-TAU * hour / 12))
    return joined([rings.placed(pitch=TAU / 4), minutes, petal, *numerals])
