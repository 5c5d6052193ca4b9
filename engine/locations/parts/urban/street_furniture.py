"""The small things of a street. Each stands on z = 0 about the origin, and faces x."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors.forms import ball, block, rod
from songstage.engine.locations.parts.interiors.group import Group, animated, still
from songstage.engine.locations.parts.land import foliage, trees
from songstage.engine.locations.parts.land.arrays import draws
from songstage.engine.locations.parts.land.undergrowth import leafy
from songstage.engine.locations.parts.lines import SIDES, Points, rods
from songstage.engine.locations.parts.urban import glazing
from songstage.engine.locations.parts.urban.finishes import (
    COOL,
    CREAM,
    CUBE,
    IRON,
    NEON,
    WARM,
    boxes,
    painted,
    shining,
    spill,
)
from songstage.engine.locations.parts.venues.hardware import ALLOY, disc, turned_forward
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Colour
from songstage.engine.modelling import shapes
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors

TIMBER, RED, ORANGE = np.array([(0.3, 0.16, 0.07), (0.5, 0.03, 0.02), (0.8, 0.2, 0.02)])
LAMP_HEAD = np.array([1.5, 0, 5.4])


@cache
def street_lamp(ornate: bool) -> Group:
    """Its light is at `LAMP_HEAD`."""
    post = shapes.lathe([(0.2, 0), (0.18, 0.7), (0.09, 0.95), (0.06, 5.0)], 8)
    if ornate:
        arm = rod([(0, 0, 4.9), (0.15, 0, 5.9), (0.8, 0, 6.35), (1.4, 0, 6.1), (1.5, 0, 5.7)], 0.04, 12, 5)
        hood = shapes.lathe([(0.36, 0.05), (0.14, 0.22), (0.05, 0.42)], 10).placed(LAMP_HEAD)
    else:
        arm = rod([(0, 0, 4.9), (0.2, 0, 5.4), (1.2, 0, 5.55)], 0.05, 7, 5)
        hood = ball(1, 10).placed(LAMP_HEAD + np.array([-0.05, 0, 0.12]), stretch=(0.5, 0.24, 0.12))
    return (
        painted(post + arm + hood, IRON)
        + shining(ball(0.18, 10), 9 * WARM, placed(LAMP_HEAD), NEON["chord"])
        + spill(LAMP_HEAD * (1, 1, 0.65), 1.7 * WARM, 3.0)
    )


@cache
def traffic_light() -> Group:
    """Its arm reaches 4.5 m along y. Each of its three lamps follows a part of the music."""
    pole = rods((0, 0, 0), (0, 0, 5.6), 0.09, 6) + rods(vectors(0, 0, [4.6, 5.5]), (0, 4.5, 5.5), 0.045)
    signal = painted(pole, IRON) + boxes((0.3, 0.42, 1.2), (0, 4.2, 4.3), (0.6, 0.38, 0.02))
    lenses = {"kick": (5, 0.1, 0.05), "snare": (2, 0.8, 0.05), "bass": (0.05, 2, 0.8)}
    for z, (part, light) in zip((5.27, 4.9, 4.53), lenses.items(), strict=True):
        signal += shining(ball(0.13, 8), light, placed(vectors(0.11 * SIDES, 4.2, z)), NEON[part])
    return signal + boxes((0.04, 1.2, 0.3), (0.1, 0.9, 3.6), (0.02, 0.3, 0.14))


@cache
def hydrant() -> Group:
    outline = [(0.19, 0), (0.19, 0.06), (0.13, 0.08), (0.13, 0.58), (0.18, 0.6), (0.12, 0.76), (0, 0.86)]
    return painted(shapes.lathe(outline, 10) + rods((0, -0.23, 0.46), (0, 0.23, 0.46), 0.065, 6), RED)


@cache
def cone() -> Group:
    body = shapes.lathe([(0.16, 0), (0.03, 0.75), (0, 0.75)], 10) + block((0.42, 0.42, 0.04))
    return painted(body, ORANGE) + painted(shapes.lathe([(0.105, 0.36), (0.08, 0.52)], 10), CREAM)


@cache
def dustbin() -> Group:
    can = shapes.lathe([(0.27, 0), (0.32, 0.85), (0.35, 0.86), (0.33, 0.93), (0, 1.0)], 12)
    return painted(can, 0.25) + bags().placed((0.1, 0.75, 0))


@cache
def bags() -> Group:
    sack = shapes.lathe([(0.2, 0), (0.33, 0.15), (0.28, 0.42), (0.04, 0.6), (0.1, 0.72)], 8)
    return painted(sack, 0.02, placed(vectors([0, 0.1], [0, 0.5], 0), bank=(0.15, -0.3), scale=(1, 0.8)))


@cache
def dumpster() -> Group:
    body = block((1.0, 2.0, 1.1), (0, 0, 0.15), 0.04) + block(
        (1.08, 0.08, 1.0), vectors(0, 0.55 * SIDES, 0.2)
    )
    lids = block((1.1, 0.98, 0.06), vectors(0, 0.5 * SIDES, [1.3, 1.42]), pitch=(-0.08, -0.3))
    feet = block((0.14, 0.14, 0.16), vectors(0.4 * SIDES[:, None], 0.85 * SIDES, 0))
    return painted(body, (0.03, 0.16, 0.1)) + painted(lids + feet, IRON) + bags().placed((0.1, 1.4, 0))


@cache
def crates() -> Group:
    at = vectors([0, 0.05, 0, 0.02], [0, 0.62, 0.25, -0.6], [0, 0, 0.42, 0])
    crate = block((0.5, 0.56, 0.4)) + block((0.51, 0.24, 0.07), (0, 0, 0.26)).tinted(0.05)
    return painted(crate, [TIMBER, RED, 1.4 * TIMBER, (0.03, 0.1, 0.35)], placed(at, heading=at[:, 1]))


@cache
def bench() -> Group:
    seat = block((0.13, 2.0, 0.04), vectors([-0.15, 0, 0.15], 0, 0.5))
    back = block((0.04, 2.0, 0.14), vectors([-0.26, -0.3], 0, [0.66, 0.86]))
    y = 0.85 * SIDES[:, None]
    frame = rod(vectors([-0.33, -0.25, -0.3], y, [1.0, 0.5, 0]), 0.03, sides=4)
    frame += rod(vectors([-0.27, 0.2, 0.22], y, [0.72, 0.7, 0]), 0.03, sides=4)
    return painted(seat + back, TIMBER) + painted(frame, IRON)


def vending_machine(rng: Rng, colour: Colour) -> Group:
    front = placed([(0.36, -0.08, 0.75)], stretch=(1, 0.75, 1.05))
    return (
        painted(block((0.7, 1.1, 2.1), bevel=0.03), 0.5 * colour)
        + glazing.panes(rng, front, 2.2 * lerp(COOL, 1, 0.5), glazing.shops())
        + shining(CUBE, 2.5 * colour, placed((0.35, 0, 1.86), stretch=(0.03, 0.95, 0.16)), NEON["bass"])
        + boxes((0.03, 0.7, 0.2), (0.35, -0.08, 0.3), 0.01)
        + spill((0.9, 0, 1.1), 0.8 * COOL, 1.3)
    )


def boombox() -> Group:
    """Its cones pump with the kick."""
    handle = rod(vectors(0, [-0.35, -0.33, 0.33, 0.35], [0.45, 0.6, 0.6, 0.45]), 0.018, sides=4)
    speakers, cone = (
        vectors(0.13, 0.29 * SIDES, 0.21),
        turned_forward([(0.14, 0.02), (0.05, 0), (0, 0.03)], 12),
    )

    def pumping(cue: Cue, origins: Matrices) -> list[Part]:
        poses = origins[:, None] @ placed(speakers, scale=0.85 + 0.25 * cue.kick)
        return [Prop(cone, ALLOY, poses, casts_shadow=False)]

    dark = disc(0.17, segments=12).placed(speakers - (0.005, 0, 0)) + handle
    return (
        painted(block((0.24, 0.98, 0.48), bevel=0.025), 0.4)
        + painted(dark, 0.01)
        + shining(CUBE, 3 * WARM, placed((0.12, 0, 0.4), stretch=(0.02, 0.6, 0.04)), NEON["lead"])
        + animated(pumping)
    )


def manhole() -> Group:
    rings = shapes.lathe([(0.45, 0.0), (0.43, 0.012), (0.36, 0.012), (0.35, 0.006), (0, 0.012)], 16)
    return painted(rings + rods((0, 0, 0.008), shapes.arc(0.35, 0, TAU, 10)[1:], 0.014, 3), IRON)


def street_trees(rng: Rng, feet: Points, leaves: ArrayLike) -> Group:
    """Copies of one tree, with `leaves` in two colours (2, 3)."""
    tree = trees.tree(rng, trees.MAPLE, 0.7)
    poses = placed(feet, heading=2.4 * np.arange(len(feet)), scale=draws(rng, "size", len(feet), 1.35, 1.7))
    crowns = poses[:, None] @ tree.clumps
    dark, light = np.asarray(leaves)
    colours = lerp(dark, light, draws(rng, "leaves", (crowns.size // 16, 1)))
    spray = leafy(foliage.leaf_spray()).but(glow=0.12)
    return painted(tree.coarse, (0.07, 0.05, 0.04), poses) + still(
        Prop(trees.clump(rng, 4), spray, crowns, colours, reflected=False)
    )
