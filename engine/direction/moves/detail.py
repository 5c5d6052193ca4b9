"""An insert: the part of the picture that the action is about."""

import numpy as np

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera import Subject
from songstage.engine.direction.camera_path import Aim, CameraPath, Moment
from songstage.engine.direction.move import Move
from songstage.engine.transforms import vectors

DISTANCE = 1.5  # metres
HANDIWORK = "play", "take", "plant"


def paths(brief: Brief) -> list[CameraPath]:
    subject, angle, elevation = _detail(brief)
    return [
        brief.path(
            bearing=brief.heading + brief.side * angle,
            sweep=brief.way * brief.amount(0.14, 0.4),
            elevation=elevation,
            fill=(0.95 / np.exp(brief.amount(0.1, 0.25)), 0.95),
            lens=float(np.clip(subject(brief.middle).radius / DISTANCE, 0.14, 0.4)),
            across=0.4 * brief.side,
            up=0.0,
            aperture=1.5,
            subject=subject,
            pivot=None,
            holds=lambda at: (),
            whole=None,
            foreground=0.0,
        )
    ]


def _detail(brief: Brief) -> tuple[Aim, float, float]:
    """Return what to show, and the angles round from the lead's front and up from which to show it."""
    if brief.middle.motif:
        return _motif, 0.7, 0.1
    if brief.figure and brief.travels:
        return _feet, 1.2, 0.05
    if brief.figure and brief.shot.action in HANDIWORK:
        return lambda at: at.hands, 0.6, 0.15
    return _mask, brief.rng.uniform("bearing", 0.15, 0.6), 0.5 if brief.lying else -0.05


def _motif(at: Moment) -> Subject:
    motif = at.motif or at.hands
    return Subject(motif.centre, max(1.3 * motif.radius, 0.3))


def _feet(at: Moment) -> Subject:
    return Subject(np.array([*at.body.centre[:2], at.floor + 0.35]), 0.5)


def _mask(at: Moment) -> Subject:
    return Subject(at.bust.centre + vectors(0, 0, 0.15 * at.bust.radius), 0.52 * at.bust.radius)


MOVE = Move(
    about="Goes very close to the motif, the hands, the mask or the feet.",
    paths=paths,
    sizes=("close",),
    least_seconds=0.6,
)
