"""A dolly across the view, from far enough back that things pass in front."""

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera_path import CameraPath
from songstage.engine.direction.move import Move


def paths(brief: Brief) -> list[CameraPath]:
    side = brief.side
    return [
        brief.path(
            bearing=brief.bearing(1.35, 1.6) if brief.travels else brief.bearing(0.5, 1.1),
            slide=0.0 if brief.travels else brief.way * brief.amount(1.3, 4.5),
            elevation=-0.02,
            lens=0.8 * brief.lens,
            across=(0.6 * side, 0.6 * side - side * brief.amount(0.15, 0.45)),
            aperture=0.3 if brief.towering else 1.0,
            leeway=0.5 if brief.travels else 1.0,
            foreground=1.0,
        )
    ]


MOVE = Move(
    about="Tracks sideways, with things passing in front.",
    paths=paths,
    sizes=("wide", "medium"),
    least_seconds=1.5,
)
