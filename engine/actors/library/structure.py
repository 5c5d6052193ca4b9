"""Structures: the massing on a pedestal, about a unit tall, with few enough triangles to draw hundreds."""

from dataclasses import replace

from manifold3d import Manifold

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.body_plan import BodyPlan, Mounted, Pieces, slide, turn
from songstage.engine.actors.kit.massing import massing
from songstage.engine.actors.mesh.solids import around, gathered, raised, union
from songstage.engine.actors.shapes import Shapes, Station, arc, polygon
from songstage.engine.actors.spec import Z
from songstage.engine.easing import lerp
from songstage.engine.transforms import translation


def _crowned(shop: Shapes, legs: Manifold, height: float, size: float = 0.25, aside: float = 0.0) -> Pieces:
    crown = massing(shop, size)
    return {"legs": Mounted(legs), "crown": Mounted(crown, translation((0, aside, height)))}


def _plinth(shop: Shapes, radius: float) -> Manifold:
    steps: list[Station] = [
        (0, 1, BODY),
        (0.016, 1, TRIM),
        (0.02, 0.94, BODY),
        (0.02, 0.76, BODY),
        (0.045, 0.7, BODY),
    ]
    plain = replace(shop, level=max(shop.level, 1))
    return shop.ornament(plain.lathe(steps).scale((radius, radius, 1)), 1)


def _girth(shop: Shapes) -> float:
    return lerp(0.095, 0.07, shop.profile.elongation)


def obelisk(shop: Shapes) -> Pieces:
    girth = _girth(shop)
    stations: list[Station] = []
    storeys = ((0, 0.44), (0.465, 0.64), (0.665, 0.76)) if shop.level < 2 else ((0, 0.64), (0.665, 0.76))
    for foot, head in storeys:
        wide, narrow = (girth * (1 - 0.55 * height) for height in (foot, head))
        stations += [(foot, wide, BODY), (head, narrow, GLOW)]
    stations += [(0.79, girth * 0.25, TRIM)]
    buttress = shop.blade(0.34, 0.014, lean=(-22, 2), girth=(1, 0.8, 0.1), thickness=1.6, outside=TRIM)
    buttresses = around(buttress.translate((girth + 0.045, 0, 0.01)), min(shop.profile.sides, 4))
    return _crowned(shop, shop.lathe(stations) + shop.ornament(buttresses, 1) + _plinth(shop, 0.15), 0.92)


def brazier(shop: Shapes) -> Pieces:
    count = 3 + (shop.profile.sides % 3 > 0)
    leg = shop.blade(0.86, 0.04, lean=(-29, 33), girth=(1.2, 0.85, 0.7, 0.85, 0), thickness=0.8)
    collars = union(
        raised(
            shop.lathe([(-0.025, radius * 0.6, TRIM), (0, radius, TRIM), (0.012, radius * 0.9, TRIM)]), height
        )
        for height, radius in ((0.24, 0.13), (0.38, 0.11), (0.52, 0.115))
    )
    legs = around(leg.translate((0.16, 0, -0.01)), count).rotate((0, 0, 180 / count))
    legs = legs.trim_by_plane((0, 0, 1), 0)
    return _crowned(shop, legs + shop.ornament(collars, 1), 0.86, 0.28)


def lancet(shop: Shapes) -> Pieces:
    leg = shop.blade(1.0, 0.058, lean=(9, -19), girth=(1, 0.85, 0.75, 0.6, 0), thickness=0.8)
    legs = around(leg.translate((0.115, 0, 0.02)), 2)
    lintel = shop.gem(0.022, 0.24, 0.24, TRIM).rotate((0, 90, 0))
    feet = around(_plinth(shop, 0.075).translate((0.115, 0, 0)), 2)
    frame = legs + feet + raised(lintel, 0.5) + shop.ornament(raised(lintel.scale((0.8, 1, 0.7)), 0.44), 1)
    return _crowned(shop, frame.rotate((0, 0, 90)), 0.7, 0.24)


def pagoda(shop: Shapes) -> Pieces:
    girth, count = _girth(shop), shop.by_intricacy(3, 5)
    stations: list[Station] = [(0, girth * 0.9, BODY)]
    for tier in range(count):
        height = lerp(0.42, 0.76, tier / (count - 1))
        core, eave = girth * lerp(0.6, 0.36, tier / count), lerp(0.18, 0.09, tier / (count - 1))
        lit: list[Station] = [(height - 0.03, core, GLOW), (height - 0.004, core, TRIM)]
        stations += [*lit, (height - 0.012, eave, BODY), (height + 0.035, core, BODY)]
    return _crowned(shop, shop.lathe(stations) + _plinth(shop, 0.12), 0.93, 0.23)


def frond(shop: Shapes) -> Pieces:
    girth = _girth(shop) * 0.6
    stem = shop.lathe([(0, girth, BODY), (0.72, girth * 0.4, GLOW), (0.78, 0, GLOW)])
    count = 3 + shop.profile.sides % 2

    def whorl(height: float, length: float, offset: float) -> Manifold:
        leaf = shop.blade(length, 0.15 * length, lean=(52, -8), girth=(0.3, 1, 0.8, 0), thickness=0.35)
        return around(raised(leaf, height).rotate((0, 0, 360 * offset / count)), count)

    leaves = whorl(0.58, 0.32, 0) + shop.ornament(whorl(0.4, 0.22, 0.5) + whorl(0.01, 0.26, 0), 1)
    return _crowned(shop, stem + leaves, 0.9)


