"""Small things that give a place its scale, about 1 tall or long. Their footings reach below z = 0."""

from collections.abc import Iterator

import numpy as np

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp
from songstage.engine.rng import Rng
from songstage.engine.scenes.flights.lofts import Solid, box, globe, lathe, loft, lumps, rings_of, tube
from songstage.engine.transforms import rotation, translation, vectors


def conifer(rng: Rng, level: int) -> Iterator[Solid]:
    """Whorls of drooping boughs, each a star of uneven points. The coarsest is a cone."""
    wide = rng.uniform("wide", 0.17, 0.24)
    if level == 2:
        yield lathe([(wide, 0), (0.003, 1)], 4, crease=40)
        return
    tiers, boughs = ((11, 7), (6, 4))[level]
    yield tube(vectors(0, 0, [-0.4, 0.3]), 0.02, 3, TRIM)
    side = np.arange(2 * boughs)
    for tier, share in enumerate(np.arange(tiers) / tiers):
        reach = (
            wide * (1.15 - share) * np.where(side % 2, 0.4, lerp(0.7, 1.2, rng.field("bough", tier, side)))
        )
        angle, up = np.pi * side / boughs + GOLDEN_ANGLE * tier, lerp(0.2, 0.98, share)
        tips = vectors(reach * np.cos(angle), reach * np.sin(angle), up - 0.5 * reach)
        yield loft(np.stack([tips, 0.02 * tips * (1, 1, 0) + (0, 0, up + 1.3 / tiers)]), crease=90)


def broadleaf(rng: Rng, level: int) -> Iterator[Solid]:
    """A dome of clumps of leaves. The coarsest is one clump, on the ground."""
    clumps, leaves = (26, 6, 1)[level], globe((8, 6, 6)[level])
    if level < 2:
        yield tube([(0, 0, -0.4), (0.03, 0, 0.3), (0, 0, 0.6)], (0.05, 0.03, 0.02), (6, 3)[level], TRIM)
    for index in range(clumps):
        seed, out, turn = rng.fork(f"clump {index}"), 0.42 * np.sqrt(index / clumps), GOLDEN_ANGLE * index
        size = (
            (0.13, 0.21, 0.42)[level] * seed.uniform("size", 0.8, 1.2) * (1 + 0.25 * lumps(seed, leaves, 4))
        )
        up = (0.88, 0.78, 0.35)[level] - 2 * out**2 * seed.uniform("droop", 0.6, 1.4)
        centre = vectors(out * np.cos(turn), out * np.sin(turn), up)
        if level == 0 and index % 3 == 0:
            yield tube([vectors(0.03, 0, 0.3), centre], (0.02, 0.008), 3, TRIM)
        yield loft(centre + leaves * size[..., None] * (1.15, 1.15, 0.7), crease=90)


def palm(rng: Rng, level: int) -> Iterator[Solid]:
    up = np.linspace(-0.1, 1, (6, 4, 3)[level])
    trunk = vectors(rng.uniform("lean", 0.05, 0.3) * up**2, 0, 0.85 * up)
    yield tube(trunk, lerp(0.028, 0.015, up), (5, 3, 3)[level], TRIM)
    out = np.linspace(0.02, 1, (6, 4, 3)[level])
    for index in range((13, 9, 6)[level]):
        rise = rng.uniform(f"rise {index}", 0.05, 0.45)
        spine = vectors(0.38 * out, 0, rise * out - 0.3 * out**2)[:, None]
        section = np.sin(3.05 * out)[:, None, None] * np.array(
            [(0, 0.04, -0.025), (0, 0, 0.01), (0, -0.04, -0.025)]
        )
        turned = (spine + section) @ rotation((0, 0, 1), GOLDEN_ANGLE * index)[:3, :3]
        yield loft(trunk[-1] + turned)


