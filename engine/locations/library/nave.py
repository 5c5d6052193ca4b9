"""A cathedral, a ruined abbey, a domed ballroom or a temple of timber or stone, by candlelight."""

import numpy as np

from songstage.engine.direction.card import LocationCard
from songstage.engine.easing import lerp
from songstage.engine.locations.parts.halls.abbey import abbey
from songstage.engine.locations.parts.halls.candles import FLAME
from songstage.engine.locations.parts.halls.cathedral import cathedral
from songstage.engine.locations.parts.halls.hall import (
    MARKS,
    cool_hue,
    dust,
    hall_vantages,
    key_hue,
    lead_lights,
)
from songstage.engine.locations.parts.halls.hypostyle import hypostyle
from songstage.engine.locations.parts.halls.rotunda import rotunda
from songstage.engine.locations.parts.halls.timber_temple import timber_temple
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.site import Site
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.scenery import Illumination

CARD = LocationCard(
    about="A cathedral, a ruined abbey, a domed ballroom or a temple of timber or stone, by candlelight.",
    tags=(
        *("church", "temple", "indoors", "ruins", "castle", "japan", "lantern", "grave"),
        *("sacred", "gothic", "ornate", "gospel", "organ", "classical", "epic", "doom", "eerie", "angry"),
    ),
    suits={"electronic": 0.15, "space": 0.65},
    tension=0.4,
    also_at=0.9,
)
KINDS = {
    "cathedral": (("church", "sacred", "gothic", "organ"), {"space": 0.7, "mood": 0.45}),
    "abbey": (("ruins", "grave", "gothic", "eerie"), {"mood": 0.15, "harshness": 0.5}),
    "rotunda": (("castle", "ornate", "classical", "dance"), {"mood": 0.8, "electronic": 0.1}),
    "timber": (("temple", "japan", "lantern"), {"space": 0.35, "electronic": 0.4}),
    "hypostyle": (("temple", "desert", "ritual", "fire"), {"harshness": 0.6, "electronic": 0.45}),
}
BUILDERS = {
    "cathedral": cathedral,
    "abbey": abbey,
    "rotunda": rotunda,
    "timber": timber_temple,
    "hypostyle": hypostyle,
}


def build(site: Site) -> Place:
    kind, day, tension = site.kind(KINDS), site.daylight, site.shot.tension
    hall, roofless = BUILDERS[kind](site), kind == "abbey"
    cool, key = cool_hue(site), key_hue(site)
    azimuth, elevation = hall.key_angles
    weather = [dust(key)]
    if site.shot.act == "climax":  # gold leaf falls
        weather.append(
            Particles(
                260, (-10, -5, 0), (7, 5, 9), 2.5 * lerp(FLAME, 1, 0.15), 0.02, (0, 0, -0.45), sprite="flake"
            )
        )

    def moving(t: float) -> list[Part]:
        return [*hall.moving(t), lead_lights(site, t, 2.9 * lerp(FLAME, 1, 0.65), 3.6 * lerp(cool, 1, 0.25))]

    return Place(
        parts=[*hall.parts, *weather],
        moving=moving,
        sky=site.sky(
            key_elevation=elevation,
            fog_density=lerp(0.006, 0.003, day),
            fog_height=5,
            zenith_colour=lerp(0.07, 0.35, day) * cool,
            sky_colour=np.maximum(site.shot.lighting.sky_colour, 0.13 * key),
            bloom_power=0.24,
        )
        if roofless
        else site.indoors(0.1 * cool, 0.008, key_elevation=elevation, bloom_power=0.24),
        illumination=Illumination(
            key=key * lerp(3.0, 4.5, day) * lerp(0.8, 1.15, tension) * hall.key_power,
            above=lerp(cool, 1, 0.15 + 0.3 * day) * lerp(0.04, 0.11, day) * (2.6 if roofless else 1),
            below=lerp(FLAME, cool, 0.5) * lerp(0.018, 0.06, day),
            fill=0.03 * cool,
            haze=0.0022,
            shafts=hall.shafts * lerp(0.6, 0.45, day),
            gobo=hall.gobo,
            indoor_fog=None if roofless else cool * lerp(0.012, 0.035, day),
        ),
        key_azimuth=azimuth,
        vantages=hall_vantages(site),
        dressed=np.pi,
        marks=MARKS,
        mirror=hall.mirror,
    )
