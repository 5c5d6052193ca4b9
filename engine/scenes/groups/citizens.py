"""Who lives in a city, from (seed, cell, index) alone, and where each of them is after so many steps."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.easing import TAU, lerp
from songstage.engine.rng import Rng
from songstage.engine.scenes.groups.impostors import Rows
from songstage.engine.scenes.sets.streets import BLOCK, FOOTPATH, FRONTAGE, KERB, LOT, SIDES, beside, is_main

HEIGHTS = (1.9, 2.8)  # metres
LANES = (0.45, 1.6)  # metres to the right of the middle of a footpath
CORNER_RADIUS = 1.5
CLEAR_ROAD = 4.0  # metres from the middle of a street, within which no one lingers
SIDE_STREET_SHARE = 0.4  # of a main street's citizens
LIVELY_SHARE = 0.15  # of the blocks
AWAKE_AT_NIGHT, LIVELY_AT_NIGHT = 0.1, 0.5


class Pastime(IntEnum):
    WALK, KEEP_SHOP, TALK, DANCE, SIT, LEAN, LOOK_ROUND = range(7)


# Each side of a block has these places: a pastime, and metres along the side and out from mid-street.
# Those who talk are in pairs, and come and go together.
_AT_THE_WALL = FRONTAGE - 1.1
_PLACES = [
    *((Pastime.TALK, along, 5.8) for along in (-5.0, -2.9, 14.2, 16.3)),
    *((Pastime.KEEP_SHOP, along, _AT_THE_WALL) for along in (-LOT / 2, LOT / 2)),
    *((Pastime.DANCE, along, out) for along, out in ((2.5, 5.6), (5.0, 4.8), (7.5, 5.8))),
    *((Pastime.SIT, along, KERB) for along in (-15.5, -8.0)),
    *((Pastime.LEAN, along, _AT_THE_WALL) for along in (-14.0, 3.0)),
    (Pastime.LOOK_ROUND, -17.5, 5.0),
    *[(Pastime.WALK, 0, FOOTPATH)] * 13,
]
_PASTIME, _ALONG, _OUT = np.tile(np.array(_PLACES), (len(SIDES), 1)).T
_SIDE = np.arange(len(SIDES)).repeat(len(_PLACES))


@dataclass(frozen=True)
class Citizens(Rows):
    name: NDArray[Any]  # (citizen, 3): the cell and the index
    pastime: NDArray[Any]
    body: NDArray[np.float64]  # from 0 to 1, like `colour` and `whim`
    colour: NDArray[np.float64]
    whim: NDArray[np.float64]
    height: NDArray[np.float64]
    pace: NDArray[np.float64]  # steps a count
    home: NDArray[np.float64]  # where it stays, or the middle of its round
    facing: NDArray[np.float64]  # if it stays
    extent: NDArray[np.float64]  # half the size of its round
    way: NDArray[Any]  # round it: 1 to the left, and -1 to the right


def is_lively(rng: Rng, cells: NDArray[Any]) -> NDArray[np.bool_]:
    return rng.field("lively", *cells.T) < LIVELY_SHARE


def citizens_of(rng: Rng, cells: NDArray[Any], daylight: float) -> Citizens:
    """Those of these cells who are out. Whoever is out at night is out by day too, and is the same person."""
    cell, index = cells.repeat(len(_SIDE), axis=0), np.tile(np.arange(len(_SIDE)), len(cells))
    pastime, side, facing = _PASTIME[index].astype(int), _SIDE[index], SIDES[_SIDE[index]]
    second = (pastime == Pastime.TALK) & (index % len(_PLACES) % 2 == 1)
    lives, wakes, shift = rng.field("company", *cell.T, index - second, np.arange(3)[:, None])
    body, colour, whim, height, pace, lane, way, errand = rng.field(
        "self", *cell.T, index, np.arange(8)[:, None]
    )

    home_street = (np.abs(facing) * cell + np.maximum(facing, 0)).sum(axis=1)
    share = np.where(is_main(home_street) | (pastime == Pastime.KEEP_SHOP), 1, SIDE_STREET_SHARE)
    awake = lerp(np.where(is_lively(rng, cell), LIVELY_AT_NIGHT, AWAKE_AT_NIGHT), 1, daylight)

    # A round is a rectangle of footpaths: about the block, or up the home street, across it and back.
    walks, way = pastime == Pastime.WALK, np.where(way < 0.5, 1, -1)
    about_block = (errand < 0.3)[:, None]
    extent = np.where(about_block, BLOCK / 2 - FOOTPATH, np.where(facing, FOOTPATH, BLOCK / 2 + FOOTPATH))
    middle = BLOCK * (cell + 0.5 + 0.5 * facing * ~about_block)
    spot = beside(cell, side, _ALONG[index] + 1.2 * (shift - 0.5), _OUT[index])
    turned = np.select([pastime == Pastime.TALK, pastime == Pastime.DANCE], [0.25 + 0.5 * second, whim - 0.5])
    everyone = Citizens(
        name=np.column_stack([cell, index]),
        pastime=pastime,
        body=body,
        colour=colour,
        whim=whim,
        height=lerp(*HEIGHTS, height),
        pace=np.where(pace < 0.8, 1.0, 0.5),
        home=np.where(walks[:, None], middle, spot),
        facing=TAU * (side / 4 + turned),
        extent=extent + (way * lerp(*LANES, lane))[:, None],  # outward is the right of one who turns left
        way=way,
    )
    return everyone[(lives < share) & (wakes < awake)]


def whereabouts(citizens: Citizens, walked: NDArray[Any]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each one's x and y, and heading, when those who walk have covered so many metres."""
    straight, bend = 2 * (citizens.extent - CORNER_RADIUS), TAU / 4 * CORNER_RADIUS
    half_round = straight.sum(axis=1) + 2 * bend
    half, along = np.divmod(2 * half_round * citizens.whim + walked, half_round)
    # A quarter of the round is a straight and the bend after it.
    second = along > straight[:, 0] + bend
    along = along - second * (straight[:, 0] + bend)
    length, width = np.where(second, straight.T[::-1], straight.T)
    bent = np.maximum(along - length, 0) / CORNER_RADIUS
    ahead = np.minimum(along, length) - length / 2 + CORNER_RADIUS * np.sin(bent)
    right = width / 2 + CORNER_RADIUS * np.cos(bent)
    quarter = TAU / 4 * (2 * (half % 2) + second)
    cos, sin = np.cos(quarter), np.sin(quarter)
    offset = np.column_stack([ahead * cos + right * sin, citizens.way * (ahead * sin - right * cos)])
    walks = citizens.pastime == Pastime.WALK
    return citizens.home + walks[:, None] * offset, np.where(
        walks, citizens.way * (quarter + bent), citizens.facing
    )
