"""A flat roof with a water tower and strings of bulbs, among other roofs and under a skyline."""

import numpy as np

from songstage.engine.easing import GOLDEN_ANGLE, lerp
from songstage.engine.locations.parts.interiors.group import Group, animated, grouped, still
from songstage.engine.locations.parts.land import flyers
from songstage.engine.locations.parts.land.arrays import draws, polar
from songstage.engine.locations.parts.lines import SIDES, rods
from songstage.engine.locations.parts.urban import city, glazing, overhead, roof_fittings, skyline
from songstage.engine.locations.parts.urban import street_furniture as furniture
from songstage.engine.locations.parts.urban.finishes import (
    CUBE,
    IRON,
    STONE,
    WARM,
    asphalt,
    boxes,
    brick,
    by_day,
    concrete,
    painted,
    tiles,
)
from songstage.engine.locations.parts.urban.terrace import BRICKS, Terrace
from songstage.engine.locations.place import Place, Vantage
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.lights import lamps, spots
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import placed, vectors

BACK, FRONT, STREET = -14.0, 11.0, -26.0  # x of the roof's ends, and z of the street


def rooftop(site: Site) -> Place:
    rng, side, colours = site.rng, city.side_of(site), city.neon_colours(site)
    half, day = rng.uniform("width", 8.5, 9.5), site.daylight
    tower = np.array([rng.uniform("tower", -11, -7), 5.4 * side, 0])
    flock = flyers.birds(site, (-22, -4 * side, 7), 11)
    roof = grouped(
        _deck(site, half),
        roof_fittings.water_tower().placed(tower, heading=-0.7 * side),
        roof_fittings.hoarding(rng, colours[:2]).placed((-7.5, -6.0 * side, 0), heading=0.55 * side),
        _fittings(site, half, colours),
        _strung(site, colours),
        _neighbours(site, half),
        skyline.towers(site, colours, 170, 85, STREET, 1.45),
        skyline.landmark(site, colours).placed((-190, -side * rng.uniform("aside", 12, 40), -12)),
        skyline.bridge(70).placed((-105, -30 * side, -4), heading=0.5 * side)
        if rng.chance("bridge", 0.4)
        else (),
        animated(lambda cue, _: [*flock(cue.t), _searchlights(cue.clock, lerp(1.0, 0.0, day) * colours[0])]),
    )
    on_tower = spots(
        tower + np.array([4, -2.5 * side, 0.3]),
        tower + np.array([0, 0, 4.5]),
        2.2 * colours[0],
        0.5,
        scatter=0,
    )
    return city.city_place(
        site,
        roof,
        [on_tower, lamps((-2, 0, 4.2), 0.5 * WARM, 3.5, scatter=0)],
        [
            Vantage("wide", (4.6, 3.6, 1.3), (5.4, 2.8, 1.3), 0.52, (0.2, -0.35), 0.15),
            Vantage("wide", (7.5, -1.0, 2.6), (6.8, 0.4, 2.8), 0.46, (0, -0.4), 0.1),
        ],
        **city.open_air(site, fog=0.003, moon=(0.12, 0.27), sun=(1.3, 0.4)),
        mirror=0.25,
    )


def _deck(site: Site, half: float) -> Group:
    """Wet felt or slabs, inside a parapet."""
    rng = site.rng
    floor, colour = rng.pick("floor", ((asphalt(wet=True), 0.17), (tiles(0.9, 0.26, 0.6), 0.16)))
    x, y = np.linspace(BACK, FRONT, 13), np.linspace(-half, half, 9)
    along, across = (
        vectors((x[1:] + x[:-1]) / 2, half * SIDES[:, None], 0),
        vectors([[BACK], [FRONT]], (y[1:] + y[:-1]) / 2, 0),
    )
    deck = city.paving((BACK, -half), (FRONT, half), 0, floor, colour)
    height = rng.uniform("parapet", 0.35, 0.65)
    for at, (length, width) in (along, (x[1] - x[0], 0.4)), (across, (0.4, y[1] - y[0])):
        deck += boxes((length, width, height), at, rng.pick("brick", BRICKS.tolist()), brick())
        deck += boxes((length + 0.12, width + 0.12, 0.1), at + np.array([0, 0, height]), STONE, concrete())
    return deck + boxes(
        (FRONT - BACK + 0.4, 2 * half + 0.4, -STREET - 0.1),
        ((BACK + FRONT) / 2, 0, STREET),
        BRICKS[0],
        brick(),
    )


