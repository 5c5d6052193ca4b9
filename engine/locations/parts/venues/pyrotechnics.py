"""Flames, sparks and confetti."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.venues.hardware import BLACK, EMITTER, lit
from songstage.engine.locations.parts.venues.show import WHITE, Fitting, Gels
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import placed, vectors

FIRE = np.array([1.0, 0.3, 0.04])
TONGUES = 4  # of each flame, at different ages


def flames(site: Site, at: ArrayLike, height: float) -> list[Fitting]:
    """Jets at `at` (n, 3), which leap on the kick and on impacts."""
    at = np.asarray(at, np.float64)[:, None]
    index = np.arange(len(at) * TONGUES).reshape(-1, TONGUES)
    offset = index / TONGUES + site.rng.field("flame", index[:, :1])
    card, material = shapes.card(1, 1), EMITTER.but(opacity=0.99, texture=_flame())
    height *= lerp(0.45, 1.0, site.shot.tension)
    pot = shapes.lathe([(0.2, -0.25), (0.2, -0.1), (0.09, -0.08), (0.13, 0.08), (0, 0.06)], 10)

    def moving(cue: Cue) -> list[Part]:
        life = 1.9 * cue.t + offset
        age, chance = life % 1, site.rng.field("tongue", index, np.floor(life))
        tall = height * cue.playing * (0.75 + 0.2 * cue.kick + 0.35 * cue.impact)
        stretch = vectors(1, 0.55 * np.sin(np.pi * age) ** 0.6, 0.45 + 0.4 * np.sqrt(age)) * tall
        heading = 1.7 * (chance - 0.5) + np.pi * (index % 2)
        tongues = placed(at + vectors(0, 0, tall * (0.4 * age**2 - 0.03)), heading=heading, stretch=stretch)
        return [
            lit(card, tongues, 1.0, lerp(3.0, 1.0, age).ravel(), material),
            lamps(at + vectors(0, 0, 0.4 * tall), FIRE, 0.2 * tall, scatter=2.0, on_surfaces=False),
        ]

    return [Prop(pot, BLACK, placed(at)), moving]


def embers(site: Site, half: float) -> Particles:
    count = round(lerp(80, 450, site.shot.tension))
    return Particles(count, (-6, -half, 0), (5, half, 8), 9 * FIRE, 0.012, (0.1, 0.3, 1.1), 0.5, streak=0.05)


def spark_rain(site: Site, x: float, half: float, top: float) -> list[Particles]:
    """A curtain of sparks, at the climax only."""
    low, high = (x - 0.4, -half, 0), (x + 0.4, half, top)
    return [Particles(1100, low, high, (9, 5, 1.6), 0.008, (0, 0, -3.5), 0.15, streak=0.06)] * (
        site.shot.act == "climax"
    )


def confetti(site: Site, gels: Gels, half: float) -> list[Particles]:
    """It falls at the climax, and thinly after it. Before, there is only dust in the beams."""
    low, high = (-5, -half, -1), (11, half, 8)
    if not (count := {"climax": 700, "resolution": 150}.get(site.shot.act)):
        return [Particles(250, low, high, WHITE, 0.008, (0.03, 0.05, 0.04), opacity=0.6)]
    colours = 1.3 * gels.beam, 1.3 * gels.accent, 1.2 * WHITE
    return [
        Particles(count, low, high, colour, 0.028, (0.05, 0.1, -0.6), 0.4, sprite="flake")
        for colour in colours
    ]


@cache
def _flame() -> Texture:
    curl, licks = noise("flame curl", 4, 2.0, stretch=1.6), noise("flame licks", 7, 1.7, stretch=2.5)
    width = 0.07 + 0.75 * np.sqrt(V) * (1 - V)
    heat = 1 - abs(U - 0.5 + 0.06 * V * curl) / width - 0.55 * V**2 + 0.36 * licks * np.sqrt(V)
    heat *= smoothstep(1, 0.85, V) * smoothstep(0, 0.04, V) * smoothstep(0.5, 0.42, abs(U - 0.5))
    hot = heat.clip(0, 1)
    return Texture.of(
        vectors(0.25 + hot, 0.02 + 0.5 * hot**2, 0.1 * hot**4), cover=smoothstep(0.03, 0.3, heat)
    )
