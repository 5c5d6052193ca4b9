"""Models of rock and ice, of radius about 1. Those for the ground reach a little below z = 0."""

from collections.abc import Iterator

import numpy as np

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.direction.course import Points
from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp, smoothstep
from songstage.engine.rng import Rng
from songstage.engine.scenes.flights.lofts import Solid, curve, globe, lathe, loft, lumps, rings_of, tube
from songstage.engine.scenes.flights.props import broadleaf, conifer, cottage, pagoda, windmill
from songstage.engine.scenes.flights.scatter import posed
from songstage.engine.transforms import normalised, vectors


def _eroded(rng: Rng, rings: Points, bulk: float, flutes: float, grooves: float = 5.0) -> Points:
    """Return rings pushed in and out by broad lumps, and by `grooves` a radian that run down them."""
    bearing = normalised(rings * (1, 1, 0)) + rings * (0, 0, 0.08)
    fluting = 0.6 - 1.4 * np.abs(lumps(rng.fork("flutes"), bearing, grooves))
    swelling = lumps(rng.fork("bulk"), rings, 2.0) + 0.3 * lumps(rng.fork("crags"), rings, 7.0)
    widened = 1 + bulk * swelling + flutes * fluting
    return rings * vectors(widened, widened, 1)


def _spots(rng: Rng, rings: Points, count: int) -> Iterator[tuple[Rng, Points]]:
    """Yield some of the rings' points, each with a seed for what stands there."""
    points = rings.reshape(-1, 3)
    for index in range(count):
        yield rng.fork(f"spot {index}"), points[int(rng.uniform(f"at {index}", 0, len(points)))]


def boulder(rng: Rng, level: int) -> Iterator[Solid]:
    rings = globe((16, 10, 6)[level])
    yield loft(
        rings
        * (1 + 0.2 * lumps(rng, rings, 2.6) - 0.12 * np.abs(lumps(rng.fork("chips"), rings, 6)))[..., None]
        * (0.85, 0.65, 0.55),
        crease=48,
    )


def asteroid(rng: Rng, level: int) -> Iterator[Solid]:
    """A sphere that is cut by planes, and then cratered."""
    rings = globe((60, 28, 12)[level])
    cuts = rng.field("cuts", np.arange(16)[:, None], np.arange(4))
    height = 1 / np.maximum(
        (rings @ normalised(cuts[:, :3] - 0.5).T / lerp(0.62, 0.9, cuts[:, 3])).max(axis=-1), 1.05
    )
    dice = rng.field("craters", np.arange(30)[:, None], np.arange(4))
    radius = lerp(0.13, 0.42, dice[:, 3] ** 3)
    out = np.linalg.norm(rings[..., None, :] - normalised(dice[:, :3] - 0.5), axis=-1) / radius
    craters = (radius * (0.1 * smoothstep(1.4, 1, out) - 0.36 * smoothstep(1, 0.5, out))).sum(axis=-1)
    height += craters - 0.07 * np.abs(lumps(rng, rings, 5)) + 0.014 * lumps(rng.fork("grit"), rings, 19)
    yield loft(rings * height[..., None] * (1, rng.uniform("width", 0.6, 0.9), 0.7), crease=60)


def _karst_rings(rng: Rng, level: int, girth: float) -> Points:
    tall = rng.uniform("tall", 0.7, 1.3) / girth**1.3
    profile = [
        (0.8, -0.1),
        (0.68, 0.08),
        (0.84, 0.3),
        (0.84, 1),
        (0.76, 1.7),
        (0.62, 2.3),
        (0.4, 2.7),
        (0.1, 2.85),
    ]
    rings = rings_of(np.multiply(profile, (1, tall)), (40, 22, 11)[level], (3, 2, 1)[level])
    return _eroded(rng, rings, 0.22, 0.15, 4.0) + 0.16 * lumps(rng.fork("ledges"), rings, (3, 3, 1))[
        ..., None
    ] * rings * (0, 0, 0.5)


def karst_tower(rng: Rng, level: int, girth: float) -> Iterator[Solid]:
    yield loft(_karst_rings(rng, level, girth), crease=40)


def karst_woods(rng: Rng, level: int, girth: float) -> Iterator[Solid]:
    """What grows on the `karst_tower` of the same seed."""
    rings = _karst_rings(rng, 1, girth)
    for seed, spot in _spots(rng, rings[6:], (36, 24, 9)[level]):
        size = seed.uniform("size", 0.22, 0.42)
        place = posed(spot * (0.94, 0.94, 1) - (0, 0, 0.3 * size), size, seed.uniform("turn", 0, TAU))
        yield from (it.moved(place) for it in broadleaf(seed, min(level + 1, 2)))
    if rng.chance("shrine", 0.25):
        yield from (
            it.moved(posed(rings[-1].mean(axis=0) - (0, 0, 0.04), 0.55, 0)) for it in pagoda(rng, level)
        )


