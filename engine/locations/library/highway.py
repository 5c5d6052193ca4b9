"""An open road to the horizon: through a desert, past a motel, or over a level crossing among fields."""

from functools import cache

import numpy as np

from songstage.engine.direction.card import LocationCard
from songstage.engine.locations.parts.craft.cars import HEADLIGHT, car
from songstage.engine.locations.parts.interiors.forms import QUARTER, block
from songstage.engine.locations.parts.land import farm, flyers, foliage, open_air, undergrowth
from songstage.engine.locations.parts.land.arrays import Points, draws
from songstage.engine.locations.parts.land.crops import GREEN, STRAW
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.land.low_sun import LowSun
from songstage.engine.locations.parts.land.undergrowth import leafy
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.outlands import farmland, mesas, palms, railway, roadside, signs
from songstage.engine.locations.parts.outlands.road import Road, asphalt
from songstage.engine.locations.parts.outlands.surroundings import (
    CREAM,
    VIEWS,
    Dusk,
    lead_lights,
    off_the_lane,
    timed,
)
from songstage.engine.locations.parts.venues.hardware import PAINT, shadowless
from songstage.engine.locations.parts.venues.show import Fitting, venue
from songstage.engine.locations.parts.water import shore_trees
from songstage.engine.locations.place import Place
from songstage.engine.locations.site import Site
from songstage.engine.look.theme import Tags
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps, spots
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import noise
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import apply, placed, vectors

CARD = LocationCard(
    about="An open road with a parked car: a desert filling station, a neon motel or a country crossing.",
    tags=(
        *("road", "car", "desert", "palm", "neon", "motel", "wheat", "plain", "sunset", "running"),
        *("western", "rock", "blues", "synthwave", "journey", "freedom", "lonely", "nostalgic"),
    ),
    suits={"harshness": 0.5, "space": 0.35, "pace": 0.65, "electronic": 0.55},
    tension=0.6,
    also_at=0.3,
)
KINDS: dict[str, tuple[Tags, dict[str, float]]] = {
    "desert": (
        ("desert", "western", "rock", "canyon", "cafe", "dust"),
        {"harshness": 0.5, "electronic": 0.35},
    ),
    "motel": (("motel", "neon", "palm", "synthwave", "rain", "hip-hop"), {"electronic": 0.8}),
    "country": (
        ("train", "wheat", "meadow", "folk", "blues", "village"),
        {"electronic": 0.1, "mood": 0.7},
    ),
}
TRACK = -36.0  # the x of the railway
EARTHS = (0.5, 0.19, 0.07), (0.52, 0.28, 0.12), (0.42, 0.14, 0.07)
CAR_PAINTS = (0.5, 0.02, 0.015), (0.08, 0.4, 0.42), (0.7, 0.62, 0.48), (0.75, 0.35, 0.03)


def build(site: Site) -> Place:
    kind, rng, side = site.kind(KINDS), site.rng, site.rng.sign("side")
    road = Road(rng, rng.uniform("hills", *{"desert": (9, 20), "motel": (3, 9), "country": (12, 24)}[kind]))
    land, sun = Layout(rng, road.height, VIEWS, side), (Dusk if kind == "motel" else LowSun)(site)
    wet = kind == "motel" or not {"rain", "storm"}.isdisjoint(site.identity.weather)
    fittings: list[Fitting] = [
        *{"desert": _desert, "motel": _motel, "country": _country}[kind](site, land, road),
        *road.paving(wet),
        *road.poles(side),
        *roadside.road_signs(road, side),
        *(_parked_car(site, side, kind) if site.identity.theme.allows(["car"]) else ()),
        lead_lights(site, land),
        Particles(
            160, (-12, -9, 0.1), (10, 9, 3), 2 * sun.light(0.85, 0.1), 0.006, (0.1, 0.8 * side, 0), 0.4
        ),
    ]
    return venue(
        site,
        fittings,
        sky=sun.sky(
            fog_density=0.0025 if kind == "desert" else 0.004,
            fog_height=26,
            skyline="mesas" if kind == "desert" else "hills",
        ),
        illumination=sun.illumination(0.75 if kind == "motel" else 0.9, haze=0.005, gobo=None),
        key_azimuth=np.pi + side * rng.uniform("key", -0.16, 0.2),
        vantages=land.vantages,
        marks=land.marks * (1, 1, 0),
        shadow_radius=24,
        mirror=0.25 if wet else None,
        wind=1 + 0.5 * site.shot.tension,
    )


