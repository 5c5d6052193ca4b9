"""The lead and the other, from the side of the line between them."""

import numpy as np

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera_path import CameraPath
from songstage.engine.direction.move import Move
from songstage.engine.easing import lerp, ramp


def paths(brief: Brief) -> list[CameraPath]:
    other = brief.middle.other
    apart = brief.sight(other)[2]
    fill = min(0.9 * brief.fill, 2.9 * brief.middle.body.radius / (apart + 2.2))  # both fit a wide frame
    # What is far off or huge would not fit in profile, so the camera goes round behind the lead.
    behind = ramp(4, 10, apart + other.radius)
    return [
        brief.path(
            bearing=brief.round_from(other, lerp(1.35, 2.6, behind)),
            sweep=brief.way * brief.amount(0.08, 0.3),
            elevation=-0.1,
            fill=tuple(max(fill, 0.62) / np.exp([brief.amount(0.08, 0.2), 0])),
            lens=0.36,
            across=0.7 * brief.side,
            aperture=0.5,
            subject=lambda at: at.body,
            pivot=None,
            holds=lambda at: [at.other.scaled(0.9)] if brief.has_other else [],
            leeway=0.35,
        )
    ]


MOVE = Move(
    about="Holds the lead and the other in profile.",
    paths=paths,
    sizes=("wide", "medium"),
    needs="other",
    least_seconds=1.2,
)
