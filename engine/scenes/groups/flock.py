"""The swarm in flight: a ribbon that wheels round a subject."""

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

FIRST_FLIGHT = 0.5  # of a place's growth
MEMBERS = (36, 84)


def wheeling(take: Take, t: float, subject: Subject, camera: Camera) -> list[Batch]:
    """One tapering ribbon, which keeps out of the camera's view of the subject. A quiet place has none."""
    if take.growth < FIRST_FLIGHT:
        return []
    rng = Rng(take.shot.place).fork("flock")
    member = np.arange(round(lerp(*MEMBERS, ramp(FIRST_FLIGHT, 1, take.growth))))
    trail = (member + rng.field("trail", member)) / len(member)
    stray = 0.02 + 0.09 * np.sin(np.pi * trail**0.7)
    out, up = (stray * (rng.field(name, member) - rng.field(name, member, 1)) for name in ("out", "up"))
    way, start = rng.sign("way"), Rng(take.shot.seed).uniform("flock", 0, TAU)

    def position(flown: float) -> NDArray[Any]:
        angle = start + way * (flown - (1.5 + len(member) / 36) * trail)
        radius = 1.45 + 0.35 * trail + out
        rise = 0.1 + 0.5 * np.sin(angle + start + 0.3 * flown) + up
        return subject.centre + subject.radius * vectors(radius * np.cos(angle), radius * np.sin(angle), rise)

    flown = (0.12 * t + 0.3 * take.signals.travel(HIGH, t)) * take.shot.haste
    here = position(flown)
    size = lerp(1.9, 0.9, trail) * clear_of_subject(here, subject, camera) * subject.radius / 7
    return flying(take, t, here, position(flown + 0.01) - here, size, trail, camera)


def clear_of_subject(here: NDArray[Any], subject: Subject, camera: Camera) -> NDArray[np.float64]:
    """1, but falling to 0 for members that would cross in front of the subject."""
    sight = (subject.centre - camera.position) / np.linalg.norm(subject.centre - camera.position)
    offset = (here - subject.centre) / subject.radius
    beside = smoothstep(0.6, 1.1, np.linalg.norm(np.cross(offset, sight), axis=1))
    return np.maximum(beside, smoothstep(-0.3, 0.3, offset @ sight))


def flying(
    take: Take,
    t: float,
    here: NDArray[Any],
    course: NDArray[Any],
    size: NDArray[Any],
    trail: NDArray[Any],
    camera: Camera,
) -> list[Batch]:
    """Members heading along `course`. `trail` runs from 0 at the head of the flock to 1 at its tail."""
    x, y, z = course.T
    # One that would fly through the lens, or into the ground, dwindles away first.
    clearance = np.minimum(
        np.linalg.norm(here - camera.position, axis=1) / camera.distance * 2 - 0.7, here[:, 2]
    ).clip(0, 1)
    heading, pitch = np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))
    return take.troupe(
        "swarm",
        t,
        here,
        heading=heading,
        pitch=pitch,
        scale=np.maximum(size * clearance, 1e-3),
        lag=1.5 * trail,
        glow=0.55,
    )
