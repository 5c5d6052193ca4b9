"""An operator who walks round the lead with a short lens."""

import numpy as np

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera_path import CameraPath
from songstage.engine.direction.move import Move


def paths(brief: Brief) -> list[CameraPath]:
    roll = brief.shot.framing.roll + 0.07 * brief.way * brief.shot.tension * brief.shot.liveliness
    return [
        brief.path(
            cropped=True,
            bearing=brief.bearing(0.3, 1.0),
            sweep=brief.way * brief.amount(0.25, 0.8),
            fill=(brief.fill / np.exp(brief.amount(0.1, 0.2)), brief.fill),
            lens=1.25 * brief.lens,
            roll=(0.3 * roll, roll),
            shake=1.0,
            pivot=None,
        )
    ]


MOVE = Move(
    about="Is carried near the lead, and jolts with the music.",
    paths=paths,
    sizes=("medium", "close"),
    tension=(0.5, 1.0),
    least_seconds=0.6,
)