def _fittings(site: Site, half: float, colours: Colour) -> Group:
    rng, side = site.rng, city.side_of(site)
    things = [
        roof_fittings.chillers(),
        roof_fittings.chimneys(),
        roof_fittings.aerials(),
        roof_fittings.skylight().placed(heading=np.pi / 2),
        roof_fittings.sofa(colours[1]),
        roof_fittings.chimneys() + furniture.crates().placed((0.2, -1.6, 0)),
    ]
    places = (-3.6, 1), (0.6, 1), (7, 1), (-1.2, -1), (8, -1), (-12, -1)
    order = np.argsort(draws(rng, "fittings", len(things)))
    hut = roof_fittings.stairhead(rng, colours).placed((3, -side * (half - 1.6), 0), heading=side * np.pi / 2)
    return hut + grouped(
        things[index].placed((x, wall * side * 5.4, 0), heading=-wall * side * 1.25)
        for index, (x, wall) in zip(order, places, strict=True)
    )


def _strung(site: Site, colours: Colour) -> Group:
    """Bulbs that zigzag between poles, or fan out from one, and a line of washing or pennants."""
    rng, side = site.rng, city.side_of(site)
    tops = vectors([3, 1.5, -1.5, -3, -5.5], 4.2 * side * np.array([1, -1, 1, -1, 1]), 4.4)
    starts, ends = (
        (tops[:-1], tops[1:]) if rng.chance("zigzag", 0.6) else (tops[[3, 3, 3, 1]], tops[[0, 2, 4, 0]])
    )
    line = vectors([[-5.5], [-12.5]], 3.6 * side * np.array([[-1], [-0.6]]), 2.9)
    poles = np.concatenate([tops, *line])
    return (
        overhead.bulbs(starts, ends, 15)
        + overhead.cloths(rng, line[0], line[1], colours, pennants=rng.chance("pennants", 0.4))
        + painted(rods(poles * (1, 1, 0), poles, 0.03, 5), IRON)
    )


def _neighbours(site: Site, half: float) -> Group:
    """Two terraces across the street, and beyond them lower roofs with tanks of their own."""
    rng, side, lit = site.rng, city.side_of(site), lerp(0.5, 0.15, site.daylight)
    rows = (
        Terrace(rng.fork("beside"), [(-24, side * (half + 9)), (16, side * (half + 9))], (3, 6)),
        Terrace(rng.fork("before"), [(FRONT + 12, -22), (FRONT + 12, 22)], (3, 6)),
    )
    near = grouped(row.stood(row.shell(lit) + row.fire_escapes(0.4)).placed((0, 0, -14)) for row in rows)
    index = np.arange(110)
    at = polar(GOLDEN_ANGLE * index, np.sqrt(lerp(36.0**2, 105.0**2, index / len(index))), STREET)
    tall, wide, long = draws(rng, "blocks", (3, len(index)))
    tops = lerp(-10, 5, tall**2) - 5 * (abs(at[:, 1]) < 14)
    poses = placed(at, stretch=vectors(9 + 7 * wide, 9 + 7 * long, tops - STREET))
    roofs = at + vectors(0, 0, tops - STREET)
    tanks = roofs[(tall > 0.55) & (at[:, 0] < 0) & (index < 60)][:6]
    return (
        near
        + still(Prop(CUBE, glazing.floors(0, by_day(site)), poses, (0.9, 0.7, 0.6), casts_shadow=False))
        + boxes(vectors(9.5 + 7 * wide, 9.5 + 7 * long, 0.7), roofs, 0.07)
        + boxes((3, 4, 3), roofs + vectors(5 * wide - 2, 5 * long - 2, 0), 0.1)
        + roof_fittings.water_tower().placed(tanks)
        + painted(shapes.plane(1200, 1200, 4), 0.3 * WARM, placed((0, 0, STREET)))
    )


def _searchlights(clock: float, colour: Colour) -> np.ndarray:
    feet = vectors(-45, 17 * SIDES, -6)
    toward = feet + vectors(0, 14 * np.sin(0.12 * clock + np.array([0, 2.4])), 30)
    return spots(feet, toward, 4 * lerp(colour, colour.max(), 0.5), 0.05, on_surfaces=False)
