"""The flat, painted view that a temple's gate opens on: a sky, a sun or moon, and ridges."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.halls.hall import SUNLIGHT, cool_hue, sky_colour
from songstage.engine.locations.parts.outlines import circle
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, vectors

ACROSS = np.linspace(-16, 16, 129)  # the y of each point of a ridge


def view(site: Site, gates: Matrices, ridges: ArrayLike, horizon: ArrayLike) -> list[Prop]:
    """It stands 3 to 5 m behind each gate. `ridges` (3, len(ACROSS)) are heights, from the nearest."""
    rng, sky = site.rng.fork("view"), sky_colour(site)
    backdrop = shapes.surface(vectors(-5, ACROSS[[0, -1]], np.array([[0], [2], [7], [16]])))
    shades = np.array([1.3 * np.asarray(horizon), horizon, 0.55 * sky**1.3, 0.15 * sky])
    middle = rng.uniform("across", -1.3, 1.3), rng.uniform("up", 3.8, 5.8)
    disc = shapes.slab([circle(rng.uniform("size", 1.0, 2.0)) + middle], 0.05).placed((-4.6, 0, 0))
    depth, foot = np.arange(3)[:, None, None], np.array([[1], [0]])
    hills = shapes.surface(vectors(-3.2 - 0.4 * depth, ACROSS, np.asarray(ridges)[:, None] * (1 - foot)))
    paleness = (0.03 + 0.1 * depth + 0.25 * foot).repeat(len(ACROSS))
    flat = backdrop.tinted(shades.repeat(2, axis=0)) + hills.tinted(
        paleness.reshape(-1, 1) * lerp(cool_hue(site), horizon, 0.3)
    )
    return [
        Prop(flat, Material((0.05, 0.05, 0.05), 1, glow=20), gates, casts_shadow=False),
        Prop(
            disc,
            materials.plaster(0.05 * lerp(SUNLIGHT, 1, 0.2)).but(glow=20, size=5),
            gates,
            casts_shadow=False,
        ),
    ]
