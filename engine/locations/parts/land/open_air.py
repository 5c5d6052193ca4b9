"""The light out of doors, and the small lights that drift in it."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.audio.signals import CHORD, HIGH, LEAD
from songstage.engine.colour import LUMA_WEIGHTS
from songstage.engine.easing import lerp
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.land.low_sun import LowSun
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling.lights import Lights, spots
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import noise
from songstage.engine.modelling.particles import Particles
from songstage.engine.transforms import vectors

FLAME = np.array([1.0, 0.42, 0.1])


def seen_at_night(site: Site, colours: ArrayLike) -> Colour:
    """Colours (..., 3), paler under a blue moon, where yellow would be a muddy grey."""
    colours = np.asarray(colours)
    return lerp((colours @ LUMA_WEIGHTS)[..., None], colours, 0.45 if LowSun(site).moonlit else 1)


def fireflies(site: Site, t: float, count: int, reach: float = 11.0) -> list[Part]:
    """A swarm that glints with the hats, and a few in the accent's colour that rise with the melody."""
    rhythm, count = site.rhythm, round(count * (0.5 + site.shot.tension) * lerp(1, 0.4, site.daylight))
    glint = np.array([1.0, 0.7, 0.15]) * lerp(3.5, 1.5, site.daylight) * (0.6 + 1.4 * rhythm.stroke(HIGH, t))
    melody = site.accent(0.8, 0.16) * (1 + 14 * rhythm.held(LEAD, t))
    return [
        Particles(
            count, (-reach, -reach, 0.2), (0.5 * reach, reach, 2.6), glint, 0.011, (0.05, 0, 0.03), 0.6
        ),
        Particles(24, (-3, -2.5, 0), (1, 2.5, 4), melody, 0.011, (0, 0, 0.35), 0.4),
    ]


def snowfall(site: Site, wind: float) -> Particles:
    count, white = round(1500 + 2500 * site.shot.tension), np.full(3, lerp(0.7, 1.3, site.daylight))
    return Particles(count, (-12, -12, -1), (13, 12, 8), white, 0.014, (wind, 0.3 * wind, -0.8), 0.35)


@cache
def snow() -> Material:
    """White, so that tints give the colour."""
    relief = 0.004 * noise("drifts", 4, 2.4, stretch=2) + 0.0002 * noise("grit", 12, 1.0)
    return Material(
        (1, 1, 1),
        roughness=0.7,
        texture=Texture.of(1 + 0.03 * noise("grit", 12, 1.0), height=relief),
        size=4.0,
        projected=True,
    )


def swell(site: Site, part: int, t: float) -> float:
    """How strongly a part has been held for the last second, which is smooth enough for large things."""
    return float(site.rhythm.held(part, t - np.linspace(0, 1, 25)).mean())


def lead_lights(site: Site, land: Layout, t: float) -> Lights:
    """A spot on the lead that rises with the voice, and a rim from behind that rises with the chords."""
    front = 3.2 + 0.5 * site.shot.liveliness * site.rhythm.signals.voice(t)
    back = 5 + 2 * swell(site, CHORD, t)
    colours = [front * site.light(0.95, 0.03), back * lerp(site.accent(0.85, 0.12), 1, 0.45)]
    on_paper = site.shot.lighting.medium not in (None, "pixel_art")  # there the lead reads as a dark shape
    # The rim shines upward, so that it misses the ground.
    at = polar(land.side * np.array([-1.15, 2.35]), [4.0, 2.8], land.floor + np.array([3.4, 0.7]))
    chest = vectors(0, 0, land.floor + np.array([1.3, 1.6]))
    return spots(at, chest, np.multiply(colours, 0.2 if on_paper else 1), [0.25, 0.4], scatter=0)
