"""The city beyond the street: towers, a landmark, a bridge and an elevated railway."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import GOLDEN_ANGLE, lerp
from songstage.engine.locations.parts.interiors.forms import ball, block
from songstage.engine.locations.parts.interiors.group import Group, still
from songstage.engine.locations.parts.land.arrays import draws, polar
from songstage.engine.locations.parts.lines import SIDES, rods, slung
from songstage.engine.locations.parts.outlines import opening, rectangle
from songstage.engine.locations.parts.urban.finishes import (
    CUBE,
    IRON,
    NEON,
    STONE,
    WARM,
    boxes,
    by_day,
    concrete,
    painted,
    shining,
    spill,
)
from songstage.engine.locations.parts.urban.glazing import floors
from songstage.engine.locations.parts.urban.traffic import passing_train
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import placed, vectors

BEACON = np.array([5.0, 0.15, 0.08])


def towers(
    site: Site,
    colours: Colour,
    count: int = 130,
    nearest: float = 95,
    foot: float = 0.0,
    tallness: float = 1.0,
) -> Group:
    """All round, and thickest toward -x. Each steps in twice, and some have lit crowns or masts."""
    rng, index = site.rng.fork("towers"), np.arange(count)
    away, tall, wide, slim, crown = draws(rng, "sizes", (5, count))
    turn = (GOLDEN_ANGLE * index + rng.uniform("turn", 0, 6)) % (2 * np.pi) - np.pi
    turn *= 0.45 + 0.55 * abs(turn) / np.pi
    distance = nearest * (1 + 2.2 * away)
    # They are low straight behind the lead, where the sun or the moon is.
    rise = tallness * (0.05 + 0.27 * tall**2.2) * lerp(1, 0.55, np.exp(-((turn / 0.16) ** 2)))
    at, height = polar(np.pi + turn, distance, foot), distance * rise - foot
    width = lerp(9, 17, wide) * (1 + 0.5 * away)
    plan = (
        width
        * np.array([[1], [0.78], [0.5]]) ** (slim > 0.35)
        * np.array([[1], [0.99], [0.6]]) ** (slim <= 0.35)
    )
    tops = height * np.array([[0.8], [0.94], [1]])
    poses = placed(at, stretch=vectors(plan, plan, tops), heading=rng.uniform("grid", 0.3, 1.2))
    tones = lerp(0.55, 1.1, draws(rng, "tone", (count, 1))) * lerp(1, colours[index % len(colours)], 0.25)
    city = still(
        *(
            Prop(
                CUBE,
                floors(pattern, by_day(site)),
                poses[:, pattern::3],
                np.tile(tones[pattern::3], (3, 1)),
                casts_shadow=False,
            )
            for pattern in range(3)
        )
    )
    lit, masted = (crown < 0.3) & (tall > 0.5), (crown > 0.6) & (tall > 0.55)
    bands = poses[1, lit] @ placed((0, 0, 0.975), stretch=(1.03, 1.03, 0.012))
    peaks = at[masted] + vectors(0, 0, height[masted])
    return (
        city
        + shining(CUBE, 3 * colours[index[lit] % len(colours)], bands, NEON["bass"])
        + painted(shapes.lathe([(0.6, 0), (0.1, 12)], 4), IRON, placed(peaks))
        + shining(ball(0.55, 6), BEACON, placed(peaks + np.array([0, 0, 12])), NEON["chord"])
    )


def landmark(site: Site, colours: Colour) -> Group:
    """A stepped spire or a television tower, 100 m high."""
    if site.rng.chance("needle", 0.45):
        outline = [(4.5, -60), (2, 20), (1.3, 62), (6.5, 67), (7, 70), (2, 74), (0.8, 77), (0.1, 104)]
        rings = shapes.torus(1, 0.05, 20, 4).placed(vectors(0, 0, [66.5, 70.3]), scale=[6.4, 7.1])
        return painted(shapes.lathe(outline, 14), STONE) + shining(rings, 4 * colours[0], None, NEON["lead"])
    widths, tops = np.array([22, 16, 12, 8.5, 5.5, 3]), np.array([35, 58, 68, 75, 81, 86])
    tiers = placed((0, 0, -60), stretch=vectors(widths, widths, tops + 60), heading=0.6)
    bands = placed(vectors(0, 0, tops - 2.2), stretch=vectors(widths + 0.3, widths + 0.3, 1.6), heading=0.6)
    return (
        still(Prop(CUBE, floors(2, by_day(site)), tiers, casts_shadow=False))
        + shining(CUBE, 2.2 * colours[0], bands[1:], NEON["lead"])
        + shining(shapes.lathe([(1, 86), (0.1, 104)], 5), 2 * WARM)
    )


def bridge(span: float) -> Group:
    """A suspension bridge along y, with its deck at z = 0 and a tower at each end of `span`."""
    arches = [opening(2.2, 1, 17) + np.array([3.2 * side, 0]) for side in SIDES]
    tower = shapes.slab([rectangle(7.5, -45, 27), *arches], 4) + block((5, 16.5, 1.2), (0, 0, 26))
    tops, anchors = (vectors(6 * SIDES[:, None], y * SIDES, z) for y, z in ((span / 2, 27), (1.1 * span, 0)))
    curves = np.concatenate([slung(tops[:, 0], tops[:, 1], 23, 25), *slung(tops, anchors, 4, 25)])
    towers = placed(vectors(0, span / 2 * SIDES, 0), heading=1.0)
    return (
        painted(tower, STONE, towers, concrete())
        + painted(shapes.tube(curves, 0.25, 3) + rods(curves, curves * (1, 1, 0) - (0, 0, 1), 0.08, 3), IRON)
        + boxes((13, 3 * span, 1.6), (0, 0, -1.6), IRON)
        + shining(ball(0.38, 4), 6 * lerp(WARM, 1, 0.3), placed(curves), NEON["chord"])
    )


def elevated_railway(site: Site, colour: ArrayLike, half_street: float) -> Group:
    """A girder along y over the street, on which a train goes by."""
    y, deck = np.arange(-30, 30.1, 1.5), 6.0
    chords = rods(vectors(1.9, -30, [deck - 1.1, deck]), vectors(1.9, 30, [deck - 1.1, deck]), 0.14)
    zigzag = vectors(1.9, y, deck - 1.1 * (np.arange(len(y)) % 2))
    girder = (chords + rods(zigzag[:-1], zigzag[1:], 0.08)).placed(vectors([0, -3.8], 0, 0))
    feet = vectors(1.9 * SIDES[:, None], (half_street - 0.6) * SIDES, 0)
    braces = rods(feet + np.array([0, 0, 3.4]), feet - vectors(0, 1.5 * SIDES, 1.1 - deck), 0.1)
    return (
        painted(girder + braces + block((0.4, 0.4, deck), feet) + block((3.8, 60, 0.2), (0, 0, deck)), colour)
        + spill(vectors(3.5, 2.5 * SIDES, 4.5), 0.9 * WARM, 2.5)
        + passing_train(site, 60).placed((0, 0, deck + 0.2), heading=np.pi / 2)
    )
