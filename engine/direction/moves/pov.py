"""The other, from just before the lead's eyes."""

import numpy as np

from songstage.engine.direction.brief import LARGE, Brief
from songstage.engine.direction.camera import Subject
from songstage.engine.direction.camera_path import CameraPath, Moment
from songstage.engine.direction.move import Move
from songstage.engine.transforms import vectors

CLEAR_OF_THE_FACE, NEAREST = 1.0, 1.2  # metres from the lead, and from the other


def paths(brief: Brief) -> list[CameraPath]:
    middle = brief.middle
    back_of_the_set = Subject(middle.bust.centre + vectors(-7, 0, 0.5), 2.0)
    other = middle.other if brief.has_other else back_of_the_set
    distance = max(brief.sight(other)[2] - CLEAR_OF_THE_FACE, NEAREST)
    if not brief.figure and other.radius < LARGE:  # a beast's head is at one end, so all of it is shown
        distance = max(distance, 2 * other.radius)
    radius = min(other.radius, 0.5 * distance)

    def subject(at: Moment) -> Subject:
        """Of what is too near to see whole, its top."""
        seen = at.other if brief.has_other else other
        return Subject(seen.centre + vectors(0, 0, 0.85 * max(seen.radius - radius, 0)), radius)

    line, pitch, _ = brief.sight(subject(middle))
    lens = float(np.clip(radius / (0.65 * distance), 0.22, 0.7))
    fill = radius / (distance * lens)
    return [
        CameraPath(
            bearing=line + np.pi,
            elevation=-min(pitch, 0.9),
            fill=(fill, fill * np.exp(brief.amount(0.08, 0.2))),
            lens=lens,
            aperture=0.8,
            shake=0.5,
            subject=subject,
            leeway=1.0,
        )
    ]


MOVE = Move(
    about="Sees the other as the lead does.",
    paths=paths,
    sizes=("medium", "close"),
    needs="other",
    shows_lead=False,
)
