"""Vehicles: the massing laid on its side as a hull, heading along x with a wake of light behind."""

from dataclasses import replace

from manifold3d import Manifold

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.massing import hull
from songstage.engine.actors.plan import BodyPlan, Model, Mounted, slide, turn
from songstage.engine.actors.spec import X, Y, Z
from songstage.engine.actors.workshop import Workshop
from songstage.engine.curves import TAU
from songstage.engine.transforms import rotation, translation, vectors

FORWARD = (0, 90, 0)  # lays a shape's z axis along x


def _wake(shop: Workshop, start: float, spacing: list[float], height: float = 0.0) -> Mounted:
    trail = shop.gem(0.022, 0.05, 1.7, GLOW).rotate(FORWARD)
    return Mounted(trail, translation(vectors(start, spacing, height)))


def _both_sides(shape: Manifold) -> Manifold:
    return shape + shape.mirror((0, 1, 0))


def dart(shop: Workshop) -> Model:
    wing = shop.blade(0.62, 0.022, lean=(-25, -80), girth=(1, 0.8, 0.5, 0), thickness=6, inside=GLOW)
    fin = shop.blade(0.32, 0.014, lean=(-30, -65), girth=(1, 0.6, 0), thickness=5, outside=TRIM)
    fins = _both_sides(fin.rotate((25, 0, 0)).translate((-0.2, -0.04, 0.02)))
    return {
        "hull": Mounted(hull(shop, 1.1, 0.3, 0.2) + _both_sides(wing.rotate((96, 0, 0))) + fins),
        "wake": _wake(shop, -0.24, [-0.09, 0.09]),
    }


def skiff(shop: Workshop) -> Model:
    stations = [
        (-0.5, 0.03, GLOW),
        (-0.44, 0.06, TRIM),
        (-0.3, 0.07, BODY),
        (0.1, 0.06, BODY),
        (0.55, 0, BODY),
    ]
    pod = replace(shop, level=max(shop.level, 1)).lathe(stations).rotate(FORWARD).translate((0, 0.27, -0.1))
    strut = shop.blade(0.34, 0.06, lean=(75, 140), girth=(1, 0.9, 0.7), thickness=0.3, outside=TRIM)
    outriggers = _both_sides(pod + strut.rotate((0, 0, 90)).translate((-0.12, 0, 0.02)))
    return {
        "hull": Mounted(hull(shop, 0.8, 0.3, 0.24) + outriggers),
        "wake": _wake(shop, -0.52, [-0.27, 0.27], -0.1),
    }


def monowheel(shop: Workshop) -> Model:
    return {
        "hull": Mounted(hull(shop, 1.05, 0.24, 0.26)),
        "wheel": Mounted(shop.hoop(0.33, 0.05, 0.07), rotation(X, TAU / 4)),
        "wake": _wake(shop, -0.5, [0]),
    }


def felucca(shop: Workshop) -> Model:
    sail = shop.blade(0.95, 0.012, lean=(8, -55), girth=(0.3, 1, 0.75, 0.4, 0), thickness=14, outside=TRIM)
    prow = shop.blade(0.45, 0.035, lean=(90, 10), girth=(1, 0.8, 0), thickness=1, inside=GLOW)
    return {
        "hull": Mounted(hull(shop, 1.05, 0.28, 0.18) + prow.translate((0.3, 0, 0))),
        "sail": Mounted(sail, translation((0.08, 0, 0.06))),
        "wake": _wake(shop, -0.5, [0]),
    }


_WAKE = (slide("wake", X, "high", -0.1),)

PLANS = {
    "dart": BodyPlan(dart, (turn("hull", X, "sway", 0.12), *_WAKE), {"angular": 0.75}, has_front=True),
    "skiff": BodyPlan(skiff, (turn("hull", Y, "sway", 0.04), *_WAKE), {"solid": 0.7}, has_front=True),
    "monowheel": BodyPlan(
        monowheel, (turn("wheel", Z, "roll", -2), *_WAKE), {"intricate": 0.6}, has_front=True
    ),
    "felucca": BodyPlan(felucca, (turn("sail", Z, "sway", 0.3), *_WAKE), {"angular": 0.2}, has_front=True),
}
