"""The kinds of `wreckage`."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.spec import X, Y, Z
from songstage.engine.easing import TAU, lerp
from songstage.engine.scenes.flights import fossils, machinery, masonry, props, rocks
from songstage.engine.scenes.flights.air import at_night, in_space, over_ground, over_water, softened
from songstage.engine.scenes.flights.kinds import SPACE, FlightKind
from songstage.engine.scenes.flights.route import SIGHT, Paints, Route, Surroundings
from songstage.engine.scenes.flights.scatter import Layout, Scatter, adrift, flanking, posed, strewn
from songstage.engine.scenes.sets import layout
from songstage.engine.transforms import Matrices, apply, rotation, scaling, translation, vectors

PALE, DARK = (0.42, 0.42, 0.44), (0.06, 0.065, 0.09)


def _debris(route: Route, paints: Paints) -> list[Scatter]:
    """Return tumbling parts of a station in the song's own forms, some in its accent."""
    dyes = route.paint(PALE), route.paint(PALE), route.take.identity.palette.accent_tone(0.52, 0.17)
    parts = route.own_pieces("panel", "strut", "module")
    return [
        Scatter(
            route,
            adrift(route, 13, (0.3, 1.2), (0.12, 0.28)),
            route.own_pieces("shard"),
            paints,
            tumble=0.7,
            dyes=dyes,
        ),
        Scatter(
            route, adrift(route, 38, (2.5, 8), (0.08, 0.14), reach=1.3), parts, paints, tumble=0.2, dyes=dyes
        ),
    ]


def station(route: Route) -> Surroundings:
    metal, spacing = route.paints(PALE, DARK), route.song.uniform("spacing", 115, 160)

    def rims(cells: NDArray[Any]) -> Matrices:
        size, skew = route.dice("rims", cells, 2)
        upright = rotation(Z, 0.7 * (skew - 0.5)) @ rotation(Y, np.pi / 2)
        return route.on_course(spacing * cells[:, 0]) @ upright @ scaling(lerp(48, 75, size))

    wheels = adrift(route, 320, (110, 230), (0.2, 0.28), reach=1.1, lean=1.2)
    scenery = [
        *_debris(route, metal),
        Scatter(
            route,
            Layout(rims, 1, spacing, SIGHT),
            route.pieces(machinery.broken_rim, 3),
            metal,
            spin=0.06,
            glow=0.5,
            casts_shadow=True,
            detail=0.5,
        ),
        Scatter(route, wheels, route.pieces(machinery.wheel, 2), metal, spin=0.04, glow=0.5, detail=0.5),
    ]
    return Surroundings(scenery, in_space(route, {"horizon": 2, "giant": 2}, haze=0.6), key_bearing=0.55)


def girders(route: Route) -> Surroundings:
    cell = route.song.uniform("cell", 52, 72)
    axes = np.stack([np.eye(4), rotation(Z, np.pi / 2), rotation(Y, -np.pi / 2)])

    def lattice(cells: NDArray[Any]) -> Matrices:
        """Up to three girders leave each corner of a cubic lattice. Some have come loose at their far end."""
        corner, axis = layout.cells(np.arange(len(cells)), np.arange(3))
        chance, loose, roll = route.dice("girders", np.column_stack([cells[corner], axis]), 3)
        swung = rotation(X, TAU / 4 * np.floor(4 * roll)) @ rotation(Z, 0.7 * loose**8)
        placed = translation(cell * cells[corner]) @ axes[axis] @ swung @ scaling(cell)
        placed = placed[chance < lerp(0.45, 0.65, route.take.growth)]
        along = apply(placed[:, None], vectors(np.linspace(0, 1, 7), 0, 0))
        return placed[route.is_clear(along, 0.2 * cell).all(axis=1)]

    rust = route.paints((0.36, 0.13, 0.06), DARK)
    wings = adrift(route, 95, (14, 34), (0.08, 0.16), reach=1.1)
    scenery = [
        *_debris(route, rust),
        Scatter(route, Layout(lattice, 3, cell, 5.2 * cell), route.pieces(machinery.truss), rust, detail=0.4),
        Scatter(route, wings, route.pieces(machinery.solar_wing, 2), route.paints(PALE, DARK), tumble=0.05),
    ]
    lighting = in_space(route, {"stars": 1, "moon": 1, "giant": 1}, haze=1.2)
    return Surroundings(scenery, softened(route, at_night(route, lighting), DARK), key_bearing=0.2)


