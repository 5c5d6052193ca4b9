"""A wet alley of shops under neon signs, with another leading off it near the mark."""

import numpy as np

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.interiors.group import Group, animated, grouped
from songstage.engine.locations.parts.land.arrays import draws
from songstage.engine.locations.parts.lines import SIDES, rods
from songstage.engine.locations.parts.urban import city, frontages, glazing, overhead, signs, skyline
from songstage.engine.locations.parts.urban import street_furniture as furniture
from songstage.engine.locations.parts.urban.finishes import (
    COOL,
    IRON,
    NEON,
    asphalt,
    boxes,
    concrete,
    painted,
    shining,
)
from songstage.engine.locations.parts.urban.terrace import Terrace
from songstage.engine.locations.parts.urban.traffic import parked
from songstage.engine.locations.place import Place, Vantage
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.transforms import placed, vectors

NEAR_END, FAR_END, SPAN = 17.0, -40.0, -19.0  # x of the alley's two ends, and of what spans it
CROSSING = (0.5, 5.5)  # x of the side alley's two walls


def alley(site: Site) -> Place:
    rng, side, colours = site.rng, city.side_of(site), city.neon_colours(site)
    half = rng.uniform("width", 4.3, 5.3)
    spanning = rng.pick("span", (_railway, _gate, _footbridge))
    street = grouped(
        city.ground(asphalt(wet=True), 0.2),
        _buildings(site, half, colours),
        spanning(site, half, colours).placed((SPAN, 0, 0)),
        _strung(site, half, colours),
        _clutter(site, half, colours),
        parked(site, "car", (-11.5, side * (half - 1.9), 0), -0.2 * side, running=True),
        skyline.towers(site, colours, 50),
        skyline.landmark(site, colours).placed((-190, 9 * side, -20)),
        animated(
            lambda cue, _: [
                lamps(
                    vectors([-3, -6], 3 * side * SIDES, 3.4),
                    (0.8 + 0.3 * cue.bass) * colours[:2],
                    2.6,
                    scatter=0,
                )
            ]
        ),
    )
    glows = lamps(vectors([-13, -24], [-2 * side, 0], [5, 7]), 0.35 * colours[[2, 0]], 5, on_surfaces=False)
    vents = vectors([-5.5, -14], np.array([half - 0.9, 1 - half]) * -side, 0)
    return city.city_place(
        site,
        street,
        [glows, *(city.steam(at, lerp(colours[0], 1, 0.5)) for at in vents)],
        [
            Vantage("wide", (2.6, 5.8, 0.7), (3.6, 5.4, 0.7), 0.52, (0.2, -0.35), 0.15),
            Vantage("wide", (6.0, 0.5, 3.6), (5.2, -0.5, 3.9), 0.5, (0, -0.3), 0.1),
        ],
        **city.open_air(site, fog=0.011, moon=(0.5, 0.5), sun=(2.75, 0.75)),
        mirror=0.22,
    )


def _buildings(site: Site, half: float, colours: Colour) -> Group:
    rng, side, (back, front) = site.rng, city.side_of(site), CROSSING
    wall, tall = side * half, rng.pick("storeys", ((1, 3), (2, 4), (3, 5)))
    rows = {  # the ends of each, and how many signs hang from it
        "left": ([(SPAN + 2.5, wall), (back, wall)], 5),
        "right": ([(SPAN + 2.5, -wall), (NEAR_END, -wall)], 8),
        "near left": ([(front, wall), (NEAR_END, wall)], 2),
        "far left": ([(FAR_END, wall), (SPAN - 2.5, wall)], 3),
        "far right": ([(FAR_END, -wall), (SPAN - 2.5, -wall)], 3),
        "near end": ([(NEAR_END, -half), (NEAR_END, half)], 0),
        "side end": ([(back - 2, wall + 9 * side), (front + 2, wall + 9 * side)], 0),
    }
    buildings = Group()
    for name, (ends, count) in rows.items():
        row = Terrace(rng.fork(name), ends, tall)
        dressed = row.shell(lerp(0.4, 0.15, site.daylight)) + frontages.shopfronts(row, colours)
        if not name.startswith("far"):
            dressed += row.fire_escapes(0.5)
        buildings += row.stood(dressed + frontages.hung_signs(row, colours, count))
    return buildings


