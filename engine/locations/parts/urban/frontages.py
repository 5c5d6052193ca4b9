"""The ground floor of a terrace, and what hangs on its walls. All is in the terrace's own axes."""

from functools import cache

import numpy as np

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.interiors.forms import ball, block
from songstage.engine.locations.parts.interiors.group import Group, grouped
from songstage.engine.locations.parts.land.arrays import draws
from songstage.engine.locations.parts.lines import SIDES, rods
from songstage.engine.locations.parts.urban import glazing, murals, signs
from songstage.engine.locations.parts.urban.finishes import (
    CABLE,
    COOL,
    CREAM,
    IRON,
    STONE,
    WARM,
    boxes,
    concrete,
    painted,
    shining,
    spill,
)
from songstage.engine.locations.parts.urban.terrace import Terrace, surround
from songstage.engine.locations.site import Colour
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.rng import Rng
from songstage.engine.transforms import placed, vectors

STEPS, RISE, TREAD = 6, 0.2, 0.3  # of a stoop, in metres


def pair(rng: Rng, colours: Colour) -> Colour:
    """Any two of `colours` (n, 3)."""
    return colours[np.argsort(draws(rng, "colours", len(colours)))[:2]]


def shopfronts(row: Terrace, colours: Colour, trading: float = 0.65) -> Group:
    """The share `trading` of the bays are lit, and the rest have their shutters down."""
    y, lit = row.y, row.by_bay("open") < trading
    own = colours[(len(colours) * row.by_house("colour")).astype(int)]
    light = lerp(np.where(row.by_house("lamps")[:, None] < 0.6, WARM, COOL), own, 0.45)
    glass = placed(vectors(0.05, y[lit], 0.55), stretch=(1, row.bay - 0.35, 2.35))
    shaded = lit & (row.by_house("awning") < 0.55)
    awnings = placed(vectors(0, y[shaded], 3.25), stretch=(1, row.bay, 1))
    cloth = lerp(0.45 * own[shaded], 0.03, 0.2)
    shutters = placed(vectors(0.06, y[~lit], 0), stretch=(1, row.bay - 0.35, 1))
    fronts = (
        glazing.panes(
            row.rng, glass, lerp(0.25, 0.9, row.by_house("bright")[lit, None]) * light[lit], glazing.shops()
        )
        + spill(vectors(0.9, y[lit], 1.5), 0.55 * light[lit], 1.7)
        + boxes((0.16, row.bay, 0.55), vectors(0.04, y[lit], 0), 0.06 * own[lit] + 0.02)
        + boxes((0.3, 0.35, 3.0), vectors(0.05, y - row.bay / 2, 0), 0.05 * own + 0.03)
        + boxes((0.3, row.bay, 0.95), vectors(0.05, y, 2.95), 0.03 * own + 0.015)
        + painted(_shutter(), 0.2 + 0.1 * own[~lit], shutters)
        + painted(_awning(0), cloth, awnings, CABLE)
        + painted(
            _awning(1), np.where(row.by_house("stripes")[shaded, None] < 0.6, CREAM, cloth), awnings, CABLE
        )
    )
    for index in np.flatnonzero(~lit)[:4]:
        fronts += murals.tag(row.rng.fork(f"tag {index}"), colours).placed((0.11, y[index], 1.5), scale=0.65)
    for index in np.flatnonzero(row.first & (row.by_house("awning") >= 0.55) & (y < y[-1])):
        rng = row.rng.fork(f"fascia {index}")
        two = np.array([own[index], pair(rng, colours)[0]])
        name = signs.handwritten(rng, two, 0.75) if index % 2 else signs.lettered(rng, two, 5, 0.55, False)
        fronts += name.placed((0.28, y[index] + row.bay / 2, 3.45))
    return fronts


