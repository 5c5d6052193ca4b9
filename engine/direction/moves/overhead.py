"""A view from above, which is less steep under a low roof."""

import numpy as np

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera_path import CameraPath
from songstage.engine.direction.move import Move


def paths(brief: Brief) -> list[CameraPath]:
    # From straight above, one who stands is only a head, so that is kept for one who lies or has company.
    flat = brief.lying or brief.shot.size == "wide"
    fill, at = brief.fill, brief.middle
    if at.company and brief.shot.size == "wide":
        reach = np.linalg.norm(at.company.centre - at.body.centre) + at.company.radius
        fill = float(np.clip(1.25 * at.body.radius / reach, min(0.42, fill), fill))
    return [
        brief.path(
            bearing=brief.heading + brief.side * 0.4,
            sweep=brief.way * brief.amount(0.25, 1.2),
            elevation=elevation,
            fill=(fill / np.exp(brief.amount(0.1, 0.35)), fill),
            lens=1.3 * brief.lens,
            across=0.3 * brief.side,
            up=0.0,
            holds=lambda at: (),
            leeway=1.5,
            foreground=0.0,
        )
        for elevation in (1.5 if brief.lying else 1.0 if flat else 0.9, 0.8, 0.6)
    ]


MOVE = Move(
    about="Looks down from above, and turns.", paths=paths, sizes=("wide", "medium"), least_seconds=1.2
)
