"""A dolly in with a zoom out, which keeps the lead's size."""

import numpy as np

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera_path import CameraPath
from songstage.engine.direction.move import Move


def paths(brief: Brief) -> list[CameraPath]:
    widest = 0.4 if brief.shot.size == "close" else 0.62
    return [
        brief.path(
            cropped=True,
            bearing=brief.heading + brief.side * brief.rng.uniform("bearing", 0.1, 0.4),
            elevation=0.35 if brief.lying else -0.05,
            lens=(widest / np.exp(brief.amount(0.5, 1.2)), widest),
            across=0.15 * brief.side,
            aperture=0.35,  # the change is in the background, which must be seen
            holds=lambda at: (),
        )
    ]


MOVE = Move(
    about="Closes in as the lens widens, so that the place falls away behind the lead.",
    paths=paths,
    sizes=("medium", "close"),
    tension=(0.55, 1.0),
    least_seconds=1.8,
)
