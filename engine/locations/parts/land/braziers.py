"""Fires, and iron bowls to hold them."""

import numpy as np

from songstage.engine.audio.signals import LOW, MID
from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp, smoothstep
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.locations.parts.land.layout import Moving
from songstage.engine.locations.parts.land.open_air import FLAME
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import placed, vectors


def braziers(site: Site, feet: Points) -> tuple[Prop, Moving]:
    """Iron bowls whose flames leap on the kick, and throw sparks on the snare."""
    bowl = shapes.lathe(
        [(0, 0.85), (0.2, 0.89), (0.36, 1.0), (0.42, 1.14), (0.46, 1.15), (0.38, 1.16), (0, 1.1)], 18
    )
    leg = shapes.tube(
        shapes.curve([(0.42, 0, -0.2), (0.3, 0, 0.2), (0.13, 0, 0.6), (0.34, 0, 0.98)], 8), 0.022, 5
    )
    iron = Prop(
        bowl + leg.placed(heading=TAU * np.arange(3) / 3),
        Material((0.05, 0.035, 0.025), 0.45, 0.6),
        placed(feet),
    )
    return iron, flames(site, feet + np.array([0, 0, 1.1]))


def flames(site: Site, fires: Points, size: float = 1.0, lit: int = 4) -> Moving:
    """A fire at each of `fires` (n, 3). The first `lit` also light their surroundings."""
    up = np.linspace(0, 1, 9)
    tongue = shapes.tube(
        vectors(0.07 * np.sin(7 * up) * up, 0, up),
        0.13 * np.sin(np.pi * (0.15 + 0.85 * up) ** 0.7).clip(0) ** 1.6,
        5,
    )
    tongue = tongue.tinted(
        lerp(np.array([1.2, 1.5, 1.6]), np.array([0.5, 0.2, 0.1]), smoothstep(0, 0.9, tongue.points[:, 2:]))
    )
    index = np.arange(9)
    roots, lag = (
        fires[:, None] + polar(GOLDEN_ANGLE * index, size * 0.075 * np.sqrt(index)),
        draws(site.rng, "flames", (len(fires), 9), 0, TAU),
    )

    def moving(t: float) -> list[Part]:
        kick, snare = site.rhythm.accent(LOW, t), site.rhythm.stroke(MID, t)
        tall = (0.75 - 0.05 * index) * (1 + 0.25 * np.sin((7 + index) * t + lag)) * (0.8 + 0.6 * kick)
        poses = placed(roots, heading=5 * t + lag, pitch=0.12, scale=size, stretch=vectors(0.8, 0.8, tall))
        sparks = FLAME * (3 + 14 * snare)
        return [
            Prop(tongue, materials.glowing((1.0, 0.3, 0.04), 2.4), poses, casts_shadow=False),
            lamps(
                fires[:lit] + np.array([0, 0, 0.6 * size]),
                FLAME * lerp(0.9, 0.45, site.daylight) * (0.8 + 0.3 * kick),
                2.0 * size**0.5,
            ),
            *(
                Particles(
                    24,
                    it - size * np.array([0.2, 0.2, 0]),
                    it + size * np.array([0.2, 0.2, 2.4]),
                    sparks,
                    0.009,
                    (0, 0, 1.1),
                    0.25,
                    0.04,
                )
                for it in fires
            ),
        ]

    return moving
