"""A dolly in."""

import numpy as np

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera_path import CameraPath
from songstage.engine.direction.move import Move


def paths(brief: Brief) -> list[CameraPath]:
    closed = np.exp(brief.amount(0.26, 0.7))
    fill = brief.fill * (1.2 if brief.shot.size == "wide" else 1.03)
    return [brief.path(cropped=True, fill=(fill / closed, fill), sweep=brief.way * brief.amount(0.06, 0.25))]


MOVE = Move(about="Closes in on the lead.", paths=paths, least_seconds=1.2)
