"""An island platform. A train stands at one side, and others pass at the other."""

from typing import Any

import numpy as np

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.craft.trains import FLOOR, HALF_WIDTH
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors.forms import block
from songstage.engine.locations.parts.interiors.group import Group, animated, grouped, still
from songstage.engine.locations.parts.lines import SIDES, rods
from songstage.engine.locations.parts.urban import city, signs, skyline, station_roofs
from songstage.engine.locations.parts.urban import street_furniture as furniture
from songstage.engine.locations.parts.urban.finishes import (
    COOL,
    IRON,
    WARM,
    boxes,
    concrete,
    painted,
    shining,
    spill,
    tiles,
)
from songstage.engine.locations.parts.urban.station_roofs import BED, FAR_END, NEAR_END, WALL
from songstage.engine.locations.parts.urban.traffic import passing_train, song_train
from songstage.engine.locations.parts.venues.hardware import BLACK, disc, shadowless
from songstage.engine.locations.parts.venues.show import dark_hall
from songstage.engine.locations.place import Part, Place, Vantage
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.lights import lamps, spots
from songstage.engine.modelling.particles import Particles
from songstage.engine.transforms import Matrices, placed, vectors

EDGE = 4.5  # y of the platform's edges
TRACK = EDGE + HALF_WIDTH + 0.1
ROOFS = {"low": station_roofs.low_ceiling, "vault": station_roofs.vault, "shed": station_roofs.shed}


def platform(site: Site) -> Place:
    rng, side, colours = site.rng, city.side_of(site), city.neon_colours(site)
    open_sky = 0.0 if site.wants("subway") else lerp(0.8, 6.0, site.daylight)
    roof = rng.weighted("roof", {"low": 1.0, "vault": 1.0, "shed": open_sky})
    nose = np.array([rng.uniform("nose", -6.5, -4), side * TRACK, -FLOOR])
    station = grouped(
        ROOFS[roof](site, colours),
        _island(site),
        _furniture(site, colours),
        _clock().placed((-6.5, -1.9 * side, 3.85)),
        still(*song_train(site).props(placed(nose), site.accent(0.55, 0.18), 3)),
        spill(nose + vectors(-np.arange(3, 30, 4), -2.6 * side, 2.3), 0.5 * WARM, 1.8),
        passing_train(site, 50).placed((0, -side * TRACK, -FLOOR)),
        (skyline.towers(site, colours, 70), city.ground(concrete(), 0.05).placed((0, 0, BED - 0.05)))
        if roof == "shed"
        else (),
    )
    headlight = nose + np.array([0.2, 0, 1.7])
    lights = [
        spots(headlight, headlight + np.array([6, -side, -0.3]), 1.2 * WARM, 0.45, on_surfaces=False),
        lamps((nose[0] + 3, 3.2 * side, 3.4), 1.0 * lerp(colours[0], 1, 0.3), 2.4, scatter=0),
        lamps((-1, -3.0 * side, 3.6), 0.6 * colours[1], 2.2, scatter=0),
    ]
    return city.city_place(
        site,
        station,
        [*lights, Particles(160, (-10, -4, 0), (5, 4, 4), 1.2 * WARM, 0.006, (0.12, 0, 0.02))],
        [Vantage("wide", (6.6, -2.0, 3.0), (5.8, -1.0, 3.2), 0.5, (0.1, -0.3), 0.1)],
        indoors=roof != "shed",
        **_air(site, roof, colours),
        mirror=0.3,
    )


def _air(site: Site, roof: str, colours: Colour) -> dict[str, Any]:
    if roof == "shed":
        return city.open_air(site, fog=0.005, moon=(0.2, 0.4), sun=(1.0, 0.7))
    return dark_hall(site, (0, 0, 0), colours[2], haze=0.008) | {"key_azimuth": np.pi}


