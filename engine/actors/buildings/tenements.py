"""Brick tenements, with heavy cornices, iron fire escapes, and water tanks on their roofs."""

import numpy as np

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.body_plan import Pieces
from songstage.engine.actors.buildings import parts as kit
from songstage.engine.actors.buildings.parts import (
    ASKEW,
    WALL,
    Parts,
    Range,
    about,
    box,
    moved,
    on_sides,
    strut,
    up_to,
)
from songstage.engine.actors.buildings.styles import STYLES
from songstage.engine.actors.shapes import Shapes
from songstage.engine.transforms import vectors

STYLE = STYLES["tenements"]


def _walk_up(shop: Shapes, x: Range, y: Range, storeys: int) -> Parts:
    top = STYLE.height(storeys)

    def ledge(out: float, z: Range) -> Parts:
        return [box((x[0], x[1] + out), (y[0], y[1] + out), z)]

    cornice = ledge(0.25, (top, top + 0.7)) + up_to(shop, 1, ledge(0.8, (top + 0.7, top + 1.05)))
    chimney = box(about(0, 0.8), about(0, 0.4), (top, top + 3.4), BODY)
    return [
        box(x, y, (0, top), BODY),
        *cornice,
        *up_to(shop, 1, moved([chimney], x[1] - 2, y[0] + 1, turn=ASKEW)),
    ]


def _fire_escape(shop: Shapes, y: float, storeys: int) -> Parts:
    """Return landings, rails and stairs on the +x front."""
    parts, out = [], WALL + 1.25
    for storey in range(storeys):
        z = STYLE.height(storey) + 0.45
        corners = [(WALL, y - 2), (out, y - 2), (out, y + 2), (WALL, y + 2)]
        rail = kit.zigzag([(*corner, z + 1.05) for corner in corners], 0.055)
        bars = [strut((out, y + step, z), (out, y + step, z + 1.05), 0.045) for step in (-2, -1, 0, 1, 2)]
        parts += [box((WALL, out), about(y, 2), (z - 0.12, z)), *up_to(shop, 0, rail + bars)]
        if storey < storeys - 1:
            flight = [(y - 1.5, z), (y - 1.2, z), (y + 1.5, z + STYLE.storey), (y + 1.2, z + STYLE.storey)]
            parts.append(kit.prism((out - 0.7, out - 0.05), flight, TRIM))
    return up_to(shop, 1, parts)


def _water_tank(shop: Shapes) -> Parts:
    tank = kit.turned(shop, [(4, 2.1, BODY), (8, 2.0, TRIM), (8.05, 2.35, BODY), (9.7, 0, BODY)])
    leg, brace = strut((1.6, 1.6, 0), (1.3, 1.3, 4.1), 0.16), strut((1.6, 1.6, 0.8), (1.3, -1.3, 4), 0.08)
    return [tank, *on_sides([leg, *up_to(shop, 1, [brace])], 4)]


def _corner(shop: Shapes, storeys: int, lower: int) -> Parts:
    """Return a building on the corner, and a narrow one of `lower` storeys beside it on each street."""
    parts = _walk_up(shop, (-3, WALL), (-3, WALL), storeys)
    parts += _walk_up(shop, (-3, WALL), (-WALL, -3), lower) + _walk_up(
        shop, (-WALL, -3), (-WALL, WALL), lower + 1
    )
    stairs = min(storeys, 6)
    parts += _fire_escape(shop, 3, stairs) + moved(_fire_escape(shop, -3, stairs), turn=90)
    sign = moved(
        kit.blade_sign(shop.rng.pick("sign", (-7.5, 7.5)), 4, 3), turn=shop.rng.pick("side", (0, 90))
    )
    return parts + up_to(shop, 1, sign) + kit.awnings(shop, 0.6)


def house(shop: Shapes, variant: int) -> Parts:
    storeys = 3 + variant % 3 + shop.rng.pick("storeys", (0, 1))
    tank = moved(_water_tank(shop), 5, 5 - variant, STYLE.height(storeys))
    return _corner(shop, storeys, (4, 2, 3, 5)[variant]) + tank * (variant != 1)


def tower(shop: Shapes, variant: int) -> Parts:
    """A works with a tall chimney, or a loft building."""
    if variant == 0:
        stack = kit.turned(shop, [(10, 1.7, BODY), (50, 1.7, TRIM), (51, 2.2, TRIM), (52.5, 1.8, TRIM)])
        return _corner(shop, 3, 2) + moved([stack], 2, 2)
    storeys = 6 + 3 * variant + shop.rng.pick("storeys", (0, 1))
    return _corner(shop, storeys, storeys - 4) + moved(_water_tank(shop), 4, 4, STYLE.height(storeys))


def lamp(shop: Shapes) -> Parts:
    """A post with a curved neck."""
    angle = np.linspace(0, 0.85 * np.pi, (10, 5, 3)[shop.level])
    neck = kit.tube(vectors(0.9 - 0.9 * np.cos(angle), 0, 6 + 0.9 * np.sin(angle)), 0.07)
    shade = kit.turned(
        shop, [(5.65, 0, GLOW), (5.8, 0.24, GLOW), (6.05, 0.28, TRIM), (6.06, 0.5, TRIM), (6.5, 0, TRIM)]
    )
    return [kit.post(shop, 6.05), neck, shade.translate((1.72, 0, 0))]


def railway() -> Parts:
    """An elevated railway's truss across the street."""
    reach = kit.HALF_STREET + 0.2
    chords = [
        box(about(0, reach), about(0, 1.6), (8.4, 8.9)),
        *(box(about(0, reach), about(y, 0.15), (10.9, 11.2)) for y in (-1.5, 1.5)),
    ]
    webs = [
        kit.zigzag([(2.0 * step, y, 8.8 + 2.2 * (step % 2)) for step in range(-7, 8)], 0.13)
        for y in (-1.5, 1.5)
    ]
    return chords + webs[0] + webs[1]


def build(shop: Shapes) -> Pieces:
    return kit.district(shop, house, tower, lamp=lamp(shop), stall=kit.stall(shop), span=railway())
