"""The small things of a lived-in room. Each faces x, and stands on z = 0 or hangs on a wall at x = 0."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, smoothstep
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors.finishes import (
    BRASS,
    CREAM,
    DYES,
    IRON,
    fabric,
    gloss,
    luminous,
    matte,
    metal,
    wooden,
)
from songstage.engine.locations.parts.interiors.forms import QUARTER, ball, block, pillow, rod, turned
from songstage.engine.locations.parts.interiors.group import Group, animated, grouped, still
from songstage.engine.locations.parts.interiors.pictures import picture
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.outlines import rounded
from songstage.engine.locations.place import Part
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors


def dyes(rng: Rng, count: int) -> np.ndarray:
    index = np.arange(count)
    return (
        DYES[(len(DYES) * rng.field("dye", index)).astype(int)]
        * (0.7 + 0.7 * rng.field("fade", index))[:, None]
    )


def books(rng: Rng, length: float, height: float = 0.26) -> Group:
    """A row along y, about the origin, whose last book leans on the others."""
    index = np.arange(max(round(length / 0.042) - 1, 2))
    thick = 0.5 + rng.field("thick", index)
    thick *= (length - 0.05) / thick.sum()
    tall = height * (0.68 + 0.32 * rng.field("tall", index))
    last = index == index[-1]
    at = vectors(0.03 * rng.field("proud", index), thick.cumsum() - thick / 2 - length / 2 + 0.05 * last, 0)
    poses = placed(at, bank=0.25 * last, stretch=vectors(0.17, 0.93 * thick, tall))
    return _bound(poses, dyes(rng, len(index)))


def book_pile(rng: Rng, count: int) -> Group:
    index = np.arange(count)
    lying = placed((0, 0.12, 0.02), bank=QUARTER, stretch=(0.17, 0.038, 0.24))
    poses = placed(vectors(0, 0, 0.04 * index), heading=0.7 * rng.field("turn", index)) @ lying
    return _bound(poses, dyes(rng, count))


def bottles(rng: Rng, length: float) -> Group:
    """A row along y, which glows as if lit from behind."""
    index = np.arange(round(length / 0.115))
    glass = shapes.lathe([(0.038, 0), (0.04, 0.16), (0.03, 0.2), (0.013, 0.23), (0.013, 0.3), (0, 0.3)], 10)
    glass = glass.tinted((1.05 - glass.points[:, 2:] / 0.3) ** 2 * (0.08 + glass.normals[:, :1].clip(0) ** 4))
    stretch = vectors(1, 0.8 + 0.5 * rng.field("girth", index), 0.7 + 0.45 * rng.field("tall", index))
    poses = placed(vectors(0, 0.115 * (index + 0.5) - length / 2, 0), stretch=stretch)
    drinks = np.array(
        [(1, 0.35, 0.03), (0.06, 0.35, 0.06), (0.5, 0.04, 0.02), (0.25, 0.09, 0.02), (0.7, 0.5, 0.2)]
    )
    tints = drinks[(5 * rng.field("drink", index)).astype(int)]
    labels = block((0.01, 0.05, 0.06), (0.038, 0, 0.06)).transformed(poses)
    return still(Prop(glass, _BACKLIT, poses, tints)) + matte(labels, CREAM)


def vase(rng: Rng) -> Group:
    belly, tall = rng.uniform("belly", 0.05, 0.09), rng.uniform("tall", 0.16, 0.27)
    outline = np.array([(0.5, 0), (1, 0.35), (0.75, 0.65), (0.3, 0.85), (0.45, 1)]) * (belly, tall)
    return gloss(turned(outline, 14, 9), 1.4 * dyes(rng, 1))


def mug(colour: ArrayLike = CREAM) -> Group:
    cup = shapes.lathe([(0.03, 0), (0.045, 0.012), (0.048, 0.1), (0.042, 0.1), (0.041, 0.08)], 16)
    handle = shapes.torus(0.028, 0.007, 12, 5).placed((0, 0.055, 0.055), pitch=QUARTER)

    def steam(cue: Cue, poses: Matrices) -> list[Part]:
        low, high = poses[0, :3, 3] + [(-0.01, -0.01, 0.12), (0.01, 0.01, 0.5)]
        return [Particles(22, low, high, (0.9, 0.7, 0.55), 0.035, (0, 0, 0.1), 0.025, 0.6, opacity=0.035)]

    coffee = shapes.lathe([(0.042, 0.085), (0, 0.085)], 12)
    return gloss(cup + handle, colour) + gloss(coffee, (0.03, 0.012, 0.005)) + animated(steam)


def record_player(rng: Rng, wood: ArrayLike, label: ArrayLike) -> Group:
    """Its sleeve is propped behind it. The record stops when the band does."""
    vinyl = shapes.cylinder(0.155, 0.012, 32).tinted(IRON)
    record = (
        vinyl + shapes.cylinder(0.055, 0.014, 16).tinted(label) + block((0.03, 0.05, 0.016), (0.025, 0, 0))
    )

    arm = rod([(-0.13, 0.18, 0.08), (-0.13, 0.18, 0.125), (0.04, 0.16, 0.12), (0.1, 0.07, 0.11)], 0.006)
    return grouped(
        wooden(block((0.38, 0.47, 0.08), bevel=0.01), wood),
        picture(rng, 0.32, 0.32).placed((-0.21, -0.04, 0.24), pitch=0.18, stretch=(0.3, 1, 1)),
        metal(arm + shapes.cylinder(0.162, 0.012, 32).placed((0, -0.04, 0.08)), (0.7, 0.7, 0.7)),
        gloss(record, 1)
        .driven(lambda cue, _: placed(heading=-TAU * 0.555 * cue.clock))
        .placed((0, -0.04, 0.092)),
    )


def speaker(wood: ArrayLike) -> Group:
    """Its cone jumps on the kick and swells with the bass."""
    cone = shapes.lathe([(0.085, 0.012), (0.03, 0), (0.02, 0.014), (0, 0.02)], 16).placed(pitch=-QUARTER)

    pumping = gloss(cone, CREAM).driven(
        lambda cue, _: placed((0.025 * cue.kick, 0, 0), scale=1 + 0.12 * cue.bass + 0.1 * cue.kick)
    )
    rims = shapes.torus(1, 0.12, 16, 4).placed(
        [(0.115, 0, 0.14), (0.115, 0, 0.32)], pitch=QUARTER, scale=(0.09, 0.035)
    )
    cabinet = wooden(block((0.22, 0.25, 0.4), bevel=0.01), wood) + matte(
        block((0.01, 0.22, 0.37), (0.108, 0, 0.015)), IRON
    )
    return cabinet + metal(rims, BRASS) + pumping.placed((0.114, 0, 0.14))


def floor_clutter(rng: Rng) -> Group:
    """A pouffe, with books, record sleeves and a mug left round it."""
    index = np.arange(3)
    seat = shapes.lathe(
        rounded([(0, 0), (0.25, 0), (0.25, 0.26), (0, 0.26)], 0.12),
        48,
        lambda angle: 1 + 0.03 * np.abs(np.sin(6 * angle)),
    )
    sleeves = (
        picture(rng.fork(f"sleeve {it}"), 0.32, 0.32)
        .placed(pitch=QUARTER, stretch=(0.15, 1, 1))
        .placed((0.42 + 0.1 * it, 0.3 - 0.24 * it, 0.01 + 0.006 * it), heading=1.1 * it)
        for it in index
    )
    return grouped(
        fabric(seat, dyes(rng, 1) + 0.04),
        book_pile(rng, 5).placed((-0.1, 0.42, 0)),
        mug().placed((-0.1, 0.42, 0.2)),
        sleeves,
    )


def guitar() -> Group:
    """It leans on the wall."""
    half = shapes.curve(
        [(0, 0), (0.15, 0.04), (0.19, 0.17), (0.12, 0.31), (0.14, 0.42), (0.09, 0.5), (0, 0.51)], 22
    )
    body = shapes.slab([np.concatenate([half, half[-2:0:-1] * (-1, 1)])], 0.09)
    neck = block(
        [(0.025, 0.05, 0.55), (0.02, 0.07, 0.15), (0.02, 0.14, 0.025)],
        [(0.045, 0, 0.4), (0.035, 0, 0.93), (0.045, 0, 0.15)],
    )
    hole = shapes.cylinder(0.047, 0.003, 16).placed((0.045, 0, 0.35), pitch=-QUARTER)
    return (gloss(body, (0.6, 0.24, 0.05)) + gloss(neck + hole, (0.03, 0.015, 0.01))).placed(
        (0.28, 0, 0), pitch=0.22
    )


def sleeping_cat(fur: ArrayLike) -> Group:
    """It lies on a ledge whose edge is at x = 0.17. Its tail hangs over, and swings in step."""
    blobs = [
        ((0, 0, 0.09), (0.13, 0.21, 0.105)),
        ((0.03, -0.11, 0.09), (0.13, 0.12, 0.115)),
        ((0.07, 0.2, 0.115), (0.075, 0.082, 0.068)),
        ((0.12, 0.11, 0.025), (0.05, 0.08, 0.028)),
    ]
    body = ball(1.0, 20).placed([at for at, _ in blobs], stretch=[size for _, size in blobs])
    body = body.tinted(0.8 + 0.22 * np.sin(60 * body.points[:, 1:2]) * body.normals[:, 2:].clip(0))
    ears = shapes.lathe([(0.033, 0), (0, 0.07)], 6).placed(
        vectors(0.07, 0.2 + 0.043 * SIDES, 0.155), bank=-0.35 * SIDES
    )
    muzzle = ball(0.028, 10).placed([(0.128, 0.2, 0.095), (0.14, 0.17, 0.025)], stretch=(1, 1.3, 0.85))
    lids = vectors(0.141, 0.2 + SIDES[:, None] * (0.015, 0.03, 0.046), (0.131, 0.124, 0.132)) - [
        (0, 0, 0),
        (0.001, 0, 0),
        (0.008, 0, 0),
    ]
    path = [(-0.08, 0, 0.01), (0.02, 0, -0.01), (0.04, 0, -0.14), (0.04, 0.02, -0.27), (0.04, 0.08, -0.3)]
    tail = rod(path, 0.023 * smoothstep(1.0, 0.9, np.linspace(0, 1, 14)), 14)

    swinging = fabric(tail, fur).driven(lambda cue, _: placed(bank=0.45 * np.cos(QUARTER * cue.step)))
    face = fabric(muzzle, CREAM) + matte(rod(lids, 0.003, sides=3), IRON)
    return fabric(body + ears, fur) + face + swinging.placed((0.17, -0.15, 0.05))


def clock() -> Group:
    """A wall clock, whose pendulum swings in step."""
    bob = rod([(0, 0, 0), (0, 0, -0.42)], 0.006) + ball(0.055, 12).placed((0, 0, -0.44), stretch=(0.3, 1, 1))

    swinging = metal(bob, BRASS).driven(lambda cue, _: placed(bank=0.25 * np.cos(np.pi * cue.step)))
    hours = np.arange(12) * TAU / 12
    marks = block((0.004, 0.01, 0.03), (0.052, 0, 0.11)).placed(bank=hours)
    hands = block([(0.004, 0.012, 0.08), (0.004, 0.008, 0.12)], (0.054, 0, 0), bank=(0.9, -0.7))
    face = luminous(shapes.cylinder(0.16, 0.05).placed(pitch=-QUARTER), 0.35 * CREAM)
    rim = metal(shapes.torus(0.17, 0.02, 24, 6).placed((0.05, 0, 0), pitch=QUARTER), BRASS)
    return face + rim + matte(marks + hands, IRON) + swinging.placed((0.02, 0, 0))


def scatter_cushions(rng: Rng, at: ArrayLike) -> Group:
    """They lean back, one on each of `at` (n, 3)."""
    index = np.arange(len(np.asarray(at)))
    lying = pillow(0.42, 0.17).placed((0.2, 0, 0)).placed(pitch=1.95)
    poses = placed(at, heading=rng.field("turn", index) - 0.5, bank=0.3 * rng.field("tilt", index) - 0.15)
    return still(Prop(lying, _FUR, poses, 1.3 * dyes(rng, len(index))))


_FUR = Material((1, 1, 1), roughness=1)
_BACKLIT = Material((0.12, 0.12, 0.12), roughness=0.2, glow=7)


def _bound(poses: Matrices, colours: np.ndarray) -> Group:
    cover = block((1, 1, 1))
    # The spine shows the whole texture, and every other face one plain texel.
    uv = np.where(cover.normals[:, :1] > 0.5, cover.points[:, 1:] + (0.5, 0), 0.03)
    return still(Prop(cover.mapped(uv), _spine(), poses, colours))


@cache
def _spine() -> Material:
    bands = (np.abs(np.abs(V - 0.5) - 0.36) < 0.015) | (np.abs(V - 0.63) < 0.09) & (np.abs(U - 0.5) < 0.3)
    tint = np.where(bands, 2.0, 0.45 + 0.45 * np.sin(np.pi * U))
    return Material((1, 1, 1), roughness=0.55, texture=Texture.of(tint))
