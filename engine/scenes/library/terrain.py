"""A low flight in long banked turns, over terrain of the same kind as the song's skyline."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.course import Points, Zigzag
from songstage.engine.direction.flight import Flight, airspeed
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.look.lighting import Skyline
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch, Frame, FrameAt, Shadowed
from songstage.engine.scenes.groups.formation import FORMATION_ROLES, Formation
from songstage.engine.scenes.sets import layout
from songstage.engine.scenes.sets.avenue import Avenue
from songstage.engine.scenes.sets.land import noise, over_water, tile
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import vectors

CARD = SceneCard(
    name="terrain",
    family="travel",
    about="Low flight over hills and lakes, with the song's structures as beacons on the heights.",
    roles=(*FORMATION_ROLES, "pylon"),
    consumes=("low", "beat", "tension"),
    traits=("angular", "pace"),
    suits={"angular": 0.4, "radiant": 0.55, "electronic": 0.25},
    tags=("hills", "mountains", "lake", "sea", "island", "water", "nature", "flight", "panorama"),
    tension=0.5,
    repertoire=0.55,
)

STEP, ROWS = 9.0, 14  # metres between points, and points along a cell's side
CELL = STEP * ROWS
CONTOUR = 7.0  # metres of height between lines
SIGHT = 620.0
KNOT = 26.0  # metres along x between the knots of the spline that sets the flight's height
WINGSPAN = 24.0  # metres either side of the course in which the flight must clear the land


@dataclass(frozen=True)
class Hills:
    """An endless height field, with lakes along the course."""

    way: Zigzag
    kind: Skyline

    def points(self, row: NDArray[Any], column: NDArray[Any]) -> Points:
        """Return the points of a jittered grid on the land. This is a `PointGrid`."""
        rng = self.way.rng
        x, y = (STEP * (at + 0.6 * rng.field(axis, row, column)) for axis, at in (("x", row), ("y", column)))
        return vectors(x, y, self.height(x, y))

    def height(self, x: NDArray[Any], y: NDArray[Any]) -> Any:
        """Return the height above the water, from four octaves of plain and ridged noise (Musgrave, 1994)."""
        rng = self.way.rng
        # Each octave is rotated by a different angle, which hides the noise's grid.
        massif, ridge, spur, rubble = (
            noise(rng.fork(f"octave {size}"), *np.divide(_rotated(x, y, size), size))
            for size in (210, 95, 43, 19)
        )
        crest, crag = 1 - np.abs(2 * ridge - 1), 1 - np.abs(2 * spur - 1)
        broad = 0.62 * massif + 0.26 * ridge + 0.12 * spur
        match self.kind:
            case "hills":
                height = 110 * (broad - 0.33) + 55 * crest**2 * massif + 9 * crag
            case "peaks":
                height = 165 * (massif + 0.05) * (0.08 + 0.65 * crest**2 + 0.27 * crag) - 22
            case "mesas":
                lower, upper = smoothstep(0.47, 0.5, broad), smoothstep(0.59, 0.62, broad)
                height = 50 * (broad - 0.36) + 36 * lower + 38 * upper
            case "spires":
                height = 55 * (broad - 0.33) + 125 * smoothstep(0.1, 0.7, massif) * (crest * crag) ** 3
            case "sea":
                height = 330 * (broad - 0.46) * (0.6 + 0.4 * crag)
        # Near the course the land is lowered into lakes, where only reefs break the surface.
        inland = smoothstep(16, 165, self.way.clearance(vectors(x, y, 0)))
        reefs = 7 * np.tanh(height / 30) + 9 * crag - 15
        return lerp(reefs, 1.2 * height - 16, inland) + lerp(21, 12, inland) * (rubble - 0.5)

    def highest_near(self, knot: int) -> float:
        """Return the height of the highest land under the part of the flight that this knot affects."""
        x = KNOT * (knot + np.linspace(-2, 2, 9))
        y = self.way.abreast(x)[:, 1]
        rows, columns = (
            np.arange((at.min() - WINGSPAN) // STEP, (at.max() + WINGSPAN) // STEP + 1) for at in (x, y)
        )
        points = self.points(*layout.cells(rows, columns))
        beneath = self.way.clearance(points * (1, 1, 0)) < WINGSPAN
        return float(points[beneath, 2].max(initial=0))


def _rotated(x: NDArray[Any], y: NDArray[Any], angle: float) -> tuple[NDArray[Any], NDArray[Any]]:
    return x * np.cos(angle) - y * np.sin(angle), x * np.sin(angle) + y * np.cos(angle)


def stage(take: Take) -> FrameAt:
    shot, rng = take.shot, Rng(take.shot.place)
    leg = 1.7 * shot.phrase_seconds * airspeed(shot, take.identity)
    way = Zigzag(rng, leg, sideways=np.sqrt(shot.haste), turning=0.75)
    hills = Hills(way, take.identity.skyline)
    highest = lru_cache(64)(hills.highest_near)

    def floor(legs: Any) -> Any:
        """Return a uniform cubic B-spline's height. It clears the land, as each knot that affects it does."""
        knot, share = np.divmod(way.course.position(legs)[..., 0] / KNOT, 1)
        rest = 1 - share
        weights = rest**3, 4 - 3 * share**2 * (1 + rest), 4 - 3 * rest**2 * (1 + share), share**3
        first = int(knot.min())
        heights = np.array([highest(at) for at in range(first - 1, int(knot.max()) + 3)])
        spanned = heights[np.add.outer(np.arange(4), knot.astype(int) - first)]
        return (weights * spanned).sum(axis=0) / 6 + lerp(5.5, 11, shot.framing.pitch)

    flight = Flight(take.rhythm, way.course, phrases_a_leg=2, floor=floor)
    taller = {"ridge_height": 1.6 * shot.lighting.ridge_height}
    lighting = over_water(shot.lighting, mist=22).model_copy(update=taller)
    onward = flight.heading(flight.planned(0.5))

    @lru_cache(160)
    def cell(row: int, column: int) -> tuple[Batch, Points]:
        """Return a cell's tile, and the feet of the beacons on it."""
        rows, columns = (range(at * ROWS, (at + 1) * ROWS) for at in (row, column))
        points = hills.points(*layout.cells(rows, columns))
        summit = points[[points[:, 2].argmax()]] - (0, 0, 1)
        built = rng.field("beacon", row, column) < lerp(0.25, 0.95, take.growth)
        clear = way.clearance(summit * (1, 1, 0)) > WINGSPAN
        beacons = summit[built & clear & (summit[:, 2] > 0)]
        return tile(take, hills.points, rows, columns, faceting=0.95), beacons

    avenue = Avenue(take, way, flight, 19, 0.75 * SIGHT, lambda x, y: np.maximum(hills.height(x, y) - 3, 0))
    formation = Formation(take, flight)
    beyond = formation.landmark(285) * (1, 1, 0) + (0, 0, 125)

    def frame(t: float) -> Frame:
        camera = flight.camera(t)
        eye = camera.position
        ahead = (camera.subject.centre - eye) * (1, 1, 0) / camera.distance
        row, column = layout.cells_around(eye[:2], SIGHT, CELL).T
        offset = CELL * (vectors(row, column, 0) + 0.5) - eye
        # What lies behind the camera is out of any frame, and so is its shadow.
        seen = offset @ ahead > 0.2 * np.hypot(*offset.T[:2]) - CELL
        tiles, beacons = zip(*map(cell, row[seen].tolist(), column[seen].tolist()), strict=True)
        feet = np.concatenate(beacons)
        distance = np.linalg.norm(feet - eye, axis=1)
        level = layout.detail_level(1.5 * take.size("pylon")[2], distance, flight.lens)
        return formation.frame(
            t,
            camera,
            onward + np.clip(shot.framing.key_bearing, -0.3, 0.3),
            [
                *avenue.seen_from(eye, t),
                *take.troupe("pylon", t, feet, heading=np.pi, scale=1.5, level=level, lag=distance / 400),
                *(tiles[index] for index in np.argsort(np.linalg.norm(offset[seen], axis=1), kind="stable")),
                *formation.colossus(t, beyond, 110, onward + np.pi),
            ],
            take.markings("none", CONTOUR, t),
            lighting,
            sight=SIGHT,
            shadowed=Shadowed(eye + 140 * ahead, 210, 60),
        )

    return frame
