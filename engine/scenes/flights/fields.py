"""The kinds of `void`."""

import numpy as np

from songstage.engine.scenes.flights import props, rocks, structures
from songstage.engine.scenes.flights.air import at_night, in_space, over_water, with_flame
from songstage.engine.scenes.flights.kinds import SPACE, Kind
from songstage.engine.scenes.flights.landscapes import BARK, GRASS
from songstage.engine.scenes.flights.scatter import Scatter, adrift, flanking, strewn
from songstage.engine.scenes.flights.site import Place, Site

AROUND = (-1.2, 0.7)  # radians above the course at which near things pass


def asteroids(site: Site) -> Place:
    stone, thick = site.paints((0.26, 0.22, 0.19), (0.25, 0.21, 0.2)), site.song.uniform("thick", 40, 90)
    dusty = *stone[:2], site.paint((0.32, 0.28, 0.25))
    cratered, chips = site.pieces(rocks.asteroid, 3), site.pieces(rocks.boulder, 2)
    split = *cratered, *cratered, *site.own_pieces("geode")
    near = flanking(site, 75, (18, 52), footprint=1, rise=AROUND)
    scenery = [
        Scatter(site, adrift(site, 12, (0.2, 1.2), (0.25, 0.55)), chips, stone, tumble=0.5),
        Scatter(site, near, cratered, dusty, is_land=True),
        Scatter(
            site, adrift(site, 36, (2, 12), (0.35, 0.6), reach=1.3, depth=thick), split, stone, tumble=0.14
        ),
        Scatter(
            site, adrift(site, 110, (6, 55), (0.6, 0.9), lean=1.5, depth=thick), cratered, dusty, is_land=True
        ),
        Scatter(
            site,
            adrift(site, 330, (30, 210), (0.4, 0.6), lean=1.5, depth=3 * thick),
            cratered,
            dusty,
            is_land=True,
        ),
    ]
    lighting = in_space(site, {"giant": 2, "stars": 1.5, "ringed": 0.7}, haze=0.6)
    return Place(scenery, at_night(site, lighting), key_bearing=0.62)


def ice(site: Site) -> Place:
    frost, bursts = (
        site.paints((0.65, 0.82, 0.95), (0.25, 0.45, 0.75)),
        site.pieces(rocks.crystals, 4, slender=site.song.uniform("slender", 0.45, 1)),
    )
    splinters = adrift(site, 12, (0.2, 0.9), (0.25, 0.55), reach=1.9)
    near = flanking(site, 55, (35, 85), footprint=0.92, rise=AROUND)
    scenery = [
        Scatter(site, splinters, site.own_pieces("splinter"), frost, tumble=0.5),
        Scatter(site, near, bursts, frost, tumble=0.04, casts_shadow=True),
        Scatter(site, adrift(site, 55, (5, 24), (0.25, 0.4)), bursts, frost, tumble=0.1, detail=1.5),
        Scatter(site, adrift(site, 210, (70, 210), (0.25, 0.35)), bursts, frost, tumble=0.015),
    ]
    lighting = in_space(site, {"stars": 2, "moon": 2, "horizon": 1}, haze=1.0)
    return Place(scenery, at_night(site, lighting), key_bearing=0.3)


def islands(site: Site) -> Place:
    stone = site.paints((0.3, 0.22, 0.16), (0.17, 0.12, 0.1), GRASS)
    leaves = site.song.pick("leaves", ((0.1, 0.25, 0.06), (0.8, 0.34, 0.4), (0.6, 0.2, 0.04)))
    rock, groves = (
        site.pieces(rocks.island, 5),
        site.pieces(rocks.island_grove, 5, eastern=site.song.chance("eastern", 0.5)),
    )
    scenery = [Scatter(site, adrift(site, 26, (0.5, 3), (0.1, 0.3)), rock, stone, is_land=True)]
    near = flanking(site, 58, (20, 42), footprint=0.95, rise=(-0.55, 0.1))
    for where in near, adrift(site, 170, (25, 105), (0.4, 0.55), reach=1.1, depth=190):
        scenery += [
            Scatter(site, where, groves, site.paints(leaves, BARK), detail=0.55),
            Scatter(site, where, rock, stone, is_land=True),
        ]
    return Place(scenery, over_water(site, mist=70, skyline="sea", haze=1.1), key_bearing=0.45)


