"""The user's own model as the protagonist: one rigid figure that sways inside a ring of light."""

import numpy as np
from manifold3d import Manifold

from songstage.engine.actors.body import GLOW, TRIM
from songstage.engine.actors.body_plan import BodyPlan, Mounted, Pieces, circle, orbit, slide, turn
from songstage.engine.actors.mesh.surface import reduced
from songstage.engine.actors.shapes import Shapes
from songstage.engine.actors.spec import Z
from songstage.engine.transforms import translation

FIGURE_TRIANGLES = (10_000, 2_000, 400)  # the most that the figure has at each level of detail


def figure(shop: Shapes) -> Pieces:
    assert isinstance(shop.kit, Manifold)
    shape = reduced(shop.kit, FIGURE_TRIANGLES[shop.level])
    points = shop.kit.to_mesh64().vert_properties
    low, high = points[:, 2].min(), points[:, 2].max()
    radius = max(np.hypot(points[:, 0], points[:, 1]).max() + 0.1, 0.4)
    spark = shop.ornament(shop.gem(0.018, 0.05, 0.05, GLOW), 1)
    return {
        "figure": Mounted(shape),
        "ring": Mounted(shop.hoop(radius, 0.016, 0.02, outside=TRIM), translation((0, 0, low + 0.06))),
        "spark": Mounted(spark, circle(shop.by_intricacy(7, 13), radius, (low + high) / 2 + 0.05)),
    }


RIG = (
    turn("figure", Z, "sway", 0.14, ratio=0.5),
    slide("figure", Z, "low", 0.03),
    slide("figure", Z, "opening", 0.06),
    slide("ring", Z, "opening", 0.12),
    orbit("ring", Z, "spin", 0.2),
    orbit("spark", Z, "spin", -0.4),
    slide("spark", Z, "sway", 0.1, 3.5),
)

PLANS = {"figure": BodyPlan(figure, RIG, {}, has_front=True)}
