"""A dolly ahead of the lead, which gains on it."""

import numpy as np

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera_path import CameraPath
from songstage.engine.direction.move import Move


def paths(brief: Brief) -> list[CameraPath]:
    angles = (0.3, 0.6) if brief.figure else (0.55, 0.85)
    return [
        brief.path(
            cropped=brief.rng.chance("cropped", 0.4),
            bearing=brief.heading + brief.side * brief.rng.uniform("bearing", *angles),
            elevation=-0.12,
            fill=(brief.fill / np.exp(brief.amount(0.12, 0.3)), brief.fill),
            lens=1.25 * brief.lens,
            shake=0.35,
        )
    ]


MOVE = Move(about="Backs away before the lead.", paths=paths, sizes=("medium", "close"), needs="travel")
