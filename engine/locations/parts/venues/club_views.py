"""Where the camera and a troupe can be in any club, and the wet floor that most have."""

from functools import cache

import numpy as np

from songstage.engine.direction.vantage import Vantage
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.varied_vantages import varied
from songstage.engine.locations.parts.venues.hardware import shadowless
from songstage.engine.locations.site import Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import noise
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import placed, vectors

MARKS = vectors(np.array([-1.2, -2.6, -4.0])[:, None], np.outer([1.7, 0.9, 1.6], [-1, 1]), 0).reshape(-1, 3)


VANTAGES = [  # all within 2 m of the x axis, and low, so that the club's far end is behind the lead
    Vantage("wide", (8.0, -0.3, 0.9), (6.4, 0.4, 0.9), 0.38, (0, -0.2), 0.2),
    Vantage("wide", (5.0, -0.8, 0.25), (5.4, 0.2, 0.3), 0.54, (0.2, -0.3), 0.15),  # from the floor
    Vantage("wide", (5.6, 0.9, 0.6), (6.2, 0.0, 0.6), 0.42, (-0.25, -0.15), 0.25),
    Vantage("medium", (2.8, -0.5, 0.3), (2.8, 0.5, 0.3), 0.56, (0.1, -0.15), 0.3),
    Vantage("medium", (6.6, -0.5, 1.0), (6.6, 0.5, 1.0), 0.22, (-0.2, 0), 0.6),
    Vantage("medium", (3.5, 1.0, 0.7), (3.9, 0.3, 0.7), 0.38, (0.3, -0.05), 0.6),
    Vantage("close", (2.5, -0.6, 1.4), (2.6, 0.4, 1.4), 0.31, (0.3, -0.2), 1.0),
    Vantage("close", (2.0, 0.7, 1.1), (2.2, 0.1, 1.15), 0.36, (-0.25, -0.2), 0.9),
    Vantage("close", (1.9, -1.1, 1.5), (2.2, -0.5, 1.5), 0.34, (-0.3, -0.2), 1.0),
]


def club_vantages(site: Site, *own: Vantage) -> list[Vantage]:
    """Those off the axis are on the key's side. From the other, it would glare off the floor."""
    return varied([*VANTAGES, *own], site.rng, -site.rng.sign("key side"))


def wet_floor(shine: float) -> Prop:
    """Dark concrete with puddles, which mirrors the share `shine` of the light."""
    material = Material((shine,) * 3, roughness=0.2, metal=0.99, texture=_puddles(), size=6.0, projected=True)
    return shadowless(shapes.plane(200, 200, 4), material, placed())


@cache
def _puddles() -> Texture:
    dry, grit = smoothstep(-0.1, 0.7, noise("puddles", 3, 1.9)), noise("grit", 12, 1.0)
    height = 0.00005 * dry * grit + 0.0001 * noise("ripples", 5, 3.2)
    return Texture.of(lerp(1.0, 0.5 + 0.1 * grit, dry), height=height, roughness=lerp(0.7, 1.3, dry))
