"""Figures: one body plan for each outfit in figures/outfits/.

What is baked is only the space that a figure takes up, by which scenes frame and place it. Its costume is
drawn in place of that.
"""

from songstage.engine.actors.body import BODY, GLOW
from songstage.engine.actors.body_plan import BodyPlan, Mounted, Pieces
from songstage.engine.actors.figures.outfits import OUTFITS
from songstage.engine.actors.figures.skeleton import FIGURE_HEIGHT
from songstage.engine.actors.shapes import Shapes, polygon
from songstage.engine.transforms import translation

FACE = 1.65  # metres up: a close shot aims near it


def bounds(shop: Shapes) -> Pieces:
    # The glowing band is where its lamp is.
    outline = (0, 0.3, BODY), (1.25, 0.45, GLOW), (1.45, 0.45, BODY), (FIGURE_HEIGHT, 0.2, BODY)
    shape = shop.lathe([(height - FACE, radius, paint) for height, radius, paint in outline], polygon(8))
    return {"heart": Mounted(shape, translation((0, 0, FACE)))}


PLANS = {name: BodyPlan(bounds, (), it.SUITS, has_front=True, tags=it.TAGS) for name, it in OUTFITS.items()}
