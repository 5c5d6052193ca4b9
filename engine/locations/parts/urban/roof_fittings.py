"""What stands on a roof. Each is on z = 0 about the origin, and faces x."""

from functools import cache

import numpy as np

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors.forms import ball, block, cushion
from songstage.engine.locations.parts.interiors.group import Group, animated
from songstage.engine.locations.parts.lines import SIDES, rods
from songstage.engine.locations.parts.urban import murals, signs
from songstage.engine.locations.parts.urban.finishes import (
    COOL,
    CREAM,
    CUBE,
    IRON,
    NEON,
    STONE,
    WARM,
    boxes,
    brick,
    concrete,
    painted,
    shining,
    spill,
)
from songstage.engine.locations.parts.urban.skyline import BEACON
from songstage.engine.locations.parts.urban.street_furniture import TIMBER, boombox
from songstage.engine.locations.parts.urban.terrace import BRICKS, wall_grid
from songstage.engine.locations.parts.venues.hardware import BLACK, disc, shadowless, turned_forward
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Colour
from songstage.engine.modelling import shapes
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors

GALVANISED = np.array([0.3, 0.32, 0.34])


@cache
def water_tower() -> Group:
    """A wooden tank with hoops and a ladder, on braced legs."""
    deck, radius, height = 2.9, 1.55, 3.0
    feet = shapes.arc(1.7, TAU / 8, 9 * TAU / 8, 4)
    heads, staves = 0.85 * feet + (0, 0, deck), np.arange(28)
    legs = rods(feet[1:], heads[1:], 0.08) + rods([feet[1:], feet[:-1]], [heads[:-1], heads[1:]], 0.028, 3)
    boards = placed((0, 0, deck), heading=TAU * staves / 28) @ placed(
        (radius, 0, 0), stretch=(1, 0.355, height)
    )
    hoops = shapes.torus(radius + 0.03, 0.025, 20, 3).placed(
        vectors(0, 0, deck + np.array([0.2, 0.55, 1, 1.7, 2.6]))
    )
    roof = shapes.lathe([(0, 0), (radius + 0.2, 0), (0.08, 1.05), (0.1, 1.25), (0, 1.4)], 24)
    z, x = np.arange(0.3, deck + height, 0.35), radius + 0.3
    ladder = rods(vectors(x, 0.22 * SIDES, 0), vectors(x, 0.22 * SIDES, deck + height), 0.025, 3)
    ladder += rods(vectors(x, -0.22, z), vectors(x, 0.22, z), 0.016, 3)
    iron = legs + hoops + ladder + shapes.cylinder(1.85, 0.14, 16).placed((0, 0, deck - 0.14))
    tones = 0.3 + 0.5 * Rng(0).field("stave", staves)[:, None]
    return (
        painted(wall_grid(1, 3), lerp(TIMBER, STONE, 0.35) * tones, boards, concrete())
        + painted(iron + rods((0, 0, 0), (0, 0, deck), 0.12, 6), IRON)
        + painted(roof, 0.12, placed((0, 0, deck + height)))
    )


def stairhead(rng: Rng, colours: Colour) -> Group:
    """A brick hut with a lamp over its door, and a writer's letters on each side."""
    return (
        painted(
            wall_grid(4, 4).placed((1.8, 0, 0), stretch=(1, 3.6, 3.1)),
            rng.pick("brick", BRICKS.tolist()),
            placed(heading=TAU * np.arange(4) / 4),
            brick(),
        )
        + boxes((3.9, 3.9, 0.16), (0, 0, 3.1), STONE, concrete())
        + boxes((0.1, 1.15, 2.3), (1.8, 0.5, 0), 0.25 * colours[1] + 0.02)
        + shining(ball(0.12, 8), 8 * WARM, placed((1.98, 0.5, 2.62)))
        + spill((2.6, 0.5, 2.2), 1.5 * WARM, 1.7)
        + murals.fat_letters(rng, colours).placed(vectors(0, 1.8 * SIDES, 1.4), heading=np.pi / 2 * SIDES)
    )


def chillers() -> Group:
    """Two, and their duct. Their fans turn."""
    at = vectors(0, 0.85 * SIDES, 0.2)
    blades = block((0.02, 0.2, 0.4)).placed(bank=TAU * np.arange(3) / 3)
    hubs = at + np.array([0.47, 0, 0.6])

    def turning(cue: Cue, origins: Matrices) -> list[Part]:
        return [shadowless(blades, BLACK, origins[:, None] @ placed(hubs, bank=1.5 * cue.clock), 6.0)]

    cases = block((0.9, 1.45, 1.2), at, 0.04) + block((0.6, 4.6, 0.55), (-0.85, 0.6, 0.25), 0.05)
    dark = disc(0.46, segments=14).placed(hubs - (0.01, 0, 0)) + block(
        (1.9, 0.12, 0.25), at * 1.5 - (0.3, 0, 0.3)
    )
    return painted(cases, GALVANISED) + painted(dark, 0.012) + animated(turning)


