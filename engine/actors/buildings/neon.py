"""Megablocks: cantilevered boxes of dark glass, hung with screens, signs and tubes of light."""

from songstage.engine.actors.body import BODY, GLOW
from songstage.engine.actors.body_plan import Pieces
from songstage.engine.actors.buildings import parts as kit
from songstage.engine.actors.buildings.parts import (
    HALF_STREET,
    WALL,
    Parts,
    about,
    block,
    box,
    moved,
    strut,
    up_to,
)
from songstage.engine.actors.buildings.styles import STYLES
from songstage.engine.actors.shapes import Shapes

STYLE = STYLES["neon"]
PODIUM = 7  # storeys: the least that any block has, so that a bridge always meets a wall


def _stack(shop: Shapes, storeys: list[int]) -> Parts:
    """Return boxes on a podium, each shifted on the grid, with a dark plant floor and a tube beneath it."""
    count = PODIUM
    parts = [block(WALL, (0, STYLE.height(count)))]
    for tier, more in enumerate(storeys):
        x, y = (STYLE.bay * shop.rng.pick(f"{axis}{tier}", (3, 5, 7, 8)) for axis in "xy")
        joint, foot, top = (STYLE.height(count + step) for step in (0, 1, 1 + more))
        parts += [box((-7.5, x), (-7.5, y), (foot, top), BODY), box((-6, 3.5), (-6, 3.5), (joint, foot))]
        edge = [((x, -7.5, foot), (x, y, foot)), ((-7.5, y, foot), (x, y, foot)), ((x, y, foot), (x, y, top))]
        parts += [strut(start, end, 0.22, GLOW) for start, end in edge[: 2 + tier % 2]]
        if shop.rng.chance(f"screen{tier}", 0.55):
            parts.append(box((x, x + 0.1), (-6, y - 1.5), (foot + 3, min(top - 1, foot + 18)), GLOW))
        count += 1 + more
    top = STYLE.height(count)
    masts = [strut((x, x, top), (x, x, top + tall), 0.2) for x, tall in ((-4, 15), (1, 8))]
    return [*parts, box((-6, 0), (-5, 2), (top, top + 3)), *up_to(shop, 1, masts)]


def _fronts(shop: Shapes) -> Parts:
    parts: Parts = []
    for side in range(2):
        rng = shop.rng.fork(f"front {side}")
        y, foot = rng.pick("screen", (-3.0, 3.0)), rng.pick("foot", (8, 11, 14))
        front = [box((WALL, WALL + 0.1), about(y, 3), (foot, foot + rng.pick("tall", (6, 12))), GLOW)]
        for index, at in enumerate((-7.4, -0.5 * y, 7.4)):
            low, letters = rng.pick(f"low {index}", (4, 5, 7, 9)), rng.pick(f"letters {index}", (2, 3, 5, 6))
            front += up_to(shop, 1, kit.blade_sign(at, low, letters, 2 if letters == 2 else 1))
        canopy = box((WALL, WALL + 1.3), about(0, WALL - 0.1), (5.0, 5.3))
        front += up_to(
            shop, 1, [canopy, strut((WALL + 1.35, -8.8, 5.1), (WALL + 1.35, 8.8, 5.1), 0.08, GLOW)]
        )
        pipes = [
            strut((WALL + 0.3, at, 5.3), (WALL + 0.3, at, STYLE.height(PODIUM)), 0.25) for at in (-8.5, 8.4)
        ]
        parts += moved(front + up_to(shop, 0, pipes), turn=90 * side)
    return parts


def house(shop: Shapes, variant: int) -> Parts:
    return _stack(shop, [[], [2], [4], [2, 3]][variant]) + _fronts(shop)


def tower(shop: Shapes, variant: int) -> Parts:
    return _stack(shop, [shop.rng.pick(f"tier {tier}", (5, 7, 8)) for tier in range(2 + variant)]) + _fronts(
        shop
    )


def lamp() -> Parts:
    mast = kit.zigzag([(0, 0, 0), (0, 0, 5.6), (1.9, 0, 7.0)], 0.13)
    return [
        *mast,
        strut((0.35, 0, 5.65), (1.9, 0, 6.8), 0.09, GLOW),
        strut((0.14, 0, 1), (0.14, 0, 3), 0.05, GLOW),
    ]


def kiosk() -> Parts:
    """An upright screen."""
    return [box(about(0, 0.7), about(0, 0.16), (0, 3.3)), box(about(0, 0.6), about(0, 0.2), (0.6, 3.1), GLOW)]


def bridge() -> Parts:
    foot, across = STYLE.height(PODIUM - 1), about(0, HALF_STREET + 0.2)
    tubes = [
        strut((-HALF_STREET, y, foot - 0.5), (HALF_STREET, y, foot - 0.5), 0.14, GLOW) for y in (-1.8, 1.8)
    ]
    deck = box(across, about(0, 1.7), (foot - 0.7, foot))
    return [box(across, about(0, 1.5), (foot, foot + STYLE.storey), BODY), deck, *tubes]


def build(shop: Shapes) -> Pieces:
    return kit.district(shop, house, tower, lamp=lamp(), stall=kiosk(), span=bridge())
