"""Relics: the bare massing, for scenes to build with."""

from songstage.engine.actors.body_plan import BodyPlan, Mounted, Pieces, slide, turn
from songstage.engine.actors.kit.massing import massing
from songstage.engine.actors.shapes import Shapes
from songstage.engine.actors.spec import Z


def relic(shop: Shapes) -> Pieces:
    return {"heart": Mounted(massing(shop, 1))}


PLANS = {
    "still": BodyPlan(
        relic, (turn("heart", Z, "sway", 0.3), slide("heart", Z, "low", 0.16)), {}, has_front=True
    ),
    "turning": BodyPlan(
        relic, (turn("heart", Z, "step", 0.3), slide("heart", Z, "low", 0.1)), {}, has_front=True
    ),
}