def butte(rng: Rng, level: int) -> Iterator[Solid]:
    """A sheer cap of rock on a slope of scree, with a spire or two beside it."""
    top, tall = rng.uniform("top", 0.2, 0.55), rng.uniform("tall", 0.75, 1.05)
    scree = [(1, -0.02), (lerp(top, 1, 0.55), 0.12), (lerp(top, 1, 0.5), 0.17), (top + 0.04, 0.36)]
    cliff = [
        (top, 0.38),
        (0.97 * top, 0.9 * tall),
        (0.84 * top, 0.92 * tall),
        (0.8 * top, tall),
        (0.05, 1.01 * tall),
    ]
    rings = rings_of(scree + cliff, (72, 40, 18)[level], (2, 1, 1)[level])
    yield loft(_eroded(rng, rings, 0.1, 0.11, 6.0) * (1, 0.8, 1), crease=36)
    for index in range(2):
        seed = rng.fork(f"spire {index}")
        high = tall * seed.uniform("high", 0.55, 0.9)
        spire = rings_of(
            [(0.09, 0), (0.06, 0.4), (0.045, high), (0.02, high + 0.02)], (12, 7, 5)[level], 3 - level
        )
        yield loft(_eroded(seed, 5 * spire, 0.16, 0.1) / 5 + (top + 0.13 + 0.1 * index, 0.1 * index, 0))


def hoodoo(rng: Rng, level: int) -> Iterator[Solid]:
    """A fin of soft and hard beds that has weathered into spires up to 6 tall. Some balance a slab."""
    height = np.linspace(0, 1, (20, 10, 5)[level])
    for index in range(3):
        seed = rng.fork(f"spire {index}")
        tall, foot = (
            seed.uniform("tall", 4.5, 6) * 0.7**index,
            vectors(0.75 * (0, 1, -1)[index], 0.2 * index, -0.2),
        )
        beds = np.tanh(3 * lumps(rng.fork("beds"), vectors(0, 0, tall * height), 9, 4))
        radius = 0.14 + 0.75 * (1 - height) ** 0.9 + 0.08 * beds
        rings = rings_of(np.column_stack([radius, tall * height]), (10, 7, 5)[level])
        yield loft(foot + _eroded(seed, rings, 0.2, 0.16, 3.0), crease=35)
        if seed.chance("capped", 0.4):
            slab = posed(foot + vectors(0, 0, tall - 0.03), 0.75, seed.uniform("turn", 0, TAU), 0.15)
            yield from (it.moved(slab) for it in floe(seed, level))


def arch(rng: Rng, level: int) -> Iterator[Solid]:
    """A span along y, with its feet at 1 and -1. It is at least 0.8 high in the middle."""
    angle = np.linspace(-0.15, np.pi + 0.15, (44, 24, 12)[level])
    path = vectors(0.1 * np.sin(2 * angle), np.cos(angle), rng.uniform("tall", 0.95, 1.15) * np.sin(angle))
    sides = (14, 9, 6)[level]
    rings = (
        tube(path, lerp(0.24, 0.07, np.abs(np.sin(angle)) ** 1.5), sides).points[:-2].reshape(-1, sides, 3)
    )
    rough = 1 + 0.22 * lumps(rng, rings, (5, 5, 9)) + 0.1 * lumps(rng.fork("beds"), rings, (9, 9, 40))
    yield loft(path[:, None] + (rings - path[:, None]) * rough[..., None] * (1.5, 1, 1), crease=55)


def _cone_rings(rng: Rng, level: int) -> Points:
    mouth, tall = rng.uniform("mouth", 0.08, 0.17), rng.uniform("tall", 0.5, 0.72)
    share = np.linspace(0, 1, (16, 10, 6)[level])
    slope = zip(lerp(1, mouth, share), tall * (0.3 * share + 0.7 * share**2.3) - 0.01, strict=True)
    rings = rings_of([*slope, (0.7 * mouth, 0.9 * tall)], (84, 48, 24)[level])
    rings[..., 2] *= 1 + 0.04 * lumps(rng.fork("rim"), rings, 16)
    return _eroded(rng, rings, 0.08, 0.085, 7.0)


def volcano(rng: Rng, level: int) -> Iterator[Solid]:
    yield loft(_cone_rings(rng, level), crease=40)


