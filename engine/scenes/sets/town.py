"""A city's scenery: a house or a tower on every lot, furniture in the streets, and dust in the air."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import Piece
from songstage.engine.actors.buildings.styles import SHOPFRONT, style_of
from songstage.engine.actors.spec import Z
from songstage.engine.direction.camera import Camera
from songstage.engine.direction.course import Points
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.look.lighting import Lighting
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.groups.impostors import Rows
from songstage.engine.scenes.sets import layout
from songstage.engine.scenes.sets.facades import FacadeBatch, parts_of
from songstage.engine.scenes.sets.land import noise
from songstage.engine.scenes.sets.occlusion import showing, solid_height
from songstage.engine.scenes.sets.streets import BLOCK, KERB, LOT, SIDES, at_height, beside, daylight
from songstage.engine.scenes.take import Take
from songstage.engine.spec import Triple
from songstage.engine.transforms import Matrices, rotation, scaling, translation

TOWN_ROLES = ("building", "swarm")
SIGHT, FURNITURE_SIGHT = 380.0, 120.0
PALEST_WALL, PALEST_INK = 0.33, 0.24  # albedos
BRIGHTEST_WALL = 0.5  # an albedo times the key light
PULSE_SPEED = 260.0  # metres per second at which a beat's glow travels down a street
BUILDING_DETAIL, FURNITURE_DETAIL = (30.0, 60.0), (14.0, 40.0)  # metres from the path at which detail drops
HEADROOM = 22.0  # metres that a flight needs above the street
HOUSES_A_PLACE, TOWERS_A_PLACE = 3, 2
LOTS = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])
# Where each piece of furniture stands by a block: on which sides, how far along them, and how far out.
FURNITURE = {
    "lamp": (range(4), (-11.5, 11.5), KERB + 0.5),
    "stall": (range(4), (0.0,), KERB + 0.5),
    "span": (range(2), (0.0,), 0.0),
}
DUST_CELL, DUST_SIGHT = 7.0, 26.0


@dataclass(frozen=True)
class Placed(Rows):
    """Copies of the pieces of the song's architecture."""

    piece: NDArray[Any]  # names
    matrices: Matrices
    tint: NDArray[np.float64]  # from 0 to 1, between the style's two colours of wall
    level: NDArray[Any]
    seen: NDArray[np.bool_]  # one that is hidden may still cast a shadow