def hung_signs(row: Terrace, colours: Colour, count: int) -> Group:
    """Between the bays, above the heads of those who pass."""
    # Spread evenly and low and high in turn, since signs that overlap flicker as the camera passes.
    between = (row.y + row.bay / 2)[np.linspace(0, len(row.y) - 2, count).astype(int)]
    heights = 3.3 + 3.0 * (np.arange(count) % 2) + draws(row.rng, "heights", count, 0, 1.2)
    forks = [row.rng.fork(f"sign {index}") for index in range(count)]
    return grouped(
        signs.hanging(rng, pair(rng, colours)).placed((0, y, z))
        for rng, y, z in zip(forks, between, heights, strict=True)
    )


def stoops(row: Terrace, colours: Colour) -> Group:
    """Steps up to a door in each building's first bay, and a window behind railings in the others."""
    doors, others, sill = row.y[row.first], row.y[~row.first], STEPS * RISE
    paint = 0.2 * colours[(len(colours) * row.by_house("door")[row.first]).astype(int)] + 0.01
    windows = placed(vectors(0.03, others, 1.6), stretch=(1, 1.35, 1.9))
    light = np.where(row.by_bay("parlour")[~row.first, None] < 0.6, WARM, 0.03 * COOL)
    porch = vectors(0.3, doors + 0.98, sill + 1.9)
    return (
        painted(_steps(), STONE * (1, 0.75, 0.6), placed(vectors(0, doors, 0)), concrete())
        + painted(_handrails(), IRON, placed(vectors(0, doors, 0)))
        + boxes((0.14, 1.2, 2.3), vectors(0.03, doors, sill), paint)
        + shining(ball(0.11, 8), 5 * WARM, placed(porch))
        + spill(porch + np.array([0.4, 0, 0]), 1.1 * WARM, 1.4)
        + glazing.panes(row.rng, windows, light, glazing.rooms())
        + painted(surround(), STONE, windows)
        + painted(_railing(), IRON, placed(vectors(1.5, others, 0), stretch=(1, row.bay, 1)))
    )


@cache
def _shutter() -> Mesh:
    slat = np.arange(25)[:, None]
    ribs = shapes.surface(vectors(0.03 * (slat % 2), 0.5 * SIDES, 2.95 * slat / 24))
    return ribs.tinted(np.where(slat % 2, 1, 0.45).repeat(2, axis=0))


@cache
def _awning(stripe: int) -> Mesh:
    """Every other stripe of one that is a unit wide."""
    y = (2 * np.arange(4)[:, None, None] + stripe + np.arange(2)) / 8 - 0.5
    return shapes.surface(vectors([[1.15], [1.15], [0.7], [0.2]], y, [[-0.55], [-0.3], [0.1], [0.4]]))


@cache
def _steps() -> Mesh:
    step = np.arange(STEPS)
    reach, sill = 0.5 + TREAD * (STEPS - 1 - step), STEPS * RISE
    flight = block(vectors(reach, 1.6, RISE), vectors(reach / 2, 0, RISE * step))
    doorcase = block((0.3, 0.2, 2.4), vectors(0.05, 0.7 * SIDES, sill)) + block(
        (0.7, 1.9, 0.25), (0.1, 0, sill + 2.4)
    )
    return flight + doorcase + block((0.26, 0.26, 1.0), vectors(reach[0], 0.8 * SIDES, 0))


@cache
def _handrails() -> Mesh:
    feet = np.linspace(vectors(0.1, 0.78 * SIDES, STEPS * RISE + 0.1), vectors(2.0, 0.78 * SIDES, 0), 7)
    tops = feet + np.array([0, 0, 0.9])
    return rods(tops[0], tops[-1], 0.035) + rods(feet - (0, 0, 0.2), tops, 0.018, 3)


@cache
def _railing() -> Mesh:
    y, z = np.linspace(-0.45, 0.45, 10), np.array([0.3, 1.0])
    pickets = rods(vectors(0, y, 0), vectors(0, y, 1.15), 0.011, 3)
    return pickets + rods(vectors(0, -0.5, z), vectors(0, 0.5, z), 0.02, 3)
