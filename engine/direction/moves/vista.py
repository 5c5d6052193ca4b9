"""An extreme wide shot, which drifts."""

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera_path import CameraPath
from songstage.engine.direction.move import Move

DISTANCE = 12.0  # metres


def paths(brief: Brief) -> list[CameraPath]:
    lens, radius = 0.5, brief.middle.body.radius
    fill = radius / (lens * DISTANCE * (0.7 if brief.shot.lighting.drawn else 1))
    low = brief.towering or brief.rng.chance("low", 0.4)
    return [
        brief.path(
            bearing=brief.bearing(0.0, 0.5),
            slide=brief.way * brief.amount(0.7, 3.0),
            elevation=(0.0, 0.03) if low else (0.2, 0.2 + brief.amount(0.02, 0.08)),
            fill=fill * nearer,
            lens=lens,
            across=0.35 * brief.side,
            up=-0.5,
            aperture=0.0,
            subject=lambda at: at.body,
            pivot=brief.middle.body,
            leeway=0.8,
            foreground=0.4,
        )
        for nearer in (1.0, 1.45, 2.0)
    ]


MOVE = Move(
    about="Shows the whole place from far off, with the lead small in it.",
    paths=paths,
    sizes=("wide",),
    tension=(0.0, 0.75),
    least_seconds=2.0,
)
