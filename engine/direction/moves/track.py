"""The camera on one of the lines that a location offers."""

import numpy as np

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera_path import CameraPath
from songstage.engine.direction.move import Move
from songstage.engine.direction.vantage import Vantage


def paths(brief: Brief) -> list[CameraPath]:
    shot = brief.shot
    fitting = {index: 1.0 for index, it in enumerate(brief.vantages) if it.size == shot.size}
    return [_along(brief.vantages[index], brief) for index in brief.rng.ranked("vantage", fitting)]


def _along(vantage: Vantage, brief: Brief) -> CameraPath:
    """It goes as far along the line as the shot's orbit would have taken it."""
    framing, plain = brief.shot.framing, brief.path()
    subject, length = plain.subject(brief.middle), np.linalg.norm(np.subtract(vantage.end, vantage.start))
    x, y, z = offset = np.add(vantage.start, vantage.end) / 2 - subject.centre
    distance = float(np.linalg.norm(offset))
    lens = min(vantage.lens, subject.radius / (distance * brief.fill))
    across, up = np.copysign(max(abs(vantage.anchor[0]), 0.3), brief.side), vantage.anchor[1]
    if framing.under_title:
        lens, (across, up) = max(lens, subject.radius / (distance * framing.fill)), framing.anchor
    # A longer lens would pan faster, and a medium's hard marks flash if they pass quickly.
    slowing = min(1.0, lens / framing.lens) * (0.4 if brief.shot.lighting.medium else 1)
    return brief.path(
        bearing=np.arctan2(y, x),
        slide=np.clip(slowing * framing.orbit * distance, -0.9 * length, 0.9 * length),
        elevation=np.arcsin(z / distance),
        fill=subject.radius / (distance * lens),
        lens=lens,
        across=across,
        up=up * (brief.shot.size != "close"),
        leeway=0.15,
        foreground=0.0,
    )


MOVE = Move(about="Slides along one of the place's own vantages.", paths=paths)
