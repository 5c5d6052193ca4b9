"""A forest, whose season moves on with each act of the film."""

import numpy as np

from songstage.engine.direction.card import LocationCard
from songstage.engine.locations.parts.land import forest_floor, landmarks, open_air
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.land.seasons import forest_light, season_of, weather
from songstage.engine.locations.parts.land.views import View, all_views
from songstage.engine.locations.parts.land.woods import woods
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.site import Site

CARD = LocationCard(
    about="A glade among birches, redwoods, oaks or bamboo, through its seasons.",
    tags=(
        *("forest", "tree", "nature", "mushroom", "japan", "spring", "summer"),
        *("autumn", "snow", "birch", "redwood", "oak", "bamboo"),
        *("fantasy", "eerie", "folk", "calm", "journey", "sad"),
    ),
    suits={"electronic": 0.2, "harshness": 0.3},
    tension=0.4,
    also_at=0.75,
)
KINDS: dict[str, tuple[tuple[str, ...], dict[str, float]]] = {
    "birch": (("birch", "folk", "love"), {"mood": 0.65}),
    "redwood": (("redwood", "giant", "epic", "mountains", "mushroom"), {"space": 0.58}),
    "oak": (("oak", "fantasy", "fairy", "gothic", "lantern"), {"mood": 0.35}),
    "bamboo": (("bamboo", "japan", "temple"), {"angular": 0.55}),
}
LANDMARKS = {
    "birch": (landmarks.woven_arch, landmarks.standing_stones),
    "redwood": (landmarks.fallen_giant, landmarks.fallen_giant, landmarks.standing_stones),
    "oak": (landmarks.great_oak, landmarks.great_oak, landmarks.woven_arch),
    "bamboo": (landmarks.shrine_gates,),
}
FRONT_VIEWS = (
    View("wide", 0.05, 7.5, 0.6, 0.42, (0.15, -0.42)),
    View("wide", 0.3, 10.5, 1.0, 0.28, (-0.3, -0.4)),
    View("medium", 0.25, 7.0, 0.9, 0.23, (0.3, -0.08)),
    View("close", 0.3, 2.8, 1.3, 0.32, (0.35, -0.2)),
)


def build(site: Site) -> Place:
    kind, season, side = site.kind(KINDS), season_of(site), site.rng.sign("side")
    land = Layout(site.rng, lambda x, y: forest_floor.height(site, x, y), all_views(FRONT_VIEWS), side)
    azimuth = np.pi + side * site.rng.uniform("key", 0.2, 0.4)
    landmark = site.rng.pick("landmark", LANDMARKS[kind])(site, land, np.asarray(season.cover))
    fungi = forest_floor.fungi(site, land)

    def moving(t: float) -> list[Part]:
        return [
            *landmark.lanterns(t),
            *fungi(t),
            *open_air.fireflies(site, t, 220),
            open_air.lead_lights(site, land, t),
        ]

    sky, illumination = forest_light(site, season, 0.045)
    return Place(
        parts=[
            *landmark.props,
            *woods(land, kind, season, azimuth, landmark.clumps),
            *forest_floor.floor(site, land, kind, season),
            weather(site, season),
        ],
        moving=moving,
        sky=sky,
        illumination=illumination,
        key_azimuth=azimuth,
        vantages=land.vantages,
        dressed=np.pi,
        marks=land.marks,
        wind=0.6 + 0.8 * site.shot.tension,
    )