def monoliths(site: Site) -> Place:
    stone, slabs = site.paints((0.36, 0.35, 0.36), (0.3, 0.3, 0.3)), site.pieces(structures.monolith, 6)
    lean = 0.5 * site.song.uniform("lean") ** 3
    near = flanking(site, 48, (30, 75), footprint=0.42, margin=4, rise=(-0.3, 0.3))
    scenery = [
        Scatter(site, adrift(site, 17, (0.5, 1.6), (0.12, 0.35), reach=1.1), slabs, stone, tumble=0.3),
        Scatter(site, near, slabs, stone, spin=0.06, casts_shadow=True),
        Scatter(site, adrift(site, 70, (9, 36), (0.25, 0.4), reach=1.1, lean=lean), slabs, stone, spin=0.08),
        Scatter(site, adrift(site, 230, (110, 240), (0.4, 0.5), reach=1.1, lean=lean), slabs, stone),
    ]
    lighting = in_space(site, {"horizon": 1, "giant": 1, "cloud sea": 2}, haze=1.3)
    return Place(scenery, at_night(site, lighting), key_bearing=0.45)


def lanterns(site: Site) -> Place:
    paper, lit = (
        site.paints((0.4, 0.3, 0.25), BARK),
        site.pieces(props.lantern, 2, square=site.song.chance("square", 0.5)),
    )
    near = flanking(site, 7, (0.9, 2.0), footprint=1, margin=-1, rise=(-0.3, 1.3))
    afloat = strewn(site, 11, (0.5, 0.9), (0.25, 0.55), sight=170, margin=-np.inf)
    aloft = site.song.pick("balloons", (0.02, 0.2, 0.45))
    balloons = adrift(site, 120, (15, 40), (aloft, 1.7 * aloft), lean=0.06, depth=150)
    scenery = [
        Scatter(site, near, lit, paper, spin=0.3, glow=0.9, detail=3),
        Scatter(site, afloat, lit, paper, glow=0.9),
        Scatter(
            site, adrift(site, 19, (0.8, 2), (0.35, 0.7), lean=0.2), lit, paper, spin=0.3, glow=0.9, detail=2
        ),
        Scatter(site, adrift(site, 43, (1.2, 2.2), (0.55, 0.95), lean=0.2), lit, paper, glow=0.9),
        Scatter(site, balloons, site.pieces(props.balloon, 3), paper, spin=0.06, glow=0.35, detail=1.5),
    ]
    lake = over_water(site, mist=20, skyline=site.take.identity.skyline, haze=0.6)
    lighting = lake if lake.printed else at_night(site, lake)
    return Place(scenery, with_flame(site, lighting), key_bearing=0.4)


KINDS = {
    "asteroids": Kind(asteroids, {"solid": 0.65, "harshness": 0.65}, ("space", "planet", "spaceship"), SPACE),
    "ice": Kind(ice, {"angular": 0.65, "intricate": 0.6}, ("space", "ice", "snow", "cold", "crystal"), SPACE),
    "islands": Kind(
        islands,
        {"electronic": 0.3, "mood": 0.65},
        ("island", "fantasy", "tree", "nature", "clouds", "water"),
        85.0,
    ),
    "monoliths": Kind(
        monoliths,
        {"electronic": 0.7, "mood": 0.3},
        ("space", "monolith", "alien", "geometric", "ruins"),
        SPACE,
    ),
    "lanterns": Kind(
        lanterns,
        {"harshness": 0.15, "solid": 0.35},
        ("lantern", "firefly", "japan", "love", "dreamy", "water"),
    ),
}
