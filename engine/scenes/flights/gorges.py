"""The kinds of `rift`. Each leaves `NARROWEST` free to either side of the course, up to `HEADROOM`."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.spec import Z
from songstage.engine.direction.course import Points
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.scenes.flights import machinery, props, rocks
from songstage.engine.scenes.flights.air import over_ground, over_water, softened
from songstage.engine.scenes.flights.kinds import FlightKind
from songstage.engine.scenes.flights.landscapes import BARK, LEAF
from songstage.engine.scenes.flights.lofts import divided, lumps
from songstage.engine.scenes.flights.relief import walls
from songstage.engine.scenes.flights.route import SIGHT, Route, SceneryAt, Surroundings
from songstage.engine.scenes.flights.scatter import Layout, Scatter, posed, strewn
from songstage.engine.scenes.sets import layout
from songstage.engine.scenes.sets.land import PointGrid, noise
from songstage.engine.transforms import Matrices, rotation, scaling, translation, vectors

NARROWEST, HEADROOM = 19.0, 42.0  # metres
STEP = 4.0  # metres between a wall's rows of points


def _depth(route: Route, shallow: float, deep: float) -> float:
    """Return the walls' height. At the climax they are low, or they would hide the colossus."""
    return (
        34
        if route.at_climax
        else lerp(shallow, deep, route.take.growth) * route.song.uniform("depth", 0.85, 1.15)
    )


def _wall_grid(
    route: Route, profile: NDArray[Any], depth: float, carved: Callable[[Points], Any]
) -> PointGrid:
    """Return walls of a `profile`, in metres back and shares of `depth`, each point `carved` further back."""

    def grid(row: NDArray[Any], column: NDArray[Any]) -> Points:
        side, index = np.sign(column + 0.5), np.abs(column + 0.5).astype(int)
        back, share = np.moveaxis(profile.take(index, 0, mode="clip"), -1, 0)
        x = STEP * row
        rim = lerp(0.7, 1.15, noise(route.way.rng.fork("rim"), x / 60, 9 * side))
        height = share * depth * lerp(0.9, rim, np.clip(share, 0, 1) ** 2)
        back = np.where(back < 0, back * smoothstep(HEADROOM, HEADROOM + 20, height), back)  # overhangs
        out = NARROWEST + back + 30 * (index >= len(profile)) + carved(vectors(x, 200 * side, height))
        return vectors(x, route.way.abreast(x)[..., 1] + side * out, height)

    return grid


def _spans(route: Route, spacing: float, size: tuple[float, float], above: float = 0.0) -> Layout:
    """Return things that cross the course, except at the climax."""

    def place(cells: NDArray[Any]) -> Matrices:
        along, scale, skew = route.dice("spans", cells, 3)
        frames = route.on_course(spacing * (cells[:, 0] + 0.6 * along), grounded=True)
        return (frames @ posed(vectors(0, 0, above), lerp(*size, scale), 0.5 * (skew - 0.5)))[
            : len(cells) * (not route.at_climax)
        ]

    return Layout(place, 1, spacing, SIGHT)


def slot_canyon(route: Route) -> Surroundings:
    rng, sweep = route.way.rng, route.song.uniform("sweep", 0.8, 1.3)
    section = [(2, -0.03), (0, 0.1), (3, 0.3), (0, 0.55), (-12, 0.85), (-9, 0.98), (8, 1.02)]
    profile = np.vstack([divided(section, 5), [(60, 1.03), (170, -0.05)]])

    def scoured(points: Points) -> Any:
        # Hollows meet in sharp fins, which lean as the beds do.
        x, y, _ = np.moveaxis(points, -1, 0)
        swirl = x * sweep / 11 + 1.3 * lumps(rng.fork("swirl"), points, (0.025, 1, 0.09))
        ledges = lumps(rng.fork("ledges"), points, (0.05, 1, 0.55))
        return (
            11 * np.abs(np.sin(0.9 * swirl))
            + 1.3 * (ledges + 1)
            + 12 * noise(rng.fork("bays"), x / 70, y) ** 2
        )

    stone = route.paints((0.55, 0.24, 0.1), (0.3, 0.1, 0.05), (0.55, 0.32, 0.16))
    stones = strewn(route, 13, (1, 4.5), (0.25, 0.5), sight=170, footprint=0.2, lean=0.4)
    scenery: list[SceneryAt] = [
        Scatter(route, stones, route.pieces(rocks.boulder, 2), stone, is_land=True, detail=2.5),
        walls(
            _wall_grid(route, profile, _depth(route, 70, 95), scoured), STEP, len(profile), stone, faceting=0
        ),
    ]
    lighting = softened(route, over_water(route, mist=70, skyline="mesas", haze=1.2), (0.5, 0.25, 0.12))
    return Surroundings(scenery, lighting, key_bearing=0.15)


