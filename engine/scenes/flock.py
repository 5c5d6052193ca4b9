"""The swarm in flight: ribbons that wheel round a subject."""

import numpy as np

from songstage.engine.audio.signals import HIGH
from songstage.engine.curves import TAU, lerp
from songstage.engine.direction.camera import Subject
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import vectors


def wheeling(take: Take, t: float, subject: Subject, count: int, camera_position: np.ndarray) -> list[Batch]:
    rng = Rng(take.shot.place).fork("flock")
    member = np.arange(count)
    ribbon = member % 3
    trail = (member // 3 + rng.field("trail", member)) / (count // 3 + 1)
    flown = (
        rng.sign("way") * (0.12 * t + 0.3 * take.signals.travel(HIGH, t)) * lerp(0.5, 1, take.shot.liveliness)
    )

    def position(flown: float) -> np.ndarray:
        angle = flown * (1 - 0.15 * ribbon) + TAU * rng.field("start", ribbon) - (1 + count / 50) * trail
        stray = 0.03 + 0.2 * trail
        radius = 1.25 + 0.3 * ribbon + stray * (rng.field("out", member) - 0.5)
        rise = 0.1 * ribbon + 0.45 * np.sin(angle + 2.1 * ribbon) + stray * (rng.field("up", member) - 0.5)
        return subject.centre + subject.radius * vectors(radius * np.cos(angle), radius * np.sin(angle), rise)

    here = position(flown)
    x, y, z = (position(flown + 0.01 * rng.sign("way")) - here).T
    # One that would fly through the lens dwindles away first.
    clearance = np.clip(np.linalg.norm(here - camera_position, axis=1) / subject.radius - 0.6, 1e-3, 1)
    return take.troupe(
        "swarm",
        t,
        here,
        heading=np.arctan2(y, x),
        pitch=np.arctan2(z, np.hypot(x, y)),
        scale=lerp(1.25, 0.5, trail) * clearance * subject.radius / 7,
        lag=1.5 * trail,
    )
