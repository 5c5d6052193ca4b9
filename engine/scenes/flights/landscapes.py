"""The kinds of `terrain`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.spec import Z
from songstage.engine.direction.course import Points
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.scenes.flights import masonry, props, rocks
from songstage.engine.scenes.flights.air import over_ground, over_water, softened, with_flame
from songstage.engine.scenes.flights.kinds import FlightKind
from songstage.engine.scenes.flights.relief import STEP, STRAY, field, planted
from songstage.engine.scenes.flights.route import Paints, Route, SceneryAt, Surroundings
from songstage.engine.scenes.flights.scatter import Layout, Scatter, adrift, flanking, posed, strewn
from songstage.engine.scenes.sets.land import noise
from songstage.engine.transforms import Matrices, apply, rotation, vectors

LEAF, GRASS, BARK = (0.04, 0.11, 0.035), (0.15, 0.3, 0.08), (0.05, 0.03, 0.022)
SAND, SNOW, GRANITE = (0.62, 0.31, 0.11), (0.66, 0.7, 0.78), (0.13, 0.13, 0.15)
MARGIN = 10.0  # metres beside the corridor that tall land leaves for the wingmen


def dunes(route: Route) -> Surroundings:
    rng, tall = route.way.rng, route.song.uniform("tall", 24, 34)
    period = int(route.song.uniform("period", 11, 16))  # columns from crest to crest
    brink = round(0.6 * period)

    def sand(row: NDArray[Any], column: NDArray[Any]) -> Points:
        # Two columns lie close together along each crest, which keeps it sharp and free of steps.
        dune, index = np.divmod(column, period)
        across = np.interp(
            index, (0, brink - 1, brink, brink + 1, period), (0, brink - 0.1, brink, brink + 0.1, period)
        )
        x, y = STEP * row, STEP * (period * dune + across)
        rise = np.minimum(across / brink, (period - across) / (period - brink)) ** 1.35
        y = y + STRAY * (
            0.55 * np.sin(x / 31 + y / 90) + 0.9 * (noise(rng.fork("bends"), x / 90, y / 160) - 0.5)
        )
        crest = tall * lerp(0.25, 1.25, noise(rng.fork("crests"), x / 95, 7 * dune))
        height = rise * crest + 8 * noise(rng.fork("swell"), x / 170, y / 170)
        return vectors(
            x, y, 1 + height * lerp(0.55, 1.1, smoothstep(10, 150, route.way.clearance(vectors(x, y, 0))))
        )

    def oases(feet: Points) -> Any:
        return 0.3 * (feet[:, 2] < 9) * smoothstep(0.6, 0.8, noise(rng.fork("oases"), *feet.T[:2] / 45))

    def caravans(cells: NDArray[Any]) -> Matrices:
        """Strings of camels along some of the crests, one to each point."""
        row, column = (period * cells[:, :1] + np.arange(7)).ravel(), (period * cells[:, 1] + brink).repeat(7)
        feet = sand(row, column)
        x, y, _ = (sand(row + 1, column) - feet).T
        kept = route.dice("caravans", cells, 1)[0].repeat(7) < lerp(0.3, 0.6, route.take.growth)
        return posed(feet, 4.2, np.arctan2(y, x))[kept & route.is_aside(feet, -3)]

    ruined = 0.8 * route.song.chance("pyramids", 0.5)
    palms = planted(route, sand, (8, 15), oases)
    scenery: list[SceneryAt] = [
        Scatter(route, palms, route.pieces(props.palm, 3), route.paints(LEAF, BARK), casts_shadow=True),
        Scatter(
            route,
            Layout(caravans, 2, period * STEP, 280),
            route.pieces(props.camel),
            route.paints(BARK, BARK),
            casts_shadow=True,
            detail=3,
        ),
        field(sand, route.paints(SAND, SAND, SAND), faceting=0, casts_shadow=True),
        Scatter(
            route,
            strewn(route, 620, (130, 260), (ruined, ruined), sight=1700, margin=90),
            route.pieces(masonry.pyramid, 2),
            route.paints(SAND, BARK),
        ),
    ]
    lighting = over_ground(route, "dunes", SAND, mist=30, skyline="hills", haze=0.7)
    return Surroundings(scenery, lighting, key_bearing=0.8, relief=sand)


def alps(route: Route) -> Surroundings:
    rng, tall = route.way.rng, route.song.uniform("tall", 140, 200)
    wintry = route.take.identity.theme.fit(("snow", "cold", "ice")) or route.song.chance("wintry", 0.6)
    cover = SNOW if wintry and route.take.identity.theme.allows(("snow",)) else GRASS

    def ridges(row: NDArray[Any], column: NDArray[Any]) -> Points:
        """Ridged noise (Musgrave, 1994). Each octave is rotated, which hides the noise's grid."""
        x, y = (STEP * (at + 0.5 * rng.field(axis, row, column)) for axis, at in (("x", row), ("y", column)))
        flat = vectors(x, y, 0)
        massif, ridge, spur, crag = (
            noise(rng.fork(f"octave {size}"), *np.moveaxis(apply(rotation(Z, size), flat) / size, -1, 0)[:2])
            for size in (230, 120, 49, 19)
        )
        crest, rib, tooth = (1 - np.abs(2 * octave - 1) for octave in (ridge, spur, crag))
        peaks = tall * lerp(0.45, 1, massif) * (0.15 + 0.6 * crest**1.5 + 0.22 * rib * crest + 0.07 * tooth)
        inland = smoothstep(5, 170, route.way.clearance(flat))
        return vectors(x, y, inland * peaks + 9 * rib + 2 * tooth - 11)

    def woods(feet: Points) -> Any:
        return smoothstep(42, 8, feet[:, 2]) * smoothstep(
            0.25, 0.6, noise(rng.fork("woods"), *feet.T[:2] / 50)
        )

    scenery: list[SceneryAt] = [
        Scatter(
            route,
            planted(route, ridges, (7, 15), woods),
            route.pieces(props.conifer, 2),
            route.paints(LEAF, BARK),
        ),
        field(ridges, route.paints(GRANITE, (0.08, 0.08, 0.1), cover), faceting=0.25),
    ]
    lighting = softened(route, over_water(route, mist=28, skyline="peaks"), GRANITE)
    return Surroundings(scenery, lighting, key_bearing=0.5, relief=ridges)


