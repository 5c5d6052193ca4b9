"""An arc about the lead, up to a whole circle."""

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera_path import CameraPath
from songstage.engine.direction.move import Move
from songstage.engine.easing import TAU


def paths(brief: Brief) -> list[CameraPath]:
    sweep = brief.way * brief.amount(0.55, 1.0 if brief.towering else TAU)
    lens = 1.45 * brief.lens  # the shorter it is, the further round the set can pass without flashing
    return [brief.path(bearing=brief.bearing(0.1, 0.7), sweep=sweep, across=0.25 * brief.side, lens=lens)]


MOVE = Move(
    about="Circles the lead, as far as the place and the time allow.",
    paths=paths,
    sizes=("wide", "medium"),
    tension=(0.3, 1.0),
    least_seconds=2.0,
)
