"""Monoliths: abstract protagonists, built round the song's massing, that unfold with the `opening` drive."""

import numpy as np
from manifold3d import Manifold

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.body_plan import BodyPlan, Mounted, Pieces, circle, orbit, slide, turn
from songstage.engine.actors.kit.massing import massing
from songstage.engine.actors.mesh.solids import around, painted, raised, resized
from songstage.engine.actors.shapes import Shapes, polygon
from songstage.engine.actors.spec import X, Y, Z
from songstage.engine.easing import TAU, lerp
from songstage.engine.transforms import rotation, scaling, translation, vectors

UPRIGHT = rotation(Y, TAU / 4)  # stands a flat figure up to face forward


def _sparks(shop: Shapes, radius: float, height: float = 0.0) -> Mounted:
    count = shop.by_intricacy(7, 16)
    sizes = lerp(0.5, 1.2, shop.rng.field("sparks", np.arange(count)))
    spark = shop.ornament(shop.gem(0.022, 0.06, 0.06, GLOW), 1)
    return Mounted(spark, circle(count, radius, height) @ scaling(sizes))


def _pendant(shop: Shapes, radius: float, length: float) -> Manifold:
    """A stepped spire, hanging from the origin."""
    stations = [
        (-1, 0, TRIM),
        (-0.55, 0.3, GLOW),
        (-0.5, 0.3, BODY),
        (-0.5, 0.48, BODY),
        (-0.22, 0.68, GLOW),
        (-0.17, 0.68, BODY),
        (-0.17, 0.9, TRIM),
        (-0.06, 1, BODY),
        (0, 0.7, BODY),
    ]
    return shop.lathe(stations).scale((radius, radius, length))


def lotus(shop: Shapes) -> Pieces:
    count = shop.profile.sides * (2 if shop.profile.sides < 5 else 1)
    width = shop.by_solidity(0.85, 1.25) / count
    reach = lerp(1.0, 1.35, shop.profile.elongation)
    twist = rotation(X, 0.25 * shop.profile.tilt)
    sepal = shop.blade(0.85, width * 0.8, lean=(125, 55), girth=(0.3, 0.9, 1, 0.55, 0), thickness=0.3)
    petal = shop.blade(reach, width * 1.15, lean=(85, 0), girth=(0.2, 0.75, 1, 0.7, 0), thickness=0.3)
    stamen = shop.blade(0.8, 0.035, lean=(55, -15), inside=GLOW, outside=TRIM)
    return {
        "stem": Mounted(_pendant(shop, 0.24, 0.7)),
        "sepal": Mounted(sepal, circle(count, 0.16, -0.05, 0.5) @ twist),
        "petal": Mounted(petal, circle(count, 0.13) @ twist),
        "stamen": Mounted(stamen, circle(count, 0.07, 0, 0.5)),
        "core": Mounted(shop.orb(0.15), translation((0, 0, 0.42))),
        "heart": Mounted(massing(shop, 0.8), translation((0, 0, 1.05))),
        "spark": _sparks(shop, 0.5, 1.05),
    }


def orrery(shop: Shapes) -> Pieces:
    band = shop.by_solidity(0.06, 0.1)
    spur = shop.gem(0.05, 0.1 + 0.22 * shop.profile.notch_depth, 0.06, TRIM).rotate((0, 90, 0))
    spurs = around(spur.translate((1.02, 0, 0)), shop.profile.sides * (2 if shop.profile.sides < 5 else 1))
    pole = raised(_pendant(shop, 0.1, 0.5), -0.98)
    return {
        "equator": Mounted(shop.hoop(1, 0.06, band * 0.8) + shop.ornament(spurs, 1), rotation(X, 0.3)),
        "meridian": Mounted((shop.hoop(0.86, 0.055, band)).rotate((90, 0, 0))),
        "tropic": Mounted(shop.hoop(0.72, 0.045, band * 0.9, outside=TRIM), rotation(Y, 0.9)),
        "colure": Mounted(shop.hoop(0.6, 0.035, band * 0.6), rotation(X, -0.8)),
        "pole": Mounted(pole, rotation(X, [0, TAU / 2])),
        "heart": Mounted(massing(shop, 0.95)),
        "spark": _sparks(shop, 1.3),
    }


