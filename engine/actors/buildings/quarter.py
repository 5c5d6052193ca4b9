"""A city in the song's own forms: ribbed halls and tapering towers, crowned with its kit base.

Halls and shafts are modelled with their walls about a unit from their axis, and then scaled to the lot.
"""

from typing import Any

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.body_plan import Pieces
from songstage.engine.actors.buildings import parts as kit
from songstage.engine.actors.buildings.styles import HALF_LOT
from songstage.engine.actors.kit.massing import massing
from songstage.engine.actors.mesh.solids import gathered, raised, resized
from songstage.engine.actors.shapes import SQUARE, Shapes, Station, along_edges, polygon
from songstage.engine.easing import lerp

SHOP_WINDOW: list[Station] = [(0, 0.97, BODY), (0.41, 0.97, TRIM)]


def _floor_plan(shop: Shapes) -> NDArray[Any]:
    return polygon(min(max(shop.profile.sides, 4), 7 if shop.level < 2 else 5))


def _ribbed(shop: Shapes, core: Manifold, rib: Manifold, count: int, turn: float = 0.0) -> Manifold:
    ribs = [rib.rotate((0, 0, turn + 360 * index / count)) for index in range(count)]
    return gathered([core, *ribs]) if shop.level < 2 else core


def ziggurat(shop: Shapes) -> Manifold:
    """Setbacks, each under a band of light."""
    count = shop.by_intricacy(3, 4)
    stations: list[Station] = []
    for tier in range(count):
        foot, head = (8 * (1 - (1 - step / count) ** 1.7) for step in (tier, tier + 1))
        girth = 0.85 * lerp(1.0, shop.by_solidity(0.3, 0.45), tier / (count - 1))
        stations += [(foot, girth, BODY), (head - 0.12, girth, GLOW), (head - 0.06, girth, TRIM)]
    return shop.lathe([*stations, (8.1, 0.12, TRIM)], 1.25 * _floor_plan(shop))


def spire(shop: Shapes) -> Manifold:
    """One long taper, in a cage of ribs that open round its crown."""
    plan = _floor_plan(shop)
    stations: list[Station] = [(0, 1.1, BODY), (6.6, 0.8, TRIM), (7.0, 0.56, BODY), (9.2, 0.42, GLOW)]
    core = shop.lathe([*stations, (9.4, 0.4, TRIM), (9.9, 0.1, TRIM)], plan)
    rib = shop.blade(4.6, 0.13, lean=(-16, 14), girth=(0.6, 1, 0), thickness=1.3, inside=TRIM, outside=TRIM)
    return _ribbed(shop, core, rib.translate((0.74, 0, 5.8)), len(plan) if len(plan) < 6 else 3)


def lantern(shop: Shapes) -> Manifold:
    """A shaft that carries wider storeys, each lit from beneath."""
    flare = lerp(0.1, 0.3, shop.profile.notch_depth)
    stations: list[Station] = [(0, 0.9, BODY)]
    for foot, head, girth in ((4.2, 5.8, 0.9), (6.3, 7.3, 0.66)):
        stations += [(foot - 0.08, girth * 0.8, GLOW), (foot, girth * 0.8, TRIM), (foot + 0.2, girth, BODY)]
        stations += [(head, girth + flare, TRIM)]
    return shop.lathe([*stations, (7.9, 0.12, TRIM)], _floor_plan(shop))


def sail(shop: Shapes) -> Manifold:
    """A slab, cut off at the form's tilt."""
    plan = polygon(6) * (1.15, 0.75)
    slab = shop.lathe([(-1, 1, BODY), (6.1, 0.9, GLOW), (6.2, 0.9, TRIM), (6.7, 0.8, TRIM)], plan)
    slope = np.copysign(lerp(0.4, 0.8, abs(shop.profile.tilt)), shop.profile.tilt)
    return slab.transform([[1, 0, 0, 0], [0, 1, 0, 0], [slope, 0, 1, 0]])


def _storefront(shop: Shapes, upper: list[Station], rib: Manifold) -> Manifold:
    """A lit window all round, under `upper`. Close up, its corners are cut, and each bears a rib."""
    if shop.level == 2:
        return shop.lathe([*SHOP_WINDOW, *upper], SQUARE)
    cut = lerp(0.1, 0.26, shop.profile.roundness)
    walls = shop.lathe([*SHOP_WINDOW, *upper], along_edges(SQUARE, cut, 1 - cut))
    return _ribbed(shop, walls, rib.translate((np.sqrt(2) * (1 - cut), 0, 0)), 4, 45)


def arcade(shop: Shapes) -> Manifold:
    """A shop with a deep canopy, and sloping walls between ribs that close over the roof."""
    upper: list[Station] = [(0.43, 1.14, TRIM), (0.54, 0.98, BODY), (1.8, 0.84, TRIM), (2.1, 0.5, TRIM)]
    rib = shop.blade(2.7, 0.13, lean=(4, -34), girth=(0.8, 1, 0), thickness=1.2, inside=TRIM, outside=TRIM)
    return _storefront(shop, upper, raised(rib, 0.42))


def hall(shop: Shapes) -> Manifold:
    """A low shop, with eaves that sweep up into horns."""
    roof: list[Station] = [(0.42, 1.18, TRIM), (0.66, 0.8, BODY), (1.17, 0.8, TRIM), (1.19, 1.0, TRIM)]
    horn = shop.blade(0.9, 0.1, lean=(70, -20), girth=(1, 0.8, 0), thickness=1, inside=GLOW, outside=TRIM)
    return _storefront(shop, [*roof, (1.42, 0.45, TRIM), (1.9, 0.08, TRIM)], horn.translate((-0.3, 0, 1.15)))


def terrace(shop: Shapes) -> Manifold:
    """A shop whose storeys step back from the street, ringed by petals."""
    lower: list[Station] = [(0.42, 1.07, TRIM), (0.54, 1, BODY), (1.2, 0.94, TRIM), (1.26, 0.66, BODY)]
    upper: list[Station] = [(2.4, 0.72, GLOW), (2.44, 0.72, TRIM), (2.7, 0.4, TRIM)]
    petal = shop.blade(2.1, 0.17, lean=(-16, 20), girth=(0.5, 1, 0), thickness=0.8, inside=TRIM, outside=TRIM)
    return _storefront(shop, [*lower, *upper], petal.translate((-0.2, 0, 1.15)))


def house(shop: Shapes, variant: int) -> kit.Parts:
    return [resized((arcade, hall, terrace)[variant % 3](shop), HALF_LOT)]


def tower(shop: Shapes, variant: int) -> kit.Parts:
    model = shop.rng.pick("shaft", (spire, sail)) if variant == 2 else (ziggurat, lantern)[variant]
    shaft = resized(model(shop), shop.rng.uniform("size", 6.6, 7.9))
    crown = resized(massing(shop, 2), 5.5)
    seated = raised(crown, shaft.bounding_box()[5] - crown.bounding_box()[2] - 2.5)
    return [*house(shop, variant), shaft, *[seated] * (model is not sail)]


def build(shop: Shapes) -> Pieces:
    lamp = [kit.post(shop, 5.5), raised(shop.gem(0.4, 1.2, 0.5, GLOW), 5.8)]
    return kit.district(shop, house, tower, lamp=lamp)
