"""A camera on a tripod. It pans only as far as it must to keep the lead."""

from dataclasses import replace

import numpy as np

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera_path import CameraPath
from songstage.engine.direction.move import Move

FURTHEST = 2.0  # screen units that the lead may stray, before the camera goes along with it


def paths(brief: Brief) -> list[CameraPath]:
    plain = brief.path()
    rest = plain.subject(brief.middle)
    if brief.shot.size == "close" and not brief.travels:
        # The same in every place, so that two such shots make a match cut.
        bearing, across = brief.heading + 0.2 * brief.side, 0.3 * brief.side
        return [
            replace(plain, bearing=bearing, elevation=0.4 * brief.lying, lens=0.28, across=across, roll=0.0)
        ]
    strays = max(float(np.linalg.norm(plain.subject(at).centre - rest.centre)) for at in brief.moments)
    if strays > FURTHEST * rest.radius / brief.fill:  # it would pass too near, or become a speck
        return [replace(plain, bearing=brief.bearing(1.1, 1.4))]
    return [
        replace(
            plain,
            bearing=brief.bearing(1.1, 1.4) if brief.travels else brief.bearing(0.0, 0.6),
            fill=0.9 * brief.fill,
            across=0.0 if brief.travels else plain.across,
            subject=lambda at: rest.toward(plain.subject(at), 0.5 * brief.travels),
            pivot=rest,
            holds=lambda at: [plain.subject(at), *plain.holds(at)],
            focus=plain.subject,
        )
    ]


MOVE = Move(about="Stands still, and lets the lead move in the frame.", paths=paths, least_seconds=0.6)