def stele(shop: Shapes) -> Pieces:
    girth = lerp(0.56, 0.42, shop.profile.elongation)
    count = shop.profile.sides if shop.profile.sides < 5 else 2 + shop.profile.sides % 2
    block = shop.lathe([(-1.15, 0, BODY), (-0.35, girth, BODY), (0.25, girth * 0.92, BODY), (1.45, 0, BODY)])
    block -= shop.orb(girth * 0.78, TRIM)
    for notch in range(1 + shop.profile.notch_count // 2):
        height = 0.55 + 0.09 * notch
        floor = girth * 0.92 * (1.45 - height) / 1.2 - 0.02
        core = shop.lathe([(-1, floor, GLOW), (1, floor, GLOW)])
        groove = shop.lathe([(0, 1, GLOW), (0.025, 1, GLOW)]) - core
        block -= shop.ornament(raised(groove, height), 1)
    sector = Manifold.revolve(
        Manifold.cube((2, 4, 1)).project().translate((0, -2)), 16, revolve_degrees=360 / count
    ).rotate((0, 0, -180 / count))
    wedge = block ^ painted(sector, TRIM)
    slant = (0.3 * shop.profile.tilt, 0.25)

    def above(height: float, side: int) -> Manifold:
        keep = painted(Manifold.cube((6, 6, 6), center=True), GLOW).translate((0, 0, 3 * side))
        return wedge ^ raised(keep.rotate((np.degrees(slant[0]), np.degrees(slant[1]), 0)), height)

    return {
        "spire": Mounted(above(0.12, 1), circle(count, 0.05, 0.04)),
        "root": Mounted(above(0.12, -1), circle(count, 0.05, -0.04)),
        "heart": Mounted(massing(shop, 0.6)),
        "girdle": Mounted(shop.hoop(girth + 0.5, 0.035, 0.03), rotation(X, 0.22)),
        "splinter": Mounted(shop.gem(0.06, 0.4, 0.2, BODY), circle(2 * count + 1, girth + 0.3, -0.55)),
        "spark": _sparks(shop, girth + 0.25, 0.6),
    }


def sunwheel(shop: Shapes) -> Pieces:
    count = 2 * shop.by_intricacy(4, 8)
    span = 0.42 * TAU / count * 0.72
    stone = shop.lathe(
        [(0, 0.85, GLOW), (0.025, 0.88, BODY), (0.17, 1.1, TRIM), (0.21, 0.9, TRIM)],
        polygon(4)[:, ::-1] @ [[1, 1], [-1, 1]],
    )
    stone = stone.scale((shop.by_solidity(0.07, 0.13), span, 1))
    sweep = 35 * shop.profile.tilt
    ray = shop.blade(0.62, 0.12, lean=(0, sweep), girth=(0.3, 1, 0.55, 0), inside=BODY, outside=TRIM)
    spokes = rotation(X, TAU * np.arange(count) / count)
    lengths = scaling(np.where(np.arange(count) % 2, 0.55, 1.0))
    between = rotation(X, TAU / count / 2) @ spokes
    return {
        "stone": Mounted(stone, spokes @ translation((0, 0, 0.68))),
        "ray": Mounted(ray.rotate((0, 0, 90)), between @ translation((0, 0, 0.9)) @ lengths),
        "iris": Mounted(shop.hoop(0.55, 0.025, 0.05, outside=TRIM), UPRIGHT),
        "lens": Mounted(shop.hoop(0.8, 0.03, 0.03), translation(vectors([-0.3, 0.3], 0, 0)) @ UPRIGHT),
        "heart": Mounted(massing(shop, 0.85)),
    }


def seraph(shop: Shapes) -> Pieces:
    count = shop.by_intricacy(5, 8)
    share = np.linspace(0, 1, count)
    sides = np.array([1, -1])[:, None]

    def wings(first: float, last: float, sizes: np.ndarray, behind: float) -> np.ndarray:
        """Feathers fanned from `first` to `last` radians off the vertical, flat to the viewer."""
        fan = rotation(Y, lerp(first, last, share)) @ translation((0, 0, 0.3)) @ scaling(sizes)
        return translation((-behind, 0, 0.15)) @ rotation(Z, sides * (TAU / 4 + 0.2)) @ fan

    def feather(length: float, material: int, lining: int) -> Manifold:
        width = shop.by_solidity(0.16, 0.24) / np.sqrt(count)
        return shop.blade(
            length, width * 0.35, lean=(22, -30), thickness=3.6, inside=lining, outside=material
        )

    tail = shop.blade(0.9, 0.06, lean=(165, 185), inside=GLOW)
    return {
        "pinion": Mounted(feather(1.35, BODY, GLOW), wings(0.6, 2.15, lerp(1, 0.5, share), 0.1)),
        "covert": Mounted(feather(0.62, TRIM, TRIM), wings(0.7, 2.3, lerp(1, 0.6, share), -0.02)),
        "tail": Mounted(tail, circle(shop.profile.sides, 0.05, -0.35)),
        "heart": Mounted(massing(shop, 1.05), translation((0, 0, 0.1))),
        "halo": Mounted(shop.hoop(0.31, 0.018, 0.018, outside=GLOW), translation((-0.08, 0, 0.85)) @ UPRIGHT),
    }


def star(shop: Shapes) -> Pieces:
    # The faces of a dodecahedron: one at each pole, and two crowns of five.
    latitude = np.array([0, *[np.arctan(2)] * 5, *[np.pi - np.arctan(2)] * 5, np.pi])
    longitude = TAU * np.array([0.5, *np.arange(5) / 5, *(np.arange(5) + 0.5) / 5, 0.5])
    flip = np.pi * np.array([0, *[1] * 5, *[0] * 5, 0])
    faces = rotation(Z, longitude) @ rotation(Y, latitude) @ rotation(Z, flip + np.pi)
    spire = lerp(0.75, 1.05, shop.profile.elongation)
    girth = shop.by_solidity(0.24, 0.3)
    stations = [
        (-0.14, 0, GLOW),
        (-0.03, girth * 0.8, TRIM),
        (0.03, girth, BODY),
        (0.3 * spire, girth * 0.62, GLOW),
    ]
    ray = shop.lathe([*stations, (0.3 * spire + 0.025, girth * 0.59, BODY), (spire, 0, BODY)], polygon(5))
    return {
        "ray": Mounted(ray, faces[1:-1] @ translation((0, 0, 0.42))),
        "core": Mounted(shop.orb(0.3)),
        "heart": Mounted(massing(shop, 0.95), faces[[0, -1]] @ translation((0, 0, 0.85))),
        "girdle": Mounted(shop.hoop(0.62 + spire, 0.04, 0.018, outside=TRIM), rotation(X, 0.12)),
    }


def helix(shop: Shapes) -> Pieces:
    share = np.linspace(0, 1, shop.by_intricacy(11, 16))
    strands = 2 + shop.profile.sides % 2
    swell = 0.3 + 0.7 * np.sin(np.pi * share**1.25)
    handedness = np.sign(shop.profile.tilt or 1)
    heading = handedness * 0.62 * TAU * share + TAU * np.arange(strands)[:, None] / strands
    places = translation(vectors(0.3 * swell, 0, lerp(-1.0, 0.85, share)))
    ribs = rotation(Z, heading) @ places @ scaling(swell)
    rib = shop.blade(0.85, shop.by_solidity(0.085, 0.12), lean=(105, 5), girth=(0.45, 1, 0.7, 0), inside=GLOW)
    needle = raised(_pendant(shop, 0.13, 0.95), -0.5)
    return {
        "rib": Mounted(rib, ribs.swapaxes(0, 1)),
        "needle": Mounted(needle, rotation(X, [0, TAU / 2])),
        "heart": Mounted(massing(shop, 0.85)),
        "spark": _sparks(shop, 1.1, 0.1),
    }


def medusa(shop: Shapes) -> Pieces:
    count = shop.by_intricacy(8, 12)
    gore = shop.blade(
        1.2,
        shop.by_solidity(2.0, 2.5) / count,
        lean=(-8, -88),
        girth=(0.1, 1, 0.85, 0.55, 0.15),
        thickness=0.22,
    )
    streamer = shop.blade(1.25, 0.05, lean=(192, 168), girth=(0.3, 0.6, 1, 0), inside=GLOW)
    streamer += raised(shop.gem(0.04, 0.07, 0.07, GLOW), -1.33)
    lengths = scaling(np.where(np.arange(count) % 2, 0.65, 1.0))
    return {
        "gore": Mounted(gore.translate((0.7, 0, -0.8)), circle(count, 0.14, 0.8)),
        "rim": Mounted(shop.hoop(0.7, 0.04, 0.04, outside=TRIM), translation((0, 0, 0.05))),
        "finial": Mounted(_pendant(shop, 0.2, 0.5), translation((0, 0, 0.8)) @ rotation(X, TAU / 2)),
        "core": Mounted(shop.orb(0.24), translation((0, 0, 0.3))),
        "streamer": Mounted(streamer, circle(count, 0.6, 0, 0.5) @ lengths),
        "heart": Mounted(massing(shop, 0.8), translation((0, 0, -0.5))),
    }


def citadel(shop: Shapes) -> Pieces:
    tiers = np.arange(shop.by_intricacy(4, 6))
    sizes = 0.7**tiers
    stations = [(-0.24, 0.6, GLOW), (-0.2, 0.64, BODY), (-0.07, 0.96, TRIM), (-0.03, 1, BODY), (0, 0.9, BODY)]
    terrace = resized(shop.lathe(stations), 0.9)
    depths = -0.34 * np.cumsum(np.append(0, sizes[:-1] ** 0.7))
    stack = translation(vectors(0, 0, depths)) @ scaling(sizes)
    horn = shop.blade(lerp(0.7, 1.05, shop.profile.elongation), 0.11, lean=(22, -28), inside=GLOW)
    return {
        "terrace": Mounted(terrace, stack[::2]),
        "vault": Mounted(terrace, stack[1::2]),
        "keel": Mounted(shop.gem(0.09, 0.08, 0.55, TRIM), translation((0, 0, depths[-1] - 0.2))),
        "horn": Mounted(horn, circle(shop.profile.sides, 0.62, 0.03)),
        "heart": Mounted(massing(shop, 1.15), translation((0, 0, 0.72))),
        "spark": _sparks(shop, 1.1, -0.3),
    }


_HEART = (turn("heart", Z, "step", TAU / 16),)
_FACING_HEART = (turn("heart", Z, "sway", 0.45),)  # many bases are flat, and vanish edge-on
_SPARKS = (orbit("spark", Z, "spin", -0.5), slide("spark", Z, "sway", 0.1, 3.5))

PLANS = {
    "lotus": BodyPlan(
        lotus,
        (
            turn("petal", Y, "opening", 0.32),
            turn("petal", Y, "low", 0.1),
            turn("sepal", Y, "opening", 0.25),
            turn("sepal", Y, "sway", 0.06, 2.0),
            turn("stamen", Y, "mid", 0.15, 0.3),
            orbit("stamen", Z, "spin", -0.5),
            *_HEART,
            *_SPARKS,
        ),
        {"angular": 0.3, "solid": 0.4, "harshness": 0.2},
        tags=("flower", "nature", "calm", "love", "intimate"),
    ),
    "orrery": BodyPlan(
        orrery,
        (
            turn("equator", Z, "step", TAU / 32),
            turn("meridian", Z, "step", -TAU / 40),
            turn("tropic", X, "spin", 0.45),
            turn("colure", Y, "step", TAU / 20),
            slide("pole", Z, "opening", -0.15),
            slide("pole", Z, "low", -0.08),
            *_HEART,
            *_SPARKS,
        ),
        {"intricate": 0.6, "solid": 0.3, "harshness": 0.3},
        tags=("planet", "clockwork", "time", "jazz"),
    ),
    "stele": BodyPlan(
        stele,
        (
            slide("spire", X, "opening", 0.2),
            slide("spire", Z, "opening", 0.16),
            slide("spire", X, "low", 0.07),
            orbit("spire", Z, "step", TAU / 48),
            slide("root", X, "opening", 0.14),
            slide("root", Z, "low", -0.07),
            orbit("girdle", Z, "spin", -0.4),
            orbit("splinter", Z, "spin", 0.25),
            slide("splinter", Z, "mid", 0.15, 0.3),
            *_HEART,
            *_SPARKS,
        ),
        {"solid": 0.8, "intricate": 0.3, "mood": 0.3},
        tags=("monolith", "ruins", "grave"),
    ),
    "sunwheel": BodyPlan(
        sunwheel,
        (
            slide("stone", Z, "opening", 0.1),
            slide("stone", Z, "low", 0.05),
            orbit("stone", X, "step", TAU / 48),
            slide("ray", Z, "opening", 0.2),
            slide("ray", Z, "mid", 0.12, 0.25),
            orbit("ray", X, "spin", -0.1),
            turn("iris", X, "sway", 0.5),
            *_FACING_HEART,
        ),
        {"angular": 0.6, "intricate": 0.7, "mood": 0.7},
        has_front=True,
        tags=("sun", "wheel", "happy"),
    ),
    "seraph": BodyPlan(
        seraph,
        (
            turn("pinion", Y, "opening", -0.25),
            turn("pinion", Y, "sway", 0.08, 1.5),
            turn("pinion", Y, "low", -0.12),
            turn("covert", Y, "mid", -0.15, 0.2),
            orbit("tail", Z, "spin", 0.4),
            turn("tail", Y, "opening", -0.25),
            *_FACING_HEART,
        ),
        {"angular": 0.7, "pace": 0.7, "space": 0.6},
        has_front=True,
        tags=("angel", "phoenix", "sacred", "epic"),
    ),
    "star": BodyPlan(
        star,
        (
            slide("ray", Z, "opening", 0.1),
            slide("ray", Z, "low", 0.08),
            turn("ray", Z, "step", TAU / 20),
            slide("heart", Z, "opening", 0.2),
            orbit("girdle", Z, "spin", -0.6),
            *_HEART,
        ),
        {"angular": 0.8, "solid": 0.8, "harshness": 0.75},
        tags=("stars", "crystal", "metal"),
    ),
    "helix": BodyPlan(
        helix,
        (
            slide("rib", X, "opening", 0.16),
            turn("rib", Y, "sway", 0.12, 3.0),
            turn("rib", Y, "low", 0.25, 0.3),
            orbit("rib", Z, "step", TAU / 48),
            *_HEART,
            *_SPARKS,
        ),
        {"angular": 0.45, "intricate": 0.65, "electronic": 0.8},
        tags=("spiral", "science", "electronic"),
    ),
    "medusa": BodyPlan(
        medusa,
        (
            turn("gore", Y, "opening", -0.3),
            turn("gore", Y, "low", -0.12),
            turn("streamer", Y, "sway", 0.12, 3.0),
            turn("streamer", Y, "mid", -0.08, 0.3),
            orbit("streamer", Z, "spin", -0.3),
            *_HEART,
        ),
        {"angular": 0.15, "intricate": 0.25, "space": 0.7},
        tags=("jellyfish", "underwater", "animal", "dreamy"),
    ),
    "citadel": BodyPlan(
        citadel,
        (
            turn("terrace", Z, "step", TAU / 48),
            turn("vault", Z, "step", -TAU / 32),
            slide("vault", Z, "low", -0.06),
            turn("horn", Y, "opening", 0.4),
            turn("horn", Y, "mid", 0.1, 0.25),
            orbit("horn", Z, "step", TAU / 48),
            slide("heart", Z, "opening", 0.15),
            *_HEART,
            *_SPARKS,
        ),
        {"angular": 0.4, "solid": 0.7, "space": 0.6},
        tags=("castle", "fantasy"),
    ),
}
