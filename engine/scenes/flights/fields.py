"""The kinds of `void`."""

import numpy as np

from songstage.engine.scenes.flights import masonry, props, rocks
from songstage.engine.scenes.flights.air import at_night, in_space, over_water, with_flame
from songstage.engine.scenes.flights.kinds import SPACE, FlightKind
from songstage.engine.scenes.flights.landscapes import BARK, GRASS
from songstage.engine.scenes.flights.route import Route, Surroundings
from songstage.engine.scenes.flights.scatter import Scatter, adrift, flanking, strewn

AROUND = (-1.2, 0.7)  # radians above the course at which near things pass


def asteroids(route: Route) -> Surroundings:
    stone, thick = route.paints((0.26, 0.22, 0.19), (0.25, 0.21, 0.2)), route.song.uniform("thick", 40, 90)
    dusty = *stone[:2], route.paint((0.32, 0.28, 0.25))
    cratered, chips = route.pieces(rocks.asteroid, 3), route.pieces(rocks.boulder, 2)
    split = *cratered, *cratered, *route.own_pieces("geode")
    near = flanking(route, 75, (18, 52), footprint=1, rise=AROUND)
    scenery = [
        Scatter(route, adrift(route, 12, (0.2, 1.2), (0.25, 0.55)), chips, stone, tumble=0.5),
        Scatter(route, near, cratered, dusty, is_land=True),
        Scatter(
            route, adrift(route, 36, (2, 12), (0.35, 0.6), reach=1.3, depth=thick), split, stone, tumble=0.14
        ),
        Scatter(
            route,
            adrift(route, 110, (6, 55), (0.6, 0.9), lean=1.5, depth=thick),
            cratered,
            dusty,
            is_land=True,
        ),
        Scatter(
            route,
            adrift(route, 330, (30, 210), (0.4, 0.6), lean=1.5, depth=3 * thick),
            cratered,
            dusty,
            is_land=True,
        ),
    ]
    lighting = in_space(route, {"giant": 2, "stars": 1.5, "ringed": 0.7}, haze=0.6)
    return Surroundings(scenery, at_night(route, lighting), key_bearing=0.62)


def ice(route: Route) -> Surroundings:
    frost, bursts = (
        route.paints((0.65, 0.82, 0.95), (0.25, 0.45, 0.75)),
        route.pieces(rocks.crystals, 4, slender=route.song.uniform("slender", 0.45, 1)),
    )
    splinters = adrift(route, 12, (0.2, 0.9), (0.25, 0.55), reach=1.9)
    near = flanking(route, 55, (35, 85), footprint=0.92, rise=AROUND)
    scenery = [
        Scatter(route, splinters, route.own_pieces("splinter"), frost, tumble=0.5),
        Scatter(route, near, bursts, frost, tumble=0.04, casts_shadow=True),
        Scatter(route, adrift(route, 55, (5, 24), (0.25, 0.4)), bursts, frost, tumble=0.1, detail=1.5),
        Scatter(route, adrift(route, 210, (70, 210), (0.25, 0.35)), bursts, frost, tumble=0.015),
    ]
    lighting = in_space(route, {"stars": 2, "moon": 2, "horizon": 1}, haze=1.0)
    return Surroundings(scenery, at_night(route, lighting), key_bearing=0.3)


def islands(route: Route) -> Surroundings:
    stone = route.paints((0.3, 0.22, 0.16), (0.17, 0.12, 0.1), GRASS)
    leaves = route.song.pick("leaves", ((0.1, 0.25, 0.06), (0.8, 0.34, 0.4), (0.6, 0.2, 0.04)))
    rock, groves = (
        route.pieces(rocks.island, 5),
        route.pieces(rocks.island_grove, 5, eastern=route.song.chance("eastern", 0.5)),
    )
    scenery = [Scatter(route, adrift(route, 26, (0.5, 3), (0.1, 0.3)), rock, stone, is_land=True)]
    near = flanking(route, 58, (20, 42), footprint=0.95, rise=(-0.55, 0.1))
    for where in near, adrift(route, 170, (25, 105), (0.4, 0.55), reach=1.1, depth=190):
        scenery += [
            Scatter(route, where, groves, route.paints(leaves, BARK), detail=0.55),
            Scatter(route, where, rock, stone, is_land=True),
        ]
    return Surroundings(scenery, over_water(route, mist=70, skyline="sea", haze=1.1), key_bearing=0.45)


