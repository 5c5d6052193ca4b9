"""Models of what was made of metal: girders, stations, ships and a trench's walls."""

from collections.abc import Iterator

import numpy as np

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.spec import X, Z
from songstage.engine.direction.course import Points
from songstage.engine.easing import TAU, lerp
from songstage.engine.rng import Rng
from songstage.engine.scenes.flights.lofts import Solid, box, lathe, loft, tube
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