def _desert(site: Site, land: Layout, road: Road) -> list[Fitting]:
    """One of the filling station and the diner is behind the lead, and the other is up the road."""
    rng, side = land.rng, land.side
    earth = open_air.seen_at_night(site, rng.pick("earth", EARTHS))
    near, far = (roadside.filling_station, roadside.diner)[:: rng.sign("order")]
    lots = land.at([-12.5, 19], [-10.5, 12])
    words = ("EAT", "CAFE") if near is roadside.filling_station else ("GAS", "FUEL")
    tall = np.concatenate(
        [land.at([-4.5, -24, 5], [9.5, 9, -10]), land.scattered("cacti", 44, 13, 110, crowding=1.5)]
    )
    return [
        Prop(road.ground(), _dirt(), tint=earth, reflected=False),
        *near(site, placed(lots[0], heading=side * rng.uniform("turn", 0.75, 1.0))),
        *(it for it in far(site, placed(lots[1], heading=-side * 2.2)) if not isinstance(it, np.ndarray)),
        *signs.pylon(site, placed(land.at(-11, 7.2), heading=-0.25 * side), rng.pick("word", words), "OPEN"),
        *mesas.buttes(land, 0.6 * earth),
        *mesas.cacti(land, _on_open_ground(land, road, tall, lots, 2.5)),
        *mesas.scrub(
            land,
            _on_open_ground(land, road, land.scattered("scrub", 700, 4, 60, crowding=1.3), lots, 0.7),
            earth,
        ),
        mesas.tumbleweed(rng, side),
    ]


def _motel(site: Site, land: Layout, road: Road) -> list[Fitting]:
    """Wings on both sides of a boulevard of palms and street lamps."""
    rng, side = land.rng, land.side
    lots = land.at([-17, 6, 26], [-12.5, 17, -13])
    along = np.arange(-150, 70, rng.uniform("avenue", 10, 14))
    avenue = road.beside(along + draws(rng, "palms", (2, len(along)), -2, 2), 8.5 * SIDES[:, None]).reshape(
        -1, 3
    )
    avenue = avenue[np.linalg.norm(avenue - lots[0], axis=1) > 8]
    posts = road.beside(np.r_[-122:-20:17.0, 12:60:17.0], 4.9 * SIDES[:, None]).reshape(-1, 3)
    bays = block((0.1, 4.5, 0.004), vectors(np.arange(-6, 14, 3.0), 8 * SIDES[:, None], -0.01))
    return [
        Prop(road.ground(), _dirt(), tint=(0.12, 0.08, 0.06), reflected=False),
        shadowless(shapes.plane(84, 46), asphalt(True), placed((0, 0, -0.01)), 1.3),
        shadowless(bays, PAINT, placed(), 0.6 * CREAM),
        *roadside.motel(site, placed(lots[0], heading=side * rng.uniform("turn", 0.75, 0.95)), "wing"),
        *roadside.motel(site, placed(lots[1], heading=-side * QUARTER), "annexe"),
        *roadside.diner(site, placed(lots[2], heading=side * 2.3))[:-1],
        *signs.pylon(site, placed(land.at(-10.5, 6.9), heading=-0.25 * side, scale=1.1), "MOTEL", "VACANCY"),
        *palms.palms(
            rng, land.poses("palms", off_the_lane(land, avenue, 0.5), 0.75, 1.2, 0.04), 11, 0.7, 2.3
        ),
        *roadside.street_lamps(posts),
        lamps(land.at(-8, -8, 3), 0.7 * signs.neon_colours(site)[1], 2.6, scatter=0.6),
    ]


