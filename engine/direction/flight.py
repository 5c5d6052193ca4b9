"""Flying a course: the camera rides it and banks in its turns, behind a leader that flies a little aside."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.audio.signals import LOW
from songstage.engine.curves import lerp, ratchet
from songstage.engine.direction.camera import Camera, Subject, held
from songstage.engine.direction.course import Course, Points
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.direction.shot import Shot
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

STEEPEST_BANK = 0.34  # radians
BANK_SECONDS = 2.1  # bank for each radian a second of turn
SWELL_SECONDS = 1.5  # the flight hurries where the bass is louder than it is this long before and after


def airspeed(shot: Shot, pace: float) -> float:
    """Metres a second, for a song whose temperament has this `pace`."""
    return lerp(15, 24, pace) * lerp(0.55, 1.25, shot.tension) * shot.haste**0.8


@dataclass(frozen=True)
class Flyer:
    position: Points
    heading: Any
    pitch: Any
    bank: Any  # to the left


@dataclass(frozen=True)
class Flight:
    """A leg takes a whole number of phrases, and the shot begins on one, so turns begin on phrases too."""

    rhythm: Rhythm
    course: Course
    phrases_a_leg: int = 1
    lead_in: int = 0  # phrases from the start of the shot to its first turn
    leader_radius: float = 2.6
    floor: Callable[[float], float] | None = None  # metres by which to raise a place on the course

    @property
    def leg_seconds(self) -> float:
        return self.phrases_a_leg * self._shot.phrase_seconds

    @property
    def lens(self) -> float:
        """Always short, since it is what passes at the sides that shows speed."""
        return lerp(0.5, self._shot.framing.lens, 0.35) + 0.08

    @property
    def distance(self) -> float:
        """From the camera to the leader, which is smaller in the frame than a subject that stands still."""
        return self.leader_radius / (lerp(0.2, 0.55, self._shot.framing.fill) * self.lens)

    def planned(self, progress: ArrayLike) -> Any:
        """The leader's place on the course at some share of the shot, were the music even."""
        shot = self._shot
        first_leg = int(Rng(shot.seed).uniform("first leg", 0, 1000)) - self.lead_in / self.phrases_a_leg
        return first_leg + np.asarray(progress) * (shot.end - shot.start) / self.leg_seconds

    def legs(self, t: float) -> float:
        """The leader's place on the course. It surges on each step, and with the bass."""
        rhythm, shot = self.rhythm, self._shot
        count = rhythm.count(t)
        surge = 0.22 * rhythm.grip(t) * (ratchet(count) - count - 0.3) * shot.beat_seconds
        before, now, after = rhythm.signals.travel(LOW, t + SWELL_SECONDS * np.array([-1, 0, 1]))
        swell = 0.22 * shot.liveliness * (now - (before + after) / 2)
        return float(self.planned(shot.progress(t + surge + swell)))

    def heading(self, legs: float) -> float:
        x, y, _ = self.course.velocity(legs)
        return float(np.arctan2(y, x))

    def flyer(self, t: float, ahead: float = 0.0, left: float = 0.0, above: float = 0.0) -> Flyer:
        """The leader, or one that keeps station some metres from it."""
        framing, legs = self._shot.framing, self.legs(t) + ahead / self._leg_metres
        left -= np.sign(framing.anchor[0]) * min(0.4 * self.distance, 5.5)
        above -= min(lerp(0.13, 0.26, framing.pitch) * self.distance, 3.5)
        heading, here = self.heading(legs), self._on_course(legs)
        step = self._on_course(legs + 1 / self._leg_metres) - here
        return Flyer(
            here + vectors(-left * np.sin(heading), left * np.cos(heading), above),
            heading,
            np.arctan2(step[2], np.hypot(*step[:2])),
            2.2 * self._bank(legs),
        )

    def camera(self, t: float) -> Camera:
        framing, legs = self._shot.framing, self.legs(t) - self.distance / self._leg_metres
        framing = framing.model_copy(
            update={
                "lens": self.lens,
                "anchor": (0.42 * np.sign(framing.anchor[0]), -0.42 - 0.1 * framing.pitch),
                "roll": 0.0,
                "aperture": 0.3 * framing.aperture * (self._shot.size == "close"),
            }
        )
        subject = Subject(self.flyer(t).position, self.leader_radius)
        camera = held(self.rhythm, framing, t, self._on_course(legs), subject)
        return replace(camera, roll=camera.roll + self._bank(legs) * self._shot.liveliness)

    @property
    def _shot(self) -> Shot:
        return self.rhythm.shot

    @cached_property
    def _leg_metres(self) -> float:
        return float(np.linalg.norm(self.course.velocity(self.planned(np.linspace(0, 1, 9))), axis=1).mean())

    def _on_course(self, legs: float) -> Points:
        return self.course.position(legs) + np.array([0, 0, self.floor(legs) if self.floor else 0])

    def _bank(self, legs: float) -> float:
        rate = self.course.rate_of_turn(legs) / self.leg_seconds
        return float(STEEPEST_BANK * np.tanh(BANK_SECONDS * rate / STEEPEST_BANK))
