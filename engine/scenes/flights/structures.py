"""Models of what was built or once lived: ships, stations, girders, masonry and bones."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.spec import X, Z
from songstage.engine.direction.course import Points
from songstage.engine.easing import TAU, lerp
from songstage.engine.rng import Rng
from songstage.engine.scenes.flights.lofts import Solid, box, curve, divided, lathe, loft, rings_of, tube
from songstage.engine.transforms import rotation, translation, vectors


def truss(rng: Rng, level: int) -> Iterator[Solid]:
    """A square lattice girder from the origin to 1 along x, with a lit joint at the origin."""
    half, bays = 0.05, (10, 10, 6)[level]
    corners = half * np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])
    zigzag = np.arange(bays + 1) % 2
    for face, corner in enumerate(corners):
        yield tube([(0, *corner), (1, *corner)], 0.013, 3)
        if level == 0 or face % 2:
            across = corners[(face + zigzag) % 4]
            yield tube(
                np.column_stack([np.linspace(0, 1, bays + 1), across]), (0.008, 0.009, 0.011)[level], 3
            )
    yield box((0.1, 0.13, 0.13), (0.06, 0, 0), TRIM)
    if level < 2:
        yield box((0.012, 0.135, 0.135), (0.07, 0, 0), GLOW)


def solar_wing(rng: Rng, level: int) -> Iterator[Solid]:
    """Rows of panels on a mast along x, with some torn out."""
    yield tube([(-1, 0, 0), (1, 0, 0)], 0.018, 4)
    yield box((0.1, 0.07, 0.07), (-0.95, 0, 0), GLOW)
    for index in range(14):
        if rng.chance(f"panel {index}", 0.8):
            panel = box((0.22, 0.3, 0.008), (0, 0.18, 0), TRIM)
            bent = np.pi * (index % 2) + rng.uniform(f"bent {index}", -0.7, 0.7) ** 3
            yield panel.moved(translation((0.25 * (index // 2) - 0.68, 0, 0)) @ rotation(X, bent))


def _rim(rng: Rng, level: int) -> Iterator[Solid]:
    """A station's rim of radius 1 round z: a run of lit decks, which ends in bare frames."""
    decks, wide = 28, rng.uniform("wide", 0.14, 0.3)
    whole, steps = int(decks * rng.uniform("whole", 0.55, 0.8)), (4, 2, 1)[level]
    out, along = np.array(
        [
            (-5, -6),
            (-5, -1),
            (-5, 1),
            (-5, 6),
            (-2, 10),
            (0, 10),
            (4, 10),
            (6, 5),
            (6, -5),
            (4, -10),
            (0, -10),
            (-2, -10),
        ]
    ).T
    out, along = 1 + 0.014 * out, 0.1 * wide * along

    def swept(deck: Points, size: float) -> Points:
        angle, radius = TAU * deck[:, None] / decks, lerp(1, out, size)
        return vectors(radius * np.cos(angle), radius * np.sin(angle), size * along)

    band = np.arange(whole * steps)[:, None]
    lit = np.isin(np.arange(len(out)), (1, 4, 10)) & (rng.field("lit", band // max(steps // 2, 1)) < 0.6)
    plating = np.where(rng.field("plate", band // steps, np.arange(len(out)) // 3) < 0.2, TRIM, BODY)
    yield loft(swept(np.arange(whole * steps + 1) / steps, 1), np.where(lit, GLOW, plating), 25)
    for deck in range(0, whole + 1, 1 if level < 2 else 3):
        yield loft(swept(deck + np.array([-0.06, 0.06]), 1.2)[:, [0, 3, 4, 6, 7, 8, 9, 11]], TRIM, 25)
    for corner in (0, 3, 6, 9):
        bare = np.linspace(whole, rng.uniform(f"bare {corner}", whole + 2, decks + 1), 4 * steps)
        yield tube(swept(bare, 1)[:, corner], 0.007, 3)
    for deck in np.arange(whole + 0.5, whole + 3, 0.5) if level < 2 else ():
        yield tube(swept(np.array([deck]), 1)[0, [0, 3, 4, 6, 7, 8, 9, 11, 0]], 0.006, 3)


def broken_rim(rng: Rng, level: int) -> Iterator[Solid]:
    """A rim with nothing inside 0.6 of its radius."""
    yield from _rim(rng, level)
    for index in range(3):
        turned = rotation(Z, 0.4 + 1.3 * index)
        yield tube([(rng.uniform(f"stub {index}", 0.62, 0.8), 0, 0), (1, 0, 0)], 0.025, 8).moved(turned)
        wing = translation((1.4, 0, 0)) @ rotation(X, 1.2) @ np.diag([0.36, 0.36, 0.36, 1])
        yield from (it.moved(turned @ wing) for it in solar_wing(rng.fork(f"wing {index}"), level))


def wheel(rng: Rng, level: int) -> Iterator[Solid]:
    yield from _rim(rng, level)
    hub = [
        (0.01, -0.9),
        (0.03, -0.5),
        (0.1, -0.45),
        (0.1, -0.14),
        (0.2, -0.1),
        (0.2, -0.02),
        (0.2, 0.02),
        (0.2, 0.1),
        (0.08, 0.2),
        (0.07, 0.5),
        (0.005, 0.55),
        (0.004, 1),
    ]
    yield lathe(
        hub, (24, 12, 8)[level], [TRIM, BODY, BODY, TRIM, BODY, GLOW, BODY, BODY, TRIM, BODY, TRIM], 30
    )
    for index in range(5):
        yield tube([(0.1, 0, 0), (1, 0, 0)], 0.022, 6).moved(rotation(Z, 0.3 + 0.85 * index))


def ship(rng: Rng, level: int) -> Iterator[Solid]:
    """A steamer from -1 to 1 along x, with its waterline at z = 0 and its stern rusted to the frames."""
    torn = rng.uniform("torn", -0.7, -0.35)

    def sections(x: Points) -> Points:
        beam, sheer = 0.17 * (1.01 - np.abs(x[:, None]) ** 2.6), 0.15 + 0.09 * np.maximum(x[:, None], 0) ** 2
        across, up = np.array([(1, 1), (0.97, 0.8), (0.88, 0.05), (0.6, -0.6), (0, -0.85)]).T
        across, up = np.append(across, -across[-2::-1]), np.append(up, up[-2::-1])
        return vectors(x[:, None] * (0.9 + 0.08 * up * (x[:, None] > 0)), beam * across, sheer * up)

    stations = np.linspace(torn, 1, (20, 10, 6)[level])
    yield loft(sections(stations), [BODY, BODY, TRIM, TRIM, TRIM, TRIM, BODY, BODY, BODY], 40)
    for index, frame in enumerate(sections(np.arange(torn - 0.05, -0.95, (-0.055, -0.055, -0.14)[level]))):
        yield tube(frame[index % 3 == 2 :], 0.008, 3)
    yield tube([(-0.9, 0, -0.12), (torn, 0, -0.12)], 0.014, 4)
    bridge, decks = torn + rng.uniform("bridge", 0.35, 0.55), int(rng.uniform("decks", 2, 5))
    for deck in range(decks):
        long, wide, floor = 0.6 - 0.11 * deck, 0.22 - 0.03 * deck, 0.15 + 0.05 * deck
        yield box((long, wide, 0.05), (bridge, 0, floor + 0.025))
        yield box((long + 0.04, wide + 0.04, 0.007), (bridge, 0, floor + 0.05), TRIM)
        for x in np.arange(-long / 2 + 0.03, long / 2 - 0.02, 0.04) if level < 2 else ():
            lit = rng.chance(f"window {deck} {x:.2f}", 0.45)
            yield box((0.018, wide + 0.003, 0.016), (bridge + x, 0, floor + 0.028), GLOW if lit else TRIM)
    for funnel in range(funnels := int(rng.uniform("funnels", 1, 4))):
        up = np.array([0, 0.22, 0.26, 0.3]) + 0.03 * decks
        path = vectors(bridge + 0.13 * (funnel - (funnels - 1) / 2) - 0.15 * up, 0, 0.15 + up)
        yield tube(path, 0.04, (14, 8, 5)[level], (BODY, TRIM, BODY))
    top = (0.62, 0.03, rng.uniform("mast", 0.6, 0.8))
    yield tube([(0.66, 0, 0.15), top], (0.011, 0.005), 5)
    yield box((0.018,) * 3, top, GLOW)
    yield tube([(0.63, -0.13, 0.48), (0.63, 0.16, 0.52)], 0.005, 3)
    for end in ((0.97, 0, 0.24), (bridge, 0, 0.3), (0.4, 0.15, 0.16), (0.4, -0.15, 0.16))[: 4 * (level < 2)]:
        yield tube([top, end], 0.0022, 3)


def rib_pair(rng: Rng, level: int, crest: float) -> Iterator[Solid]:
    """A vertebra 1 above the origin, and ribs that curve down to the ground about 0.75 to either side."""
    sides = (9, 6, 5)[level]
    centrum = vectors([-0.16, -0.13, -0.08, 0, 0.08, 0.13, 0.16], 0, 1.06)
    yield tube(centrum, (0.05, 0.095, 0.075, 0.062, 0.075, 0.095, 0.05), sides)
    spine = curve(
        [(0, 0, 1.08), (0.02, 0, 1.1 + 0.4 * crest), (0.12, 0, 1.2 + crest * rng.uniform("spine", 0.7, 1))],
        level,
    )
    yield tube(spine, np.linspace(0.05, 0.008, len(spine)), sides)
    for side in (1, -1):
        bow = rng.uniform(f"bow {side}", 0.82, 0.92)
        corners = [
            (0, 0.04, 1.06),
            (0, 0.3, 1.13),
            (0.05, 0.68, 0.95),
            (0.12, bow, 0.55),
            (0.18, bow - 0.04, 0.2),
            (0.22, 0.7, -0.08),
        ]
        path = curve(corners[: 4 if rng.chance(f"snapped {side}", 0.12) else 6], level) * (1, side, 1)
        yield tube(
            path, np.interp(np.linspace(0, 1, len(path)), (0, 0.15, 0.4, 1), (0.05, 0.03, 0.04, 0.014)), sides
        )


def skull(rng: Rng, level: int) -> Iterator[Solid]:
    """A long horned skull that gapes toward +x, with its jaw on the ground."""
    sides, gape = (14, 9, 6)[level], translation((-0.6, 0, 0.3)) @ rotation((0, 1, 0), -0.4)
    x, radius = divided(
        [(-0.2, 0.08), (-0.05, 0.24), (0.2, 0.27), (0.42, 0.2), (0.6, 0.15), (1.1, 0.11), (1.3, 0.04)],
        3 - level,
    ).T
    upper = [tube(vectors(x, 0, radius), radius, sides)]
    for side in (1, -1):
        jaw = curve(
            [
                (-0.65, 0.2 * side, 0.3),
                (-0.45, 0.25 * side, 0.03),
                (0.2, 0.15 * side, 0.02),
                (0.65, 0.03 * side, 0.06),
            ],
            level,
        )
        yield tube(jaw, np.linspace(0.08, 0.04, len(jaw)), sides)
        horn = curve(
            [
                (0.05, 0.15 * side, 0.42),
                (-0.15, 0.45 * side, 0.55),
                (-0.1, 0.6 * side, 0.9),
                (0.15, 0.45 * side, 1.1),
            ],
            level,
        )
        turn = np.linspace(0, TAU, sides + 1)
        brow = vectors(
            0.33 + 0.11 * np.cos(turn), side * (0.22 - 0.04 * np.cos(turn)), 0.29 + 0.085 * np.sin(turn)
        )
        upper += [tube(horn, np.linspace(0.075, 0.004, len(horn)), sides), tube(brow, 0.025, 5)]
        upper.append(tube([(0.33, 0, 0.29), (0.33, 0.22 * side, 0.29)], 0.085, 8, GLOW))
        for share in np.linspace(0, 1, (9, 7, 4)[level]):
            long, y = 0.09 + 0.12 * share**4, side * lerp(0.12, 0.04, share)
            upper.append(
                lathe([(0.002, -long), (0.028, 0.06)], 5).moved(translation((lerp(0.5, 1.2, share), y, 0)))
            )
            yield lathe([(0.024, 0), (0.002, long + 0.04)], 5).moved(
                translation((lerp(-0.1, 0.58, share), 1.4 * y, 0.04))
            )
    yield from (it.moved(gape) for it in upper)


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


def trench_wall(rng: Rng, level: int) -> Iterator[Solid]:
    """A block of machinery 1 along x and about 2 tall, which faces -y and lies behind y = 0."""
    tall = rng.uniform("tall", 1.3, 2.1)
    yield box((1, 1, tall), (0, 0.7, tall / 2))
    buttress = np.array([(0, -0.05), (0.14, 0.6), (0.14, tall + 0.1), (0.5, tall + 0.1), (0.5, -0.05)])
    yield loft(vectors(np.array([[-0.42], [-0.32]]), *buttress.T), TRIM)
    yield box((0.012, 0.03, 0.5 * tall), (-0.425, 0.17, 0.65 * tall), GLOW)
    for deck in np.arange(0.3, tall, 0.42):
        yield box((1, 0.14, 0.025), (0, 0.15, deck), TRIM)
        for x in np.arange(-0.22, 0.45, 0.11) if level < 2 else ():
            if rng.chance(f"window {deck:.1f} {x:.2f}", 0.45):
                yield box((0.06, 0.02, 0.035), (x, 0.2, deck + 0.08), GLOW)
    for pipe in range(2):
        yield tube(vectors([-0.5, 0.5], 0.14, 0.5 + 0.09 * pipe), 0.032, (8, 5, 3)[level])
    for index in range((9, 5, 0)[level]):
        x, z, wide, high = rng.field("case", index, np.arange(4))
        yield box(
            (0.08 + 0.2 * wide, 0.1 + 0.1 * x, 0.06 + 0.2 * high), (0.6 * x - 0.2, 0.2, z * tall), index % 2
        )
    stack = rng.uniform("stack", 0.2, 0.9)
    tank = [
        (0.25 - 0.2 * stack, tall),
        (0.24 - 0.21 * stack, tall + stack),
        (0.22 - 0.2 * stack, tall + stack + 0.03),
    ]
    yield lathe(tank, (14, 8, 5)[level], (BODY, GLOW)).moved(translation((0.1, 0.55, 0)))


def pyramid(rng: Rng, level: int) -> Iterator[Solid]:
    """Of radius 1 at its corners, in courses, under a lit capstone."""
    courses, top = int(rng.uniform("courses", 7, 16)), 0.09
    share = np.arange(courses + 1) / courses
    radius = lerp(1, top, share).repeat(2)[:-1] + np.append(np.tile((0, -0.5 / courses), courses), 0)
    profile = np.column_stack([radius, 0.8 * share.repeat(2)[1:]])
    yield lathe([*profile, (0.002, 0.88)], 4, [BODY] * 2 * courses + [GLOW], crease=15)