def _strung(site: Site, half: float, colours: Colour) -> Group:
    rng, x = site.rng, np.array([9.0, 2.5, -4, -8.5, -13])
    skew = draws(rng, "skew", len(x), -1.5, 1.5)
    starts, ends = vectors(x + skew, -half, 5.6), vectors(x - skew, half, 5.6)
    at, heights = draws(rng, "cables", (2, 16), -16, 10), draws(rng, "cable heights", (2, 16), 6.2, 8)
    at[1] = at[0] + 0.2 * at[1]
    left, right = vectors(at, half * SIDES[:, None], heights)
    wires = overhead.cables(left, right, draws(rng, "sag", 16, 0.3, 1.2), 0.018)
    strung = rng.pick("strung", ("lanterns", "lanterns", "lanterns", "bulbs", "washing"))
    if strung == "lanterns":
        return wires + overhead.lanterns(starts, ends, lerp(np.array([1, 0.06, 0.02]), colours[1], 0.25))
    if strung == "bulbs":
        return wires + overhead.bulbs(starts, ends)
    return wires + overhead.cloths(rng, starts, ends, colours, pennants=False).placed((0, 0, 1))


def _clutter(site: Site, half: float, colours: Colour) -> Group:
    rng, side = site.rng, city.side_of(site)
    things = [
        furniture.dumpster(),
        furniture.crates(),
        furniture.dustbin(),
        *(furniture.vending_machine(rng.fork(f"machine {it}"), colours[it]) for it in range(2)),
        furniture.crates() + furniture.boombox().placed((0, 0.25, 0.82)),
        furniture.cone() + furniture.bags().placed((0, 0.7, 0)),
        furniture.dustbin(),
    ]
    places = (-1.5, 1), (-5, 1), (8, 1), (7, -1), (2, -1), (-2.5, -1), (-7.5, -1), (-11.5, -1)
    order = np.argsort(draws(rng, "clutter", len(things)))
    return furniture.manhole().placed((2.2, -1.5 * side, 0)) + grouped(
        things[index].placed((x, wall * side * (half - 0.7), 0), heading=-wall * side * np.pi / 2)
        for index, (x, wall) in zip(order, places, strict=True)
    )


def _railway(site: Site, half: float, colours: Colour) -> Group:
    return skyline.elevated_railway(site, 0.1 * colours[2] + 0.04, half)


def _gate(site: Site, half: float, colours: Colour) -> Group:
    """Red posts under three roofs, whose eaves turn up and are lined with neon."""
    across, up = np.linspace(-1, 1, 13), np.linspace(0, 1, 4)[:, None]
    slope = vectors(1.2 * (1 - up), across * (1 - 0.2 * up), 0.9 * up**1.6 + 0.5 * (1 - up) * across**4)
    roofs = placed(
        vectors(0, [0, 1.6 - half, half - 1.6], [8.0, 6.2, 6.2]), stretch=vectors(1, [2.9, 1.7, 1.7], 1)
    )
    both = roofs[:, None] @ placed(heading=(0, np.pi))
    posts = vectors(0, (half - 1.3) * SIDES, 0)
    frame = rods(posts, posts + np.array([0, 0, 6.4]), 0.26, 10)
    return (
        painted(frame, furniture.RED)
        + boxes([(0.4, 2 * half, 0.5), (0.4, 4.2, 2.6)], vectors(0, 0, [5.3, 5.6]), 0.6 * furniture.RED)
        + painted(shapes.surface(slope) + shapes.surface(slope).flipped(), (0.03, 0.12, 0.09), both)
        + shining(shapes.tube(slope[0], 0.045, 4), signs.TUBE * colours[3], both, NEON["chord"])
        + signs.lettered(site.rng, colours[[0, 3]], 3, 1.0, False).placed((0.35, 0, 6.9))
    )


def _footbridge(site: Site, half: float, colours: Colour) -> Group:
    """A glazed passage between the two sides, with a great round sign on it."""
    y = np.linspace(-half, half, 7)[:-1] + half / 6
    windows = placed(
        vectors(1.22 * SIDES[:, None], y, 6.0), heading=[[np.pi], [0.0]], stretch=(1, half / 3.3, 1.4)
    )
    return (
        boxes((2.4, 2 * half + 8, 2.8), (0, 0, 5.2), 0.2, concrete())
        + boxes((2.7, 2 * half + 8, 0.2), vectors(0, 0, [5.1, 7.9]), IRON)
        + glazing.panes(site.rng, windows.reshape(-1, 4, 4), 0.8 * COOL, glazing.rooms())
        + signs.roundel(site.rng, colours[[1, 0]], 1.8).placed((1.5, 0, 9.0))
    )
