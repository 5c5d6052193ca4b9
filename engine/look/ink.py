"""A song's line style, and the fill pattern that shades its bodies in a printed world."""

from typing import Literal

from songstage.engine.easing import lerp
from songstage.engine.look.personality import Personality
from songstage.engine.rng import Rng
from songstage.engine.spec import Real, Spec

Edge = Literal["bevel", "ink", "light"]
Fill = Literal["flat", "hatch", "stipple", "halftone", "hollow"]


class Ink(Spec):
    line_weight: Real  # along creases, in thousandths of the frame's short side
    outline: Real  # the silhouette's line, as a multiple of that weight
    edge: Edge  # how a line is shaded in a lit world
    posterising: Real  # 0 to 1
    fill: Fill


def ink_of(personality: Personality, rng: Rng) -> Ink:
    angular, intricate, solid = personality.angular, personality.intricate, personality.solid
    edges: dict[Edge, float] = {"bevel": 1.6, "ink": 0.7 * solid, "light": angular * intricate}
    fills: dict[Fill, float] = {
        "flat": 0.6 * (1 - intricate),
        "hatch": 1.6 * angular,
        "stipple": 1.2 * (1 - angular),
        "halftone": 1.6 * solid,
        "hollow": 0.8 * (1 - solid),
    }
    return Ink(
        line_weight=lerp(0.9, 1.7, rng.around("weight", solid, 0.3)),
        outline=lerp(1.0, 2.2, rng.around("outline", angular, 0.4)),
        edge=rng.weighted("edge", edges),
        posterising=rng.around("posterising", 0.5 * (angular + solid), 0.4),
        fill=rng.weighted("fill", fills),
    )
