"""A dolly out, from the lead's head to the whole scene."""

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera import Subject
from songstage.engine.direction.camera_path import CameraPath, Moment
from songstage.engine.direction.move import Move
from songstage.engine.easing import lerp


def paths(brief: Brief) -> list[CameraPath]:
    start = 1 - brief.amount(0.33, 1.0)  # a short or calm shot starts further back
    fill = 0.75 * brief.fill

    def opened(at: Moment) -> float:
        return float(lerp(start, 1.0, max(at.progress, 0)))

    def subject(at: Moment) -> Subject:
        return at.bust.toward(at.body, opened(at))

    def holds(at: Moment) -> list[Subject]:
        return [subject(at).scaled(0.5).toward(it, opened(at) ** 3) for it in brief.context(at)]

    return [
        brief.path(
            sweep=brief.side * brief.amount(0.12, 0.45),
            elevation=(0.0, -0.15 if brief.towering else 0.2),
            fill=(lerp(0.95, fill, start), fill),
            lens=(lerp(0.34, 0.48, start), 0.48),
            aperture=0.25 if brief.towering else 0.6,
            subject=subject,
            pivot=None,
            holds=holds,
            whole=None,
            foreground=0.4,
        )
    ]


MOVE = Move(
    about="Starts close, and pulls back to show the place or the set piece.",
    paths=paths,
    sizes=("wide",),
    least_seconds=2.5,
)
