"""A boom up or down."""

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera_path import CameraPath
from songstage.engine.direction.move import Move


def paths(brief: Brief) -> list[CameraPath]:
    low, rise = -0.12, brief.amount(0.24, 0.8)
    # It comes down to end under a set piece, and otherwise tends to rise with the music.
    rises = not brief.towering and brief.rng.chance("rises", 0.65 if brief.shot.tension_rise >= 0 else 0.35)
    elevation = (low, low + rise) if rises else (low + rise, low)
    return [brief.path(elevation=elevation, sweep=brief.way * 0.4 * rise, lens=1.15 * brief.lens)]


MOVE = Move(
    about="Rises from the floor, or comes down to it.",
    paths=paths,
    sizes=("wide", "medium"),
    least_seconds=2.2,
)
