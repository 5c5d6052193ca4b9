"""The other in focus, past the lead's head."""

import numpy as np

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera_path import CameraPath
from songstage.engine.direction.move import Move


def paths(brief: Brief) -> list[CameraPath]:
    other = brief.middle.other
    _, pitch, distance = brief.sight(other)
    fill = 0.85 if brief.shot.size == "close" else 0.68
    return [
        brief.path(
            # The nearer the other is, the further round the camera must be to see it past the head.
            bearing=brief.round_from(other, np.pi - np.clip(0.3 + 0.6 / max(distance, 0.1), 0.4, 1.0)),
            sweep=-brief.side * brief.amount(0.05, 0.16),
            elevation=0.08 - 0.6 * min(pitch, 0.6),
            fill=(fill / np.exp(brief.amount(0.08, 0.25)), fill),
            lens=0.36,
            across=0.8 * brief.side,
            up=-0.9,
            aperture=0.7 * brief.has_other,
            subject=lambda at: at.bust,
            pivot=None,
            holds=lambda at: [at.other.scaled(0.8)],
            whole=None,
            focus=(lambda at: at.other) if brief.has_other else None,
            leeway=0.25,
        )
    ]


MOVE = Move(
    about="Looks over the lead's shoulder at the other.",
    paths=paths,
    sizes=("medium", "close"),
    needs="other",
    least_seconds=1.2,
)