def basalt(route: Route) -> Surroundings:
    rng, depth, radius = route.way.rng, _depth(route, 48, 68), route.song.uniform("radius", 3.2, 3.9)
    along, across, ranks = 3 * radius, np.sqrt(3) * radius, 5

    def place(cells: NDArray[Any]) -> Matrices:
        """A hexagonal lattice: two rows to a cell, and `ranks` columns up each bank."""
        row, rank = layout.cells(np.add.outer(2 * cells[:, 0], (0, 1)), np.arange(-ranks, ranks))
        x, side, step = along * row / 2, np.sign(rank + 0.5), np.abs(rank + 0.5) - 0.5
        bay = 16 * noise(rng.fork("bays"), x / 38, 9 * side) ** 2
        bank = route.way.abreast(x)[:, 1] + side * (NARROWEST + bay + radius)
        y = across * (np.round(bank / across - row % 2 / 2) + row % 2 / 2 + side * step)
        rise = np.interp(step, range(ranks), (0.03, 0.13, 0.32, 0.7, 1))
        cliff = depth * lerp(0.55, 1.2, noise(rng.fork("rim"), x / 34, 9 * side))
        top = 0.5 + rise * cliff * lerp(0.55, 1.15, rng.field("top", row, rank))
        return posed(
            vectors(x, y, top), radius, TAU / 12 + TAU / 6 * np.floor(6 * rng.field("turn", row, rank))
        )

    stone = route.paints((0.22, 0.22, 0.25), (0.19, 0.2, 0.23), (0.25, 0.4, 0.14))
    columns = Scatter(
        route,
        Layout(place, 1, along, SIGHT),
        route.pieces(rocks.basalt_column),
        stone,
        is_land=True,
        sinks=True,
        detail=0.07,
    )
    bank = strewn(route, 9, (0.5, 1.8), (0.02, 0.9), sight=190, margin=-3, lean=0.5)
    rubble = Scatter(route, bank, route.pieces(rocks.floe), stone, is_land=True)
    lighting = softened(route, over_water(route, mist=45, skyline="sea", haze=1.2), (0.2, 0.2, 0.2))
    return Surroundings([rubble, columns], lighting, key_bearing=0.2)


def crevasse(route: Route) -> Surroundings:
    rng, depth = route.way.rng, _depth(route, 55, 75)
    section = [
        (0, -0.03),
        (2, 0.05),
        (9, 0.09),
        (13, 0.35),
        (10, 0.6),
        (3, 0.8),
        (1, 0.9),
        (5, 0.97),
        (16, 1.02),
    ]
    profile = np.vstack([divided(section, 2), [(60, 1.03), (170, -0.05)]])
    lip = 10  # the point of the profile from which icicles hang

    def fractured(points: Points) -> Any:
        x, y, z = np.moveaxis(points, -1, 0)
        block = np.floor((x + 0.25 * z * np.sign(y)) / 30)
        return 13 * rng.field("blocks", block, y) + rng.field("chips", x, y, z)

    grid = _wall_grid(route, profile, depth, fractured)

    def hung(cells: NDArray[Any]) -> Matrices:
        row, column = layout.cells(cells[:, 0], (lip, -1 - lip))
        chance, long = route.dice("icicles", np.column_stack([row, column]), 2)
        return posed(grid(row, column), depth * lerp(0.15, 0.5, long), 0 * long)[
            chance < lerp(0.2, 0.4, route.take.growth)
        ]

    ice = route.paints((0.2, 0.44, 0.68), (0.15, 0.37, 0.62), (0.5, 0.6, 0.72))
    floes = strewn(route, 11, (1, 6), (0.15, 0.35), sight=170, margin=-np.inf)
    shards = strewn(route, 21, (5, 11), (0.2, 0.6), sight=240, footprint=0.8, lean=0.5)
    pale = route.paints((0.32, 0.55, 0.75), (0.2, 0.44, 0.68))
    scenery: list[SceneryAt] = [
        Scatter(route, floes, route.pieces(rocks.floe, 3), ice, is_land=True),
        Scatter(route, shards, route.pieces(rocks.crystals, 2, slender=0.3), pale),
        Scatter(route, Layout(hung, 1, STEP, SIGHT / 2), route.pieces(rocks.icicles, 3), pale),
        walls(grid, STEP, len(profile), ice, faceting=0.6),
    ]
    lighting = softened(route, over_water(route, mist=50, skyline="peaks"), (0.05, 0.15, 0.28))
    return Surroundings(scenery, lighting, key_bearing=0.15)