def cathedral(route: Route) -> Surroundings:
    stone, half = route.paints((0.32, 0.28, 0.23), (0.1, 0.09, 0.1)), route.song.uniform("half", 25, 30)
    spacing, listing = 1.05 * half, route.song.uniform("list", 0.1, 0.4)

    def nave(cells: NDArray[Any]) -> Matrices:
        """Runs of bays, which roll slowly from side to side along the course."""
        index = cells[:, 0]
        lift, roll = route.dice("bays", cells, 2) - 0.5
        loosened = translation(vectors(0, 0, 4 * lift)) @ rotation(
            X, listing * np.sin(0.45 * index) + 0.12 * roll
        )
        return (route.on_course(spacing * index) @ loosened @ scaling(half))[
            index % 9 < lerp(5.5, 8, route.take.growth)
        ]

    rubble = adrift(route, 15, (0.4, 2.2), (0.12, 0.3))
    theme, styles = (
        route.take.identity.theme,
        {"gothic": ("church", "gothic", "castle"), "classical": ("temple",)},
    )
    if route.song.pick("style", theme.shortlist(styles)) == "gothic":
        bays, fragments = (
            route.pieces(masonry.bay, 4),
            2 * route.pieces(masonry.steeple) + route.pieces(masonry.rose),
        )
    else:
        bays = fragments = route.pieces(masonry.colonnade, 6)
    reach = max(it.radius for it in fragments)
    far = adrift(route, 130, (45 / reach, 110 / reach), (0.3, 0.45), lean=0.7, reach=reach, depth=170)
    scenery = [
        Scatter(route, rubble, route.pieces(rocks.boulder, 2), stone, tumble=0.4, detail=0.5),
        Scatter(
            route,
            Layout(nave, 1, spacing, 0.8 * SIGHT),
            bays,
            stone,
            glow=0.5,
            detail=0.22,
        ),
        Scatter(route, far, fragments, stone, spin=0.04, glow=0.5, detail=0.6),
    ]
    return Surroundings(
        scenery, in_space(route, {"cloud sea": 3, "moon": 1, "giant": 1}, haze=1.1), key_bearing=0.3
    )


def hulls(route: Route) -> Surroundings:
    iron = route.paints((0.2, 0.19, 0.2), (0.34, 0.1, 0.045))

    def aground(afloat: Layout) -> Scatter:
        """Each ship lists, faces either way, and has sunk by the stern."""

        def place(cells: NDArray[Any]) -> Matrices:
            placed = afloat.place(cells)
            about, pitch, bank = route.dice("aground", np.floor(placed[:, :2, 3]), 3)
            return placed @ posed(
                vectors(0, 0, 0.07), 1.0, np.pi * (about < 0.7), 0.5 * pitch**2, 0.6 * (bank - 0.5)
            )

        return Scatter(
            route, replace(afloat, place=place), route.pieces(machinery.ship, 5), iron, detail=0.45
        )

    buoys = strewn(route, 40, (3, 5), (0.15, 0.5), sight=260, lean=0.3)
    reefs = strewn(route, 27, (1.5, 5), (0.1, 0.3), sight=220, lean=0.6)
    scenery = [
        Scatter(route, buoys, route.pieces(props.buoy), iron),
        Scatter(
            route,
            reefs,
            route.pieces(rocks.boulder, 2),
            route.paints(DARK, DARK, PALE),
            is_land=True,
            detail=2.5,
        ),
        aground(flanking(route, 72, (42, 66), footprint=0.72, turn=0.3)),
        aground(strewn(route, 150, (60, 110), (0.5, 0.75), sight=800, margin=40)),
    ]
    return Surroundings(scenery, over_water(route, mist=30, skyline="sea", haze=0.8), key_bearing=0.35)