class Town:
    """One shot's city. Detail depends on the distance from the camera's whole `path`, so it never pops.

    For a camera that is `flying`, nothing hangs low over a street, and near windows are dimmed, or they
    would flash as they pass.
    """

    def __init__(self, take: Take, path: Points, *, flying: bool) -> None:
        self._take, self._path, self._rng = take, path, Rng(take.shot.place).fork("town")
        actor = take.actors["building"]
        self._style, self._pieces = style_of(actor.plan, actor.seed), take.bodies["building"].pieces
        self._furniture = [name for name in FURNITURE if name in self._pieces]
        self._flying = flying
        if flying and "span" in self._furniture and _heights(self._pieces["span"]).min() < HEADROOM:
            self._furniture.remove("span")
        self._parts = [
            (name, part) for name in self._pieces for part in parts_of(name, self._pieces[name], self._style)
        ]
        self._cached_lots = lru_cache(2)(self._lots_near)

    def around(self, t: float, camera: Camera) -> list[Batch]:
        """Return the buildings, furniture and dust within sight of the camera."""
        eye, (x, y, _) = camera.position, camera.subject.centre - camera.position
        lots, solid, top = self._cached_lots(*eye[:2] // BLOCK)
        distance = np.linalg.norm(lots.matrices[:, :2, 3] - eye[:2], axis=1)
        solid, top = solid - _sunk(distance + LOT), top - _sunk(distance - LOT)
        seen = showing(eye, np.arctan2(y, x), lots.matrices, solid, top) & (top > 0)
        lots = replace(lots, seen=seen)[seen | (lots.level == 0)]
        shops = replace(lots, piece=np.full(len(lots), SHOPFRONT))
        groups = [lots, shops, *(self._furnished(name, eye) for name in self._furniture)]
        placed = Placed(**{name: np.concatenate([getattr(it, name) for it in groups]) for name in vars(lots)})
        return self._batches(t, eye, placed) + self._dust(t, eye)

    def _batches(self, t: float, eye: Points, placed: Placed) -> list[Batch]:
        """Return a batch for each part, front to back, so that the depth test rejects hidden pixels early."""
        take, style, lighting = self._take, self._style, self._take.shot.lighting
        distance = np.linalg.norm(placed.matrices[:, :3, 3] - eye, axis=1)
        placed, distance = placed[np.argsort(distance, kind="stable")], np.sort(distance)
        first, second, trim, iron = (
            _in_world(it, lighting) for it in (*style.walls, style.trim, style.furniture)
        )
        dye = lerp(first, second, placed.tint[:, None])
        # A lamp's reach also sets how far away edges are drawn as lines.
        lamp = np.column_stack(
            [placed.matrices[:, :3, 3], np.full(len(placed), 5 if lighting.printed else 0.02)]
        )
        # Windows cover much of the frame, so they pulse far less than lamps.
        pulse = np.where(np.isin(placed.piece, list(FURNITURE)), 0.5, 0.16)
        glow = lerp(0.75, take.glow("building", t, distance / PULSE_SPEED), pulse)
        glow *= lerp(1.25, 1.0, daylight(take.shot))
        dimmed = glow * lerp(0.3, 1.0, smoothstep(35, 110, distance)) if self._flying else glow

        ranked: list[tuple[tuple[int, int], Batch]] = []
        for name, part in self._parts:
            wanted = (placed.piece == name) & part.covers(placed.level) & (placed.seen | part.casts_shadow)
            if len(own := np.flatnonzero(wanted)):
                batch = FacadeBatch(
                    part.piece,
                    ("body", tuple(iron if name in FURNITURE else trim), "glow"),
                    placed.matrices[own],
                    part.drawn_at(placed.level[own]),
                    lamp[own],
                    (dimmed if part.faces in ("WALLS", "SIGNS") else glow)[own],
                    casts_shadow=part.casts_shadow,
                    is_building=True,
                    dye=dye[own],
                    faces=part.faces,
                )
                ranked.append(((part.turn, own[0]), batch))
        return [batch for _, batch in sorted(ranked, key=lambda it: it[0])]

    def _lots_near(self, *cell: float) -> tuple[Placed, NDArray[Any], NDArray[Any]]:
        """Return a building for each lot with its fronts to the streets, and its solid and whole heights."""
        cells = layout.cells_around(BLOCK * (np.array(cell) + 0.5), SIGHT + 0.71 * BLOCK, BLOCK)
        cells, lot = cells.repeat(len(LOTS), axis=0), np.tile(np.arange(len(LOTS)), len(cells))
        feet = at_height(BLOCK * (cells + 0.5) + LOT / 2 * LOTS[lot])
        variant, built, tint = self._rng.field("lot", *cells.T, lot, np.arange(3)[:, None])
        district = noise(self._rng, *(feet[:, :2] / (3.3 * BLOCK)).T)  # towers gather in districts
        tall = built < self._style.towers * lerp(0.75, 1.1, self._take.growth) * lerp(0.5, 1.5, district)

        towers = [name for name in self._pieces if name.startswith("tower")]
        houses = [name for name in self._pieces if name not in (*towers, SHOPFRONT, *FURNITURE)]
        # Each place uses only some of the models, so that places differ, and draw calls are fewer.
        houses = self._rng.ranked("houses", dict.fromkeys(houses, 1.0))[:HOUSES_A_PLACE]
        towers = self._rng.ranked("towers", dict.fromkeys(towers, 1.0))[:TOWERS_A_PLACE]
        names = houses + towers
        index = np.where(
            tall & bool(towers), len(houses) + variant * len(towers), variant * len(houses)
        ).astype(int)
        solid, top = np.array(
            [(solid_height(it), _heights(it).max()) for it in (self._pieces[name] for name in names)]
        )[index].T
        level = np.digitize(self._from_path(feet), BUILDING_DETAIL)
        lots = Placed(
            np.array(names)[index],
            translation(feet) @ rotation(Z, TAU / 4 * lot),
            tint,
            level,
            np.ones(len(lot), bool),
        )
        return lots, solid, top

    def _furnished(self, name: str, eye: Points) -> Placed:
        sides, places, out = FURNITURE[name]
        blocks = layout.cells_around(eye[:2], FURNITURE_SIGHT, BLOCK)
        side, along = np.tile(layout.cells(sides, places), len(blocks))
        cells, side = blocks.repeat(len(sides) * len(places), axis=0), side.astype(int)
        feet = at_height(beside(cells, side, along, out))
        offset = feet - eye
        distance, aside = np.linalg.norm(offset, axis=1), np.abs((offset[:, :2] * SIDES[side]).sum(axis=1))
        # Furniture scales in where it is not noticed: far down the street, or round a corner.
        grown = smoothstep(FURNITURE_SIGHT, 0.75 * FURNITURE_SIGHT, distance) * smoothstep(66, 52, aside)
        seen = grown > 0.01
        return Placed(
            np.full(seen.sum(), name),
            translation(feet[seen]) @ rotation(Z, TAU / 4 * side[seen]) @ scaling(grown[seen]),
            self._rng.field(name, *cells[seen].T, side[seen]),
            np.digitize(self._from_path(feet[seen]), FURNITURE_DETAIL),
            seen[seen],
        )

    def _dust(self, t: float, eye: Points) -> list[Batch]:
        """Return motes, at most one in each cell of a grid, so that some pass in any direction."""
        cells = layout.cells_around(eye, DUST_SIGHT + 1, DUST_CELL)
        randoms = self._rng.field("dust", *cells.T[..., None], np.arange(7))
        place = DUST_CELL * (cells + randoms[:, :3]) + 0.5 * np.sin(0.4 * t + TAU * randoms[:, 3:6])
        distance = np.linalg.norm(place - eye, axis=1)
        size = smoothstep(DUST_SIGHT, 0.6 * DUST_SIGHT, distance) * smoothstep(2, 9, distance)
        seen = (size > 0.01) & (place[:, 2] > 0.5) & (randoms[:, 6] < lerp(0.2, 0.9, self._take.growth))
        motes = self._take.troupe(
            "swarm",
            t,
            place[seen],
            heading=TAU * randoms[seen, 3],
            scale=0.3 * size[seen],
            lag=randoms[seen, 4],
        )
        return [replace(batch, paints=("glow",) * 3, casts_shadow=False) for batch in motes]

    def _from_path(self, points: Points) -> NDArray[np.float64]:
        return np.linalg.norm((points[:, None] - self._path)[..., :2], axis=2).min(axis=1)


def _sunk(distance: NDArray[Any]) -> NDArray[Any]:
    """Return how far instance.glsl sinks a point at that distance."""
    return 170 * np.maximum(2 * distance / SIGHT - 1, 0) ** 3


def _heights(piece: Piece) -> NDArray[Any]:
    return piece.meshes[0]["position"][:, 2]


def _in_world(colour: Triple, lighting: Lighting) -> NDArray[Any]:
    """Return a material's albedo in a world: in its inks, or dark enough under its key not to flash."""
    if lighting.printed:
        ink = lerp(
            np.array(lighting.ridge_colour), np.array(lighting.body_colour), min(2 * np.mean(colour), 0.7)
        )
        return ink * min(1, PALEST_INK / ink.mean())
    return np.array(colour) * min(1, BRIGHTEST_WALL / (PALEST_WALL * np.mean(lighting.key_colour)))
