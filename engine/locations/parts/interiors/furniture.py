"""Furniture at its real size. Each piece faces x, and one for a wall has its back at x = 0."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors import belongings, houseplants
from songstage.engine.locations.parts.interiors.finishes import (
    BRASS,
    CREAM,
    DYES,
    GLOSS,
    IRON,
    fabric,
    gloss,
    luminous,
    matte,
    metal,
    wooden,
)
from songstage.engine.locations.parts.interiors.forms import QUARTER, block, cushion, puck, rod, turned
from songstage.engine.locations.parts.interiors.group import Group, animated, grouped
from songstage.engine.locations.parts.interiors.room_lamps import WARM
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.place import Part
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors

SHELF = 0.35  # metres between shelves


def legs(depth: float, width: float, height: float) -> Mesh:
    """Four tapered legs about the origin."""
    leg = shapes.lathe([(0.013, 0), (0.026, height)], 8)
    return leg.placed(vectors(depth / 2 * SIDES[:, None], width / 2 * SIDES, 0))


def shelf(rng: Rng, width: float, wood: ArrayLike) -> Group:
    """A board with books at one end, and an ornament at the other."""
    end, run = rng.sign("end"), width * rng.uniform("full", 0.55, 0.75)
    ornament = rng.pick(
        "ornament", [belongings.vase, houseplants.small_plant, lambda it: belongings.book_pile(it, 4)]
    )
    return grouped(
        wooden(block((0.27, width, 0.03), (0.135, 0, -0.03)), wood),
        belongings.books(rng, run).placed((0.14, end * (width - run) / 2, 0)),
        ornament(rng).placed((0.15, -end * run / 2, 0)),
    )


def bookcase(rng: Rng, width: float, rows: int, wood: ArrayLike) -> Group:
    height = 0.1 + SHELF * rows
    sides = block((0.29, 0.035, height), vectors(0.145, width / 2 * SIDES, 0))
    case = (
        sides
        + block((0.02, width, height), (0.01, 0, 0)).tinted(0.4)
        + block((0.33, width + 0.1, 0.05), (0.165, 0, height), 0.012)
    )
    shelves = (
        shelf(rng.fork(f"row {row}"), width - 0.04, wood).placed((0, 0, 0.1 + SHELF * row))
        for row in range(rows)
    )
    return grouped(wooden(case, wood), shelves)


def table(depth: float, width: float, height: float, wood: ArrayLike) -> Group:
    top = block((depth, width, 0.035), (0, 0, height - 0.035), 0.012)
    apron = block((depth - 0.1, width - 0.1, 0.08), (0, 0, height - 0.11))
    return wooden(top + apron + legs(depth - 0.12, width - 0.12, height - 0.04), wood)


def round_table(radius: float, height: float, top: ArrayLike) -> Group:
    stand = turned(
        [
            (0.22, 0),
            (0.06, 0.05),
            (0.025, 0.2),
            (0.04, 0.5 * height),
            (0.02, 0.8 * height),
            (0.06, height - 0.03),
        ],
        12,
    )
    return gloss(stand, IRON) + gloss(puck(radius, 0.03, 0.01, 32).placed((0, 0, height - 0.03)), top)


def bentwood_chair(wood: ArrayLike) -> Group:
    hoop = np.array([(-0.24, -0.18, 0), (-0.16, -0.17, 0.45), (-0.23, -0.19, 0.78), (-0.26, 0, 0.91)])
    hoop = np.concatenate([hoop, hoop[-2::-1] * (1, -1, 1)])
    inner = hoop[1:-1] * (1, 0.5, 0.8) + (0, 0, 0.09)
    front = rod(vectors((0.18, 0.13), SIDES[:, None] * (0.17, 0.13), (0, 0.45)), 0.015)
    frame = (
        rod(hoop, 0.015, 25)
        + rod(inner, 0.01, 14)
        + front
        + shapes.torus(0.19, 0.009, 16, 4).placed((0, 0, 0.27))
    )
    return gloss(frame + puck(0.21, 0.035, 0.012, 16).placed((0, 0, 0.44)), wood)


def stool(colour: ArrayLike) -> Group:
    post = shapes.lathe([(0.19, 0), (0.03, 0.04), (0.022, 0.7)], 12) + shapes.torus(0.15, 0.01, 16, 4).placed(
        (0, 0, 0.28)
    )
    return metal(post, BRASS) + gloss(puck(0.18, 0.09, 0.035, 20).placed((0, 0, 0.68)), colour)


def sofa(rng: Rng, seats: int, colour: ArrayLike, wood: ArrayLike) -> Group:
    """About the origin. With one seat it is an armchair."""
    width, along = 0.6 * seats, 0.6 * (np.arange(seats) - (seats - 1) / 2)
    frame = cushion((0.78, width + 0.2, 0.2), (0, 0, 0.25), 0.25) + cushion(
        (0.18, width + 0.2, 0.7), (-0.36, 0, 0.58), 0.35, pitch=0.15
    )
    arms = cushion((0.8, 0.19, 0.42), vectors(0, (width / 2 + 0.08) * SIDES, 0.43), 0.55)
    pads = cushion((0.66, 0.6, 0.16), vectors(0.09, along, 0.41)) + cushion(
        (0.2, 0.59, 0.52), vectors(-0.24, along, 0.72), 0.55, pitch=0.2
    )
    loose = belongings.scatter_cushions(rng, vectors(0.06, 1.1 * along, 0.48))
    return fabric(frame + arms + pads, colour) + wooden(legs(0.62, width + 0.1, 0.17), wood) + loose


def bed(rng: Rng, colour: ArrayLike, wood: ArrayLike) -> Group:
    """2 m along x from its headboard, and 1.3 m wide, under a rumpled quilt."""
    x, y = np.meshgrid(np.linspace(0.5, 2.35, 30), np.linspace(-1, 1, 34))
    hang = np.hypot((x - 1.95).clip(0), (np.abs(y) - 0.6).clip(0)).clip(0, 0.43)
    folds = smooth_noise(rng, np.stack([x + 0.5 * y, y], axis=-1), (0.16, 0.45), 2)
    flare = 0.1 * smoothstep(0, 0.15, hang) + 0.1 * hang * folds
    z = 0.55 + 0.03 * folds + 0.05 * smoothstep(0.85, 0.65, x) - hang * smoothstep(0, 0.2, hang)
    points = vectors(
        np.minimum(x, 1.95) + flare * (x > 1.95),
        y.clip(-0.6, 0.6) + flare * np.sign(y) * (np.abs(y) > 0.6),
        z,
    )
    stripes = np.where((x < 0.8) | (np.abs(x - 1.65) < 0.07), 1, 0).reshape(-1, 1)
    spindles = rod(vectors(0.04, np.linspace(-0.62, 0.62, 9)[:, None], (0, 1.0)), 0.018)
    frame = spindles + block((0.05, 1.36, 0.07), (0.04, 0, 0.97), 0.02) + block((1.95, 1.25, 0.3), (1, 0, 0))
    linen = cushion((1.95, 1.25, 0.22), (1, 0, 0.39), 0.2) + cushion(
        (0.42, 0.58, 0.17), vectors(0.27, 0.31 * SIDES, 0.62), 0.65, pitch=-0.5
    )
    loose = belongings.scatter_cushions(rng, [(0.58, 0.2, 0.55), (0.55, -0.25, 0.55)])
    return (
        fabric(shapes.surface(points).tinted(lerp(colour, CREAM, stripes)), 1)
        + fabric(linen, CREAM)
        + wooden(frame, wood)
        + loose
    )


def sideboard(rng: Rng, wood: ArrayLike, label: ArrayLike) -> Group:
    """1.5 m wide and full of records, under a record player and its speakers."""
    boards = block((0.42, 1.5, 0.03), vectors(0.21, 0, (0.16, 0.56)), 0.008)
    walls = block((0.4, 0.03, 0.4), vectors(0.2, np.array([-0.73, 0, 0.73]), 0.17))
    return grouped(
        wooden(boards + walls + legs(0.3, 1.3, 0.16).placed((0.21, 0, 0)), wood),
        belongings.books(rng, 1.35, 0.34).placed((0.28, 0, 0.19)),
        belongings.record_player(rng, wood, label).placed((0.23, 0, 0.59)),
        belongings.speaker(wood).placed(vectors(0.2, 0.56 * SIDES, 0.59)),
    )


def window_seat(rng: Rng, width: float, colour: ArrayLike, wood: ArrayLike) -> Group:
    """Its top is 0.5 m high, and its edge at x = 0.5. There are books under each end."""
    walls = block((0.46, 0.035, 0.4), vectors(0.23, SIDES[:, None] * (width / 2, width / 2 - 0.7), 0))
    frame = block((0.47, width, 0.04), vectors(0.235, 0, (0.02, 0.37))) + block(
        (0.44, width - 1.4, 0.4), (0.22, 0, 0)
    )
    rows = (
        belongings.books(rng.fork(f"end {side}"), 0.6).placed((0.34, side * (width / 2 - 0.35), 0.06))
        for side in SIDES
    )
    return grouped(
        wooden(walls + frame + block((0.1, width, 0.4)), wood),
        fabric(cushion((0.5, width, 0.1), (0.26, 0, 0.45), 0.2), colour),
        rows,
    )


def piano(wood: ArrayLike) -> Group:
    """An upright, 1.28 m high. The key of the lead's note goes down and lights."""
    case = block((0.36, 1.46, 1.24), (0.18, 0, 0), 0.01) + block((0.41, 1.52, 0.04), (0.2, 0, 1.24), 0.012)
    case += block((0.28, 1.46, 0.09), (0.48, 0, 0.62), 0.01) + block(
        (0.28, 0.06, 0.12), vectors(0.48, 0.7 * SIDES, 0.7), 0.025
    )
    case += block((0.02, 0.42, 0.32), vectors(0.365, np.array([-0.47, 0, 0.47]), 0.86), 0.008)
    case += turned([(0.04, 0), (0.022, 0.12), (0.05, 0.45), (0.03, 0.55), (0.045, 0.62)], 10).placed(
        vectors(0.55, 0.67 * SIDES, 0)
    )
    index = np.arange(35)
    along = 0.0378 * (index - 17)
    black = block((0.1, 0.02, 0.018), vectors(0.5, along[np.isin(index % 7, (0, 1, 3, 4, 5))] + 0.019, 0.735))
    key = block((0.17, 0.035, 0.025))

    def play(cue: Cue, poses: Matrices) -> list[Part]:
        down = cue.lead * (index == round(cue.pitch * 7 / 12) % 35)
        keys = poses[0] @ placed(vectors(0, along, -0.012 * down))
        return [Prop(key, GLOSS.but(glow=1), keys, CREAM, 0.1 + 3 * down, casts_shadow=False)]

    pages = block((0.004, 0.22, 0.3), vectors(0.43, 0.11 * SIDES, 0.82), pitch=0.17, heading=-0.12 * SIDES)
    pedals = block((0.1, 0.03, 0.015), vectors(0.4, np.array([-0.08, 0, 0.08]), 0.04))
    bench = fabric(cushion((0.32, 0.7, 0.09), (0, 0, 0.47), 0.3), DYES[0]) + gloss(
        legs(0.24, 0.6, 0.45), wood
    )
    keys = gloss(black, IRON) + animated(play).placed((0.53, 0, 0.71))
    return (
        gloss(case, wood)
        + keys
        + matte(pages, CREAM)
        + metal(pedals, BRASS)
        + bench.placed((0.85, 0, 0), heading=0.15)
    )