def monoliths(route: Route) -> Surroundings:
    stone, slabs = route.paints((0.36, 0.35, 0.36), (0.3, 0.3, 0.3)), route.pieces(masonry.monolith, 6)
    lean = 0.5 * route.song.uniform("lean") ** 3
    near = flanking(route, 48, (30, 75), footprint=0.42, margin=4, rise=(-0.3, 0.3))
    scenery = [
        Scatter(route, adrift(route, 17, (0.5, 1.6), (0.12, 0.35), reach=1.1), slabs, stone, tumble=0.3),
        Scatter(route, near, slabs, stone, spin=0.06, casts_shadow=True),
        Scatter(
            route, adrift(route, 70, (9, 36), (0.25, 0.4), reach=1.1, lean=lean), slabs, stone, spin=0.08
        ),
        Scatter(route, adrift(route, 230, (110, 240), (0.4, 0.5), reach=1.1, lean=lean), slabs, stone),
    ]
    lighting = in_space(route, {"horizon": 1, "giant": 1, "cloud sea": 2}, haze=1.3)
    return Surroundings(scenery, at_night(route, lighting), key_bearing=0.45)


def lanterns(route: Route) -> Surroundings:
    paper, lit = (
        route.paints((0.4, 0.3, 0.25), BARK),
        route.pieces(props.lantern, 2, square=route.song.chance("square", 0.5)),
    )
    near = flanking(route, 7, (0.9, 2.0), footprint=1, margin=-1, rise=(-0.3, 1.3))
    afloat = strewn(route, 11, (0.5, 0.9), (0.25, 0.55), sight=170, margin=-np.inf)
    aloft = route.song.pick("balloons", (0.02, 0.2, 0.45))
    balloons = adrift(route, 120, (15, 40), (aloft, 1.7 * aloft), lean=0.06, depth=150)
    scenery = [
        Scatter(route, near, lit, paper, spin=0.3, glow=0.9, detail=3),
        Scatter(route, afloat, lit, paper, glow=0.9),
        Scatter(
            route,
            adrift(route, 19, (0.8, 2), (0.35, 0.7), lean=0.2),
            lit,
            paper,
            spin=0.3,
            glow=0.9,
            detail=2,
        ),
        Scatter(route, adrift(route, 43, (1.2, 2.2), (0.55, 0.95), lean=0.2), lit, paper, glow=0.9),
        Scatter(route, balloons, route.pieces(props.balloon, 3), paper, spin=0.06, glow=0.35, detail=1.5),
    ]
    lake = over_water(route, mist=20, skyline=route.take.identity.skyline, haze=0.6)
    lighting = lake if lake.printed else at_night(route, lake)
    return Surroundings(scenery, with_flame(route, lighting), key_bearing=0.4)


KINDS = {
    "asteroids": FlightKind(
        asteroids, {"solid": 0.65, "harshness": 0.65}, ("space", "planet", "spaceship"), SPACE
    ),
    "ice": FlightKind(
        ice, {"angular": 0.65, "intricate": 0.6}, ("space", "ice", "snow", "cold", "crystal"), SPACE
    ),
    "islands": FlightKind(
        islands,
        {"electronic": 0.3, "mood": 0.65},
        ("island", "fantasy", "tree", "nature", "clouds", "water"),
        85.0,
    ),
    "monoliths": FlightKind(
        monoliths,
        {"electronic": 0.7, "mood": 0.3},
        ("space", "monolith", "alien", "geometric", "ruins"),
        SPACE,
    ),
    "lanterns": FlightKind(
        lanterns,
        {"harshness": 0.15, "solid": 0.35},
        ("lantern", "firefly", "japan", "love", "dreamy", "water"),
    ),
}
