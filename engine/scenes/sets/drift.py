"""A flight through debris in open space. Each object is generated from its cell of an endless grid."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.audio.signals import LOW
from songstage.engine.direction.course import Points, Zigzag
from songstage.engine.direction.flight import Flight, airspeed
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.look.lighting import Lighting
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import NO_MARKINGS, Batch, Frame, FrameAt, Shadowed
from songstage.engine.scenes.groups.formation import Formation
from songstage.engine.scenes.groups.impostors import Rows
from songstage.engine.scenes.sets import layout
from songstage.engine.scenes.take import Take
from songstage.engine.spec import Triple
from songstage.engine.transforms import attitude, scaling, translation

ALTITUDE = 5000.0  # far above z = 0, where the ground would clip bodies
CORRIDOR_RADIUS = 11.0  # metres kept clear round the course, which covers the leader's widest offset
SIGHT_IN_CELLS = 5.0


@dataclass(frozen=True)
class Tier:
    """Debris of one range of sizes, at most one object in each cell."""

    pieces: tuple[str, ...]  # a piece that is listed twice is twice as common
    cell: float  # metres
    radius: tuple[float, float]
    density: tuple[float, float]  # the share of cells that are occupied, at growth 0 and at growth 1
    tumble: float  # radians a second
    accented: float = 0.0  # the share that is painted in the accent colour


@dataclass(frozen=True)
class Debris(Rows):
    """Objects, one in each row."""

    centres: Points
    radii: NDArray[Any]
    piece: NDArray[Any]
    accented: NDArray[np.bool_]
    dice: NDArray[Any]  # (n, 6) random numbers from 0 to 1, for the tumbling


def debris_in(tier: Tier, way: Zigzag, growth: float, cells: NDArray[Any]) -> Debris:
    """Return the debris in `cells` (n, 3), except what would come near the course."""
    rng = way.rng.fork(f"tier {tier.cell}")
    dice = rng.field("thing", *cells.T[..., None], np.arange(13))
    centres, radii = tier.cell * (cells + dice[:, :3]), lerp(*tier.radius, dice[:, 3] ** 2.5)
    kept = (dice[:, 4] < lerp(*tier.density, growth)) & (way.clearance(centres) > CORRIDOR_RADIUS + radii)
    piece = np.take(tier.pieces, (dice[:, 5] * len(tier.pieces)).astype(int))
    return Debris(centres, radii, piece, dice[:, 6] < tier.accented, dice[:, 7:])[kept]


def space_flight(take: Take, *, gives_way: bool) -> tuple[Zigzag, Flight]:
    """Return a course that winds in three dimensions high above the ground, and a flight along it."""
    shot = take.shot
    leg = 1.8 * shot.phrase_seconds * airspeed(shot, take.identity)
    way = Zigzag(Rng(shot.place), leg, 0.95 * shot.haste, 0.3 * shot.haste, ALTITUDE, turning=0.65)
    return way, Flight(take.rhythm, way.course, phrases_a_leg=2, gives_way=gives_way)


def debris_field(
    formation: Formation,
    way: Zigzag,
    role: str,
    tiers: Sequence[Tier],
    paint: Triple,
    lighting: Lighting,
    landmark: Callable[[Points, float], list[Batch]],
) -> FrameAt:
    """Lay out a flight through `tiers` of the pieces of `role`. `landmark(eye, t)` adds more scenery."""
    take, shot = formation.take, formation.take.shot
    paint_sets: list[Any] = [(main, "trim", "glow") for main in (paint, accent_paint(take))]
    onward = formation.flight.heading(formation.flight.planned(np.linspace(0, 1, 5))).mean()
    key_azimuth = onward + np.sign(shot.framing.key_bearing) * (0.15 + 0.15 * lighting.key_aside)

    @lru_cache(2 * len(tiers))
    def near(tier: Tier, *cell: int) -> Debris:
        cells = layout.cells_around(np.array(cell) + 0.5, SIGHT_IN_CELLS + 0.9, 1)
        return debris_in(tier, way, take.growth, cells)

    def tumbling(tier: Tier, t: float, eye: Points, ahead: Points) -> list[Batch]:
        debris = near(tier, *eye // tier.cell)
        offset = debris.centres - eye
        distance = np.linalg.norm(offset, axis=1)
        # Distant objects shrink to nothing before their cells go out of range.
        radii = debris.radii * smoothstep(SIGHT_IN_CELLS, 0.65 * SIGHT_IN_CELLS, distance / tier.cell)
        seen = (radii > 1e-3) & (offset @ ahead > 0.15 * distance - radii)
        distance, radii, debris = distance[seen], radii[seen], debris[seen]
        dice, centres = debris.dice, debris.centres

        # Each spins about an axis that itself nods and precesses. Each kick adds a surge.
        surge = float(take.rhythm.surge(t) * take.signals.presence(LOW, t))
        clock = tier.tumble * take.shot.haste * (take.rhythm.clock(t) + 0.5 * take.shot.beat_seconds * surge)
        spin, nod, wander = (TAU * dice[:, :3] + clock * (2 * dice[:, 3:] - 1) * (1.6, 1.0, 0.5)).T
        tilt = TAU * dice[:, 0] + 0.6 * np.sin(2 * nod)
        placements = translation(centres) @ attitude(wander, -tilt, spin) @ scaling(radii)
        glow = take.glow(role, t, distance / 260)
        level = layout.detail_level(2.5 * radii, distance, 0.55)
        batches = []
        for name in dict.fromkeys(tier.pieces):
            piece = take.bodies[role].pieces[name]
            for accented, paints in enumerate(paint_sets):
                own = (debris.piece == name) & (debris.accented == accented)
                if own.any():
                    matrices = placements[own] @ scaling(1 / piece.radius)
                    # A short reach fades the edge lines, which would look like wireframe.
                    lamps = np.column_stack([centres[own], 0.08 * radii[own]])
                    batches.append(Batch(piece, paints, matrices, level[own], lamps, glow[own]))
        return batches

    def frame(t: float) -> Frame:
        camera = formation.flight.camera(t)
        eye, ahead = camera.position, (camera.subject.centre - camera.position) / camera.distance
        debris = [batch for tier in tiers for batch in tumbling(tier, t, eye, ahead)]
        scenery, shadowed = debris + landmark(eye, t), Shadowed(eye + 70 * ahead, 120, 100)
        return formation.frame(t, camera, key_azimuth, scenery, NO_MARKINGS, lighting, shadowed=shadowed)

    return frame


def accent_paint(take: Take) -> Triple:
    return take.identity.palette.accent_tone(0.52, 0.17)


def space_lighting(lighting: Lighting, **changes: Any) -> Lighting:
    """Return a world's lighting with no ground, its key light rising over a planet, and these `changes`."""
    open_space = {
        "boundless": True,
        "key_elevation": 0.1,
        "ground_wetness": 0,
        "fog_height": 1e6,
        "disc_radius": min(lighting.disc_radius, 0.13),
    }
    return lighting.model_copy(update=open_space | changes)
