"""Swarms: fliers of a few triangles each, heading along x, to be drawn in hundreds."""

from dataclasses import replace

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.body_plan import BodyPlan, Mounted, Pieces, turn
from songstage.engine.actors.shapes import Shapes
from songstage.engine.actors.spec import X, Y, Z
from songstage.engine.easing import TAU, lerp
from songstage.engine.transforms import rotation

FORWARD = rotation(Y, TAU / 4)


def spark(shop: Shapes) -> Pieces:
    girth = lerp(0.1, 0.07, shop.profile.elongation)
    return {"spark": Mounted(replace(shop, level=2).gem(girth, 0.2, 0.8, GLOW), FORWARD)}


def swift(shop: Shapes) -> Pieces:
    shop = replace(shop, level=2)
    wing = shop.blade(0.6, 0.02, lean=(15, -65), girth=(0.8, 1, 0), thickness=6, inside=BODY)
    return {
        "breast": Mounted(shop.gem(0.045, 0.16, 0.36, BODY) + shop.gem(0.02, 0.2, 0.01, GLOW), FORWARD),
        "left": Mounted(wing, rotation(X, -1.3)),
        "right": Mounted(wing, rotation(X, 1.3)),
    }


def petal(shop: Shapes) -> Pieces:
    leaf = replace(shop, level=2).blade(
        1, 0.22, lean=(60, 120), girth=(0, 1, 0), thickness=0.3, inside=GLOW, outside=TRIM
    )
    return {"petal": Mounted(leaf.translate((-0.5, 0, 0)))}


PLANS = {
    "spark": BodyPlan(
        spark,
        (turn("spark", Z, "spin", 3),),
        {"angular": 0.7},
        has_front=True,
        tags=("fire", "firefly", "stars"),
    ),
    "swift": BodyPlan(
        swift,
        (turn("left", X, "sway", 0.6), turn("right", X, "sway", -0.6)),
        {"radiant": 0.7},
        has_front=True,
        tags=("bird", "animal", "fish"),
    ),
    "petal": BodyPlan(
        petal,
        (turn("petal", X, "sway", 1.2, ratio=0.4),),
        {"angular": 0.2},
        has_front=True,
        tags=("flower", "autumn"),
    ),
}
