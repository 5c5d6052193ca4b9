"""By the open sea: a tropical beach, a strand under a lighthouse, or a pleasure pier."""

import numpy as np

from songstage.engine.direction.card import LocationCard
from songstage.engine.locations.parts.land import open_air
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.land.low_sun import LowSun
from songstage.engine.locations.parts.outlands import beach, cliffs, pier, surf
from songstage.engine.locations.parts.outlands.surf import Shore
from songstage.engine.locations.parts.outlands.surroundings import VIEWS, Dusk, lead_lights
from songstage.engine.locations.parts.venues.show import venue
from songstage.engine.locations.place import Place
from songstage.engine.locations.site import Site
from songstage.engine.look.theme import Tags

CARD = LocationCard(
    about="A tropical beach with a bonfire, cliffs with a lighthouse, or a pier with a Ferris wheel.",
    tags=(
        *("sea", "beach", "tropical", "palm", "island", "lighthouse", "pier", "water", "sunset", "nature"),
        *("summer", "reggae", "pop", "happy", "love", "nostalgic", "freedom"),
    ),
    suits={"mood": 0.7, "harshness": 0.2, "electronic": 0.45},
    tension=0.4,
    also_at=0.7,
)
KINDS: dict[str, tuple[Tags, dict[str, float]]] = {
    "beach": (
        ("beach", "tropical", "palm", "island", "reggae", "summer", "fire"),
        {"mood": 0.85, "space": 0.35},
    ),
    "cliffs": (
        ("lighthouse", "canyon", "storm", "lonely", "sad", "cold", "folk"),
        {"mood": 0.35, "space": 0.6},
    ),
    "pier": (("pier", "playful", "neon", "pop", "love", "nostalgic"), {"electronic": 0.7, "space": 0.3}),
}


def build(site: Site) -> Place:
    kind, rng, side = site.kind(KINDS), site.rng, site.rng.sign("side")
    sun, shore = (LowSun if kind == "cliffs" else Dusk)(site), Shore(rng, side)
    if kind == "pier":
        land = Layout(rng, lambda x, y: 0 * x + pier.DECK, VIEWS, side, pier.DECK)
        fittings = [*pier.pleasure_pier(site, land), surf.sea(np.array([0.16, 0.22, 0.28]))]
    else:
        land, warm = Layout(rng, shore.height, VIEWS, side, surf.FLOOR), kind == "beach"
        sand, water = np.array(
            [(0.6, 0.45, 0.28), (0.04, 0.3, 0.3)] if warm else [(0.09, 0.08, 0.075), (0.05, 0.14, 0.16)]
        )
        fittings = [
            *(beach.tropical if warm else cliffs.headland)(site, land, shore),
            *shore.beach(open_air.seen_at_night(site, sand)),
            surf.sea(0.35 * water + 0.1),
            shore.surf(water, rng.uniform("surf", 0.7, 1.0) * (1 if warm else 1.3)),
        ]
    return venue(
        site,
        [*fittings, lead_lights(site, land)],
        sky=sun.sky(
            fog_density=0.006 if kind == "cliffs" else 0.002,
            fog_height=20,
            ridge_height=1e-4,
            cloud_cover=0.42,
        ),
        # A stronger key would glare on the water.
        illumination=sun.illumination(key=2.6 * sun.light(0.85, 0.11), wrap=0.15, haze=0.005, gobo=None),
        key_azimuth=np.pi - side * rng.uniform("key", 0.05, 0.25) * (-1 if kind == "pier" else 1),
        vantages=land.vantages,
        mark=(0, 0, land.floor),
        marks=land.marks,
        mirror=0.15,
        wind=1 + site.shot.tension,
    )