def _country(site: Site, land: Layout, road: Road) -> list[Fitting]:
    rng, side = land.rng, land.side
    lots = land.at([-20, 30], [-13.5, 15])
    grain = open_air.seen_at_night(site, rng.pick("crop", (STRAW, STRAW, 1.3 * GREEN)))
    field = _on_open_ground(land, road, land.scattered("crop", 1100, 6, 70, crowding=1.4), lots, 0)
    verges = road.beside(
        draws(rng, "verge", (2, 130), -30, 22), SIDES[:, None] * draws(rng, "aside", 130, 4.2, 6.2)
    ).reshape(-1, 3)
    oaks = land.poses("oaks", land.at([-40, 13, 2, -48], [17, -12, 24, -24]), 0.8, 1.1)
    fences = farm.fence(land, [(24, 6.5 * side), (0, 6.6 * side), (-22, 6.5 * side)], 19)
    fences += farm.fence(land, [(24, -6.5 * side), (10, -6.6 * side), (-3, -6.5 * side)], 12)
    return [
        Prop(
            road.ground(),
            Material(0.5 * grain.mean(axis=0), 1, texture=foliage.thatch(), size=1.6),
            reflected=False,
        ),
        *farmland.barn(rng, placed(lots[0], heading=side * rng.uniform("turn", 0.4, 0.8))),
        *farmland.barn(rng.fork("other"), placed(lots[1], heading=-side * 2.5))[:-1],
        *farmland.wind_pump(land.at(rng.uniform("pump", -20, -12), 12.5)),
        *railway.level_crossing(rng, TRACK, side),
        farmland.crop(land, field[np.abs(field[:, 0] - TRACK) > 4], grain, 1.1),
        Prop(
            undergrowth.tufts(rng, 4, 0.9),
            leafy(foliage.grass(), 0.55),
            land.poses("verge", verges, 0.25, 0.5),
            land.mottled(verges, GREEN),
        ),
        Prop(fences, materials.wood(farm.TIMBER)),
        *shore_trees.broad_trees(
            rng, shore_trees.CHERRY, oaks @ placed(scale=1.7), foliage.leaf_spray(), 1.5 * GREEN[0]
        ),
        timed(flyers.birds(site, (-30, 0, 11), 11)),
        lambda cue: open_air.fireflies(site, cue.t, 120),
    ]


def _parked_car(site: Site, side: int, kind: str) -> list[Fitting]:
    """On the verge, with its lamps on the lead. They swell with the bass."""
    rng = site.rng.fork("car")
    styles, eras = {
        "desert": (("sedan", "coupe", "van"), ("fifties", "fifties", "eighties")),
        "motel": (("coupe", "coupe", "sedan"), ("eighties", "eighties", "fifties")),
        "country": (("pickup",), ("fifties", "eighties")),
    }[kind]
    model, paint = car(rng, rng.pick("style", styles), rng.pick("era", eras)), rng.pick("paint", CAR_PAINTS)
    pose = placed((rng.uniform("x", -7, -5.2), -4.75 * side, 0), heading=0.2 * side)
    return [
        *model.props(pose, paint),
        spots(apply(pose, (2.7, 0, 0.8)), apply(pose, (7, 0, 0.3)), 2.2 * HEADLIGHT, 0.55, scatter=0),
        lambda cue: [model.beams(pose, 1.1 + 0.8 * cue.bass)],
    ]


def _on_open_ground(land: Layout, road: Road, at: Points, lots: Points, radius: float) -> Points:
    """Those of `at` that are off the road, and away from the buildings at `lots`."""
    built = np.linalg.norm(at - lots[:, None], axis=-1).min(axis=0) < 8 + radius
    return land.clear(at[~built & (np.abs(at[:, 1] - road.centre(at[:, 0])) > 4 + radius)], radius + 1e-3)


@cache
def _dirt() -> Material:
    """White, so that tints give the colour."""
    grit, relief = noise("grit", 40, 0.3), noise("relief", 3, 1.9)
    texture = Texture.of(1 + 0.09 * grit + 0.1 * relief, height=0.0003 * grit + 0.002 * relief)
    return Material((1, 1, 1), 1, texture=texture, size=5.0, projected=True)