def karst(route: Route) -> Surroundings:
    girth = route.song.uniform("girth", 0.65, 1.5)
    green = route.paints(LEAF, BARK)
    stone = route.paints((0.34, 0.31, 0.25), (0.13, 0.17, 0.1), (0.07, 0.18, 0.05))

    def towers(where: Layout) -> list[Scatter]:
        return [
            Scatter(route, where, route.pieces(rocks.karst_woods, 4, girth=girth), green, detail=0.3),
            Scatter(
                route, where, route.pieces(rocks.karst_tower, 4, girth=girth), stone, is_land=True, detail=0.3
            ),
        ]

    near = strewn(route, 115 * girth**0.5, (16 * girth, 48 * girth), (0.45, 0.6), sight=800, margin=MARGIN)
    scenery = [
        *_festival(route),
        *towers(flanking(route, 85, (13 * girth, 24 * girth), footprint=1.2, margin=MARGIN)),
        *towers(near),
    ]
    return Surroundings(scenery, over_water(route, mist=40, skyline="hills", haze=0.75), key_bearing=0.25)


def mesas(route: Route) -> Surroundings:
    red = route.song.pick("rock", ((0.42, 0.15, 0.07), (0.45, 0.26, 0.13)))
    floor = (0.45, 0.23, 0.11)
    stone = route.paints(red, tuple(0.55 * np.array(red)), floor)
    buttes = strewn(route, 250, (70, 170), (0.55, 0.75), sight=1500, footprint=0.8, margin=MARGIN)
    cacti = strewn(route, 22, (5, 10), (0.2, 0.5), sight=230, footprint=0.2)
    stones = strewn(route, 17, (0.7, 4), (0.25, 0.45), sight=170, footprint=0, lean=0.4)
    scenery = [
        Scatter(route, cacti, route.pieces(props.cactus, 3), route.paints(LEAF, BARK), casts_shadow=True),
        Scatter(
            route, stones, route.pieces(rocks.boulder, 2), stone, is_land=True, detail=2.5, casts_shadow=True
        ),
        Scatter(
            route,
            flanking(route, 190, (55, 95), footprint=0.75, margin=MARGIN),
            route.pieces(rocks.butte, 5),
            stone,
            is_land=True,
        ),
        Scatter(route, buttes, route.pieces(rocks.butte, 5), stone, is_land=True, detail=0.6),
    ]
    lighting = softened(route, over_ground(route, "dunes", floor, mist=60, skyline="mesas", haze=0.3), red)
    return Surroundings(scenery, lighting, key_bearing=0.65)


