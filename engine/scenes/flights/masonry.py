"""Models of what was built of stone: a cathedral's parts, a temple, monoliths and pyramids."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.spec import X, Z
from songstage.engine.direction.course import Points
from songstage.engine.easing import TAU, lerp
from songstage.engine.rng import Rng
from songstage.engine.scenes.flights.lofts import Solid, box, curve, lathe, loft, rings_of, tube
from songstage.engine.transforms import rotation, translation, vectors


def _lancet(half: float, spring: float, level: int) -> tuple[Points, Points]:
    """Return the across and up of one side of an equilateral pointed arch, from its spring to its point."""
    angle = np.linspace(0, np.pi / 3, (9, 5, 3)[level])
    return half * (2 * np.cos(angle) - 1), spring + 2 * half * np.sin(angle)


def _pinnacle(at: tuple[float, float, float], size: float) -> Solid:
    profile = size * np.array([(0.1, 0), (0.1, 0.35), (0.14, 0.37), (0.08, 0.42), (0.003, 1)])
    return lathe(profile, 4).moved(translation(at))


def bay(rng: Rng, level: int) -> Iterator[Solid]:
    """A bay of a nave along x, 0.9 long, with its piers at y = 1 and -1 and its floor at z = -0.8."""
    sides, spring = (8, 6, 4)[level], 0.55
    for side in (1, -1):
        seed, y = rng.fork(f"side {side}"), np.array([1, side, 1])
        pier = [
            (0.01, -1.6),
            (0.17, -1),
            (0.17, -0.72),
            (0.1, -0.64),
            (0.1, spring - 0.1),
            (0.15, spring),
            (0.08, spring + 0.05),
            (0.08, 1.2),
        ]
        yield lathe(pier, 8, crease=20).moved(translation((0, side, 0)))
        yield _pinnacle((0, side, 1.2), 0.8)
        across, up = _lancet(1, spring, level)
        for reach, girth in (0, 0.07), (0.45, 0.035), (-0.45, 0.035):
            kept = len(up) if not reach or seed.chance(f"rib {reach}", 0.6) else len(up) // 2 + 1
            yield tube(
                (vectors(reach * (1 - across), across, spring + 0.72 * (up - spring)) * y)[:kept],
                girth,
                sides,
            )
        flyer = curve([(0, 1, 0.95), (0, 1.45, 0.7), (0, 1.62, 0.05)], level)
        yield tube(flyer * y, 0.045, 4)
        yield box((0.1, 0.16, 1.1), (0, 1.66 * side, -0.25))
        yield _pinnacle((0, 1.66 * side, 0.3), 0.7)
        if seed.chance("wall", 0.8):
            yield from (it.moved(translation((0.45, side, 0))) for it in _window(seed, level))
    yield from _flagstones(rng, level)


def colonnade(rng: Rng, level: int) -> Iterator[Solid]:
    """The same for a temple: fluted columns, some fallen to stumps, under beams and a pediment."""
    whole = [side for side in (1, -1) if rng.chance(f"whole {side}", 0.85)]
    for side in (1, -1):
        top, place = 0.85 if side in whole else -0.1, translation((0, side, 0))
        shaft = rings_of([(0.135, -0.72), (0.1, top)], (28, 14, 7)[level])
        shaft[:, 1::2, :2] *= 0.9 if level < 2 else 1
        yield loft(shaft, crease=20).moved(place)
        yield lathe([(0.02, -1.4), (0.26, -0.9), (0.26, -0.78), (0.2, -0.78), (0.2, -0.72)], 4).moved(place)
        yield lathe(
            [(0.02, -0.8), (0.03, -0.55), (0.08, -0.5), (0.05, -0.44), (0.003, -0.32)],
            6,
            (TRIM, TRIM, GLOW, GLOW),
        ).moved(translation((0.45, side, 0)))
    for side in whole:
        yield lathe([(0.1, 0.85), (0.17, 0.92)], 10).moved(translation((0, side, 0)))
        long = rng.pick(f"beam {side}", (0.4, 0.95, 0.95))
        yield box((long, 0.3, 0.2), (long / 2 - 0.2, side, 1.02))
        yield box((long, 0.4, 0.05), (long / 2 - 0.2, side, 1.145), TRIM)
    if len(whole) == 2 and rng.chance("pediment", 0.6):
        yield box((0.2, 2, 0.14), (0, 0, 1.04))
        yield tube([(0, -1.2, 1.17), (0, 0, 1.62), (0, 1.2, 1.17)], 0.09)
        yield tube([(-0.02, 0, 1.3), (0.02, 0, 1.3)], 0.12, 16, GLOW)
    yield from _flagstones(rng, level)


def _flagstones(rng: Rng, level: int) -> Iterator[Solid]:
    for index in range(12 * (level < 2)):
        seed = rng.fork(f"flag {index}")
        row, column = divmod(index, 6)
        if seed.chance("kept", 0.7):
            at = translation(
                (0.43 * row + 0.2, 0.32 * (column - 2.5), -0.85 - 0.4 * seed.uniform("sunk") ** 3)
            )
            flag = box((0.38, 0.29, 0.04), material=(BODY, TRIM)[(row + column) % 2])
            yield flag.moved(at @ rotation(X, seed.uniform("tilt", -0.7, 0.7) ** 3))


def _window(rng: Rng, level: int) -> Iterator[Solid]:
    """Tracery across x, with what is left of its glass."""
    for centre, half, spring in ((0, 0.35, 0.5), (0.175, 0.175, 0.35), (-0.175, 0.175, 0.35))[
        : 3 if level < 2 else 1
    ]:
        across, up = _lancet(half, spring, min(level + 1, 2))
        for side in (1, -1):
            yield tube(
                vectors(centre + side * np.append(half, across), 0, np.append(-0.4, up)),
                0.02 + 0.05 * half,
                4,
            )
    yield box((0.8, 0.08, 0.3), (0, 0, -0.55))
    for pane in range(10):
        if rng.chance(f"pane {pane}", 0.5):
            yield box((0.13, 0.008, 0.15), (0.175 * (pane % 2 * 2 - 1), 0, 0.18 * (pane // 2) - 0.28), GLOW)


def rose(rng: Rng, level: int) -> Iterator[Solid]:
    """A rose window of radius 1 round z."""
    petals = 2 * int(rng.uniform("petals", 5, 8))
    circle = rings_of([(1, 0)], (64, 32, 16)[level])[0]
    for radius, girth in (0.95, 0.06), (0.2, 0.03):
        yield tube(radius * np.concatenate([circle, circle[:2]]), girth, 4)
    half = np.pi / petals
    corners = [
        (0.2, 0.2 * half, 0),
        (0.7, 0.8 * half, 0),
        (0.9, 0.5 * half, 0),
        (0.9, -0.5 * half, 0),
        (0.7, -0.8 * half, 0),
        (0.2, -0.2 * half, 0),
    ]
    outline = curve(corners, min(level + 1, 2))
    pane = lerp(outline, (0.7, 0, 0), 0.3) + np.array([[[0, 0, -0.005]], [[0, 0, 0.005]]])
    for petal in range(petals):
        turned = rotation(Z, 2 * half * petal)
        yield tube(outline, 0.022, 3).moved(turned)
        if rng.chance(f"pane {petal}", 0.7):
            yield loft(pane, GLOW).moved(turned)


def steeple(rng: Rng, level: int) -> Iterator[Solid]:
    """A tower from -1 to 1 along z, torn from its footing."""
    tower = [
        (0.02, -1),
        (0.2, -0.8),
        (0.2, -0.42),
        (0.24, -0.4),
        (0.18, -0.37),
        (0.18, 0),
        (0.23, 0.03),
        (0.23, 0.06),
    ]
    yield lathe(tower, 4)
    yield lathe([(0.13, 0.06), (0.003, 1)], 8, TRIM, 20)
    for index in range(4):
        turned = rotation(Z, TAU * index / 4)
        yield _pinnacle((0.14, 0.14, 0), 0.4).moved(turned)
        yield box((0.05, 0.05, 0.85), (0.14, 0.14, -0.42)).moved(turned)
        for y in (-0.045, 0.045):
            yield box((0.01, 0.035, 0.22), (0.128, y, -0.18), GLOW).moved(turned)


def monolith(rng: Rng, level: int) -> Iterator[Solid]:
    """An upright slab from -1 to 1 along z, cut into courses with light between them."""
    wide, thick = rng.uniform("wide", 0.25, 0.6), rng.uniform("thick", 0.1, 0.2)
    cuts = np.sort([-1, 1, *(1.7 * rng.field("cuts", np.arange(int(rng.uniform("count", 1, 5)))) - 0.85)])
    for index, (low, high) in enumerate(pairwise(cuts)):
        slipped = 0.25 * rng.uniform(f"slip {index}", -1, 1) ** 3 * wide
        yield box((thick, wide, max(high - low - 0.016, 0.01)), (0, slipped, (low + high) / 2))
        if index:
            yield box((0.94 * thick, 0.9 * wide, 0.02), (0, 0, low), GLOW)
    for mark in range(7 * (level < 2)):
        long = rng.uniform(f"mark {mark}", 0.01, 0.09)
        yield box((thick + 0.004, 0.012, long), (0, 0.2 * wide, 0.75 - 0.11 * mark), GLOW)


def pyramid(rng: Rng, level: int) -> Iterator[Solid]:
    """Of radius 1 at its corners, in courses, under a lit capstone."""
    courses, top = int(rng.uniform("courses", 7, 16)), 0.09
    share = np.arange(courses + 1) / courses
    radius = lerp(1, top, share).repeat(2)[:-1] + np.append(np.tile((0, -0.5 / courses), courses), 0)
    profile = np.column_stack([radius, 0.8 * share.repeat(2)[1:]])
    yield lathe([*profile, (0.002, 0.88)], 4, [BODY] * 2 * courses + [GLOW], crease=15)
