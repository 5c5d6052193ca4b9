"""An old town: narrow timbered houses with steep gables and chimneys, under steeples."""

from dataclasses import replace

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.body_plan import Pieces
from songstage.engine.actors.buildings import parts as kit
from songstage.engine.actors.buildings.parts import (
    ASKEW,
    Parts,
    about,
    block,
    box,
    moved,
    on_sides,
    prism,
    strut,
    up_to,
)
from songstage.engine.actors.buildings.styles import STYLES
from songstage.engine.actors.shapes import Shapes, polygon

STYLE = STYLES["gables"]
PLOTS = ((6, -6, 0), (6, 0, 0), (6, 6, 0), (0, 6, 90), (-6, 6, 90))  # x, y, and the way that each faces


def _cottage(shop: Shapes) -> Parts:
    """Return a house 6 m square, with its gable toward +x. Its upper storeys jut over the street."""
    eaves, pitch = (
        STYLE.height(shop.rng.pick("storeys", (2, 2, 2, 3, 3))),
        shop.rng.uniform("pitch", 4.2, 6.5),
    )
    ridge, front = eaves + pitch, 3.0 + shop.rng.pick("jetty", (0.2, 0.45, 0.75))
    parts = [
        block(3, (0, eaves)),
        *up_to(shop, 1, [box((3, front), (-3, 3), (STYLE.height(0), eaves), BODY)]),
    ]
    slopes = [(-3.3, eaves - 0.25), (0, ridge - 0.35), (3.3, eaves - 0.25)]
    parts.append(
        prism((-2.9, front - 0.1), [(-2.95, eaves), (0, ridge - 0.2), (2.95, eaves)], BODY).rotate(
            (0, 0, ASKEW)
        )
    )
    if shop.level == 2:
        return parts
    if shop.rng.chance("stepped", 0.35):
        heights = [(eaves + pitch * step / 5, eaves + pitch * (step + 1.3) / 5) for step in range(5)]
        steps = [
            box((front - 0.5, front), about(0, 3 - 0.6 * step), z, BODY) for step, z in enumerate(heights)
        ]
        parts += moved(steps, turn=ASKEW)
    else:
        for y, z in slopes[::2]:
            parts.append(
                prism((-3.1, front + 0.5), [(y, z), (0, ridge - 0.1), (0, ridge + 0.3), (y, z + 0.35)], BODY)
            )
        timbers = kit.zigzag([(front + 0.5, y, z + 0.2) for y, z in slopes], 0.2)
        tie = strut((front, -2.8, eaves + 0.1), (front, 2.8, eaves + 0.1), 0.2)
        parts += up_to(
            shop, 0, [*timbers, tie, strut((front, 0, eaves + 2.2), (front, 0, ridge + 1.2), 0.14)]
        )
    attic = shop.lathe([(0, 0.5, GLOW), (0.25, 0.42, GLOW)], polygon(16 if shop.level == 0 else 10))
    parts.append(attic.rotate((0, 87, 0)).translate((front - 0.1, 0, eaves + 1.5)))
    y = 1.7 * shop.rng.sign("chimney")
    pots = [strut((x, y, ridge + 0.8), (x, y, ridge + 1.9), 0.2) for x in (-0.3, 0.4)]
    stack = box(about(0, 0.7), about(y, 0.45), (eaves, ridge + 1), BODY).rotate((0, 0, ASKEW))
    return [*parts, stack, *up_to(shop, 0, pots)]


def _terrace(shop: Shapes, skipped: int | None = None) -> Parts:
    parts = kit.awnings(shop, 0.55)
    for index, (x, y, turn) in enumerate(PLOTS):
        if index != skipped:
            parts += moved(_cottage(replace(shop, rng=shop.rng.fork(f"plot {index}"))), x, y, turn=turn)
    return parts


def house(shop: Shapes, variant: int) -> Parts:
    hanging = moved([*kit.lantern(shop, 0.32), strut((-1.5, 0, 1), (0.1, 0, 0.8), 0.07)], 10.5, 3, 5.2)
    return _terrace(shop) + up_to(shop, 0, moved(hanging, turn=90 * (variant % 2)))


def tower(shop: Shapes, variant: int) -> Parts:
    """A round turret on the corner, or a clock tower or a steeple behind the houses."""
    top = STYLE.height((6, 9, 11)[variant] + shop.rng.pick("storeys", (0, 1)))
    if variant == 0:
        stations = [
            (5, 2.6, TRIM),
            (6, 3.7, BODY),
            (top - 3, 3.7, TRIM),
            (top - 2.6, 4.2, BODY),
            (top, 4.2, TRIM),
        ]
        cone = [(top + 0.1, 4.9, BODY), (top + 3, 3.1, BODY), (top + 14, 0, BODY)]
        slits = on_sides(
            [box((3.4, 3.75), about(0, 0.3), (z, z + 1.5), GLOW).rotate((0, 0, 20)) for z in (9, 15)], 4
        )
        turret = [block(3, (0, 5.2)), kit.turned(shop, stations + cone), *up_to(shop, 1, slits)]
        return _terrace(shop, skipped=2) + moved(turret, 6, 6)
    face = shop.lathe(
        [(0, 2.2, TRIM), (0.25, 2.2, TRIM), (0.3, 1.85, GLOW), (0.45, 0, GLOW)],
        polygon((32, 20, 8)[shop.level]),
    )
    hands = up_to(
        shop, 1, kit.zigzag([(4.7, 0.9, top + 3.4), (4.7, 0, top + 2.8), (4.7, -0.6, top + 4.3)], 0.13)
    )
    clock = [face.rotate((0, 90, 0)).translate((4.2, 0, top + 2.8)), *hands]
    tall = 12 * variant + 4
    spire = kit.squared(shop, [(top + 5.6, 4.9, BODY), (top + 8, 3, BODY), (top + 8 + tall, 0, BODY)])
    pinnacle = kit.squared(shop, [(top - 1, 0.6, TRIM), (top + 7, 0.6, BODY), (top + 12, 0, BODY)])
    belfry = block(4.15, (top, top + 5.6)).rotate((0, 0, ASKEW))
    corners = up_to(shop, 1, [pinnacle.translate((4, 4, 0))])
    return _terrace(shop) + moved([block(4, (0, top)), belfry, spire, *on_sides(clock + corners, 4)], -1, -1)


def build(shop: Shapes) -> Pieces:
    lamp = [kit.post(shop, 4.6), *moved(kit.lantern(shop, 0.45), z=4.6)]
    bulb = shop.lathe(
        [(0, 0, GLOW), (0.06, 0.11, GLOW), (0.18, 0.12, GLOW), (0.36, 0, GLOW)],
        polygon(6 if shop.level == 0 else 3),
    )
    span = kit.festoon(shop, bulb, 21, (4, -4, 4))
    return kit.district(shop, house, tower, lamp=lamp, stall=kit.stall(shop), span=span)
