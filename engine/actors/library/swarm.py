"""Swarms: a few dozen triangles each, heading along x, made to fly in their hundreds."""

from dataclasses import replace

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.massing import massing
from songstage.engine.actors.plan import BodyPlan, Model, Mounted, circle, turn
from songstage.engine.actors.spec import X, Y, Z
from songstage.engine.actors.workshop import Workshop, polygon
from songstage.engine.curves import TAU
from songstage.engine.transforms import rotation

FORWARD = rotation(Y, TAU / 4)


def _coarse(shop: Workshop) -> Workshop:
    return replace(shop, level=2)


def shard(shop: Workshop) -> Model:
    return {"shard": Mounted(massing(_coarse(shop), 1).scale((0.5, 0.5, 1)), FORWARD)}


def swift(shop: Workshop) -> Model:
    shop = _coarse(shop)
    wing = shop.blade(0.6, 0.02, lean=(15, -65), girth=(0.7, 1, 0), thickness=6, inside=TRIM, outside=TRIM)
    return {
        "breast": Mounted(shop.gem(0.055, 0.18, 0.4, GLOW), FORWARD),
        "left": Mounted(wing, rotation(X, -1.3)),
        "right": Mounted(wing, rotation(X, 1.3)),
    }


def lantern(shop: Workshop) -> Model:
    stations = [(-0.5, 0, TRIM), (-0.18, 0.2, GLOW), (0.12, 0.24, BODY), (0.5, 0, BODY)]
    return {"lantern": Mounted(shop.lathe(stations, polygon(min(shop.profile.sides, 5))))}


def seed(shop: Workshop) -> Model:
    shop = _coarse(shop)
    vane = shop.blade(0.55, 0.08, lean=(30, 85), girth=(0.2, 1, 0), thickness=0.2, outside=TRIM)
    return {"kernel": Mounted(shop.gem(0.09, 0.12, 0.3, GLOW)), "vane": Mounted(vane, circle(3))}


PLANS = {
    "shard": BodyPlan(shard, (turn("shard", Z, "spin", 3),), {"angular": 0.8}, has_front=True),
    "swift": BodyPlan(
        swift, (turn("left", X, "sway", 0.6), turn("right", X, "sway", -0.6)), {"pace": 0.5}, has_front=True
    ),
    "lantern": BodyPlan(lantern, (turn("lantern", X, "sway", 0.12),), {"pace": 0.15}),
    "seed": BodyPlan(seed, (turn("vane", Y, "sway", 0.25),), {"angular": 0.3}),
}
