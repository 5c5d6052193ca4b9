"""The parts that architectures share, in metres.

A building fills a corner lot, which is centred on the origin and has streets on its +x and +y sides. A lamp
or a stall faces the road along x, and a span crosses the street along x. facade.glsl paints a face by its
material and direction, so windows, shops and lettering cost no triangles:

| material | upright and square to the street | upright at another angle | sloping |
|---|---|---|---|
| BODY | windows, above the shops | bare wall | awning at the height of the shops, and roof above |
| GLOW | sign | lamp | lamp |
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
from manifold3d import Manifold
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.body_plan import Mounted, Pieces
from songstage.engine.actors.buildings.styles import HALF_LOT, SHOP_HEIGHT, SHOP_WIDTH, SHOPFRONT
from songstage.engine.actors.mesh.solids import extent_of, gathered, painted, skin
from songstage.engine.actors.shapes import SQUARE, Shapes, Station, polygon
from songstage.engine.transforms import normalised, scaling, translation, vectors

Parts = list[Manifold]
Range = tuple[float, float]
Variants = Callable[[Shapes, int], Parts]

WALL, WHOLE = HALF_LOT, (-HALF_LOT, HALF_LOT)
SHOPS = (-SHOP_WIDTH, 0.0, SHOP_WIDTH)  # the middle of each shop along a front
HALF_STREET = 14.0
ASKEW = 1.5  # degrees: enough of a turn for a wall to have no windows
LETTER = 1.5  # the grid that a sign's characters lie on
HOUSES, TOWERS = 4, 3  # variants of each


def district(shop: Shapes, house: Variants, tower: Variants, **furniture: Parts) -> Pieces:
    """Return an architecture's pieces, mounted side by side at one size, so that baking keeps small parts."""
    models = {}
    for kind, build, count in (("house", house, HOUSES), ("tower", tower, TOWERS)):
        for variant in range(count):
            name = f"{kind}_{variant}"
            models[name] = build(replace(shop, rng=shop.rng.fork(name)), variant)
    models |= {SHOPFRONT: [block(WALL + 0.04, (0, SHOP_HEIGHT))], **furniture}
    pieces = {}
    for index, (name, parts) in enumerate(models.items()):
        # A span is long and has small lamps, so it gets a row to itself.
        place, size = ((0, -1.5, 0), 3) if name == "span" else ((index % 4 - 1.5, index // 4 - 0.5, 0), 0.95)
        shape = gathered(parts)
        pieces[name] = Mounted(shape, translation(place) @ scaling(size / extent_of(shape).max()))
    return pieces


def up_to(shop: Shapes, coarsest: int, parts: Parts) -> Parts:
    """Return `parts` up to the level of detail `coarsest`, and none at coarser levels."""
    return parts if shop.level <= coarsest else []


def moved(parts: Parts, x: float = 0.0, y: float = 0.0, z: float = 0.0, turn: float = 0.0) -> Parts:
    """Return `parts` turned by `turn` degrees about z, and then shifted."""
    return [part.rotate((0, 0, turn)).translate((x, y, z)) for part in parts]


def on_sides(parts: Parts, count: int = 2) -> Parts:
    """Return parts of the +x front on `count` sides. The first two sides are the street fronts."""
    return [part for side in range(count) for part in moved(parts, turn=90 * side)]


def about(middle: float, half: float) -> Range:
    return middle - half, middle + half


def box(x: Range, y: Range, z: Range, material: int = TRIM) -> Manifold:
    low, high = np.array([x, y, z], float).T
    return painted(Manifold.cube(tuple(high - low)).translate(tuple(low)), material)


def block(half: float, z: Range, material: int = BODY) -> Manifold:
    return box(about(0, half), about(0, half), z, material)


def prism(x: Range, section: ArrayLike, material: ArrayLike) -> Manifold:
    """Return a `section` (corner, 2) in y and z, extruded along x. Its mean point must see all its edges."""
    y, z = np.transpose(section)
    return skin(vectors(np.array(x)[:, None], y, z), material)


def strut(start: ArrayLike, end: ArrayLike, radius: float, material: int = TRIM) -> Manifold:
    return tube(np.array([start, end], float), radius, material)


def tube(path: NDArray[Any], radius: ArrayLike, material: int = TRIM, sides: int = 3) -> Manifold:
    """Return a rod along a `path` (point, 3) that lies in one plane. No face is square to the street."""
    ahead = normalised(np.gradient(path, axis=0))
    bend = np.cross(ahead[0], ahead[len(path) // 2])
    across = normalised(bend if bend.any() else np.cross(ahead[0], (0.3, 0.8, 0.5)))
    x, y = polygon(sides).T[..., None]
    section = x * across + y * np.cross(ahead, across)[:, None]
    return skin(path[:, None] + np.reshape(radius, (-1, 1, 1)) * section, material)


def turned(shop: Shapes, stations: Sequence[Station]) -> Manifold:
    """Return a round solid, with enough sides for its radius to look smooth at this level of detail."""
    radius = max(radius for _, radius, _ in stations)
    sides = max(round((16, 8.5, 5)[shop.level] * radius**0.4 / 2) * 2, (12, 6, 4)[shop.level])
    return shop.lathe(stations, polygon(sides)).rotate((0, 0, ASKEW))


def squared(shop: Shapes, stations: Sequence[Station]) -> Manifold:
    return shop.lathe(stations, SQUARE)


def globe(shop: Shapes, radius: float, tall: float = 1.0) -> Manifold:
    """Return a round lamp about the origin."""
    angles = np.linspace(0, np.pi, (8, 5, 3)[shop.level])
    return turned(shop, [(-tall * radius * np.cos(it), radius * np.sin(it), GLOW) for it in angles])


def lantern(shop: Shapes, size: float) -> Parts:
    """Return a six-sided lantern under a pointed cap, standing on the origin."""
    stations = [(0, 0.5, GLOW), (1.6, 0.85, TRIM), (1.62, 1.15, TRIM), (2.6, 0, TRIM)]
    scaled = [(size * height, size * radius, material) for height, radius, material in stations]
    return [shop.lathe(scaled, polygon(6)).rotate((0, 0, 10))]


def post(shop: Shapes, height: float) -> Manifold:
    """Return a cast-iron post with a thick foot."""
    stations = [(0, 0.26, TRIM), (0.9, 0.2, TRIM), (1.2, 0.1, TRIM), (height, 0.06, TRIM)]
    return shop.lathe(stations, polygon((8, 4, 3)[shop.level]))


def awning(y: float, reach: float = 1.9) -> Manifold:
    """Return a cloth awning with a valance, over the shop at `y` on the +x front."""
    section = [(0, 4.0), (reach - 0.04, 3.55), (reach, 3.25), (reach - 0.2, 3.42)]
    out, z = np.transpose(section)
    return skin(vectors(WALL + out, y + np.array([[-2.6], [2.6]]), z), BODY)


def awnings(shop: Shapes, share: float) -> Parts:
    """Return awnings over about `share` of the shops on both fronts."""
    chosen = [(side, y) for side in range(2) for y in SHOPS if shop.rng.chance(f"awning {side} {y}", share)]
    return up_to(shop, 1, [awning(y).rotate((0, 0, 90 * side)) for side, y in chosen])


def blade_sign(y: float, foot: int, letters: int, columns: int = 1) -> Parts:
    """Return a sign that juts from the +x front. Its `foot` is that many letters above the ground."""
    x, z = (WALL, WALL + columns * LETTER), (foot * LETTER, (foot + letters) * LETTER)
    frame = box((x[0] - 0.1, x[1] + 0.1), about(y, 0.15), (z[0] - 0.12, z[1] + 0.12))
    return [box(x, about(y, 0.18), z, GLOW), frame]


def cable(shop: Shapes, count: int, sag: float = 2.6, skew: float = 0.0) -> tuple[Parts, NDArray[np.float64]]:
    """Return a wire across the street, and `count` points (count, 3) along it from which to hang things."""

    def at(share: NDArray[Any]) -> NDArray[np.float64]:
        return vectors(HALF_STREET * share, skew * share, 10.6 - sag * (1 - share**2))

    wire = tube(at(np.linspace(-1.02, 1.02, 17)), 0.03)
    return up_to(shop, 1, [wire]), at(np.linspace(-1, 1, count + 2)[1:-1])


def festoon(shop: Shapes, lamp: Manifold, count: int, skews: Sequence[float]) -> Parts:
    """Return strings of a `lamp` across the street. Each of `skews` is one string's slant, in metres."""
    parts: Parts = []
    for index, skew in enumerate(skews):
        wire, hooks = cable(shop, count, skew=skew)
        hung = [lamp.translate((x, y, z - lamp.bounding_box()[5])) for x, y, z in hooks]
        parts += moved(wire + hung, y=9 * (index - (len(skews) - 1) / 2))
    return parts


def stall(shop: Shapes) -> Parts:
    """Return a market stall: a counter of goods under a striped canopy, with a lamp."""
    canopy = prism(about(0, 1.7), [(-1.1, 2.95), (0, 3.2), (1.1, 2.95), (0, 3.7)], BODY).rotate((0, 0, 90))
    poles = [strut((0, y, 0), (0, y, 3.3), 0.06) for y in (-1.5, 1.5)]
    heap = [(1.1, 0.26, TRIM), (1.3, 0.4, BODY), (1.55, 0.22, BODY), (1.62, 0, BODY)]
    goods = [turned(shop, heap).translate((0, y, 0)) for y in (-0.9, 0, 0.9)]
    light = globe(shop, 0.17).translate((0, 0, 3.05))
    table = shop.lathe([(0, 1, BODY), (1.1, 0.94, BODY)], SQUARE * (0.55, 1.5))
    return [canopy, *poles, table, light, *up_to(shop, 0, goods)]


def zigzag(points: Sequence[ArrayLike], radius: float) -> Parts:
    return [strut(start, end, radius) for start, end in pairwise(points)]
