"""Art deco: stone setbacks with fins, floodlit crowns, and theatre marquees."""

import numpy as np

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.body_plan import Pieces
from songstage.engine.actors.buildings import parts as kit
from songstage.engine.actors.buildings.parts import WALL, Parts, about, block, box, moved, on_sides, up_to
from songstage.engine.actors.buildings.styles import STYLES
from songstage.engine.actors.shapes import Shapes, Station, polygon

STYLE = STYLES["deco"]


def _setbacks(shop: Shapes, storeys: list[int]) -> tuple[Parts, float, float]:
    """Return tiers that each step in by a bay, with the last one's half width and top.

    The middle of each side rises a storey above its corners, between fins.
    """
    parts, foot, half = [], 0.0, WALL
    for tier, count in enumerate(np.cumsum(storeys)):
        half, top = WALL - tier * STYLE.bay, STYLE.height(count)
        low, high = max(foot, STYLE.height(0)), top + STYLE.storey
        middle = 3.0 if half > 5 else 1.5
        parts += [
            block(half, (foot, top)),
            *up_to(shop, 1, [block(half + 0.12, (top - 0.2, top + 0.5), TRIM)]),
        ]
        wing = box(about(0, half + 0.3), about(0, middle), (low, high), BODY)
        parts += on_sides([wing])
        fins = [
            box((half - 0.6, half + 0.75), about(y, 0.2), (top - 4, high + 2.2 - 0.5 * abs(y)))
            for y in np.arange(-middle, middle + 1, STYLE.bay if shop.level == 0 else 2 * middle)
        ]
        parts += up_to(shop, 1, on_sides(fins, 4 if tier > 1 else 2))
        foot = top
    return parts, half, foot + STYLE.storey


def _marquee(shop: Shapes) -> Parts:
    """A half-round canopy with bands of light."""
    bands: list[Station] = [
        (3.95, 3.1, GLOW),
        (4.08, 3.3, TRIM),
        (4.7, 3.3, GLOW),
        (4.82, 3.32, TRIM),
        (5.1, 2.6, TRIM),
    ]
    return up_to(shop, 1, [kit.turned(shop, bands).translate((WALL - 0.4, 0, 0))])


def house(shop: Shapes, variant: int) -> Parts:
    lower = 2 + variant // 2 + shop.rng.pick("storeys", (0, 1))
    parts, half, top = _setbacks(shop, [lower, 1, 1][: 2 + variant % 2])
    signs = up_to(shop, 1, kit.blade_sign(6.0, 4, 4 + variant))
    front = moved(_marquee(shop) + signs, turn=90 * (variant % 2))
    mast = up_to(shop, 1, [kit.strut((0, 0, top), (0, 0, top + 7), 0.12)])
    return [*parts, block(half - 3, (top - 4, top + 1.5), TRIM), *front, *mast, *kit.awnings(shop, 0.25)]


def tower(shop: Shapes, variant: int) -> Parts:
    rise = shop.rng.uniform("rise", 0.85, 1.15) * (0.7, 1.0, 1.25)[variant]
    parts, half, top = _setbacks(shop, [round(rise * count) for count in (4, 6, 6, 3)])
    crown: list[Station] = []
    steps = (3, 4, 6)[variant]
    for step in range(steps):
        radius, foot = half * (1 - (step / (steps + 0.4)) ** 1.4), top - 1 + 2.8 * step
        crown += [(foot, radius, TRIM), (foot + 1.9, 0.96 * radius, GLOW), (foot + 2.6, 0.88 * radius, TRIM)]
    peak = crown[-1][0]
    needle: list[Station] = [(peak + 0.6, 0.5, TRIM), (peak + 6 + 7 * variant, 0, TRIM)]
    return [*parts, shop.lathe(crown + needle, polygon(8 if shop.level < 2 else 4)), *kit.awnings(shop, 0.4)]


def lamp(shop: Shapes) -> Parts:
    globes = [kit.globe(shop, 0.34).translate((0, y, z)) for y, z in ((-0.85, 5.6), (0, 6.5), (0.85, 5.6))]
    arms = kit.zigzag([(0, -0.85, 5.35), (0, 0, 4.7), (0, 0.85, 5.35)], 0.06)
    return [kit.post(shop, 6.3), *globes, *arms]


def column(shop: Shapes) -> Parts:
    """A round, lit column for posters."""
    stations = [
        (0, 0.7, TRIM),
        (0.7, 0.6, GLOW),
        (2.9, 0.6, TRIM),
        (3.0, 0.85, TRIM),
        (3.5, 0.4, TRIM),
        (4.2, 0, TRIM),
    ]
    ribs = on_sides([box((0.5, 0.68), about(0, 0.14), (0.5, 3))], 4)
    return [kit.turned(shop, stations), *ribs]


def build(shop: Shapes) -> Pieces:
    return kit.district(shop, house, tower, lamp=lamp(shop), stall=column(shop))
