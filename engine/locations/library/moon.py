"""Off the Earth, under a planet: an outpost among craters, a world of crystals, or a station's deck."""

import numpy as np

from songstage.engine.direction.card import LocationCard
from songstage.engine.easing import lerp
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.outlands import craters, crystals, planets, spacecraft, station_deck
from songstage.engine.locations.parts.outlands.craters import Craters
from songstage.engine.locations.parts.outlands.surroundings import VIEWS, lead_lights
from songstage.engine.locations.parts.venues.show import Fitting, venue
from songstage.engine.locations.place import Place
from songstage.engine.locations.site import Site
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.theme import Tags
from songstage.engine.modelling.scenery import Illumination
from songstage.engine.transforms import vectors

CARD = LocationCard(
    about="Under a planet: a moon with a lander and domes, a world of crystals, or a space station's deck.",
    tags=(
        *("space", "planet", "spaceship", "moon-base", "astronaut", "alien", "crystal", "stars"),
        *("sci-fi", "trance", "ambient", "psychedelic", "lonely"),
    ),
    suits={"electronic": 0.9, "space": 0.65},
    tension=0.35,
    also_at=0.75,
)
KINDS: dict[str, tuple[Tags, dict[str, float]]] = {
    "outpost": (("moon-base", "moon", "astronaut", "lonely", "ambient"), {"space": 0.7, "pace": 0.35}),
    "crystals": (("alien", "crystal", "planet", "psychedelic", "fantasy"), {"mood": 0.6, "space": 0.6}),
    "station": (("spaceship", "robot", "machine", "techno", "indoors"), {"electronic": 0.9, "space": 0.45}),
}


def build(site: Site) -> Place:
    kind, rng, side = site.kind(KINDS), site.rng, site.rng.sign("side")
    alien, indoors = kind == "crystals", kind == "station"
    terrain = Craters(rng, 24 if alien else 70)
    land = Layout(rng, (lambda x, y: 0 * x) if indoors else terrain.height, VIEWS, side)
    # The planets are lit from further round than the ground is, so that they show more than a crescent.
    azimuth, daylight = np.pi + side * rng.uniform("key", 0.75, 1.1), vectors(0.45, -side, 0.5)
    bearing = np.pi - side * rng.uniform("planet", 0.2, 0.32) * (0.45 if indoors else 1)
    fittings: list[Fitting] = [lead_lights(site, land)]
    if indoors:
        fittings += [
            *station_deck.observation_deck(site),
            *planets.planet(
                site,
                bearing,
                rng.uniform("low", 0.02, 0.12),
                0.2,
                daylight,
                earthly=rng.chance("earth", 0.55),
            ),
            spacecraft.satellite(side, (-70, -14 * side, 20), 1.6),
        ]
    else:
        dust = (
            site.shade(0.4, 0.03)
            if alien
            else np.array(rng.pick("dust", ((0.3, 0.3, 0.31), (0.3, 0.28, 0.25))))
        )
        earthly = not alien and rng.chance("earth", 0.7)
        fittings += [
            terrain.ground(dust),
            *craters.rubble(land, dust),
            *(crystals.crystal_field(site, land, dust) if alien else spacecraft.outpost(site, land)),
            *planets.planet(
                site,
                bearing,
                rng.uniform("low", 0.2, 0.28),
                rng.uniform("size", 0.16, 0.23),
                daylight,
                earthly=earthly,
            ),
        ]
        if not alien:
            fittings.append(spacecraft.satellite(side, (-40, -12 * side, 27), 0.9))
    if kind != "outpost":
        fittings.append(planets.moons(rng, np.pi + side * np.array([0.3, -1.3, 2.6]), daylight))
    return venue(
        site,
        fittings,
        sky=_sky(site, alien),
        illumination=_illumination(site, kind),
        key_azimuth=azimuth,
        vantages=land.vantages,
        marks=land.marks,
        shadow_radius=26,
        mirror=0.15 if indoors else None,
        wind=0.3,
    )


def _sky(site: Site, air: bool) -> Lighting:
    """Black and starry, or with `air`, a glow along the horizon. Neither has clouds or hills."""
    day = site.daylight
    zenith, middle, horizon = (
        (
            site.shade(0.14 + 0.12 * day, 0.07),
            site.shade(0.26 + 0.16 * day, 0.12),
            site.light(0.68 + 0.1 * day, 0.15),
        )
        if air
        else (site.shade(0.06, 0.02), site.shade(0.11, 0.04), site.shade(0.22 + 0.08 * day, 0.08))
    )
    return site.sky(
        zenith_colour=zenith,
        sky_colour=middle,
        horizon_colour=horizon,
        halo_colour=(0.5 if air else 0.06) * site.light(0.85, 0.08),
        cloud_cover=-1,
        star_power=5.0,
        disc_colour=(12, 11, 10),
        disc_radius=0.015,
        disc_bite=(0, 0),
        key_elevation=0.3,
        ridge_height=1e-4,
        fog_density=0.008 if air else 0.0003,
        fog_height=9,
        fog_start=14,
        bloom_power=0.4,
    )


def _illumination(site: Site, kind: str) -> Illumination:
    """A hard key. Shadows are filled by the planet."""
    key = {"outpost": 3.2, "crystals": 4.0, "station": 1.6}[kind] * lerp(0.8, 1.1, site.daylight)
    shine = lerp(0.5, 0.9, site.daylight) * site.shade(0.58, 0.1)
    return Illumination(
        key=key * site.light(0.93, 0.05 if kind == "crystals" else 0.02),
        above=shine,
        below=0.6 * shine,
        fill=0.5 * shine + 0.06,
        haze=0.0 if kind == "outpost" else 0.004,
    )
