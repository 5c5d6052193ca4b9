"""A flight through things adrift in open space, each keyed by its cell of an endless grid."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.spec import X, Y, Z
from songstage.engine.audio.signals import LOW
from songstage.engine.direction.course import Points, Wandering
from songstage.engine.direction.flight import MOTES_IN_FLIGHT, Flight, airspeed
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.look.lighting import Lighting
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch, Frame, Markings, Shadowed
from songstage.engine.scenes.groups.formation import Formation
from songstage.engine.scenes.sets import layout
from songstage.engine.scenes.take import Take
from songstage.engine.spec import Triple
from songstage.engine.transforms import rotation, scaling, translation

ALTITUDE = 5000.0  # far above where bodies are cut off by the ground
FAIRWAY = 11.0  # metres kept clear round the course: room for the leader at its widest station
SIGHT_IN_CELLS = 5.0


@dataclass(frozen=True)
class Tier:
    """Things of one order of size, at most one to a cell."""

    pieces: tuple[str, ...]  # one that is named twice is twice as common
    cell: float  # metres
    radius: tuple[float, float]
    density: tuple[float, float]  # the share of cells that hold one, from a quiet place to a full one
    tumble: float  # radians a second
    accented: float = 0.0  # the share that is painted in the accent colour


@dataclass(frozen=True)
class Adrift:
    """One row a thing."""

    centres: Points
    radii: NDArray[Any]
    piece: NDArray[Any]
    accented: NDArray[np.bool_]
    dice: NDArray[Any]  # (thing, 6), from 0 to 1


def adrift(tier: Tier, way: Wandering, growth: float, cells: NDArray[Any]) -> Adrift:
    """What those cells hold, less whatever would come near the course."""
    rng = way.rng.fork(f"tier {tier.cell}")
    dice = rng.field("thing", *cells.T[..., None], np.arange(13))
    centres, radii = tier.cell * (cells + dice[:, :3]), lerp(*tier.radius, dice[:, 3] ** 2.5)
    kept = (dice[:, 4] < lerp(*tier.density, growth)) & (way.clearance(centres) > FAIRWAY + radii)
    piece = np.take(tier.pieces, (dice[:, 5] * len(tier.pieces)).astype(int))
    return Adrift(centres[kept], radii[kept], piece[kept], dice[kept, 6] < tier.accented, dice[kept, 7:])


def flight_aloft(take: Take, *, gives_way: bool) -> tuple[Wandering, Flight]:
    shot = take.shot
    leg = 1.8 * shot.phrase_seconds * airspeed(shot, take.identity.personality.temperament.pace)
    way = Wandering(Rng(shot.place), leg, 0.95 * shot.haste, 0.3 * shot.haste, ALTITUDE, turning=0.65)
    return way, Flight(take.rhythm, way.course, phrases_a_leg=2, gives_way=gives_way)


def drift_through(
    formation: Formation,
    way: Wandering,
    role: str,
    tiers: Sequence[Tier],
    paint: Triple,
    lighting: Lighting,
    landmark: Callable[[Points, float], list[Batch]],
) -> Callable[[float], Frame]:
    """`role` is the actor whose pieces the tiers name. `landmark` takes the camera's place and the time."""
    take, shot = formation.take, formation.take.shot
    paints = paint, accent_paint(take)
    onward = formation.flight.heading(formation.flight.planned(np.linspace(0, 1, 5))).mean()

    @lru_cache(2 * len(tiers))
    def near(tier: Tier, *cell: int) -> Adrift:
        cells = layout.cells_around(np.array(cell) + 0.5, SIGHT_IN_CELLS + 0.9, 1)
        return adrift(tier, way, take.growth, cells)

    def frame(t: float) -> Frame:
        camera = formation.flight.camera(t)
        eye, ahead = camera.position, (camera.subject.centre - camera.position) / camera.distance
        tumbling = partial(_tumbling, take, role, paints, t, eye, ahead)
        return Frame(
            camera,
            onward + np.sign(shot.framing.key_bearing) * (0.15 + 0.15 * lighting.key_aside),
            [
                *formation.at(t),
                *(batch for tier in tiers for batch in tumbling(tier, near(tier, *eye // tier.cell))),
                *landmark(eye, t),
            ],
            formation.lamp(t, camera),
            Markings("none", 1, 0, 0),
            lighting=lighting,
            shadowed=Shadowed(eye + 70 * ahead, 120, 100),
        )

    return frame


def _tumbling(
    take: Take,
    role: str,
    paints: Sequence[Triple],
    t: float,
    eye: Points,
    ahead: Points,
    tier: Tier,
    things: Adrift,
) -> list[Batch]:
    offset = things.centres - eye
    distance = np.linalg.norm(offset, axis=1)
    # Far things dwindle to nothing before their cells are let go.
    radii = things.radii * smoothstep(SIGHT_IN_CELLS, 0.65 * SIGHT_IN_CELLS, distance / tier.cell)
    seen = (radii > 1e-3) & (offset @ ahead > 0.15 * distance - radii)
    distance, radii, dice, centres = distance[seen], radii[seen], things.dice[seen], things.centres[seen]

    # A spin about one axis, which itself nods and wanders at rates of its own.
    clock = tier.tumble * take.shot.haste * (t + 0.5 * take.shot.beat_seconds * _lurch(take, t))
    spin, nod, wander = (TAU * dice[:, :3] + clock * (2 * dice[:, 3:] - 1) * (1.6, 1.0, 0.5)).T
    attitude = rotation(Z, wander) @ rotation(Y, TAU * dice[:, 0] + 0.6 * np.sin(2 * nod)) @ rotation(X, spin)
    placements = translation(centres) @ attitude @ scaling(radii)
    glow = take.glow(role, t, distance / 260)
    level = layout.detail_level(2.5 * radii, distance, 0.55)
    batches = []
    for name in dict.fromkeys(tier.pieces):
        piece = take.bodies[role].pieces[name]
        for accented, main in enumerate(paints):
            own = (things.piece[seen] == name) & (things.accented[seen] == accented)
            if own.any():
                matrices = placements[own] @ scaling(1 / piece.radius)
                # Lines fade with the lamp's reach, and on so many things they would look like wire.
                lamps = np.column_stack([centres[own], 0.08 * radii[own]])
                batches.append(Batch(piece, (main, "trim", "glow"), matrices, level[own], lamps, glow[own]))
    return batches


def accent_paint(take: Take) -> Triple:
    return take.identity.palette.accent_tone(0.52, 0.17)


def _lurch(take: Take, t: float) -> float:
    return float((take.rhythm.step(t) - take.rhythm.count(t)) * take.signals.presence(LOW, t))


def aloft(lighting: Lighting, **changes: Any) -> Lighting:
    """A world's light with no ground under it, and its key rising over a planet."""
    open_space = {
        "boundless": True,
        "key_elevation": 0.1,
        "ground_wetness": 0,
        "fog_height": 1e6,
        "motes": MOTES_IN_FLIGHT,
        "disc_radius": min(lighting.disc_radius, 0.13),
    }
    return lighting.model_copy(update=open_space | changes)