def cactus(rng: Rng, level: int) -> Iterator[Solid]:
    sides = (8, 5, 3)[level]
    yield tube(vectors(0, 0, [-0.05, 0.5, 0.95, 1]), (0.06, 0.07, 0.055, 0.02), sides)
    for side in (1, -1):
        low, long = rng.uniform(f"low {side}", 0.25, 0.5), rng.uniform(f"long {side}", 0.25, 0.4)
        arm = vectors(
            0,
            side * np.array([0, 0.15, 0.22, 0.23, 0.23]),
            low + np.array([0, 0.01, 0.09, long, long + 0.04]),
        )
        yield tube(arm, (0.04, 0.045, 0.045, 0.042, 0.015), sides)


def pagoda(rng: Rng, level: int) -> Iterator[Solid]:
    """Lit storeys under flared roofs."""
    storeys, profile, materials = int(rng.uniform("storeys", 2, 5)), [], []
    for storey in range(storeys):
        wide, floor, high = 0.2 * 0.8**storey, 0.8 * storey / storeys, 0.8 / storeys
        profile += [
            (wide, floor - 0.4 * (storey == 0)),
            (wide, floor + 0.3 * high),
            (wide, floor + 0.55 * high),
        ]
        profile += [(1.9 * wide, floor + 0.56 * high), (1.2 * wide, floor + 0.72 * high)]
        materials += [TRIM, GLOW, TRIM, TRIM, TRIM]
    yield lathe([*profile, (0.02, 0.84), (0.004, 1)], 4, [*materials, TRIM])


def junk(rng: Rng, level: int) -> Iterator[Solid]:
    """A boat along x, with battened sails and a lamp at its stern."""
    x = np.linspace(-1, 1, (9, 5, 4)[level])[:, None]
    beam, sheer = 0.12 * (1.05 - np.abs(x) ** 2.5), 0.06 + 0.09 * x**2
    yield loft(vectors(0.5 * x, beam * [1, 0.6, -0.6, -1], sheer - 0.13 * np.array([0, 1, 1, 0])), TRIM)
    yield box((0.2, 0.12, 0.05), (-0.25, 0, 0.11), GLOW)
    yield box((0.26, 0.17, 0.02), (-0.25, 0, 0.145), TRIM)
    for mast, tall in (0.02, rng.uniform("tall", 0.6, 0.75)), (0.32, 0.45):
        yield tube([(mast, 0, 0), (mast, 0, tall + 0.2)], 0.008, 3, TRIM)
        up = np.linspace(0, 1, (9, 5, 3)[level])[:, None]
        aft = tall * (0.5 + 0.3 * up - 0.6 * up**2) * np.array([-0.2, 0.4, 1, 0.4])
        belly = 0.4 * aft + np.array([0, 0.04, 0, 0.025]) + 0.012 * (np.arange(len(up))[:, None] % 2)
        yield loft(vectors(mast - aft, belly, 0.18 + tall * up * 0.9 + 0.4 * up * aft), BODY, 25)


def buoy(rng: Rng, level: int) -> Iterator[Solid]:
    profile = [(0.25, -0.1), (0.25, 0.12), (0.1, 0.16), (0.04, 0.75), (0.1, 0.78), (0.1, 0.92), (0.005, 1)]
    yield lathe(profile, (10, 6, 4)[level], [BODY, TRIM, TRIM, TRIM, GLOW, TRIM])


def lantern(rng: Rng, level: int, square: bool) -> Iterator[Solid]:
    """A paper lantern about the origin, with dark ribs and a tassel."""
    sides, bands = (4, 2) if square else ((20, 10, 6)[level], (8, 5, 3)[level])
    squat, pear = rng.uniform("squat", 0.45, 0.7), rng.uniform("pear", 0, 0.35)
    up = np.sin(np.linspace(-1.2, 1.2, bands + 1))
    if level == 0:
        up = np.sort([*up, *(up[1:-1] + 0.012)])
    paper = np.column_stack(
        [squat * np.sqrt(1 - up**2 * (not square)) * (1 + pear * up), (1.15 - squat) * up]
    )
    materials = np.where(np.diff(up) < 0.02, TRIM, GLOW)
    ends = paper[[0, -1]] + [(0, -0.07), (0, 0.07)]
    yield lathe([ends[0], *paper, ends[1]], sides, [TRIM, *materials, TRIM], crease=70)
    if level < 2:
        yield lathe([(0.05, -1), (0.03, -0.8), (0.008, -0.76), (0.008, ends[0, 1])], 4, BODY)


