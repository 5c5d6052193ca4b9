"""A long swoop from the far end of the place."""

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera_path import CameraPath, scaled_at
from songstage.engine.direction.move import Move
from songstage.engine.easing import lerp

FURTHEST = 12.0  # metres


def paths(brief: Brief) -> list[CameraPath]:
    lens, fill = 0.58, min(1.35 * brief.fill, 0.95)
    furthest = brief.path().subject(brief.middle).radius / (FURTHEST * lens)
    flown = brief.amount(0.42, 1.0)
    return [
        brief.path(
            bearing=brief.bearing(0.1, 0.5),
            sweep=way * flown * 0.7,
            elevation=(lerp(-0.12, height, flown), -0.12),
            fill=(scaled_at((fill, furthest), flown), fill),
            lens=lens,
            roll=(-0.14 * way * flown, 0.0),  # it banks into the turn
            aperture=0.3,
            leeway=1.0,
            foreground=0.6,
        )
        for way, height in ((brief.way, 0.25), (-brief.way, 0.04))
    ]


MOVE = Move(
    about="Flies through the place to the lead.",
    paths=paths,
    sizes=("wide",),
    tension=(0.25, 1.0),
    least_seconds=2.5,
)