def crook(shop: Shapes) -> Pieces:
    lean = (-16, 48)
    sail = shop.blade(1.08, 0.036, lean=lean, girth=(0.8, 1.1, 0.9, 0.55, 0), thickness=2.2, inside=BODY)
    stay = shop.blade(
        0.62, 0.022, lean=(-24, 40), girth=(1, 1, 0.7, 0), thickness=1.8, inside=GLOW, outside=TRIM
    )
    tip_x, tip_z = arc(1.08, lean)
    frame = raised(sail, 0.02) + stay.translate((0.06, 0, 0.02)) + _plinth(shop, 0.13)
    return _crowned(shop, frame.rotate((0, 0, 90)), tip_z - 0.24, 0.25, tip_x - 0.05)


def column(shop: Shapes) -> Pieces:
    girth, count = _girth(shop) * 1.15, shop.by_intricacy(3, 5)
    stations: list[Station] = []
    for bead in range(count):
        foot, head = (0.8 * (1 - (1 - step / count) ** 1.25) for step in (bead, bead + 1))
        wide = girth * (1 - 0.45 * foot)
        stations += [(foot, wide * 0.45, BODY), (lerp(foot, head, 0.72), wide, TRIM if bead % 2 else BODY)]
        stations += [(head - 0.018, wide * 0.5, GLOW)] if shop.level < 2 else []
    return _crowned(shop, shop.lathe([*stations, (0.8, 0, GLOW)]) + _plinth(shop, 0.11), 0.92)


def pine(shop: Shapes) -> Pieces:
    count = (shop.by_intricacy(5, 7), 5, 3)[shop.level]
    stations: list[Station] = [(0, 0.026, BODY)]
    for tier in range(count):
        foot, reach = lerp(0.18, 0.98, tier / count), lerp(0.23, 0.04, tier / count)
        stations += [(foot + 0.02, 0.3 * reach if tier else 0.018, BODY), (foot, reach, BODY)]
    return _crowned(shop, shop.lathe([*stations, (1, 0, BODY)], polygon((9, 7, 5)[shop.level])), 1.02, 0.07)


def oak(shop: Shapes) -> Pieces:
    trunk = shop.lathe([(0, 0.06, BODY), (0.08, 0.036, BODY), (0.62, 0.022, BODY)], polygon(5))
    dome = [(height, radius, BODY) for height, radius in ((-0.6, 0), (-0.4, 0.9), (0.3, 0.9), (0.8, 0))]
    clump = shop.lathe(dome, polygon((8, 6, 4)[shop.level]))
    boughs = around(clump.scale((0.17, 0.17, 0.17)).translate((0.18, 0, 0.55)), (5, 4, 3)[shop.level])
    # Gathered, since a union would cut the overlapping clumps into many more triangles.
    return _crowned(shop, gathered([trunk, boughs, raised(clump.scale((0.23, 0.23, 0.26)), 0.74)]), 1.0, 0.07)


_RIG = (turn("crown", Z, "sway", 0.55), slide("crown", Z, "low", 0.065), slide("crown", Z, "sway", 0.012))

PLANS = {
    "pine": BodyPlan(
        pine,
        _RIG,
        {"electronic": 0, "mood": 0.4},
        has_front=True,
        tags=("forest", "tree", "snow", "nature"),
    ),
    "oak": BodyPlan(
        oak,
        _RIG,
        {"electronic": 0, "mood": 0.7},
        has_front=True,
        tags=("forest", "tree", "meadow", "folk", "nature"),
    ),
    "obelisk": BodyPlan(
        obelisk,
        _RIG,
        {"solid": 0.7, "angular": 0.6, "mood": 0.35},
        has_front=True,
        tags=("monolith", "ruins", "grave", "desert"),
    ),
    "brazier": BodyPlan(
        brazier,
        _RIG,
        {"solid": 0.35, "angular": 0.55, "harshness": 0.6},
        has_front=True,
        tags=("fire", "ritual"),
    ),
    "lancet": BodyPlan(
        lancet,
        _RIG,
        {"intricate": 0.4, "angular": 0.65, "mood": 0.4},
        has_front=True,
        tags=("church", "gothic", "castle"),
    ),
    "pagoda": BodyPlan(
        pagoda,
        _RIG,
        {"intricate": 0.65, "angular": 0.4, "electronic": 0.35},
        has_front=True,
        tags=("temple", "japan"),
    ),
    "frond": BodyPlan(
        frond,
        _RIG,
        {"intricate": 0.5, "angular": 0.2, "harshness": 0.25},
        has_front=True,
        tags=("palm", "underwater", "garden", "nature"),
    ),
    "crook": BodyPlan(
        crook,
        _RIG,
        {"intricate": 0.25, "solid": 0.35, "harshness": 0.3},
        has_front=True,
        tags=("lantern", "village"),
    ),
    "column": BodyPlan(
        column,
        _RIG,
        {"intricate": 0.5, "solid": 0.65, "electronic": 0.4},
        has_front=True,
        tags=("classical", "temple", "ruins"),
    ),
}
