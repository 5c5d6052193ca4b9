"""What stands in a city: shops on every lot, towers above some, lamps at the kerbs, and dust in the air."""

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
PULSE_SPEED = 260.0  # metres a second, at which the beat runs down a street
FINE_WITHIN = 70.0  # metres of the camera's path
LOTS = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])
LAMP_HEIGHT, LAMP_ALONG, LAMP_OUT = 7.0, 11.5, KERB + 0.5
DUST_CELL, DUST_SIGHT = 7.0, 26.0


class Town:
    """`path` is where the camera goes in this shot. Detail is fixed by it, so that none changes in view."""

    def __init__(self, take: Take, path: Points) -> None:
        self._take, self._path, self._rng = take, path, Rng(take.shot.place).fork("town")
        self._built_near = lru_cache(2)(self._buildings_near)

    def around(self, t: float, camera: Camera) -> list[Batch]:
        return [
            *self._buildings(t, camera.position),
            *self._lamps(t, camera),
            *self._dust(t, camera.position),
        ]

    def _buildings(self, t: float, eye: Points) -> list[Batch]:
        take, (shops, towers) = self._take, self._built_near(*eye[:2] // BLOCK)
        burning, batches = lerp(1.25, 1.0, daylight(take.shot)), []
        for batch in (*(_unless_hidden(each, eye) for each in shops), *towers):
            glow = take.glow("building", t, np.linalg.norm(batch.lamp[:, :2] - eye[:2], axis=1) / PULSE_SPEED)
            # Windows cover too much of the frame to pulse as a crown does.
            batches.append(
                replace(batch, glow=burning * lerp(0.75, glow, 0.16) if batch.is_building else glow)
            )
        return _by_detail(batches)

    def _buildings_near(self, *cell: float) -> tuple[list[Batch], list[Batch]]:
        middle = BLOCK * (np.array(cell) + 0.5)
        cells = layout.cells_around(middle, SIGHT + 0.71 * BLOCK, BLOCK)
        # Nearest first, since what is hidden costs less to draw.
        cells = cells[np.argsort(np.linalg.norm(cells - cell, axis=1), kind="stable")].repeat(
            len(LOTS), axis=0
        )
        lot = np.arange(len(cells)) % len(LOTS)
        place = BLOCK * (cells + 0.5) + LOT / 2 * LOTS[lot]
        shop, tower, built, girth, rise, turn, tint = self._rng.field(
            "lot", *cells.T, lot, np.arange(7)[:, None]
        )

        shops, towers = [], []
        for kind, name in enumerate(SHOPS):
            own = (shop * len(SHOPS)).astype(int) == kind
            size = LOT / 2 * lerp(0.99, 1.0, girth[own])
            shops.append(self._placed(name, at_height(place[own]), 0, size, tint[own]))

        # A tower is as tall as its district, and the rest of it is under the ground.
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
        pale, dark, trim = _stone(self._take.shot.lighting)
        return replace(
            batch, paints=("body", tuple(trim), "glow"), is_building=True, dye=lerp(pale, dark, tint[:, None])
        )

    def _lamps(self, t: float, camera: Camera) -> list[Batch]:
        cells = layout.cells_around(camera.position[:2], LAMP_SIGHT, BLOCK).repeat(2 * len(SIDES), axis=0)
        side, end = np.divmod(np.arange(len(cells)) % (2 * len(SIDES)), 2)
        feet = at_height(beside(cells, side, LAMP_ALONG * (2 * end - 1), LAMP_OUT))
        offset = feet - camera.position
        distance, aside = np.linalg.norm(offset, axis=1), np.abs((offset[:, :2] * SIDES[side]).sum(axis=1))
        ahead = offset @ (camera.subject.centre - camera.position) / camera.distance
        # They grow far down the street, round a corner where the buildings hide them, or behind the camera.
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
        """Motes that hang in the air, a cell each, so that they pass whichever way the camera goes."""
        cells = layout.cells_around(eye, DUST_SIGHT + 1, DUST_CELL)
        dice = self._rng.field("dust", *cells.T[..., None], np.arange(7))
        place = DUST_CELL * (cells + dice[:, :3]) + 0.5 * np.sin(0.4 * t + TAU * dice[:, 3:6])
        distance = np.linalg.norm(place - eye, axis=1)
        size = smoothstep(DUST_SIGHT, 0.6 * DUST_SIGHT, distance) * smoothstep(2, 9, distance)
        seen = (size > 0.01) & (place[:, 2] > 0.5) & (dice[:, 6] < lerp(0.2, 0.9, self._take.growth))
        motes = self._take.troupe(
            "swarm", t, place[seen], heading=TAU * dice[seen, 3], scale=0.3 * size[seen], lag=dice[seen, 4]
        )
        return [replace(batch, paints=("glow",) * 3, casts_shadow=False) for batch in motes]

    def _from_path(self, points: Points) -> NDArray[np.float64]:
        return np.linalg.norm((points[:, None] - self._path)[..., :2], axis=2).min(axis=1)


def _stone(lighting: Lighting) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """The palest and darkest walls, and their trim: close in tone, or a pan would flash."""
    body, ridge, trim = map(np.array, (lighting.body_colour, lighting.ridge_colour, lighting.trim_colour))
    pale, dark = lerp(body, ridge, 0.35), lerp(body, ridge, 0.8)
    palest = min(PALEST_WALL, BRIGHTEST_WALL / np.mean(lighting.key_colour))
    pale, dark = (wall * min(1, palest / wall.mean()) for wall in (pale, dark))
    tone = np.clip(trim.mean(), 0.6 * dark.mean(), pale.mean() + 0.05)
    return pale, dark, trim * tone / trim.mean()


def _unless_hidden(shops: Batch, eye: Points) -> Batch:
    """Those that neither stand near nor line the camera's street sink behind the others, and are left out."""
    offset = np.abs(shops.matrices[:, :2, 3] - eye[:2])
    distance = np.linalg.norm(offset, axis=1)
    sunk = smoothstep(85, 125, distance) * smoothstep(34, 50, offset.min(axis=1))
    kept = (sunk < 1) & (distance < 0.8 * SIGHT)  # by there, all of a shop is over the horizon
    shops = _only(shops, kept)
    return replace(shops, matrices=translation(vectors(0, 0, -TALLEST_SHOP * sunk[kept])) @ shops.matrices)


def _by_detail(batches: list[Batch]) -> list[Batch]:
    """The near ones, and then the far ones, whose shadows would miss the street."""
    near = [_only(batch, batch.level < 2) for batch in batches]
    return near + [replace(_only(batch, batch.level == 2), casts_shadow=False) for batch in batches]


def _only(batch: Batch, kept: NDArray[np.bool_]) -> Batch:
    arrays: dict[str, Any] = {
        name: it[kept] for name, it in vars(batch).items() if isinstance(it, np.ndarray)
    }
    return replace(batch, **arrays)
