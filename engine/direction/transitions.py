"""The ways into a shot, and their timing. A transition ends at the shot's start, on the bar line."""

import math
from fractions import Fraction
from typing import NamedTuple

from songstage.engine.direction.calming import CALM_LIVELINESS
from songstage.engine.direction.shot import CUT, Shot

LARGEST_SHARE = 0.4  # of the shorter of the two shots
SHORTEST = 0.15  # seconds. Anything quicker would look like a glitch, so it becomes a cut


class Transition(NamedTuple):
    about: str
    beats: float = 0.0  # that it lasts; 0 for a kind of cut
    seconds: tuple[float, float] = (0.0, 0.0)  # the least and the most, whatever the tempo
    fast: bool = False  # it moves the whole picture, so calm motion shows a dissolve instead


MATCH, DISSOLVE, WHIP, WIPE, THROUGH = "match", "dissolve", "whip", "wipe", "through"
TRANSITIONS = {
    CUT: Transition("A cut."),
    MATCH: Transition("A cut, with the subject at the same place and size on both sides."),
    DISSOLVE: Transition("The new shot shows through the old, its lights first.", 4, (0.8, 1.6)),
    WHIP: Transition("The camera whips sideways, and lands on the new shot.", 1, (0.3, 0.5), fast=True),
    WIPE: Transition("A dark shape passes close to the lens, with the new shot behind it.", 2, (0.5, 0.9)),
    THROUGH: Transition("The camera pushes through an opening in the subject.", 2, (0.6, 1.1), fast=True),
}


def transition_seconds(before: Shot, shot: Shot) -> float:
    """Return how much of the end of `before` is taken by the way into `shot`, which is 0 for a cut."""
    kind = TRANSITIONS[shot.transition]
    least, most = kind.seconds
    usual = min(max(kind.beats * before.beat_seconds, least), most) if before.beat_seconds else most
    seconds = min(usual, *(LARGEST_SHARE * (it.end - it.start) for it in (before, shot)))
    return seconds if seconds >= SHORTEST else 0.0


def transition_frames(before: Shot, shot: Shot, fps: Fraction) -> range:
    """Return the frames of `before` that show `shot` too."""
    seconds, cut = transition_seconds(before, shot), round(shot.start * fps)
    return range(min(math.floor((shot.start - seconds) * fps) + 1, cut) if seconds else cut, cut)


def transition_progress(before: Shot, shot: Shot, t: float) -> float:
    """Return 0 until the way into `shot` begins, and 1 from its start."""
    if not (seconds := transition_seconds(before, shot)):
        return float(t >= shot.start)
    return min(max(round(1 + (t - shot.start) / seconds, 6), 0.0), 1.0)


def transition_shown(before: Shot, shot: Shot) -> str:
    """Return the name of the transition to draw, which is gentler if either shot's motion is calm."""
    calm = min(before.liveliness, shot.liveliness) <= CALM_LIVELINESS
    return DISSOLVE if calm and TRANSITIONS[shot.transition].fast else shot.transition
