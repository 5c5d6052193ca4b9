"""Generates a city's pedestrians from (seed, cell, index) alone, and places them in closed form.

`cells` are blocks by their integer coordinates, shaped (n, 2).
"""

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
SIDE_STREET_SHARE = 0.4  # a side street's population, against a main street's
LIVELY_SHARE = 0.15  # of the blocks
AWAKE_AT_NIGHT, LIVELY_AT_NIGHT = 0.1, 0.5  # the share that is out at night, in a usual and a lively block


class Pastime(IntEnum):
    WALK, KEEP_SHOP, TALK, DANCE, SIT, LEAN, LOOK_ROUND = range(7)


# The slots on each side of a block: a pastime, metres along the side, and metres from the street's middle.
# Talkers are in pairs, which appear and disappear together.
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
    """What stays the same about each citizen over time."""

    name: NDArray[Any]  # (n, 3): the cell and the index
    pastime: NDArray[Any]
    body: NDArray[np.float64]  # a random number from 0 to 1, like `colour` and `phase`
    colour: NDArray[np.float64]
    phase: NDArray[np.float64]
    height: NDArray[np.float64]
    pace: NDArray[np.float64]  # footsteps for each step of the rhythm
    home: NDArray[np.float64]  # (n, 2): where it stands, or the middle of the circuit that it walks
    facing: NDArray[np.float64]  # its heading, if it stands
    extent: NDArray[np.float64]  # (n, 2): half the size of its circuit
    way: NDArray[Any]  # 1 walks the circuit anticlockwise, and -1 clockwise


def is_lively(rng: Rng, cells: NDArray[Any]) -> NDArray[np.bool_]:
    """Return which cells stay busy at night."""
    return rng.field("lively", *cells.T) < LIVELY_SHARE


def citizens_of(rng: Rng, cells: NDArray[Any], daylight: float) -> Citizens:
    """Return the citizens who are out in these cells. More `daylight`, 0 to 1, only adds to them."""
    cell, index = cells.repeat(len(_SIDE), axis=0), np.tile(np.arange(len(_SIDE)), len(cells))
    pastime, side, facing = _PASTIME[index].astype(int), _SIDE[index], SIDES[_SIDE[index]]
    second = (pastime == Pastime.TALK) & (index % len(_PLACES) % 2 == 1)
    exists, wakes, shift = rng.field("company", *cell.T, index - second, np.arange(3)[:, None])
    randoms = rng.field("self", *cell.T, index, np.arange(8)[:, None])
    body, colour, phase, height, pace, lane, way, route = randoms

    home_street = (np.abs(facing) * cell + np.maximum(facing, 0)).sum(axis=1)
    share = np.where(is_main(home_street) | (pastime == Pastime.KEEP_SHOP), 1, SIDE_STREET_SHARE)
    awake = lerp(np.where(is_lively(rng, cell), LIVELY_AT_NIGHT, AWAKE_AT_NIGHT), 1, daylight)

    # A circuit is a rectangle of footpaths: round the block, or up the home street, across it and back.
    walks, way = pastime == Pastime.WALK, np.where(way < 0.5, 1, -1)
    about_block = (route < 0.3)[:, None]
    extent = np.where(about_block, BLOCK / 2 - FOOTPATH, np.where(facing, FOOTPATH, BLOCK / 2 + FOOTPATH))
    middle = BLOCK * (cell + 0.5 + 0.5 * facing * ~about_block)
    spot = beside(cell, side, _ALONG[index] + 1.2 * (shift - 0.5), _OUT[index])
    talks, dances = pastime == Pastime.TALK, pastime == Pastime.DANCE
    turned = np.select([talks, dances], [0.25 + 0.5 * second, phase - 0.5])
    everyone = Citizens(
        name=np.column_stack([cell, index]),
        pastime=pastime,
        body=body,
        colour=colour,
        phase=phase,
        height=lerp(*HEIGHTS, height),
        pace=np.where(pace < 0.8, 1.0, 0.5),
        home=np.where(walks[:, None], middle, spot),
        facing=TAU * (side / 4 + turned),
        extent=extent + (way * lerp(*LANES, lane))[:, None],  # everyone keeps to the right
        way=way,
    )
    return everyone[(exists < share) & (wakes < awake)]


def citizen_positions(
    citizens: Citizens, walked: NDArray[Any]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return (n, 2) positions and (n,) headings, after the walkers have covered `walked` metres each."""
    straight, bend = 2 * (citizens.extent - CORNER_RADIUS), TAU / 4 * CORNER_RADIUS
    half_circuit = straight.sum(axis=1) + 2 * bend
    half, along = np.divmod(2 * half_circuit * citizens.phase + walked, half_circuit)
    # A quarter of the circuit is a straight and the bend after it.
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
    heading = np.where(walks, citizens.way * (quarter + bent), citizens.facing)
    return citizens.home + walks[:, None] * offset, heading
