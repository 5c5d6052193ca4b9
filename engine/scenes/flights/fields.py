"""The kinds of `void`."""

from songstage.engine.scenes.flights import props, rocks, structures
from songstage.engine.scenes.flights.air import at_night
from songstage.engine.scenes.flights.kinds import Kind
from songstage.engine.scenes.flights.landscapes import BARK, GRASS, LEAF
from songstage.engine.scenes.flights.scatter import Scatter, adrift
from songstage.engine.scenes.flights.site import Place, Site


def asteroids(site: Site) -> Place:
    stone, thick = site.paints((0.24, 0.21, 0.19), (0.1, 0.1, 0.1)), site.song.uniform("thick", 60, 160)
    large = adrift(site, 170, (35, 120), (0.25, 0.35), depth=1.5 * thick)
    medium = adrift(site, 42, (3, 19), (0.3, 0.5), depth=thick)
    cratered = site.pieces(rocks.asteroid, 4)
    scenery = [
        Scatter(
            site,
            adrift(site, 13, (0.2, 1.0), (0.2, 0.45)),
            site.pieces(rocks.boulder, 2),
            stone,
            tumble=0.5,
            detail=0.5,
        ),
        Scatter(
            site,
            medium,
            (*cratered, *cratered, *site.own_pieces("geode", "seam")),
            stone,
            tumble=0.12,
            casts_shadow=True,
            detail=0.7,
        ),
        Scatter(site, large, cratered, stone, tumble=0.02),
    ]
    lighting = at_night(site, {"giant": 2, "stars": 1.5, "ringed": 0.7}, haze=0.5)
    return Place(scenery, lighting, key_bearing=0.65)


def ice(site: Site) -> Place:
    frost, bursts = site.paints((0.6, 0.78, 0.92), (0.25, 0.45, 0.75)), site.pieces(rocks.crystals, 4)
    scenery = [
        Scatter(
            site,
            adrift(site, 13, (0.2, 0.9), (0.25, 0.5), reach=1.7),
            site.own_pieces("splinter"),
            frost,
            tumble=0.5,
        ),
        Scatter(site, adrift(site, 50, (6, 28), (0.3, 0.45)), bursts, frost, tumble=0.08, casts_shadow=True),
        Scatter(site, adrift(site, 200, (60, 170), (0.14, 0.2), reach=1.0), bursts, frost, tumble=0.015),
    ]
    return Place(scenery, at_night(site, {"stars": 2, "moon": 2, "horizon": 0.7}, haze=0.7), key_bearing=0.4)


def islands(site: Site) -> Place:
    stone = site.paints((0.26, 0.19, 0.14), (0.15, 0.11, 0.09), GRASS)
    leaves = site.song.pick("leaves", ((0.09, 0.22, 0.06), (0.7, 0.3, 0.36), (0.55, 0.2, 0.04), LEAF))
    isles = adrift(site, 115, (14, 62), (0.3, 0.45), depth=120, lean=0.06)
    scenery = [
        Scatter(
            site, adrift(site, 26, (0.5, 3), (0.1, 0.3)), site.pieces(rocks.island, 5), stone, is_land=True
        ),
        Scatter(site, isles, site.pieces(rocks.island_grove, 5), site.paints(leaves, BARK), detail=0.7),
        Scatter(site, isles, site.pieces(rocks.island, 5), stone, is_land=True, detail=0.7),
    ]
    return Place(scenery, at_night(site, {"cloud sea": 1}, haze=0.8), key_bearing=0.35)


def monoliths(site: Site) -> Place:
    stone, slabs = site.paints((0.12, 0.12, 0.13), (0.3, 0.3, 0.3)), site.pieces(structures.monolith, 6)
    lean = 0.5 * site.song.uniform("lean") ** 3
    scenery = [
        Scatter(site, adrift(site, 17, (0.5, 1.6), (0.12, 0.35), reach=1.1), slabs, stone, tumble=0.3),
        Scatter(site, adrift(site, 62, (9, 36), (0.3, 0.45), reach=1.1, lean=lean), slabs, stone, spin=0.08),
        Scatter(site, adrift(site, 230, (90, 190), (0.25, 0.35), reach=1.1, lean=lean), slabs, stone),
    ]
    return Place(
        scenery, at_night(site, {"horizon": 2, "giant": 1, "cloud sea": 1}, haze=0.7), key_bearing=0.25
    )


def lanterns(site: Site) -> Place:
    paper = site.paints((0.4, 0.3, 0.25), BARK)
    lit = site.pieces(props.lantern, 2)
    scenery = [
        Scatter(
            site,
            adrift(site, 19, (1, 2.6), (0.35, 0.7), lean=0.2),
            lit,
            paper,
            spin=0.3,
            glow=0.8,
            detail=1.5,
        ),
        Scatter(site, adrift(site, 62, (2, 3.2), (0.6, 0.95), lean=0.2), lit, paper, glow=0.8),
        Scatter(
            site,
            adrift(site, 135, (16, 42), (0.1, 0.2), lean=0.06, depth=150),
            site.pieces(props.balloon, 3),
            paper,
            spin=0.06,
            glow=0.35,
        ),
    ]
    return Place(
        scenery, at_night(site, {"moon": 2, "stars": 1, "cloud sea": 1.5}, haze=0.6), key_bearing=0.4
    )


KINDS = {
    "asteroids": Kind(asteroids, {"solid": 0.65, "harshness": 0.65}, ("space", "planet", "spaceship")),
    "ice": Kind(ice, {"angular": 0.65, "intricate": 0.6}, ("space", "ice", "snow", "cold", "crystal")),
    "islands": Kind(
        islands, {"electronic": 0.3, "mood": 0.65}, ("island", "fantasy", "tree", "nature", "clouds")
    ),
    "monoliths": Kind(
        monoliths, {"electronic": 0.7, "mood": 0.3}, ("space", "monolith", "alien", "geometric", "ruins")
    ),
    "lanterns": Kind(
        lanterns, {"harshness": 0.15, "solid": 0.35}, ("lantern", "firefly", "japan", "love", "dreamy")
    ),
}
