"""Animation clips for rigged characters, as closed-form curves that fit any skeleton.

A clip gives positions for the hips and feet and directions for the limbs, never bone rotations, so neither
the rest pose nor the bones' axes matter. Lengths are in leg lengths, and angles in radians.
"""

from math import cos, pi, sin
from typing import NamedTuple

from songstage.engine.actors.characters.figure import Clip
from songstage.engine.easing import TAU

STRIDE = 0.72  # the length of one step
PLANTED = 0.56  # the share of a walk's loop that a foot spends on the ground
REACH = 0.34  # how far ahead of the hips it lands
HEEL_RISES, HEEL_ANGLE = 0.3, 0.7  # when in the loop the heel starts to lift, and how far it does


class Foot(NamedTuple):
    ahead: float = 0.0
    out: float = 0.03
    lift: float = 0.0
    heel: float = 0.0  # the angle by which it is raised about the tip of the toes


class Arm(NamedTuple):
    swing: float = 0.0  # forward
    out: float = 0.16
    elbow: float = 0.25


class Stance(NamedTuple):
    hips: tuple[float, float, float] = (0, 0, -0.012)  # offset from standing on straight legs
    pelvis: tuple[float, float, float] = (0, 0, 0)  # roll to the right, bend forward, and turn to the left
    chest: tuple[float, float, float] = (0, 0, 0)  # the same angles, relative to the pelvis
    head: tuple[float, float, float] = (0, 0, 0)
    feet: tuple[Foot, Foot] = (Foot(), Foot())  # left and right
    arms: tuple[Arm, Arm] = (Arm(), Arm())


def stance_of(clip: Clip, phase: float) -> Stance:
    """The pose at `phase`, from 0 to 1, of the clip's loop."""
    return {
        Clip.WALK: _walk,
        Clip.IDLE: _idle,
        Clip.DANCE: _dance,
        Clip.BOW: _bow,
        Clip.SIT: lambda _: SITTING,
        Clip.LEAN: lambda _: LEANING,
    }[clip](phase)


def _walk(phase: float) -> Stance:
    turn = TAU * phase
    lead, over = cos(turn), sin(turn)  # how far the left foot leads, and the weight is over it
    left, right = (Arm(0.38 * it - 0.08, 0.14, 0.42 + 0.22 * it) for it in (-lead, lead))
    return Stance(
        hips=(0, 0.02 * over, -0.039 - 0.028 * cos(2 * turn)),
        pelvis=(0.03 * over, 0.02, -0.08 * lead),
        chest=(-0.04 * over, 0.03, 0.19 * lead),
        head=(0, -0.03, -0.1 * lead),
        feet=(_stepping(phase % 1), _stepping((phase + 0.5) % 1)),
        arms=(left, right),
    )


def _stepping(since_landing: float) -> Foot:
    """A foot moves back at the ground's speed while planted, and as it lifts and lands, so it never slips."""
    carried = REACH - 2 * STRIDE * since_landing
    if since_landing < PLANTED:
        risen = max(0, since_landing - HEEL_RISES) / (PLANTED - HEEL_RISES)
        return Foot(carried, 0, 0, HEEL_ANGLE * risen**2)
    swung = (since_landing - PLANTED) / (1 - PLANTED)
    eased = (1 - cos(pi * swung)) / 2
    heel = HEEL_ANGLE * (1 - eased + 2.2 * swung * (1 - swung) ** 3)
    return Foot(carried + 2 * STRIDE * eased, 0, 0.05 * sin(pi * swung), heel)


def _idle(phase: float) -> Stance:
    look, weight = sin(TAU * phase), cos(TAU * phase)
    return Stance(
        hips=(0, 0.035 * weight, -0.016),
        pelvis=(0.04 * weight, 0, 0.06 * look),
        chest=(-0.06 * weight, 0, 0.16 * look),
        head=(0, -0.06, 0.55 * look),
        feet=(Foot(0.06), Foot(-0.04)),
    )


def _dance(phase: float) -> Stance:
    turn = TAU * phase
    sway, bounce = cos(turn), cos(2 * turn)
    feet = [Foot(0, 0.1, 0, 0.5 * max(0, it) ** 2) for it in (-sway, sway)]
    arms = [Arm(0.75 + 0.6 * it, 0.5, 1.6 + 0.25 * bounce) for it in (sway, -sway)]
    return Stance(
        hips=(-0.02, 0.09 * sway, -0.085 - 0.045 * bounce),
        pelvis=(0.1 * sway, 0.06, 0.2 * sin(turn)),
        chest=(-0.2 * sway, 0.05 * bounce, -0.4 * sin(turn)),
        head=(0.08 * sway, 0.12 * bounce, 0),
        feet=(feet[0], feet[1]),
        arms=(arms[0], arms[1]),
    )


def _bow(phase: float) -> Stance:
    low = (1 - cos(TAU * phase)) / 2
    return Stance(
        hips=(-0.1 * low, 0, -0.012 - 0.012 * low),
        pelvis=(0, 0.35 * low, 0),
        chest=(0, 0.3 * low, 0),
        head=(0, 0.15 * low, 0),
        arms=(Arm(0.25 * low), Arm(0.4 * low, 0.16, 0.25 + 1.2 * low)),
    )


SITTING = Stance(
    hips=(-0.3, 0, -0.93),
    pelvis=(0, -0.3, 0),
    chest=(0, 0.45, 0),
    head=(0, -0.1, 0.2),
    feet=(Foot(0.32, 0.07), Foot(0.42, 0.07)),
    arms=(Arm(0.85, 0.2, 0.8), Arm(0.75, 0.2, 0.7)),
)
LEANING = Stance(
    hips=(-0.3, 0, -0.06),
    pelvis=(0, -0.2, 0),
    chest=(0, 0.05, 0),
    head=(0, 0.2, -0.3),
    feet=(Foot(0, 0), Foot(-0.36, 0.02, 0, 0.9)),
    arms=(Arm(-0.25, 0.25, 0.9), Arm(-0.25, 0.25, 0.9)),
)
# The pose for simplifying a mesh in: every joint is bent, and no limb touches another.
CROUCHING = Stance(
    hips=(-0.1, 0, -0.2),
    chest=(0, 0.25, 0),
    feet=(Foot(0, 0.2), Foot(0, 0.2)),
    arms=(Arm(0, 1.0, 1.0), Arm(0, 1.0, 1.0)),
)
