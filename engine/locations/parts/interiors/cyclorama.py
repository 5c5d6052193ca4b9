"""A seamless backdrop that curves up from a glossy floor, and the lamps that stand round it."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, ease_out, ramp
from songstage.engine.locations.parts.interiors.finishes import IRON, WHITE, luminous, matte
from songstage.engine.locations.parts.interiors.forms import QUARTER, block, rod
from songstage.engine.locations.parts.interiors.group import Group
from songstage.engine.locations.parts.interiors.paints import blend
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.site import Colour
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import vectors

CENTRE, RADIUS, COVE = 5.0, 12.0, 3.0  # metres: the level floor's middle along x, and its radius


def cyclorama(floor: Colour, wall: Colour, top: Colour, glow: float) -> list[Prop]:
    """Its colour passes from `floor` in the middle, through `wall` at the cove, to `top`."""
    cove = shapes.arc(COVE, -QUARTER, 0, 12)[:, :2] + (RADIUS, COVE)
    outline = np.concatenate([cove, [(RADIUS + COVE, z) for z in (4, 5, 6, 7, 8, 22)]])
    bowl = shapes.lathe(outline, 64).flipped().placed((CENTRE, 0, 0))
    bowl = bowl.tinted(blend(wall, top, ease_out(bowl.points[:, 2:] / 8, 1.6)))
    level = shapes.lathe(np.outer([RADIUS, 11, 10, 9, 8, 7, 0], (1, 0)), 64)
    level = level.tinted(
        blend(floor, wall, ramp(7, RADIUS, np.linalg.norm(level.points, axis=1)[:, None]) ** 2)
    )
    paint = Material(WHITE, roughness=0.9, metal=0.25, glow=glow)
    return [
        Prop(bowl, paint, casts_shadow=False),
        Prop(level.placed((CENTRE, 0, 0)), paint.but(roughness=0.15), casts_shadow=False, reflected=False),
    ]


def softboxes(radiance: ArrayLike) -> Group:
    """Bright panels and black flags, out of sight, for chrome and glaze to reflect."""
    turn = np.array([-0.95, 0.0, 0.95])
    at = vectors(11.5 * np.cos(turn) + 3, 12 * np.sin(turn), 1.5)
    panels = block((0.1, 4, 7), at, heading=turn) + block((7, 4, 0.1), (3, 0, 12))
    flags = block((0.1, 9, 10), at * (1.03, 1.03, 0), heading=turn)
    return luminous(panels, radiance) + luminous(flags, 0.01)


def hanging_lamp() -> Group:
    """A can on a long rod, which shines down from the origin."""
    can = shapes.lathe([(0.2, -0.5), (0.2, 0.05), (0.03, 0.2), (0.02, 12)], 14)
    return matte(can, IRON) + luminous(shapes.lathe([(0, -0.56), (0.19, -0.5)], 14), 6.0)


def stage_lamp(height: float, colour: ArrayLike) -> Group:
    """A Fresnel lamp with barn doors, on a tripod. It faces x."""
    feet = shapes.arc(0.6, 0, TAU, 3)[:-1]
    stand = rod(np.stack([feet, 0 * feet + (0, 0, 0.7)], axis=1), 0.018) + rod(
        [(0, 0, 0.3), (0, 0, height - 0.3)], 0.025
    )
    yoke = rod(vectors(0, 0.27 * np.array([-1, -1, 1, 1]), height - np.array([0, 0.3, 0.3, 0])), 0.018)
    can = shapes.lathe([(0, -0.3), (0.17, -0.3), (0.23, -0.2), (0.23, 0.16), (0.2, 0.16)], 20).placed(
        pitch=-QUARTER
    )
    doors = block((0.01, 0.36, 0.26), (0.16, 0, 0.21), pitch=-0.9).placed(
        bank=QUARTER * np.array([*SIDES, 0, 2])
    )
    lens = shapes.cylinder(0.2, 0.15, 20).placed(pitch=-QUARTER)
    return matte(stand + yoke, IRON) + (matte(can + doors, IRON) + luminous(lens, colour)).placed(
        (0, 0, height), pitch=-0.3
    )
