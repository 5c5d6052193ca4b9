"""A landing stage on still water: a northern lake, a bayou, a lantern festival or a fishing harbour."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from songstage.engine.direction.card import LocationCard
from songstage.engine.locations.parts.land import flyers, open_air
from songstage.engine.locations.parts.land.layout import Layout, Moving
from songstage.engine.locations.parts.land.low_sun import LowSun
from songstage.engine.locations.parts.land.views import View, all_views
from songstage.engine.locations.parts.water import banks, lake_motion, shores
from songstage.engine.locations.parts.water.banks import Banks
from songstage.engine.locations.parts.water.harbour import HARBOUR, harbour
from songstage.engine.locations.parts.water.landing import DECK
from songstage.engine.locations.parts.water.shores import Shore
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.site import Site
from songstage.engine.look.lighting import Lighting
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.prop import Prop

CARD = LocationCard(
    about="A landing stage among boats: a northern lake, a bayou, a lantern festival or a harbour.",
    tags=(
        *("lake", "boat", "water", "reflection", "lantern", "sea"),
        *("mountains", "japan", "village", "bayou", "harbour"),
        *("folk", "sad", "nostalgic", "calm", "love", "hopeful"),
    ),
    suits={"electronic": 0.2, "harshness": 0.15, "mood": 0.6},
    tension=0.35,
    also_at=0.7,
    worlds={"eclipse": 0.6},
)


@dataclass(frozen=True)
class Kind:
    dress: Callable[[Site, Layout], Shore]
    banks: Banks
    tags: tuple[str, ...]
    suits: dict[str, float]
    mist: tuple[float, float]  # the fog's density and height
    afloat: int  # lanterns on the water
    fireflies: int


KINDS = {
    "northern": Kind(
        shores.northern,
        shores.NORTHERN,
        ("mountains", "forest", "cold", "folk"),
        {"space": 0.65, "swing": 0.1},
        mist=(0.012, 6),
        afloat=0,
        fireflies=80,
    ),
    "bayou": Kind(
        shores.bayou,
        shores.BAYOU,
        ("bayou", "blues", "fog", "eerie", "firefly"),
        {"mood": 0.4, "swing": 0.4},
        mist=(0.036, 14),
        afloat=14,
        fireflies=300,
    ),
    "festival": Kind(
        shores.festival,
        shores.FESTIVAL,
        ("lantern", "japan", "temple", "love"),
        {"intricate": 0.6, "electronic": 0.4},
        mist=(0.012, 7),
        afloat=110,
        fireflies=50,
    ),
    "harbour": Kind(
        harbour,
        HARBOUR,
        ("harbour", "sea", "village", "island"),
        {"mood": 0.7, "space": 0.4},
        mist=(0.009, 7),
        afloat=0,
        fireflies=0,
    ),
}
FRONT_VIEWS = (
    View("wide", 0.05, 8.5, 0.6, 0.45, (0.08, -0.1)),
    View("wide", -0.08, 14, 0.4, 0.28, (-0.2, -0.25)),
    View("medium", -0.18, 5.6, 0.9, 0.31, (-0.35, -0.1)),
    View("close", 0.25, 2.6, 1.2, 0.34, (0.4, -0.3)),
)
MIST = {"opening": 1.5, "journey": 1.0, "climax": 0.8, "resolution": 1.3}
WATER = materials.water((0.26, 0.29, 0.31)).but(metal=1, size=3.0)


def build(site: Site) -> Place:
    rng, side = site.rng, site.rng.sign("side")
    name = site.kind({name: (it.tags, it.suits) for name, it in KINDS.items()})
    kind = KINDS[name]
    lake = Layout(
        rng, banks.land_height(kind.banks + shores.FAR_SHORE, side), all_views(FRONT_VIEWS), side, DECK
    )
    sun = LowSun(site)
    shore, sky = kind.dress(site, lake), _sky(sun, *kind.mist, swampy=name == "bayou")
    raining = not {"rain", "storm"}.isdisjoint(site.identity.weather)
    water = WATER.but(bump=1.8 if raining else rng.uniform("chop", 0.5, 1.0))
    parts: list[Part] = [
        Prop(shapes.terrain(lambda x, y: 0 * x, 2000, 12, 8), water, casts_shadow=False, reflected=False),
        banks.land(lake, kind.banks + shores.FAR_SHORE),
        *shore.parts,
        *shores.far_shore(lake),
    ]
    movers: list[Moving] = [
        lake_motion.boats(site, shore),
        lake_motion.string(site, shore, paper=name == "festival" or rng.chance("paper", 0.35)),
        lake_motion.warm_lights(site, lake, shore, kind.fireflies),
        lake_motion.ripples(site, water),
        lambda t: [open_air.lead_lights(site, lake, t)],
        flyers.birds(site, (-24, 0, 7), 13),
    ]
    if kind.afloat:
        movers.append(lake_motion.floating(site, lake, kind.afloat, rising=name == "festival"))
    return Place(
        parts=parts,
        moving=lambda t: [part for mover in movers for part in mover(t)],
        sky=sky,
        # A stronger key would glare on the water.
        illumination=sun.illumination(key=1.7 * sun.light(0.85, 0.11), wrap=0.15, gobo=None),
        key_azimuth=np.pi + side * rng.uniform("key", -0.15, 0.2),
        vantages=lake.vantages,
        dressed=np.pi,
        mark=(0, 0, DECK),
        marks=[(x, sign * y, DECK) for x, y in ((0.2, 1.8), (-0.8, 1.3), (-1.7, 0.6)) for sign in (-1, 1)],
        mirror=0.08,
    )


def _sky(sun: LowSun, density: float, height: float, swampy: bool) -> Lighting:
    """With mist on the water. In a swamp no hills show."""
    density *= MIST[sun.site.shot.act] * (1.6 if sun.site.wants("fog") else 1)
    hills = 1e-4 if swampy else sun.site.shot.lighting.ridge_height
    return sun.sky(fog_density=density, fog_height=height, ridge_height=hills)
