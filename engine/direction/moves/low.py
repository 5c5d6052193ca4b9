"""A heroic view: near, tilted and from the floor."""

import numpy as np

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera_path import CameraPath
from songstage.engine.direction.move import Move


def paths(brief: Brief) -> list[CameraPath]:
    fill = min(1.15 * brief.fill, 0.98)
    return [
        brief.path(
            bearing=brief.bearing(0.15, 0.7),
            sweep=brief.way * brief.amount(0.2, 0.6),
            elevation=-0.08 if brief.lying else -0.42,
            fill=(fill / np.exp(brief.amount(0.08, 0.2)), fill),
            lens=0.42 if brief.shot.size == "close" else 0.62,
            across=0.35 * brief.side,
            roll=2 * brief.shot.framing.roll + 0.05 * brief.side * brief.shot.tension,
            aperture=0.4,
        )
    ]


MOVE = Move(
    about="Looks up from the floor, through a short lens.",
    paths=paths,
    sizes=("wide", "medium"),
    tension=(0.35, 1.0),
    least_seconds=0.8,
)
