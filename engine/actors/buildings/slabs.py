"""Brutalism: bare concrete decks and overhangs, with stair towers and walkways over the street."""

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.body_plan import Pieces
from songstage.engine.actors.buildings import parts as kit
from songstage.engine.actors.buildings.parts import (
    HALF_STREET,
    WALL,
    WHOLE,
    Parts,
    about,
    block,
    box,
    moved,
    on_sides,
    up_to,
)
from songstage.engine.actors.buildings.styles import STYLES
from songstage.engine.actors.shapes import Shapes

STYLE = STYLES["slabs"]


def _widened(span: kit.Range, margin: float) -> kit.Range:
    return span[0] - margin, span[1] + margin


def _decks(shop: Shapes, x: kit.Range, y: kit.Range, storeys: range) -> Parts:
    """Return storeys with a concrete balcony all round each."""
    foot, top = STYLE.height(storeys.start), STYLE.height(storeys.stop)
    wider = _widened(x, 0.9), _widened(y, 0.9)
    balconies = [box(*wider, about(STYLE.height(storey) + 0.3, 0.55)) for storey in storeys]
    lid = box(*wider, (top - 0.2, top + 1.4))
    return [box(x, y, (foot, top), BODY), lid, *up_to(shop, 1, balconies)]


def _podium(shop: Shapes) -> Parts:
    """Return two storeys over the shops, between raking piers."""
    top = STYLE.height(2)
    pier = kit.prism(about(0, 0.35), [(0, 0), (-0.5, 0), (-2.0, top), (0, top)], TRIM).rotate((0, 0, 90))
    piers = on_sides([pier.translate((WALL - 0.05, y, 0)) for y in (-8.6, -3, 3, 8.6)])
    return [block(WALL, (0, top)), *up_to(shop, 1, piers)]


def _stairs(shop: Shapes, top: float) -> Parts:
    """Return a round stair tower with a slot of light."""
    slot = box((2.3, 2.65), about(0, 0.14), (STYLE.height(3), top - 3), GLOW).rotate((0, 0, 45))
    return [kit.turned(shop, [(STYLE.height(2), 2.6, BODY), (top, 2.6, BODY)]), slot]


def house(shop: Shapes, variant: int) -> Parts:
    parts, more = _podium(shop), shop.rng.pick("storeys", (0, 1, 2))
    match variant:
        case 0:  # wider as it rises
            for step in range(3):
                reach = (-WALL, 6 + STYLE.bay * step)
                parts += _decks(shop, reach, reach, range(2 + 2 * step, 4 + 2 * step))
        case 1:  # terraces
            for step in range(4):
                reach = (-WALL, WALL - STYLE.bay * step)
                parts += _decks(shop, reach, reach, range(2 + step, 3 + step))
        case 2:
            parts += _decks(shop, WHOLE, (-WALL, 3), range(2, 7 + more))
            parts += moved(_stairs(shop, STYLE.height(9 + more)), 6, 6)
        case _:  # boxes that cross
            for step in range(3 + more // 2):
                x, y = ((-WALL, 12.0), (-6.0, 3.0))[:: 1 if step % 2 else -1]
                z = STYLE.height(2 + 2 * step), STYLE.height(4 + 2 * step)
                parts += [box(x, y, z, BODY), box(_widened(x, 0.3), _widened(y, 0.3), about(z[1], 0.5))]
    return parts


def tower(shop: Shapes, variant: int) -> Parts:
    """A slab, joined by bridges to a separate lift tower."""
    storeys = 14 + 5 * variant + shop.rng.pick("storeys", (0, 2))
    top = STYLE.height(storeys)
    lift = box((4, 8), about(0, 2), (STYLE.height(2), top + 9))
    plant = box((3, 9.6), about(0, 3), (STYLE.height(storeys + 1), STYLE.height(storeys + 2)), BODY)
    bridges = [box((0, 4), about(0, 1), about(STYLE.height(storey), 1.1)) for storey in range(5, storeys, 3)]
    slab = [*_decks(shop, (-WALL, 0), WHOLE, range(2, storeys)), lift, plant, *bridges]
    beacon = kit.globe(shop, 0.6).translate((6, 0, top + 9.4))
    return _podium(shop) + moved([*slab, beacon], turn=90 * (variant % 2))


def lamp() -> Parts:
    mast = kit.prism(about(0, 0.14), [(-0.3, 0), (0.3, 0), (0.12, 8), (-0.12, 8)], TRIM)
    return [
        mast,
        box((-0.8, 2.2), about(0, 0.25), (8, 8.25)),
        kit.strut((0.5, 0, 7.95), (2.1, 0, 7.95), 0.14, GLOW),
    ]


def shelter() -> Parts:
    """A bus stop."""
    roof = box((-0.6, 1.3), about(0, 2), (3.2, 3.5))
    ends = [box((-0.6, 0.1), about(y, 0.12), (0, 3.2)) for y in (-1.7, 1.7)]
    bench = box((-0.5, 0.1), about(0, 1.6), (0.5, 0.7))
    return [roof, *ends, bench, kit.strut((0.5, -1.6, 3.15), (0.5, 1.6, 3.15), 0.07, GLOW)]


def walkway() -> Parts:
    deck = kit.prism(
        about(0, HALF_STREET + 0.2),
        [(-1.6, 11), (-1.6, 9.7), (-0.7, 9), (0.7, 9), (1.6, 9.7), (1.6, 11)],
        TRIM,
    )
    return [deck, *(kit.strut((x - 1, 0, 8.95), (x + 1, 0, 8.95), 0.1, GLOW) for x in (-10, -5, 0, 5, 10))]


def build(shop: Shapes) -> Pieces:
    return kit.district(shop, house, tower, lamp=lamp(), stall=shelter(), span=walkway())
