"""Flying a course: the camera rides it and banks in its turns, behind a leader that flies above it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.spec import X, Y, Z
from songstage.engine.audio.signals import LOW
from songstage.engine.direction.camera import Camera, Subject, held
from songstage.engine.direction.course import Course, Points
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.direction.shot import Shot
from songstage.engine.easing import lerp
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, rotation, translation, vectors

STEEPEST_BANK = 0.34  # radians
BANK_SECONDS = 2.1  # bank for each radian a second of turn
ANTICIPATION = 0.6  # seconds by which a craft leans into a turn before it comes to it
WIDEST_STATION = 6.0  # metres from the course to the leader, sideways
MOTES_IN_FLIGHT = 0.25  # so much is rushing past already
SWELL_SECONDS = 1.5  # the flight hurries where the bass is louder than it is this long before and after


def airspeed(shot: Shot, pace: float) -> float:
    """Metres a second, for a song whose temperament has this `pace`."""
    return lerp(15, 24, pace) * lerp(0.55, 1.25, shot.tension) * shot.haste**0.8


@dataclass(frozen=True)
class Flyers:
    position: Points
    heading: Any
    pitch: Any
    bank: Any  # to the left

    @property
    def matrices(self) -> Matrices:
        attitude = rotation(Z, self.heading) @ rotation(Y, -self.pitch) @ rotation(X, -self.bank)
        return translation(self.position) @ attitude


@dataclass(frozen=True)
class Flight:
    """A leg takes a whole number of phrases, and the shot begins on one, so turns begin on phrases too."""

    rhythm: Rhythm
    course: Course
    phrases_a_leg: int = 1
    lead_in: int = 0  # phrases from the start of the shot to its first turn
    leader_radius: float = 2.6
    leeway: float = 1.0  # less, between walls: the leader then keeps to the middle, and higher
    gives_way: bool = True  # at the climax the leader is smaller, beside what it flies toward
    floor: Callable[[Any], Any] | None = None  # metres by which to raise a place on the course

    @property
    def leg_seconds(self) -> float:
        return self.phrases_a_leg * self._shot.phrase_seconds

    @property
    def lens(self) -> float:
        """Always short, since it is what passes at the sides that shows speed."""
        return lerp(0.5, self._shot.framing.lens, 0.35) + 0.08

    @property
    def distance(self) -> float:
        """From the camera to the leader."""
        return self.leader_radius / (self._fill * self.lens)

    def planned(self, progress: ArrayLike) -> Any:
        """The leader's place on the course at some share of the shot, were the music even."""
        shot = self._shot
        first_leg = int(Rng(shot.seed).uniform("first leg", 0, 1000)) - self.lead_in / self.phrases_a_leg
        return first_leg + np.asarray(progress) * (shot.end - shot.start) / self.leg_seconds

    def legs(self, t: float) -> float:
        """The leader's place on the course. It surges on each step, and with the bass."""
        rhythm, shot = self.rhythm, self._shot
        surge = 0.22 * rhythm.surge(t) * shot.beat_seconds
        before, now, after = rhythm.signals.travel(LOW, t + SWELL_SECONDS * np.array([-1, 0, 1]))
        swell = 0.22 * shot.liveliness * (now - (before + after) / 2)
        return float(self.planned(shot.progress(t + surge + swell)))

    def heading(self, legs: ArrayLike) -> Any:
        velocity = self.course.velocity(legs)
        return np.arctan2(velocity[..., 1], velocity[..., 0])

    def flyers(self, t: float, ahead: ArrayLike, left: ArrayLike, above: ArrayLike) -> Flyers:
        """Those that keep station so many metres from the leader."""
        legs = self.legs(t) + np.asarray(ahead) / self._leg_metres
        step = self._on_course(legs + 1 / self._leg_metres) - self._on_course(legs)
        pitch = np.arctan2(step[..., 2], np.hypot(step[..., 0], step[..., 1]))
        eager = legs + ANTICIPATION / self.leg_seconds
        return Flyers(self._station(legs, left, above), self.heading(eager), pitch, 2.1 * self._bank(eager))

    def line_of_sight(self, legs: ArrayLike) -> tuple[Points, Points]:
        """The camera, and the leader at those places."""
        return self._on_course(np.asarray(legs) - self._lead), self._station(legs, 0, 0)

    def camera(self, t: float) -> Camera:
        shot, legs = self._shot, self.legs(t)
        # The leader slides across the frame into a turn, as if the camera were slow to follow.
        across = -0.75 * np.tanh(1.3 * self._aside(legs))
        horizon = -0.33 if shot.act == "climax" else -0.2
        up = min((horizon + self._aloft / self.lens) / (1 - self._fill), 0.6)
        framing = shot.framing.model_copy(
            update={"lens": self.lens, "anchor": (across, up), "roll": 0.0, "aperture": 0.0}
        )
        eye, leader = self.line_of_sight(legs)
        camera = held(self.rhythm, framing, t, eye, Subject(leader, self.leader_radius))
        roll = camera.roll + float(self._bank(legs - self._lead)) * shot.liveliness
        return replace(camera, roll=roll, looks_past=True)

    @property
    def _shot(self) -> Shot:
        return self.rhythm.shot

    @property
    def _lead(self) -> float:
        """Legs from the camera to the leader."""
        return self.distance / self._leg_metres

    @property
    def _fill(self) -> float:
        """Less than a subject's that stands still."""
        fill = 0.63 * self._shot.framing.fill**0.55
        return 0.72 * fill if self.gives_way and self._shot.act == "climax" else fill

    @property
    def _aloft(self) -> float:
        """The leader's slope above the camera, which sets its wings against the sky."""
        return min(lerp(0.27, 0.2, self._shot.framing.pitch) + 0.2 * (1 - self.leeway), 4.5 / self.distance)

    def _aside(self, legs: ArrayLike) -> Any:
        """Its slope to the left. It cuts inside each turn, where its bank shows the camera its wings."""
        usual = -np.sign(self._shot.framing.anchor[0]) * self._usual_aside
        return self.leeway * (usual + 0.9 * self._bank(legs))

    @cached_property
    def _usual_aside(self) -> float:
        return Rng(self._shot.seed).uniform("aside", 0.3, 0.55)

    @cached_property
    def _leg_metres(self) -> float:
        return float(np.linalg.norm(self.course.velocity(self.planned(np.linspace(0, 1, 9))), axis=1).mean())

    def _on_course(self, legs: ArrayLike) -> Points:
        return self.course.position(legs) + vectors(0, 0, self.floor(legs) if self.floor else 0)

    def _station(self, legs: ArrayLike, left: Any, above: Any) -> Points:
        heading = self.heading(legs)
        left = left + WIDEST_STATION * np.tanh(self._aside(legs) * self.distance / WIDEST_STATION)
        above = above + self._aloft * self.distance
        return self._on_course(legs) + vectors(-left * np.sin(heading), left * np.cos(heading), above)

    def _bank(self, legs: ArrayLike) -> Any:
        rate = self.course.rate_of_turn(legs) / self.leg_seconds
        return STEEPEST_BANK * np.tanh(BANK_SECONDS * rate / STEEPEST_BANK)