def hoodoos(route: Route) -> Surroundings:
    floor, stout = (0.48, 0.28, 0.14), route.song.uniform("stout", 0.85, 1.2)
    stone = route.paints((0.5, 0.27, 0.14), (0.3, 0.11, 0.06), floor)
    columns = strewn(
        route, 40 * stout, (4 * stout, 10 * stout), (0.35, 0.6), sight=460, footprint=1.1, margin=3
    )
    shrubs = strewn(route, 15, (1.5, 3.5), (0.15, 0.35), sight=150, footprint=0)
    scenery = [
        Scatter(route, shrubs, route.pieces(props.broadleaf, 2), route.paints(LEAF, BARK), casts_shadow=True),
        Scatter(route, _spans(route, 150, (52, 66)), route.pieces(rocks.arch, 3), stone, is_land=True),
        Scatter(route, columns, route.pieces(rocks.hoodoo, 5), stone, is_land=True, detail=0.25),
    ]
    return Surroundings(
        scenery, over_ground(route, "dunes", floor, mist=45, skyline="mesas"), key_bearing=0.5
    )


def trench(route: Route) -> Surroundings:
    size = 13 if route.at_climax else 0.5 * _depth(route, 40, 50)
    spacing = 0.82 * size  # blocks overlap, which closes the outside of a bend

    def blocks(cells: NDArray[Any]) -> Matrices:
        block, side = layout.cells(cells[:, 0], (0, 1))
        (back,) = route.dice("blocks", np.column_stack([block, side]), 1)
        frames = route.on_course(spacing * (block + 0.5 * side), grounded=True) @ rotation(Z, np.pi * side)
        return (
            frames
            @ translation(vectors(0, NARROWEST + 3 + 5 * back, 0))
            @ scaling(size * lerp(0.96, 1.04, back))
        )

    spans = _spans(route, 70, (80, 90), HEADROOM + 4)

    def gantries(cells: NDArray[Any]) -> Matrices:
        return spans.place(cells) @ rotation(Z, np.pi / 2) @ translation((-0.5, 0, 0))

    steel = route.paints((0.2, 0.21, 0.23), (0.08, 0.08, 0.09))
    scenery: list[SceneryAt] = [
        route.pylons(NARROWEST - 4),
        Scatter(
            route, Layout(gantries, 1, spans.cell, SIGHT), route.pieces(machinery.truss), steel, sinks=True
        ),
        Scatter(
            route,
            Layout(blocks, 1, spacing, SIGHT),
            route.pieces(machinery.trench_wall, 6),
            steel,
            sinks=True,
            detail=0.4,
        ),
    ]
    return Surroundings(scenery, over_water(route, mist=50, skyline="spires"), key_bearing=0.12)


KINDS = {
    "slot canyon": FlightKind(
        slot_canyon, {"angular": 0.3, "harshness": 0.25}, ("cave", "desert", "warm", "water"), pace=0.8
    ),
    "basalt": FlightKind(
        basalt,
        {"solid": 0.6, "mood": 0.35},
        ("volcano", "sea", "island", "geometric", "dark", "water"),
        pace=0.65,
    ),
    "crevasse": FlightKind(
        crevasse, {"angular": 0.55, "space": 0.65}, ("ice", "snow", "cold", "crystal", "water"), pace=0.65
    ),
    "hoodoos": FlightKind(hoodoos, {"electronic": 0.15, "mood": 0.65}, ("desert", "western", "sand", "dust")),
    "trench": FlightKind(
        trench, {"electronic": 0.85, "angular": 0.65}, ("machine", "sci-fi", "city", "robot", "neon")
    ),
}
