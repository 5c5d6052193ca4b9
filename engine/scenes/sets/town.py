"""A city's scenery: shops on every lot, towers above some, lamps at the kerbs, and dust in the air."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.spec import Z
from songstage.engine.direction.camera import Camera
from songstage.engine.direction.course import Points
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.look.lighting import Lighting
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.sets import layout
from songstage.engine.scenes.sets.land import noise
from songstage.engine.scenes.sets.streets import BLOCK, KERB, LOT, SIDES, at_height, beside, daylight
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import rotation, scaling, translation, vectors

TOWN_ROLES = ("building", "pylon", "swarm")
SHOPS, TOWERS = ("arcade", "hall", "terrace"), ("ziggurat", "spire", "lantern", "sail")
SIGHT, LAMP_SIGHT = 440.0, 170.0
PALEST_WALL, BRIGHTEST_WALL = 0.24, 0.5  # an albedo, and an albedo times the key light
TALLEST_SHOP = 28.0
PULSE_SPEED = 260.0  # metres per second at which a beat's glow travels down a street
FINE_WITHIN = 70.0  # buildings this near the camera's path get more detail
LOTS = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])
LAMP_HEIGHT, LAMP_ALONG, LAMP_OUT = 7.0, 11.5, KERB + 0.5
DUST_CELL, DUST_SIGHT = 7.0, 26.0


class Town:
    """One shot's city. Detail depends on the distance from the camera's whole `path`, so it never pops."""

    def __init__(self, take: Take, path: Points) -> None:
        self._take, self._path, self._rng = take, path, Rng(take.shot.place).fork("town")
        self._cached_buildings = lru_cache(2)(self._buildings_near)

    def around(self, t: float, camera: Camera) -> list[Batch]:
        """Return the buildings, lamps and dust within sight of the camera."""
        return self._buildings(t, camera.position) + self._lamps(t, camera) + self._dust(t, camera.position)

    def _buildings(self, t: float, eye: Points) -> list[Batch]:
        take, (shops, towers) = self._take, self._cached_buildings(*eye[:2] // BLOCK)
        window_power, batches = lerp(1.25, 1.0, daylight(take.shot)), []
        for batch in (*(_cull_shops(each, eye) for each in shops), *towers):
            glow = take.glow("building", t, np.linalg.norm(batch.lamp[:, :2] - eye[:2], axis=1) / PULSE_SPEED)
            if batch.is_building:  # windows cover much of the frame, so they pulse far less than a crown
                glow = window_power * lerp(0.75, glow, 0.16)
            batches.append(replace(batch, glow=glow))
        return _by_detail(batches)

    def _buildings_near(self, *cell: float) -> tuple[list[Batch], list[Batch]]:
        middle = BLOCK * (np.array(cell) + 0.5)
        cells = layout.cells_around(middle, SIGHT + 0.71 * BLOCK, BLOCK)
        # Front to back, so that the depth test rejects hidden fragments early.
        order = np.argsort(np.linalg.norm(cells - cell, axis=1), kind="stable")
        cells = cells[order].repeat(len(LOTS), axis=0)
        lot = np.arange(len(cells)) % len(LOTS)
        place = BLOCK * (cells + 0.5) + LOT / 2 * LOTS[lot]
        randoms = self._rng.field("lot", *cells.T, lot, np.arange(7)[:, None])
        shop, tower, built, girth, rise, turn, tint = randoms

        shops, towers = [], []
        for kind, name in enumerate(SHOPS):
            own = (shop * len(SHOPS)).astype(int) == kind
            size = LOT / 2 * lerp(0.99, 1.0, girth[own])
            shops.append(self._placed(name, at_height(place[own]), 0, size, tint[own]))

        # Towers vary in height by district, and a shorter one is sunk into the ground.
        district = noise(self._rng, *(place / (3.3 * BLOCK)).T)
        standing = lerp(0.55, 1.0, np.clip(0.65 * rise + 0.7 * (district - 0.3), 0, 1))
        size, heading = lerp(6.6, 7.9, girth), TAU / 4 * np.floor(4 * turn)
        crowns = []
        for kind, name in enumerate(TOWERS):
            own = (built < lerp(0.2, 0.33, self._take.growth)) & ((tower * len(TOWERS)).astype(int) == kind)
            tall = size[own] * self._take.bodies["building"].pieces[name].meshes[0]["position"][:, 2].max()
            feet = at_height(place[own], (standing[own] - 1) * tall)
            towers.append(self._placed(name, feet, heading[own], size[own], 1 - tint[own]))
            if name != "sail":
                crowns.append(np.column_stack([place[own], standing[own] * tall + 4.5, heading[own]]))
        tops = np.concatenate(crowns)
        return shops, [*towers, self._placed("crown", tops[:, :3], tops[:, 3], np.full(len(tops), 5.5))]

    def _placed(self, name: str, at: Points, heading: Any, size: NDArray[Any], tint: Any = None) -> Batch:
        batch = Batch(
            self._take.bodies["building"].pieces[name],
            ("body", "trim", "glow"),
            translation(at) @ rotation(Z, heading) @ scaling(size),
            level=1 + (self._from_path(at) > FINE_WITHIN),
            lamp=np.column_stack([at, 0.6 * size]),
            glow=np.ones(len(at)),
        )
        if tint is None:
            return batch
        pale, dark, trim = _wall_colours(self._take.shot.lighting)
        dye = lerp(pale, dark, tint[:, None])
        return replace(batch, paints=("body", tuple(trim), "glow"), is_building=True, dye=dye)

    def _lamps(self, t: float, camera: Camera) -> list[Batch]:
        cells = layout.cells_around(camera.position[:2], LAMP_SIGHT, BLOCK).repeat(2 * len(SIDES), axis=0)
        side, end = np.divmod(np.arange(len(cells)) % (2 * len(SIDES)), 2)
        feet = at_height(beside(cells, side, LAMP_ALONG * (2 * end - 1), LAMP_OUT))
        offset = feet - camera.position
        distance, aside = np.linalg.norm(offset, axis=1), np.abs((offset[:, :2] * SIDES[side]).sum(axis=1))
        ahead = offset @ (camera.subject.centre - camera.position) / camera.distance
        # Lamps scale in where it is not noticed: far down the street, round a corner, or behind the camera.
        grown = smoothstep(LAMP_SIGHT, 0.75 * LAMP_SIGHT, distance) * smoothstep(66, 52, aside)
        grown *= smoothstep(-12, -4, ahead - 0.2 * distance)
        seen, scale = grown > 0.01, LAMP_HEIGHT / self._take.size("pylon")[2]
        return self._take.troupe(
            "pylon",
            t,
            feet[seen],
            heading=TAU / 4 * (side[seen] - 1),
            scale=scale * grown[seen],
            lag=distance[seen] / PULSE_SPEED,
            level=1 + (self._from_path(feet[seen]) > 20),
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


def _wall_colours(lighting: Lighting) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Return the palest wall, the darkest wall and the trim, all similar in tone, or a pan would flash."""
    body, ridge, trim = map(np.array, (lighting.body_colour, lighting.ridge_colour, lighting.trim_colour))
    pale, dark = lerp(body, ridge, 0.35), lerp(body, ridge, 0.8)
    palest = min(PALEST_WALL, BRIGHTEST_WALL / np.mean(lighting.key_colour))
    pale, dark = (wall * min(1, palest / wall.mean()) for wall in (pale, dark))
    tone = np.clip(trim.mean(), 0.6 * dark.mean(), pale.mean() + 0.05)
    return pale, dark, trim * tone / trim.mean()


def _cull_shops(shops: Batch, eye: Points) -> Batch:
    """Sink and then drop the shops that are neither near the camera nor on its street."""
    offset = np.abs(shops.matrices[:, :2, 3] - eye[:2])
    distance = np.linalg.norm(offset, axis=1)
    sunk = smoothstep(85, 125, distance) * smoothstep(34, 50, offset.min(axis=1))
    kept = (sunk < 1) & (distance < 0.8 * SIGHT)  # beyond that, a whole shop has sunk from sight
    shops = _only(shops, kept)
    return replace(shops, matrices=translation(vectors(0, 0, -TALLEST_SHOP * sunk[kept])) @ shops.matrices)


def _by_detail(batches: list[Batch]) -> list[Batch]:
    """Split batches into near and far. The far ones cast no shadows, which would not reach the street."""
    near = [_only(batch, batch.level < 2) for batch in batches]
    return near + [replace(_only(batch, batch.level == 2), casts_shadow=False) for batch in batches]


def _only(batch: Batch, kept: NDArray[np.bool_]) -> Batch:
    fields = vars(batch).items()
    arrays: dict[str, Any] = {name: it[kept] for name, it in fields if isinstance(it, np.ndarray)}
    return replace(batch, **arrays)