def counter(length: float, paint: ArrayLike, wood: ArrayLike) -> Group:
    """A bar along y, 1.05 m high, with a fluted front at x = 0, a foot rail and a coffee machine."""
    flutes = shapes.lathe([(0.04, 0.1), (0.04, 1)], 6).placed(
        vectors(0, np.arange(-length / 2, length / 2, 0.08), 0)
    )
    rail = rod([(0.17, -length / 2, 0.2), (0.17, length / 2, 0.2)], 0.018)
    machine = metal(block((0.36, 0.6, 0.3), (0, 0, 0.1), 0.04) + legs(0.3, 0.5, 0.1), (0.8, 0.45, 0.3))
    dials = shapes.cylinder(0.045, 0.012, 14).placed(
        vectors(0.18, np.array([-0.17, 0, 0.17]), 0.29), pitch=-QUARTER
    )
    machine += luminous(dials, 0.7 * CREAM) + matte(block((0.02, 0.5, 0.07), (0.175, 0, 0.14)), IRON)
    cups = shapes.lathe([(0.045, 0), (0.04, 0.04), (0.022, 0.06), (0, 0.06)], 10)
    machine += gloss(cups.placed(vectors(0.08, np.array([-0.2, -0.09, 0.07, 0.19]), 0.4)), CREAM)
    return grouped(
        matte(block((0.5, length, 1), (-0.25, 0, 0)) + flutes, paint),
        gloss(block((0.68, length + 0.1, 0.05), (-0.2, 0, 1), 0.02), wood),
        luminous(block((0.02, length, 0.012), (0.07, 0, 0.985)), 4 * WARM),
        metal(rail, BRASS),
        machine.placed((-0.25, 0.45 - length / 2, 1.05)),
    )


def back_bar(rng: Rng, length: float, wood: ArrayLike) -> Group:
    """Shelves of bottles before a lit wall."""
    heights = 1.1 + 0.44 * np.arange(3)
    posts = block((0.26, 0.05, 2.45), vectors(0.13, length * np.linspace(-0.5, 0.5, 4), 0))
    boards = block((0.26, length, 0.04), vectors(0.13, 0, np.append(heights, 2.45) - 0.04))
    rise = np.linspace(0, 1, 5)[:, None]
    glow = shapes.surface(vectors(0.03, length / 2 * SIDES, 0.4 * rise)).tinted(
        np.exp(-3.2 * rise).repeat(2, axis=0)
    )
    rows = (belongings.bottles(rng.fork(f"row {z}"), length).placed((0.15, 0, z)) for z in heights)
    return grouped(
        wooden(posts + boards, wood),
        luminous(glow.placed(vectors(0, 0, heights)), 2.4 * WARM * (1, 0.85, 0.6)),
        rows,
    )