@cache
def chimneys() -> Group:
    pots = shapes.lathe([(0.14, 0), (0.11, 0.5), (0.14, 0.55), (0, 0.55)], 8)
    cowl = shapes.lathe([(0.13, 0), (0.13, 0.9), (0.3, 0.92), (0.28, 1.1), (0, 1.3)], 10)
    return (
        boxes((0.7, 1.5, 1.9), (0, 0, 0), BRICKS[0], brick())
        + boxes((0.85, 1.65, 0.12), (0, 0, 1.9), STONE)
        + painted(pots, BRICKS[3], placed(vectors(0, [-0.45, 0, 0.45], 2)))
        + painted(cowl, GALVANISED, placed(vectors([0.6, 0.2], [1.4, 2.1], 0), scale=(1, 0.7)))
    )


@cache
def aerials() -> Group:
    """A mast with a beacon, and a dish."""
    y = np.linspace(-0.9, 0.9, 7)
    comb = rods(vectors(-0.4 - 0.15 * y, y, 0), vectors(0.4 + 0.15 * y, y, 0), 0.014, 3) + rods(
        (0, -1, 0), (0, 1, 0), 0.02, 3
    )
    mast = rods((0, 0, 0), (0, 0, 6), 0.04) + rods(shapes.arc(1, 0, TAU, 3)[1:], (0, 0, 3), 0.012, 3)
    dish = turned_forward([(0, 0), (0.35, 0.05), (0.62, 0.2), (0.35, 0.07), (0, 0.02)]) + rods(
        (0, 0, 0), (0.6, 0, 0), 0.02
    )
    return (
        painted(mast + comb.placed(vectors(0, 0, [4.2, 5.2]), heading=(0.3, 1.2), bank=0.1), IRON)
        + painted(dish, CREAM, placed((0.15, 0, 1.9), heading=0.5, pitch=0.45))
        + shining(ball(0.09, 6), 2 * BEACON, placed((0, 0, 6)), NEON["bass"])
    )


@cache
def skylight() -> Group:
    x = np.linspace(-1.4, 1.4, 6)[:, None]
    section = vectors(x, [-0.85, 0, 0.85], [0.35, 0.9, 0.35])
    glass = shapes.surface(section[[-1, 0]])
    return (
        boxes((3.0, 1.9, 0.36), (0, 0, 0), 0.5 * STONE, concrete())
        + shining(glass.tinted(1.3 - 1.3 * glass.points[:, 2:]), WARM, None, NEON["chord"])
        + painted(shapes.tube(section, 0.04, 4) + rods(section[0, 1], section[-1, 1], 0.05), IRON)
        + spill((0, 0, 1.2), 0.7 * WARM, 1.8)
    )


def sofa(colour: Colour) -> Group:
    """On a pallet, beside a crate with a boombox on it."""
    seats = cushion((0.85, 1.0, 0.3), vectors(0, 0.5 * SIDES, 0.42))
    backs = cushion((0.28, 1.0, 0.65), vectors(-0.42, 0.5 * SIDES, 0.8), pitch=0.2)
    return (
        painted(seats + backs, lerp(0.4 * colour, CREAM, 0.1))
        + boxes([(1.1, 2.2, 0.28), (0.6, 1.0, 0.5)], vectors(0, [0, 1.8], 0), TIMBER)
        + boombox().placed((0, 1.8, 0.5))
    )


def hoarding(rng: Rng, colours: Colour) -> Group:
    """A great neon sign on a scaffold."""
    y, z = np.linspace(-2.4, 2.4, 5), np.array([2.2, 4.2, 6.0])
    frame = rods(vectors([[0.0], [-1.2]], y, 0), vectors(0, y, 6.2), 0.04, 3)
    frame += rods(vectors(0, -2.6, z), vectors(0, 2.6, z), 0.035, 3) + rods(
        vectors(0, y[1:], 0), vectors(0, y[:-1], 2.2), 0.025, 3
    )
    sign = rng.pick(
        "sign",
        (
            lambda: signs.handwritten(rng, colours, 2.0),
            lambda: signs.lettered(rng, colours, 4, 1.3, False),
            lambda: signs.roundel(rng, colours, 1.7),
        ),
    )()
    floods = shining(CUBE, 3 * COOL, placed(vectors(0.3, y[::2], 2.2), stretch=(0.1, 0.35, 0.08)))
    return painted(frame, IRON) + sign.placed((0.2, 0, 4.8)) + floods + spill((2, 0, 2), colours[0], 3)
