"""A canyon that winds gently, flown low over its river."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.course import Points, Zigzag
from songstage.engine.direction.flight import Flight, airspeed
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch, Frame, FrameAt, Shadowed
from songstage.engine.scenes.groups.formation import FORMATION_ROLES, Formation
from songstage.engine.scenes.sets.avenue import Avenue
from songstage.engine.scenes.sets.land import noise, over_water, tile
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import vectors

CARD = SceneCard(
    name="rift",
    family="travel",
    about="A flight down a river in a winding canyon, under arches and past the song's structures.",
    roles=(*FORMATION_ROLES, "pylon"),
    consumes=("low", "beat", "tension"),
    traits=("angular", "pace"),
    suits={"angular": 0.55, "solid": 0.6, "electronic": 0.35},
    tags=("canyon", "river", "mountains", "nature", "flight", "panorama"),
    tension=0.6,
    repertoire=0.42,
)

STEP, ROWS = 4.5, 20  # metres between rows of points, and rows in a cell
NARROWEST = 19.0  # metres from the middle to a wall
ARCH_SPAN, ARCH_ROWS, ARCH_SIDES = 40.0, 20, 7  # metres from the middle to a foot, and its quads
FACETING = 0.65  # any more, and the ledges would be lost among the triangles
CONTOUR = 9.0  # metres of height between lines
SIGHT = 640.0
# A wall's cross-section, from its foot to the plateau: metres back, and the share of its height.
PROFILE = np.array(
    [
        *((0, -0.02), (5, 0.04), (7, 0.12), (7.5, 0.24), (11, 0.27), (12, 0.38), (11.5, 0.5)),
        *((17, 0.54), (18.5, 0.66), (18, 0.8), (23, 0.84), (24, 0.97), (30, 1.0), (70, 1.02), (170, -0.05)),
    ]
)


@dataclass(frozen=True)
class Canyon:
    """The canyon along a course, as two `PointGrid` functions. Its walls are about `depth` tall."""

    way: Zigzag
    depth: float

    def walls(self, row: NDArray[Any], column: NDArray[Any]) -> Points:
        """Return points on the walls. Columns count up the left wall from 0, and up the right from -1."""
        rng, side = self.way.rng, np.sign(column + 0.5)
        back, share = np.moveaxis(PROFILE.take(np.abs(column + 0.5).astype(int), 0, mode="clip"), -1, 0)
        back += 30 * np.maximum(np.abs(column + 0.5) - len(PROFILE), 0)
        x = STEP * (row + 0.3 * rng.field("x", row, column))
        bay = noise(rng.fork("bays"), x / 75, 9 * side)
        fins = np.abs(2 * noise(rng.fork("fins"), x / 19, 9 * side + 0.8 * share) - 1)
        rough = 0.7 * rng.field("y", row, column)
        out = NARROWEST + back * lerp(0.7, 1.3, bay) + 24 * bay**2 + 13 * fins + rough
        rim = lerp(0.55, 1.15, smoothstep(0.2, 0.8, noise(rng.fork("rim"), x / 60, 9 * side))) - 0.15 * fins
        height = share * self.depth * lerp(0.85, rim, np.clip(share, 0, 1) ** 2)
        return vectors(x, self.way.abreast(x)[..., 1] + side * out, height)

    def arch(self, x: float, row: NDArray[Any], column: NDArray[Any]) -> Points:
        """Return points on a rock arch that spans the canyon at `x`. Rows run along it, columns round it."""
        rng = self.way.rng.fork(f"arch {x}")
        along, around = np.pi * row / ARCH_ROWS, TAU * column / ARCH_SIDES
        rough = lerp(0.7, 1.3, rng.field("rough", row, column % ARCH_SIDES))
        girth = rough * lerp(11, 3.4, np.abs(np.sin(along)) ** 1.5)
        out = girth * np.sin(around)
        across = (ARCH_SPAN + out) * np.cos(along)
        height = (rng.uniform("height", 38, 50) + out) * np.sin(along)
        skew = rng.uniform("skew", -0.35, 0.35) * across
        return vectors(x + skew + 1.3 * girth * np.cos(around), self.way.abreast(x)[1] - across, height)


def stage(take: Take) -> FrameAt:
    shot, rng = take.shot, Rng(take.shot.place)
    leg = 2 * shot.phrase_seconds * airspeed(shot, take.identity)
    altitude = lerp(5, 11, shot.framing.pitch)
    way = Zigzag(rng, leg, sideways=min(0.6, 125 / leg), turning=0.7, altitude=altitude)
    flight = Flight(take.rhythm, way.course, phrases_a_leg=2, leeway=0.65)
    opened = shot.act == "climax"  # low walls and no arches, which would hide the colossus
    canyon = Canyon(way, lerp(40, 60, take.growth) * (0.65 if opened else 1))
    lighting = over_water(shot.lighting, mist=36)
    # The key light stays near the canyon's axis, or the walls would hide it.
    key_azimuth = np.sign(shot.framing.key_bearing) * (0.07 + 0.08 * shot.lighting.key_aside)

    @lru_cache(24)
    def cell(index: int) -> list[Batch]:
        rows, columns = range(index * ROWS, (index + 1) * ROWS), range(-len(PROFILE), len(PROFILE) - 1)
        land = [tile(take, canyon.walls, rows, columns, FACETING)]
        if index % 2 and not opened:
            x = STEP * ROWS * (index + float(rng.field("arch", index)[0]))
            rows, columns = range(-1, ARCH_ROWS + 1), range(ARCH_SIDES)
            land.append(tile(take, partial(canyon.arch, x), rows, columns, FACETING))
        return land

    avenue = Avenue(take, way, flight, NARROWEST - 4, SIGHT)
    formation = Formation(take, flight, room=0.34)  # so that no wingman meets a pylon that leans inward
    beyond = formation.landmark(220, apart=0.5) * (1, 1, 0) + (0, 0, 112)

    def frame(t: float) -> Frame:
        camera = flight.camera(t)
        eye, length = camera.position, STEP * ROWS
        cells = range(int((eye[0] - 60) // length), int((eye[0] + SIGHT) // length) + 1)
        land = [batch for index in cells for batch in cell(index)]
        return formation.frame(
            t,
            camera,
            key_azimuth,
            avenue.seen_from(eye, t) + land + formation.colossus(t, beyond, 88, np.pi),
            take.markings("none", CONTOUR, t),
            lighting,
            sight=SIGHT,
            shadowed=Shadowed(vectors(eye[0] + 110, eye[1], 30), 130, 60),
        )

    return frame
