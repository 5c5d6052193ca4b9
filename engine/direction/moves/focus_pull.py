"""A rack focus between two things at different depths."""

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera import Subject
from songstage.engine.direction.camera_path import CameraPath, Moment
from songstage.engine.direction.move import Move
from songstage.engine.easing import smoothstep


def paths(brief: Brief) -> list[CameraPath]:
    other = brief.middle.other
    # Something small and near is in front of the face, and anything else is beyond the back of the head.
    in_front = brief.sight(other)[2] < 2.0 and other.radius < 0.6

    def focus(at: Moment) -> Subject:
        pulled = smoothstep(0.35, 0.7, at.progress)
        return at.bust.toward(at.other, pulled if brief.has_other and not in_front else 1 - pulled)

    return [
        brief.path(
            bearing=brief.round_from(other, 0.5 if in_front else 2.3),
            sweep=brief.way * brief.amount(0.05, 0.15),
            elevation=-0.05,
            fill=0.62 if in_front else 0.8,
            lens=0.3,
            across=0.6 * brief.side,
            up=0.0,
            aperture=1.5,
            subject=lambda at: at.bust,
            pivot=None,
            holds=lambda at: [at.other.scaled(0.7)],
            whole=None,
            focus=focus,
            leeway=0.3,
        )
    ]


MOVE = Move(
    about="Shifts the focus between the lead and the other.",
    paths=paths,
    sizes=("medium", "close"),
    needs="other",
    tension=(0.0, 0.75),
    least_seconds=1.8,
)