def eruption(rng: Rng, level: int) -> Iterator[Solid]:
    """The lava and smoke of the `volcano` of the same seed."""
    rings = _cone_rings(rng, 0)
    mouth, summit = np.linalg.norm(rings[-2, :, :2], axis=1).mean(), rings[-2, :, 2].mean()
    yield lathe([(0.9 * mouth, 0.9 * summit), (0.6 * mouth, 1.02 * summit), (0.01, 1.06 * summit)], 10, GLOW)
    for index in range(9):
        seed, ring = rng.fork(f"flow {index}"), np.arange(len(rings) - 2, int(index % 3 * 3.5), -1)
        side = seed.uniform("side", 0, rings.shape[1]) + np.cumsum(
            np.round(2.6 * seed.field("bend", ring) - 1.3)
        )
        path = curve(rings[ring, side.astype(int) % rings.shape[1]] + (0, 0, 0.004), level)
        width = 0.008 * np.linspace(1, 0.2, len(path)) * (1.2 + 0.7 * lumps(seed, path, 45)).clip(0.3)
        yield tube(path, width, (5, 3, 3)[level], GLOW)
    for index in range(22 * rng.chance("smokes", 0.6)):
        seed, share = rng.fork(f"billow {index}"), index / 22
        size, puff = mouth * 0.5 + 0.13 * share * seed.uniform("size", 0.5, 1.2), globe((14, 10, 6)[level])
        aside = (0.02 + 0.13 * share) * vectors(np.cos(GOLDEN_ANGLE * index), np.sin(GOLDEN_ANGLE * index), 0)
        centre = aside + vectors(0.45 * share**2, 0, summit + 0.1 + 0.62 * share**0.8)
        yield loft(centre + size * puff * (1 + 0.14 * lumps(seed, puff, 4.5))[..., None], crease=90)


def _terrace_rings(rng: Rng, sides: int, steep: float) -> Points:
    steps, tall = (
        int(rng.uniform("steps", 7, 10) + 7 * steep),
        rng.uniform("tall", 0.8, 1.2) * lerp(0.28, 0.85, steep),
    )
    share = np.arange(steps + 1) / steps
    radius = lerp(0.86, lerp(0.3, 0.08, steep), share[:-1] ** 0.9).repeat(2) - np.tile((0, 0.008), steps)
    rings = rings_of(np.column_stack([radius, tall * share.repeat(2)[1:-1] - 0.01]), sides)
    bearing = normalised(rings * (1, 1, 0)) + rings * (0, 0, 0.5)
    widened = 1 + 0.17 * lumps(rng, bearing, 2.6) + 0.04 * lumps(rng.fork("coves"), bearing, 6)
    return rings * vectors(widened, widened, 1)


def terraced_hill(rng: Rng, level: int, steep: float) -> Iterator[Solid]:
    yield loft(_terrace_rings(rng, (56, 30, 14)[level], steep))


def terrace_village(rng: Rng, level: int, steep: float) -> Iterator[Solid]:
    """What stands on the `terraced_hill` of the same seed."""
    rings = _terrace_rings(rng, 30, steep)
    crown = pagoda if steep > 0.5 else windmill
    yield from (it.moved(posed(rings[-1].mean(axis=0), 0.28, 0)) for it in crown(rng, level))
    for seed, spot in _spots(rng, lerp(rings[1:-1:2], rings[2::2], 0.5), (20, 14, 5)[level]):
        model = seed.pick("model", (broadleaf, broadleaf, conifer, pagoda if steep > 0.5 else cottage))
        place = posed(spot, seed.uniform("size", 0.08, 0.14), seed.uniform("turn", 0, TAU))
        yield from (it.moved(place) for it in model(seed, min(level + 1, 2)))


def _island_rings(rng: Rng, level: int) -> Points:
    deep = rng.uniform("deep", 0.75, 1.1)
    profile = [
        (0.02, -deep),
        (0.2, -0.68 * deep),
        (0.46, -0.42 * deep),
        (0.7, -0.14),
        (0.76, 0),
        (0.68, 0.05),
        (0.1, 0.12),
    ]
    return _eroded(rng, rings_of(profile, (44, 22, 10)[level], (3, 2, 1)[level]), 0.2, 0.14, 4.0)


def island(rng: Rng, level: int) -> Iterator[Solid]:
    """A level top on a cluster of hanging crags."""
    yield loft(_island_rings(rng, level), crease=38)
    for index in range((7, 6, 3)[level]):
        seed, turn = rng.fork(f"crag {index}"), GOLDEN_ANGLE * index
        rings = rings_of([(0.05, -3), (0.55, -2.2), (0.9, -1), (1, 0)], (12, 8, 5)[level], 3 - level)
        size = 0.2 * np.array([1, 1, seed.uniform("long", 0.6, 1.3)])
        yield loft(
            size * _eroded(seed, rings, 0.25, 0.15)
            + vectors(0.42 * np.cos(turn), 0.42 * np.sin(turn), -0.02),
            crease=38,
        )