def _island(site: Site) -> Group:
    """The floor with its warning lines, and the tracks."""
    length, middle = NEAR_END - FAR_END, (NEAR_END + FAR_END) / 2
    floor = tiles(site.rng.pick("tile", (0.45, 0.7, 1.1)), 0.24, 0.6)
    x = np.arange(FAR_END + 0.5, NEAR_END, 1.0)[:, None]
    rails = np.add.outer(TRACK * SIDES, 0.8 * SIDES)
    return (
        city.paving((FAR_END, -EDGE), (NEAR_END, EDGE), 0, floor, 0.2)
        + city.markings((0.96, 0.5), vectors(x, (EDGE - 0.25) * SIDES, 0), (0.8, 0.5, 0.03), concrete())
        + boxes((length, 2 * EDGE, -BED - 0.02), (middle, 0, BED), 0.1, concrete())
        + boxes((length, 17, 0.1), (middle, 0, BED - 0.1), 0.03, concrete())
        + boxes((0.25, 2.5, 0.08), vectors(x, TRACK * SIDES, BED), 0.3 * furniture.TIMBER)
        + boxes((length, 0.08, -FLOOR - BED), vectors(middle, rails, BED), 0.4)
    )


def _furniture(site: Site, colours: Colour) -> Group:
    """Benches and machines between the columns, hanging signs, and stairs at each end."""
    rng, side = site.rng, city.side_of(site)
    step = np.arange(22)
    stairs = block((0.32, 3.2, 0.22), vectors(-0.32 * step, 0, 0.22 * step))
    rails = rods(vectors(0, 1.6 * SIDES, 1), vectors(-7, 1.6 * SIDES, 5.8), 0.04)
    y = np.linspace(-WALL, WALL, 21)
    footbridge = block((2.4, 2 * WALL, 0.4), (-8, 0, 4.5)) + rods((-7, -WALL, 5.8), (-7, WALL, 5.8), 0.05)
    footbridge += rods(vectors(-7, y, 4.8), vectors(-7, y, 5.8), 0.03, 3)
    ends = placed(vectors([-24, 12], 0, 0), heading=(0, np.pi))
    hung = vectors([-4, -13, 8], np.array([1.9, -0.2, 0]) * side, 4.0)
    boards = grouped(
        signs.lettered(rng.fork(f"board {index}"), colours[[index, 3]], 5, 0.42, False).placed(at)
        for index, at in enumerate(hung)
    )
    cords = hung[:, None] + vectors(0, 0.9 * SIDES, 0.2)
    walls = np.array([1, -1, -1, 1])
    seats = vectors([-0.3, -0.3, -9.6, 9.2], 3.6 * side * walls, 0)
    return (
        painted(stairs, 0.12, ends, concrete())
        + painted(rails + footbridge, 0.12, ends)
        + boards
        + painted(rods(cords, cords + np.array([0, 0, 7]), 0.014, 3), IRON)
        + furniture.bench().placed(seats, heading=-side * walls * np.pi / 2)
        + furniture.dustbin().placed((-14.5, 3.5 * side, 0), heading=1.5)
        + furniture.vending_machine(rng, colours[1]).placed((-5.2, -3.65 * side, 0), heading=1.2 * side)
    )


def _clock() -> Group:
    """It hangs from above, has a dial on each side, and its hand ticks on the beat."""
    both = placed(heading=(0, np.pi))
    ticks = block((0.01, 0.035, 0.11), (0.125, 0, 0.4)).placed(bank=TAU * np.arange(12) / 12)
    hand = block((0.01, 0.04, 0.5), (0.14, 0, -0.07))
    case = shapes.cylinder(0.62, 0.22, 24).placed((-0.11, 0, 0), pitch=-np.pi / 2) + rods(
        (0, 0, 0), (0, 0, 8), 0.035
    )

    def ticking(cue: Cue, origin: Matrices) -> list[Part]:
        hands = placed(
            bank=-np.array([5.2, 0.9, TAU * cue.step / 60]),
            stretch=[(1, 1.4, 0.65), (1, 1, 1), (1, 0.4, 1.1)],
        )
        return [shadowless(hand, BLACK, origin @ both[:, None] @ hands)]

    return (
        painted(case + ticks.transformed(both), 0.5 * IRON)
        + shining(disc(0.55, 0.12, 24), 1.3 * lerp(WARM, COOL, 0.45), both)
        + animated(ticking)
    )