def balloon(rng: Rng, level: int) -> Iterator[Solid]:
    """A hot-air balloon about the origin. Some of its gores are lit from within."""
    gores = 2 * int(rng.uniform("gores", 6, 9))
    across = (4, 2, 1)[level]
    angle = np.linspace(0.08, 2.1, (11, 7, 4)[level])[::-1]
    dome = np.column_stack([0.62 * np.sin(angle), 0.3 + 0.62 * np.cos(angle)])
    rings = rings_of([(0.1, -0.58), (0.3, -0.33), *dome], gores * across)
    side = np.arange(gores * across)
    rings[..., :2] *= (1 + 0.05 * np.sin(np.pi * (side % across) / across))[:, None]
    band = np.arange(len(rings) - 1)[:, None]
    yield loft(rings, np.where((side // across % 2 == 0) & (band < 0.7 * len(band)), GLOW, BODY))
    yield lathe([(0.06, -0.88), (0.075, -0.78)], 4, TRIM)
    for turn in TAU * (np.arange(4 * (level < 2)) + 0.5) / 4:
        yield tube(
            vectors(
                np.array([0.07, 0.1]) * np.cos(turn), np.array([0.07, 0.1]) * np.sin(turn), [-0.8, -0.57]
            ),
            0.004,
            3,
            TRIM,
        )


def camel(rng: Rng, level: int) -> Iterator[Solid]:
    """In mid stride along x, with a rider who carries a lamp."""
    sides = (7, 5, 3)[level]
    yield tube(
        vectors([-0.3, -0.22, -0.03, 0.16, 0.25], 0, [0.5, 0.52, 0.57, 0.52, 0.5]),
        (0.03, 0.1, 0.15, 0.1, 0.05),
        sides,
    )
    neck = vectors([0.2, 0.34, 0.42, 0.44, 0.5, 0.58], 0, [0.52, 0.48, 0.56, 0.72, 0.76, 0.73])
    yield tube(neck, (0.06, 0.045, 0.036, 0.033, 0.04, 0.02), sides)
    for x, side in (-0.21, 1), (-0.21, -1), (0.15, 1), (0.15, -1):
        leg = vectors(x + side * np.array([0, 0.06, 0.08]), 0.05 * side, [0.5, 0.24, -0.08])
        yield tube(leg, (0.04, 0.018, 0.014), 3)
    yield lathe([(0.11, 0.62), (0.05, 0.88), (0.02, 0.9), (0.045, 0.95), (0.02, 1)], sides, TRIM)
    yield box((0.05, 0.05, 0.07), (0.16, 0, 0.86), GLOW)


def cottage(rng: Rng, level: int) -> Iterator[Solid]:
    long = rng.uniform("long", 0.25, 0.4)
    gable = np.array(
        [(-0.2, -0.5), (-0.2, 0.26), (-0.26, 0.26), (0, 0.52), (0.26, 0.26), (0.2, 0.26), (0.2, -0.5)]
    )
    yield loft(vectors(long * np.array([[-1], [1]]), *gable.T), TRIM, 20)
    yield box((0.07, 0.07, 0.3), (0.6 * long, 0.08, 0.47), TRIM)
    yield box((2.02 * long, 0.1, 0.1), (0, 0, 0.16), GLOW)
    yield box((0.12, 0.41, 0.1), (0, 0, 0.14), GLOW)


def windmill(rng: Rng, level: int) -> Iterator[Solid]:
    tower = [(0.19, -0.3), (0.125, 0.36), (0.12, 0.42), (0.1, 0.58), (0.125, 0.59), (0.005, 0.74)]
    yield lathe(tower, (10, 8, 5)[level], (TRIM, GLOW, TRIM, TRIM, TRIM))
    for turn in TAU * np.arange(4) / 4 + rng.uniform("turn"):
        hub = translation((-0.17, 0, 0.6)) @ rotation((1, 0, 0), turn)
        yield box((0.015, 0.015, 0.44), (0, 0, 0.22), TRIM).moved(hub)
        yield box((0.008, 0.085, 0.3), (0, 0.05, 0.28), TRIM).moved(hub)
