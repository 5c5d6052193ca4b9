"""Flocks of the swarm actor, which follow closed-form paths round a subject."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.audio.signals import HIGH
from songstage.engine.direction.camera import Camera, Subject
from songstage.engine.easing import TAU, lerp, ramp, smoothstep
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import vectors

MIN_GROWTH = 0.5  # a scene with less `Take.growth` has no flock
MEMBERS = (36, 84)


def circling_flock(take: Take, t: float, subject: Subject, camera: Camera) -> list[Batch]:
    """Return a tapering ribbon of flyers that circles the subject without hiding it."""
    if take.growth < MIN_GROWTH:
        return []
    rng = Rng(take.shot.place).fork("flock")
    member = np.arange(round(lerp(*MEMBERS, ramp(MIN_GROWTH, 1, take.growth))))
    trail = (member + rng.field("trail", member)) / len(member)
    stray = 0.02 + 0.09 * np.sin(np.pi * trail**0.7)
    out, up = (stray * (rng.field(name, member) - rng.field(name, member, 1)) for name in ("out", "up"))
    way, start = rng.sign("way"), Rng(take.shot.seed).uniform("flock", 0, TAU)

    def position(flown: float) -> NDArray[Any]:
        angle = start + way * (flown - (1.5 + len(member) / 36) * trail)
        radius = 1.45 + 0.35 * trail + out
        rise = 0.1 + 0.5 * np.sin(angle + start + 0.3 * flown) + up
        return subject.centre + subject.radius * vectors(radius * np.cos(angle), radius * np.sin(angle), rise)

    flown = (0.12 * take.rhythm.clock(t) + 0.3 * take.signals.travel(HIGH, t)) * take.shot.haste
    here = position(flown)
    size = lerp(1.9, 0.9, trail) * clear_of_subject(here, subject, camera) * subject.radius / 7
    return flock_batches(take, t, here, position(flown + 0.01) - here, size, trail, camera)


def clear_of_subject(here: NDArray[Any], subject: Subject, camera: Camera) -> NDArray[np.float64]:
    """Return a scale for each point of `here`: 1, but falling to 0 in front of the subject."""
    sight = (subject.centre - camera.position) / np.linalg.norm(subject.centre - camera.position)
    offset = (here - subject.centre) / subject.radius
    beside = smoothstep(0.6, 1.1, np.linalg.norm(np.cross(offset, sight), axis=1))
    return np.maximum(beside, smoothstep(-0.3, 0.3, offset @ sight))


def flock_batches(
    take: Take,
    t: float,
    here: NDArray[Any],
    course: NDArray[Any],
    size: NDArray[Any],
    trail: NDArray[Any],
    camera: Camera,
) -> list[Batch]:
    """Return flyers at `here` that face along `course` (n, 3). `trail` is 0 at the head and 1 at the tail."""
    x, y, z = course.T
    # A flyer shrinks to nothing before it hits the camera or the ground.
    from_camera = np.linalg.norm(here - camera.position, axis=1) / camera.distance * 2 - 0.7
    scale = np.maximum(size * np.minimum(from_camera, here[:, 2]).clip(0, 1), 1e-3)
    heading, pitch = np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))
    return take.troupe(
        "swarm", t, here, heading=heading, pitch=pitch, scale=scale, lag=1.5 * trail, glow=0.55
    )
