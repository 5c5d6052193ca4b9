"""A steelworks, a reactor or a hall of clockwork, whose machines keep the beat."""

import numpy as np

from songstage.engine.direction.card import LocationCard
from songstage.engine.easing import lerp
from songstage.engine.locations.parts.halls.engine_hall import engine_hall
from songstage.engine.locations.parts.halls.factory_effects import MELT
from songstage.engine.locations.parts.halls.hall import (
    MARKS,
    cool_hue,
    dust,
    hall_vantages,
    key_hue,
    lead_lights,
)
from songstage.engine.locations.parts.halls.reactor import reactor
from songstage.engine.locations.parts.halls.steelworks import steelworks
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.site import Site
from songstage.engine.look.theme import Tags
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.scenery import Illumination

CARD = LocationCard(
    about="A steelworks, a reactor or a hall of clockwork, whose machines keep the beat.",
    tags=(
        *("factory", "machine", "indoors", "fire", "lava"),
        *("science", "clockwork", "time", "war", "apocalypse"),
        *("industrial", "sci-fi", "angry", "metal"),
    ),
    suits={"harshness": 0.8, "mood": 0.3},
    tension=0.75,
)
KINDS: dict[str, tuple[Tags, dict[str, float]]] = {
    "steelworks": (("fire", "lava", "metal"), {"harshness": 0.85, "electronic": 0.4}),
    "reactor": (("sci-fi", "science", "techno"), {"harshness": 0.6, "electronic": 0.85}),
    "clockwork": (("clockwork", "time", "wheel"), {"harshness": 0.4, "electronic": 0.3}),
}
BUILDERS = {"steelworks": steelworks, "reactor": reactor, "clockwork": engine_hall}


def build(site: Site) -> Place:
    kind, day, cool = site.kind(KINDS), site.daylight, cool_hue(site)
    hall = BUILDERS[kind](site)
    # In a steelworks the melt is the warm light, so the key is cool.
    key = lerp(cool, 1, lerp(0.15, 0.35, day)) if kind == "steelworks" else key_hue(site)
    azimuth, elevation = hall.key_angles
    weather = [dust(key)]
    if site.shot.act == "climax":  # sparks fall from the roof
        weather.append(Particles(300, (-10, -6, 0), (4, 6, 11), 14 * MELT, 0.006, (0.3, 0, -3.5), 0.1, 0.08))

    def moving(t: float) -> list[Part]:
        return [*hall.moving(t), lead_lights(site, t, 2.8 * lerp(cool, 1, 0.75), 3.6 * lerp(MELT, 1, 0.15))]

    return Place(
        parts=[*hall.parts, *weather],
        moving=moving,
        sky=site.indoors(2 * key, 0.008, key_elevation=elevation, bloom_power=0.22),
        illumination=Illumination(
            key=key * lerp(3.0, 3.8, day) * lerp(0.8, 1.15, site.shot.tension) * hall.key_power,
            above=lerp(cool, 1, 0.1 + 0.2 * day) * lerp(0.06, 0.12, day),
            below=0.05 * lerp(MELT, cool, 0.4),
            fill=0.03 * cool,
            haze=0.0026,
            shafts=hall.shafts * lerp(0.7, 0.55, day),
            indoor_fog=cool * lerp(0.012, 0.03, day),
        ),
        key_azimuth=azimuth,
        vantages=hall_vantages(site),
        dressed=np.pi,
        marks=MARKS,
        mirror=hall.mirror,
    )
