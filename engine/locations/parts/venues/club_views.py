"""Where the camera and a troupe can be in any club, and the wet floor that most have."""

from functools import cache

import numpy as np

from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.venues.hardware import loose
from songstage.engine.locations.place import Vantage
from songstage.engine.locations.site import Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import noise
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import placed, vectors

MARKS = vectors(np.array([-1.2, -2.6, -4.0])[:, None], np.outer([1.7, 0.9, 1.6], [-1, 1]), 0).reshape(-1, 3)


def club_vantages(site: Site, width: float, high: float) -> list[Vantage]:
    """The camera stays within `width` metres of the x axis, and under `high`."""
    side, aside = site.rng.sign("camera side"), site.rng.uniform("camera aside", 0, 0.4)
    far = side * width
    return [
        Vantage(
            "wide", (8.0, side * aside - 0.5, 1.1), (6.4, side * aside + 0.3, 1.1), 0.44, (0, -0.25), 0.15
        ),
        Vantage("wide", (5.0, -0.7 * far, 0.35), (5.4, 0.1 * far, 0.4), 0.6, (0.2 * side, -0.25)),
        Vantage("wide", (6.4, 0.7 * far, high), (7.0, 0.1 * far, high), 0.48, (-0.1 * side, -0.35)),
        Vantage("medium", (3.0, -0.6, 0.45), (3.0, 0.6, 0.45), 0.54, (0.1 * side, -0.05), 0.3),
        Vantage("medium", (7.2, -0.5, 1.15), (7.2, 0.5, 1.15), 0.23, (-0.25 * side, 0), 0.6),
        Vantage("medium", (2.9, 1.3 * side, 1.3), (3.2, 0.3 * side, 1.1), 0.48, (-0.3 * side, -0.05), 0.5),
        Vantage("close", (2.5, -0.7 * side, 1.2), (2.6, 0.4 * side, 1.2), 0.33, (0.35 * side, -0.2), 1.0),
        Vantage("close", (2.0, 1.2 * side, 0.7), (2.3, 0.3 * side, 0.8), 0.37, (-0.3 * side, -0.2), 1.0),
    ]


def wet_floor(shine: float) -> Prop:
    """Dark concrete with puddles, which mirrors the share `shine` of the light."""
    material = Material((shine,) * 3, roughness=0.2, metal=0.99, texture=_puddles(), size=6.0, projected=True)
    return loose(shapes.plane(200, 200, 4), material, placed())


@cache
def _puddles() -> Texture:
    dry, grit = smoothstep(-0.1, 0.7, noise("puddles", 3, 1.9)), noise("grit", 12, 1.0)
    height = 0.00005 * dry * grit + 0.0001 * noise("ripples", 5, 3.2)
    return Texture.of(lerp(1.0, 0.5 + 0.1 * grit, dry), height=height, roughness=lerp(0.7, 1.3, dry))
