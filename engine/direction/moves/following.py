"""A dolly behind the lead, which shows where it is going."""

import numpy as np

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera_path import CameraPath
from songstage.engine.direction.move import Move


def paths(brief: Brief) -> list[CameraPath]:
    elevation = brief.rng.pick("height", (-0.12, 0.2))
    return [
        brief.path(
            bearing=brief.heading + brief.side * (np.pi - brief.rng.uniform("bearing", 0.35, 0.7)),
            sweep=-brief.side * brief.amount(0.1, 0.4),
            elevation=-0.15 if brief.towering else (elevation, elevation + brief.amount(0.03, 0.15)),
            lens=1.25 * brief.lens,
            aperture=0.35,
            shake=0.3,
        )
    ]


MOVE = Move(
    about="Follows the lead from behind.",
    paths=paths,
    sizes=("wide", "medium"),
    needs="travel",
    least_seconds=1.5,
)
