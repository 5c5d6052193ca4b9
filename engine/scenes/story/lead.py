"""Puts the protagonist in a place, doing the shot's action.

`feet` and `body` never read the signals. `face`, `grip` and `chest` do in the actions that follow the music.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.spec import FIGURE
from songstage.engine.direction.actions import ACTIONS, DANCE
from songstage.engine.direction.blocking import Blocking, Point
from songstage.engine.direction.camera import Subject
from songstage.engine.easing import ramp
from songstage.engine.locations.free_space import FreeSpace
from songstage.engine.locations.place import LEAD_HEIGHT, Place
from songstage.engine.scenes.frame import Batch, Lamp
from songstage.engine.scenes.performers import Performer
from songstage.engine.scenes.story.abstract_lead import AbstractLead
from songstage.engine.scenes.story.lane import Lane, lane_in, slowed
from songstage.engine.scenes.take import Take
from songstage.engine.scenes.timing import TO_MUSIC, Manner, Timing
from songstage.engine.transforms import Matrices, apply, placed, vectors

Drawn = Callable[[float], tuple[list[Batch], Lamp]]
Sphere = Callable[[float], tuple[Point, float]]  # a centre and a radius, in the actor's frame and units
AFLOAT = 0.4  # metres above its mark
HEADROOM = 2.3, 3.4  # metres, at which it rises least, and fully
LEAST_LIFT = 0.3
SAMPLES = np.linspace(-0.25, 1.25, 19)  # of an action, at which the body is measured
CYCLE = np.linspace(0, 4.6, 11)  # the same in seconds, for one that repeats
STEADYING = 0.13  # of an action, over which the body's sphere is averaged
LEAST_RADIUS = 0.85  # metres


def staged_lead(take: Take, place: Place, space: FreeSpace, heading: float) -> tuple[Blocking, Drawn]:
    """Return where it is, and what draws it. One that travels takes a clear way near `heading`."""
    shot, action = take.shot, take.shot.action
    if place.underwater and action in (DANCE, "sing", "play"):
        action = "swim"
    lane = Lane(np.asarray(place.mark, np.float64), heading)
    manner = Manner(holding="held" in shot.staging.motif_at, underwater=place.underwater)
    # Places are seen from x. A dance is the same from either side, so that it matches across cuts.
    manner = replace(manner, mirrored=action not in TO_MUSIC and math.sin(heading) < 0)
    if action in ("leap", "transform"):
        manner = replace(manner, lift=max(LEAST_LIFT, float(ramp(*HEADROOM, space.headroom(lane.middle)))))
    if ACTIONS[action].travels:
        wanted = (
            2 * _metres(take, "protagonist") * _actor(take, "protagonist", manner).travelled(shot.end, action)
        )
        lane = lane_in(space, heading, wanted)
        manner = slowed(manner, lane.length / wanted)
    return acting(take, "protagonist", action, lane, manner)


def acting(take: Take, role: str, action: str, lane: Lane, manner: Manner) -> tuple[Blocking, Drawn]:
    """The same for any actor, at a lead's size, in the middle of `lane`."""
    actor, metres = _actor(take, role, manner), _metres(take, role)
    scale, turned = metres / take.actors[role].scale, placed(heading=lane.heading)

    @lru_cache(8)
    def feet(t: float) -> Point:
        return lane.at(metres * actor.travelled(t, action))

    def in_world(t: float, point: Point) -> Point:
        return feet(t) + apply(turned, metres * point)

    def chest(t: float) -> Matrices:
        own = actor.chest(t, action)
        frame = turned @ own
        frame[:3, 3] = in_world(t, own[:3, 3])
        return frame

    def body(t: float) -> Subject:
        centre, radius = sphere(t)
        return Subject(in_world(t, centre), max(metres * radius, LEAST_RADIUS))

    def drawn(t: float) -> tuple[list[Batch], Lamp]:
        lamp = take.lamp(role, t, feet(t), scale)
        if isinstance(actor, AbstractLead):
            batches = actor.batches(t, action, feet(t), lane.heading, scale)
            lamp = replace(lamp, power=lamp.power * actor.brightness(t, action))
        else:
            batches = take.troupe(
                role, t, feet(t), heading=lane.heading, scale=scale, action=action, manner=manner
            )
        return batches, lamp if action in TO_MUSIC else replace(lamp, position=chest(t)[:3, 3])

    if action in TO_MUSIC:
        sphere = _still_sphere(take, role, action, manner)
    else:
        sphere = _steady_sphere(actor, Timing(take.shot, action, manner))
    blocking = Blocking(
        heading=lane.heading,
        travels=ACTIONS[action].travels,
        feet=feet,
        body=body,
        face=lru_cache(8)(lambda t: in_world(t, actor.face(t, action))),
        grip=lambda t: in_world(t, actor.grip(t, action)),
        chest=chest,
    )
    return blocking, drawn


def _actor(take: Take, role: str, manner: Manner) -> Performer | AbstractLead:
    return take.performer(role, manner) if role in take.performers else AbstractLead(take, role, manner)


def _metres(take: Take, role: str) -> float:
    """The length of its longest side, as a lead."""
    spec, size = take.actors[role], take.size(role)
    return float(spec.scale * LEAD_HEIGHT / max(size[2] + spec.placement.hover, 0.8 * size.max()))


def _still_sphere(take: Take, role: str, action: str, manner: Manner) -> Sphere:
    """The space in which it dances."""
    whole = take.subject(role, 1 / take.actors[role].scale)
    afloat = action in ("swim", "fly") and (manner.underwater or take.actors[role].archetype == FIGURE)
    centre = whole.centre + vectors(0, 0, afloat * AFLOAT / _metres(take, role))
    return lambda t: (centre, whole.radius)


def _steady_sphere(actor: Performer | AbstractLead, timing: Timing) -> Sphere:
    """It holds the body, and follows only its slow changes."""
    start, end = timing.span if timing.once else (timing.shot.start, timing.shot.end)
    points = actor.outline(start + ((end - start) * SAMPLES if timing.once else CYCLE), timing.action)
    if not timing.once:
        points = points.reshape(1, -1, 3)
    shares = SAMPLES[: len(points)]

    def weights(share: NDArray[np.float64]) -> NDArray[np.float64]:
        near = np.exp(-0.5 * ((share.clip(shares[0], shares[-1])[..., None] - shares) / STEADYING) ** 2)
        return near / near.sum(axis=-1, keepdims=True)

    middles, blend = (points.min(axis=1) + points.max(axis=1)) / 2, weights(shares)
    needed = np.linalg.norm(points - (blend @ middles)[:, None], axis=-1).max(axis=1)
    # Each sample also makes room for its neighbours, or the average would fall short of a peak.
    radii = (needed * (np.abs(shares - shares[:, None]) < 1.5 * STEADYING)).max(axis=1)

    def sphere(t: float) -> tuple[Point, float]:
        near = weights(np.asarray((t - start) / (end - start)))
        return near @ middles, float(near @ radii)

    return sphere