def skeleton(route: Route) -> Surroundings:
    bone, ribs = route.paints((0.72, 0.66, 0.54), DARK), int(route.song.uniform("ribs", 11, 17))
    spacing, period = 13.0, ribs + 7

    def cage(cells: NDArray[Any]) -> Matrices:
        index = cells[:, 0] % period
        size = lerp(27, 46, np.sin(np.pi * np.minimum(index / (ribs - 1), 1) ** 0.8))
        (sag,) = route.dice("ribs", cells, 1) - 0.5
        frames = route.on_course(spacing * cells[:, 0], grounded=True)
        return (frames @ rotation(X, 0.07 * sag) @ scaling(size))[index < ribs]

    def skulls(cells: NDArray[Any]) -> Matrices:
        """One lies beside the way into each cage, and faces whoever comes."""
        side = 2 * (cells[:, 0] % 2) - 1
        frames = route.on_course(spacing * (period * cells[:, 0] - 2.5), grounded=True)
        return frames @ posed(vectors(0, 54 * side, 0), 36.0, np.pi + 1.25 * side)

    floor = route.song.pick("floor", ((0.5, 0.3, 0.15), (0.16, 0.13, 0.12)))
    others = strewn(route, 210, (28, 60), (0.25, 0.4), sight=900, footprint=1.3, margin=45, lean=0.25)
    stones = strewn(route, 18, (0.6, 3), (0.15, 0.45), sight=170, lean=0.4)
    heads = route.pieces(fossils.skull)
    bones = route.pieces(fossils.rib_pair, 4, crest=route.song.uniform("crest", 0.15, 1))
    scenery = [
        Scatter(
            route,
            stones,
            route.pieces(rocks.boulder, 2),
            route.paints(DARK, DARK, floor),
            is_land=True,
            detail=2.5,
            casts_shadow=True,
        ),
        Scatter(
            route,
            Layout(cage, 1, spacing, SIGHT),
            bones,
            bone,
            casts_shadow=True,
            detail=0.3,
        ),
        Scatter(route, Layout(skulls, 1, spacing * period, SIGHT), heads, bone, casts_shadow=True),
        Scatter(route, others, (*heads, *bones[:1]), bone, detail=0.5),
    ]
    lighting = over_ground(
        route, route.song.pick("ground", ("dunes", "plates")), floor, mist=35, skyline="mesas"
    )
    return Surroundings(scenery, lighting, key_bearing=0.55)


KINDS = {
    "station": FlightKind(
        station, {"electronic": 0.85, "harshness": 0.4}, ("space", "spaceship", "sci-fi", "planet"), SPACE
    ),
    "girders": FlightKind(
        girders,
        {"electronic": 0.75, "angular": 0.75},
        ("space", "machine", "robot", "geometric"),
        SPACE,
        pace=0.7,
    ),
    "cathedral": FlightKind(
        cathedral,
        {"space": 0.7, "intricate": 0.55},
        ("church", "gothic", "sacred", "temple", "ruins", "castle"),
        SPACE,
        pace=0.65,
    ),
    "hulls": FlightKind(hulls, {"solid": 0.55, "mood": 0.45}, ("sea", "boat", "water", "war", "ghost")),
    "skeleton": FlightKind(
        skeleton,
        {"harshness": 0.7, "electronic": 0.4},
        ("skull", "grave", "dragon", "desert", "wasteland", "monster"),
        pace=0.7,
    ),
}
