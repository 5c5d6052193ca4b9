"""A forest's seasons: their colours, their light and their weather."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import get_args

import numpy as np

from songstage.engine.direction.shot import Act
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.land import foliage, open_air
from songstage.engine.locations.parts.land.low_sun import LowSun
from songstage.engine.locations.parts.land.weathering import SNOW
from songstage.engine.locations.site import Site
from songstage.engine.look.lighting import Lighting
from songstage.engine.modelling import materials
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.scenery import Gobo, Illumination
from songstage.engine.spec import Triple


@dataclass(frozen=True)
class Season:
    spray: Callable[[], Texture]
    leaves: tuple[Triple, Triple]  # the extremes of their colour
    ferns: tuple[Triple, Triple]
    ground: Triple
    cover: Triple  # of moss or snow
    exposure: float = 1.0  # scales the light


SEASONS = {
    "spring": Season(
        foliage.blossom_spray,
        foliage.BLOSSOM,
        ((0.07, 0.2, 0.03), (0.2, 0.33, 0.04)),
        (0.13, 0.11, 0.05),
        (0.08, 0.16, 0.02),
    ),
    "summer": Season(
        foliage.leaf_spray,
        ((0.04, 0.14, 0.025), (0.22, 0.34, 0.04)),
        ((0.035, 0.13, 0.03), (0.14, 0.27, 0.035)),
        (0.13, 0.09, 0.04),
        (0.05, 0.12, 0.015),
    ),
    "autumn": Season(
        foliage.leaf_spray,
        ((0.5, 0.06, 0.015), (0.75, 0.42, 0.03)),
        ((0.1, 0.13, 0.025), (0.42, 0.2, 0.03)),
        (0.36, 0.12, 0.025),
        (0.08, 0.1, 0.02),
    ),
    "snow": Season(
        foliage.frosted_spray,
        ((0.5, 0.55, 0.62), (0.8, 0.8, 0.85)),
        ((0.3, 0.2, 0.12), (0.7, 0.72, 0.8)),
        (0.6, 0.62, 0.66),
        tuple(SNOW),
        0.6,
    ),
}


def season_of(site: Site) -> Season:
    """Each act has the next season, of those that `about` asks for or else of all."""
    names = [*filter(site.wants, SEASONS)] or list(SEASONS)
    first = names.index(site.rng.pick("season", names))
    return SEASONS[names[(first + get_args(Act).index(site.shot.act)) % len(names)]]


def forest_light(site: Site, season: Season, fog: float) -> tuple[Lighting, Illumination]:
    sun = LowSun(site)
    sky = sun.sky(
        key_elevation=site.rng.uniform("hour", 0.3, 0.38),
        horizon_colour=sun.shade(lerp(0.45, 0.6, sun.level), 0.09),
        sky_colour=sun.shade(lerp(0.36, 0.5, sun.level), 0.09),
        halo_colour=lerp(1.8, 2.8, sun.level) * sun.light(0.82, 0.14),
        disc_radius=0.03,
        ridge_height=1e-3,
        cloud_cover=-1,
        fog_density=fog,
        fog_height=40,
        fog_start=12,
    )
    shafts = lerp(0.0005, 0.0007, site.shot.tension)
    return sky, sun.illumination(0.8 * season.exposure, shafts=shafts, gobo=Gobo(_canopy_gaps(), 20.0))


def weather(site: Site, season: Season) -> Particles:
    if season is SEASONS["snow"]:
        return open_air.snowfall(site, 0.3)
    count = round((80 if season is SEASONS["summer"] else 420) * (0.5 + site.shot.tension))
    colour = np.mean(season.leaves, axis=0) * lerp(0.7, 1.6, site.daylight)
    return Particles(count, (-10, -9, 0), (10, 9, 7), colour, 0.032, (0.35, 0.2, -0.55), 0.5, sprite="flake")


@cache
def _canopy_gaps() -> Texture:
    """The sun through leaves overhead, with a wide gap where it reaches the lead."""
    across, above = (materials.U + 0.5) % 1 - 0.5, (materials.V + 0.45) % 1 - 0.5
    gap = 2.5 * smoothstep(0.11, 0.03, np.hypot(across, above))
    return Texture.of(0.02 + 1.7 * smoothstep(0.65, 1.0, materials.noise("canopy", 7, 2.0) + gap))
