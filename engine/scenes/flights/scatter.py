"""Copies of pieces, generated from the cells of an endless grid in one, two or three dimensions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.body import Piece
from songstage.engine.actors.spec import Z
from songstage.engine.audio.signals import LOW
from songstage.engine.direction.course import Points
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.scenes.flights.route import CORRIDOR_RADIUS, SIGHT, Paints, Route
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.sets import layout
from songstage.engine.spec import Triple
from songstage.engine.transforms import Matrices, apply, attitude, rotation, scaling, translation, vectors


@dataclass(frozen=True)
class Layout:
    """Where copies stand. `place` turns cells (n, axes) into the transforms of whatever they hold."""

    place: Callable[[NDArray[Any]], Matrices]
    axes: int  # 1 is along x, 2 is over the ground, and 3 is through space
    cell: float  # metres
    sight: float  # metres; copies shrink to nothing as they near it


@dataclass(frozen=True)
class Scatter:
    """Scenery of one layout. Two of the same layout choose the same variants, so one can dress another."""

    route: Route
    layout: Layout
    pieces: Sequence[Piece]  # variants; one that is listed twice is twice as common
    paints: Paints
    is_land: bool = False
    casts_shadow: bool = False
    sinks: bool = False  # with the land, instead of shrinking
    tumble: float = 0.0  # radians a second about every axis
    spin: float = 0.0  # the same about its own z axis
    glow: float = 1.0
    dyes: Sequence[Triple] = ()  # albedos, of which each copy takes one for its first paint
    detail: float = 1.0  # scales the distance up to which a level of detail is kept

    def __call__(self, eye: Points, ahead: Points, t: float) -> list[Batch]:
        take, sight = self.route.take, self.layout.sight
        matrices, radii, dice = self._near(*eye[: self.layout.axes] // self.layout.cell)
        offset = matrices[:, :3, 3] - eye
        distance = np.linalg.norm(offset, axis=1)
        seen = (distance < sight) & (offset @ ahead > 0.15 * distance - radii)
        matrices, radii, dice, distance = matrices[seen], radii[seen], dice[seen], distance[seen]
        if not self.sinks:
            matrices = matrices @ scaling(np.maximum(smoothstep(sight, 0.7 * sight, distance), 1e-3))
        if self.tumble or self.spin:
            matrices = matrices @ self._turned(dice[:, 2:], t)
        level = layout.detail_level(2.5 * self.detail * radii, distance, 0.55)
        # A short reach fades the edge lines, which would look like wireframe.
        lamp = np.column_stack([matrices[:, :3, 3], 0.08 * radii])
        glow = self.glow * take.glow(self.route.role, t, distance / 260)
        variant = (dice[:, 0] * len(self.pieces)).astype(int)
        dye = np.array(self.dyes)[(dice[:, 1] * len(self.dyes)).astype(int)] if self.dyes else None
        nearest_first = np.argsort(distance, kind="stable")
        return [
            Batch(
                piece,
                self.paints,
                matrices[own],
                level[own],
                lamp[own],
                glow[own],
                casts_shadow=self.casts_shadow,
                sinks=self.sinks,
                is_land=self.is_land,
                dye=None if dye is None else dye[own],
            )
            for index, piece in enumerate(self.pieces)
            if len(own := nearest_first[variant[nearest_first] == index])
        ]

    @cached_property
    def _near(self) -> Callable[..., tuple[Matrices, NDArray[Any], NDArray[Any]]]:
        """The transforms, radii and dice of all copies that can be seen from anywhere in a cell."""

        @lru_cache(2)
        def near(*cell: float) -> tuple[Matrices, NDArray[Any], NDArray[Any]]:
            reach = self.layout.sight / self.layout.cell + 1
            matrices = self.layout.place(layout.cells_around(np.array(cell) + 0.5, reach, 1))
            dice = self.route.dice("copy", np.floor(matrices[:, :3, 3]), 8).T
            radii = np.take([it.radius for it in self.pieces], (dice[:, 0] * len(self.pieces)).astype(int))
            return matrices, radii * np.linalg.norm(matrices[:, :3, 0], axis=1), dice

        return near

    def _turned(self, dice: NDArray[Any], t: float) -> Matrices:
        """Each spins, and if it tumbles its axis nods and precesses. Each kick adds a surge."""
        take = self.route.take
        surge = float(take.rhythm.surge(t) * take.signals.presence(LOW, t))
        clock = take.shot.haste * (take.rhythm.clock(t) + 0.5 * take.shot.beat_seconds * surge)
        rates = (2 * dice[:, 3:] - 1) * (self.spin + 1.6 * self.tumble, self.tumble, 0.5 * self.tumble)
        spin, nod, wander = (TAU * dice[:, :3] + clock * rates).T
        if not self.tumble:
            return rotation(Z, spin)
        return attitude(wander, -TAU * dice[:, 0] - 0.6 * np.sin(2 * nod), spin)


def posed(at: Points, size: ArrayLike, heading: ArrayLike, pitch: Any = 0.0, bank: Any = 0.0) -> Matrices:
    return translation(at) @ attitude(heading, pitch, bank) @ scaling(size)


def strewn(
    route: Route,
    cell: float,
    size: tuple[float, float],
    density: tuple[float, float],
    *,
    sight: float,
    footprint: float = 1.0,
    margin: float = 0.0,
    lean: float = 0.0,
) -> Layout:
    """Return at most one thing in each cell of the ground, `margin` metres aside from the corridor.

    `density` is the share of occupied cells at growth 0 and 1. `footprint` is a radius at size 1.
    """

    def place(cells: NDArray[Any]) -> Matrices:
        x, y, scale, chance, heading, pitch, bank = route.dice(f"strewn {cell}", cells, 7)
        feet = cell * vectors(cells[:, 0] + x, cells[:, 1] + y, 0)
        scale = lerp(*size, scale**1.5)
        kept = (chance < lerp(*density, route.take.growth)) & route.is_aside(feet, footprint * scale + margin)
        kept &= route.shows_colossus(feet, footprint * scale) | (margin <= 0)
        return posed(feet, scale, TAU * heading, lean * (2 * pitch - 1), lean * (2 * bank - 1))[kept]

    return Layout(place, 2, cell, sight)


def adrift(
    route: Route,
    cell: float,
    size: tuple[float, float],
    density: tuple[float, float],
    *,
    reach: float = 1.0,
    lean: float = 0.0,
    depth: float = np.inf,
) -> Layout:
    """Return at most one thing in each cell of space, within `depth` metres above or below the course.

    `reach` is a piece's radius at size 1.
    """

    def place(cells: NDArray[Any]) -> Matrices:
        *within, scale, chance, heading, pitch, bank = route.dice(f"adrift {cell}", cells, 8)
        centres, scale = cell * (cells + np.transpose(within)), lerp(*size, scale**2.5)
        kept = (chance < lerp(*density, route.take.growth)) & route.is_clear(centres, reach * scale)
        kept &= np.abs(centres[:, 2] - route.way.altitude) < depth
        kept &= centres[:, 2] > reach * scale
        kept &= route.shows_colossus(centres, reach * scale) | (reach * scale < 6)
        return posed(centres, scale, TAU * heading, lean * (2 * pitch - 1), lean * (2 * bank - 1))[kept]

    return Layout(place, 3, cell, 5 * cell)


def flanking(
    route: Route,
    spacing: float,
    size: tuple[float, float],
    *,
    footprint: float,
    margin: float = 0.0,
    rise: tuple[float, float] | None = None,
    turn: float = np.pi,
) -> Layout:
    """Return things on alternate sides of the course and as near as they may be, to fill the foreground.

    They stand on the ground, or float at an angle within `rise` above it. Their heading is within `turn` of
    the course's.
    """
    low, high = rise or (0, 0)

    def place(cells: NDArray[Any]) -> Matrices:
        along, scale, up, heading = route.dice(f"flanking {spacing}", cells, 4)
        scale, side = lerp(*size, scale), 2 * (cells[:, 0] % 2) - 1
        x, angle = spacing * (cells[:, 0] + 0.5 * along), lerp(low, high, up)
        room = CORRIDOR_RADIUS + margin + footprint * scale
        frames, outward = (
            route.on_course(x, grounded=not rise),
            vectors(0, side * np.cos(angle), np.sin(angle)),
        )
        # Inside a bend the course comes nearer again, so each takes the first distance that is free.
        tried = apply(frames, np.multiply.outer((1.02, 1.15, 1.3, 1.5), room)[..., None] * outward)
        path = route.way.abreast(x[:, None] + room[:, None] * np.linspace(-2, 2, 25))
        gaps = np.linalg.norm((tried[:, :, None] - path) * (1, 1, bool(rise)), axis=-1)
        free = gaps.min(axis=-1) > room
        at = tried[free.argmax(axis=0), np.arange(len(x))]
        heading = np.arctan2(frames[:, 1, 0], frames[:, 0, 0]) + turn * (2 * heading - 1)
        return posed(at, scale, heading)[free.any(axis=0) & route.shows_colossus(at, footprint * scale)]

    return Layout(place, 1, spacing, SIGHT)