def volcanoes(route: Route) -> Surroundings:
    ash = (0.08, 0.07, 0.07)
    stone, smoke = (
        route.paints(ash, (0.04, 0.035, 0.035), (0.1, 0.09, 0.09)),
        route.paints((0.16, 0.15, 0.15), ash),
    )
    clinker = strewn(route, 19, (1, 5), (0.25, 0.6), sight=200, footprint=0.3, lean=0.9)
    streams = strewn(route, 42, (25, 55), (0.45, 0.8), sight=300, margin=-np.inf)
    scenery = [
        Scatter(route, clinker, route.pieces(rocks.boulder, 2), stone, is_land=True, detail=2.5),
        Scatter(route, streams, route.pieces(rocks.lava_stream, 3), smoke, glow=1.6, detail=0.5),
    ]
    far = strewn(route, 480, (200, 380), (0.6, 0.8), sight=1800, footprint=0.8, margin=60)
    for where in flanking(route, 170, (70, 130), footprint=0.95, margin=MARGIN), far:
        scenery += [
            Scatter(route, where, route.pieces(rocks.eruption, 4), smoke, glow=1.5, detail=0.35),
            Scatter(route, where, route.pieces(rocks.volcano, 4), stone, is_land=True, detail=0.35),
        ]
    lighting = over_ground(route, "slate", (0.035, 0.03, 0.03), mist=40, skyline="peaks", haze=0.5)
    return Surroundings(scenery, with_flame(route, lighting), key_bearing=0.3)


def terraces(route: Route) -> Surroundings:
    crop = route.song.pick("crop", ((0.22, 0.42, 0.08), (0.55, 0.46, 0.1)))
    green, earth = route.paints(LEAF, BARK), route.paints((0.17, 0.2, 0.09), (0.15, 0.13, 0.08), crop)
    steep, scenery = route.song.uniform("steep"), _festival(route)
    far = strewn(route, 150, (70, 150), (0.55, 0.7), sight=680, footprint=0.6, margin=30)
    for where in flanking(route, 62, (45, 85), footprint=0.42, margin=MARGIN), far:
        scenery += [
            Scatter(route, where, route.pieces(rocks.terrace_village, 4, steep=steep), green, detail=0.3),
            Scatter(
                route,
                where,
                route.pieces(rocks.terraced_hill, 4, steep=steep),
                earth,
                is_land=True,
                detail=0.4,
            ),
        ]
    return Surroundings(scenery, over_water(route, mist=22, skyline="hills", haze=0.8), key_bearing=0.6)


def _festival(route: Route) -> list[Scatter]:
    """Return boats, and the lanterns that rise from them as the story grows."""
    paints: Paints = route.take.identity.palette.accent_tone(0.55, 0.16), route.paint(BARK), "glow"
    boats = strewn(route, 48, (8, 12), (0.12, 0.4), sight=280, footprint=0.3)
    lanterns = adrift(route, 34, (0.7, 1.4), (0, 0.4), lean=0.2, depth=45)
    return [
        Scatter(route, boats, route.pieces(props.junk, 2), paints, detail=2),
        Scatter(route, lanterns, route.pieces(props.lantern, 2, square=False), paints, spin=0.3, detail=2),
    ]


KINDS = {
    "dunes": FlightKind(dunes, {"angular": 0.3, "solid": 0.55}, ("sand", "desert", "dust", "monolith"), 15.0),
    "alps": FlightKind(
        alps,
        {"space": 0.7, "angular": 0.45},
        ("mountains", "snow", "cold", "ice", "forest", "lake", "water"),
        altitude=15.0,
        pace=0.6,
    ),
    "karst": FlightKind(
        karst,
        {"solid": 0.3, "intricate": 0.5},
        ("sea", "island", "boat", "tropical", "japan", "lake", "water"),
    ),
    "mesas": FlightKind(mesas, {"solid": 0.65, "mood": 0.55}, ("desert", "western", "canyon", "dust")),
    "volcanoes": FlightKind(
        volcanoes, {"harshness": 0.75, "mood": 0.3}, ("volcano", "lava", "fire", "wasteland", "demon"), 13.0
    ),
    "terraces": FlightKind(
        terraces,
        {"harshness": 0.15, "mood": 0.65},
        ("hills", "meadow", "garden", "village", "japan", "lake", "water"),
        27.0,
    ),
}