def island_grove(rng: Rng, level: int, eastern: bool) -> Iterator[Solid]:
    """What stands on the `island` of the same seed, and the roots that hang from it."""
    rings, tree = _island_rings(rng, 1), rng.pick("tree", (broadleaf, conifer))
    crown = rng.pick("crown", (pagoda if eastern else windmill, broadleaf))
    yield from (it.moved(posed(np.array([0, 0, 0.1]), 0.8, 0)) for it in crown(rng, level))
    for seed, spot in _spots(rng, rings[10:12], (8, 8, 3)[level]):
        place = posed(spot * (0.9, 0.9, 0.8), seed.uniform("size", 0.2, 0.42), seed.uniform("turn", 0, TAU))
        yield from (it.moved(place) for it in tree(seed, level))
    for seed, spot in _spots(rng.fork("roots"), rings[6:8], (12, 6, 0)[level]):
        down = np.linspace(0, 1, 5)
        path = spot + vectors(
            0.02 * np.sin(7 * down + seed.uniform("curl", 0, TAU)), 0, -seed.uniform("long", 0.3, 0.7) * down
        )
        yield tube(path, lerp(0.012, 0.003, down), 3, TRIM)


def crystals(rng: Rng, level: int, slender: float) -> Iterator[Solid]:
    """Six-sided prisms that fan up and down from a broken core. The thinnest glow."""
    for index in range((20, 12, 6)[level]):
        seed, long = rng.fork(f"prism {index}"), (0.88**index * 0.75 + 0.25) * (0.55 if index % 3 == 1 else 1)
        lit = index % 5 == 3
        girth = long * (0.035 if lit else seed.uniform("girth", 0.8, 1.2) * lerp(0.17, 0.06, slender))
        profile = [(0.75 * girth, -0.1), (girth, 0.72 * long), (0.002, long)]
        tilt = np.pi * (index % 3 == 1) + lerp(0.16, 0.42, slender) * np.sqrt(index) * seed.uniform(
            "tilt", 0.7, 1
        )
        prism = loft(rings_of(profile, 6), GLOW if lit else (BODY, BODY, TRIM) * 2, crease=10)
        yield prism.moved(posed(np.zeros(3), 1, GOLDEN_ANGLE * index, tilt))
    core = globe(8)
    yield loft(lerp(0.2, 0.1, slender) * core * (1 + 0.25 * lumps(rng, core, 4))[..., None], crease=10)


def icicles(rng: Rng, level: int) -> Iterator[Solid]:
    """A row along x that hangs from z = 0."""
    for index in range((9, 6, 3)[level]):
        seed = rng.fork(f"icicle {index}")
        long = 0.85**index * seed.uniform("long", 0.7, 1)
        profile = [(0.002, -long), (0.035 * long, -0.45 * long), (0.1 * long, 0.25)]
        spike = rings_of(profile, (8, 6, 5)[level], (5, 2, 1)[level])
        spike[..., :2] *= 1 + 0.22 * lumps(seed, spike, 24)[..., None]
        yield loft(spike + vectors(seed.uniform("x", -0.5, 0.5), seed.uniform("y", -0.1, 0.1), 0), crease=80)


def floe(rng: Rng, level: int) -> Iterator[Solid]:
    rings = rings_of([(0.8, -0.1), (0.8, 0.1), (0.7, 0.16)], (28, 14, 7)[level])
    yield loft(_eroded(rng, rings, 0.3, 0.14, 3.0), crease=35)


def basalt_column(rng: Rng, level: int) -> Iterator[Solid]:
    """A six-sided column that hangs 45 from its top at z = 0."""
    rings = rings_of([(0.97, -45), (0.97, -0.1), (0.85, 0)][: 3 if level == 0 else 2], 6)
    rings[1:, :, 2] += rng.uniform("tilt", 0.1, 0.2) * rings[1:, :, 0]
    yield loft(rings, crease=20)


def lava_stream(rng: Rng, level: int) -> Iterator[Solid]:
    """Flat braids that wind along x."""
    x = np.linspace(-1, 1, (40, 22, 12)[level])
    for index in range(3):
        seed, line = rng.fork(f"braid {index}"), vectors(x, 0, 0)
        y = 0.16 * lumps(rng, line, 7) + 0.09 * lumps(seed, line, 13)
        width = 0.016 * (1.02 - x**2) * (1.4 + lumps(seed.fork("width"), line, 20)).clip(0.2) * 0.7**index
        yield loft(
            vectors(x[:, None], y[:, None] + width[:, None] * [-1, 0, 1], [-0.001, 0.004, -0.001]), GLOW
        )
