"""The swarm in flight: ribbons that wheel round a subject."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.audio.signals import HIGH
from songstage.engine.curves import TAU, lerp
from songstage.engine.direction.camera import Camera, Subject
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import vectors


def wheeling(take: Take, t: float, subject: Subject, count: int, camera: Camera) -> list[Batch]:
    rng = Rng(take.shot.place).fork("flock")
    member = np.arange(count)
    ribbon = member % 3
    trail = (member // 3 + rng.field("trail", member)) / (count // 3 + 1)
    flown = rng.sign("way") * (0.12 * t + 0.3 * take.signals.travel(HIGH, t)) * take.shot.haste

    def position(flown: float) -> NDArray[Any]:
        angle = flown * (1 - 0.15 * ribbon) + TAU * rng.field("start", ribbon) - (1 + count / 50) * trail
        stray = 0.03 + 0.2 * trail
        radius = 1.25 + 0.3 * ribbon + stray * (rng.field("out", member) - 0.5)
        rise = 0.1 * ribbon + 0.45 * np.sin(angle + 2.1 * ribbon) + stray * (rng.field("up", member) - 0.5)
        return subject.centre + subject.radius * vectors(radius * np.cos(angle), radius * np.sin(angle), rise)

    here = position(flown)
    size = lerp(1.3, 0.55, trail) * subject.radius / 7
    return flying(take, t, here, position(flown + 0.01 * rng.sign("way")) - here, size, trail, camera)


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
    clearance = np.minimum(np.linalg.norm(here - camera.position, axis=1) / 7 - 0.6, here[:, 2]).clip(1e-3, 1)
    heading, pitch = np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))
    return take.troupe(
        "swarm", t, here, heading=heading, pitch=pitch, scale=size * clearance, lag=1.5 * trail
    )
