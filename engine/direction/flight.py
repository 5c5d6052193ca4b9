"""A chase camera that follows a course and banks in its turns, behind a leader that flies above it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.audio.signals import LOW
from songstage.engine.direction.camera import Camera, Subject, handheld_camera
from songstage.engine.direction.course import Course, Points
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.direction.shot import Shot
from songstage.engine.easing import lerp
from songstage.engine.look.identity import Identity
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, attitude, translation, vectors

STEEPEST_BANK = 0.34  # radians
BANK_SECONDS = 2.1  # radians of bank for each radian per second of turn
ANTICIPATION = 0.6  # seconds by which a craft banks before a turn
MAX_LEADER_OFFSET = 6.0  # metres from the course to the leader, sideways
SWELL_SECONDS = 1.5  # the flight speeds up where the bass is louder than it is this long before and after


def airspeed(shot: Shot, identity: Identity) -> float:
    """Return the shot's flying speed in metres per second."""
    pace = identity.personality.temperament.pace
    return lerp(15, 24, pace) * lerp(0.55, 1.25, shot.tension) * shot.haste**0.8


@dataclass(frozen=True)
class Flyers:
    """Poses of aircraft. The angles share one shape, and are those that `Take.troupe` takes."""

    position: Points
    heading: Any
    pitch: Any
    bank: Any

    @property
    def matrices(self) -> Matrices:
        """The transforms from each aircraft to the world, shaped (..., 4, 4)."""
        return translation(self.position) @ attitude(self.heading, self.pitch, self.bank)


@dataclass(frozen=True)
class Flight:
    """One shot's flight. A leg lasts a whole number of phrases, so every turn begins on a phrase."""

    rhythm: Rhythm
    course: Course
    phrases_a_leg: int = 1
    lead_in: int = 0  # phrases from the start of the shot to its first turn
    leader_radius: float = 2.6
    leeway: float = 1.0  # 0 to 1; lower keeps the leader nearer the middle and higher, as between walls
    gives_way: bool = True  # whether the leader is framed smaller at the climax, beside the colossus
    floor: Callable[[Any], Any] | None = None  # metres to add to the course's height, at a position in legs

    @property
    def leg_seconds(self) -> float:
        return self.phrases_a_leg * self._shot.phrase_seconds

    @property
    def lens(self) -> float:
        """The lens, which is always wide, because the edges of the frame show the speed."""
        return lerp(0.5, self._shot.framing.lens, 0.35) + 0.08

    @property
    def distance(self) -> float:
        """The distance from the camera to the leader."""
        return self.leader_radius / (self._fill * self.lens)

    def planned(self, progress: ArrayLike) -> Any:
        """Return the leader's position in legs at `progress` through the shot, ignoring the music."""
        shot = self._shot
        first_leg = int(Rng(shot.seed).uniform("first leg", 0, 1000)) - self.lead_in / self.phrases_a_leg
        return first_leg + np.asarray(progress) * (shot.end - shot.start) / self.leg_seconds

    @cached_property
    def legs(self) -> Callable[[float], float]:
        """The leader's position in legs at a time. Cached, since the camera and the flyers both need it."""
        return lru_cache(1)(self._legs)

    def _legs(self, t: float) -> float:
        """The leader surges ahead of its plan on each step, and with the bass."""
        rhythm, shot = self.rhythm, self._shot
        surge = 0.22 * rhythm.surge(t) * shot.beat_seconds
        before, now, after = rhythm.signals.travel(LOW, t + SWELL_SECONDS * np.array([-1, 0, 1]))
        swell = 0.22 * shot.liveliness * (now - (before + after) / 2)
        return float(self.planned(shot.progress(t + surge + swell)))

    def heading(self, legs: ArrayLike) -> Any:
        """Return the course's direction at `legs`, anticlockwise from x."""
        velocity = self.course.velocity(legs)
        return np.arctan2(velocity[..., 1], velocity[..., 0])

    def flyers(self, t: float, ahead: ArrayLike, left: ArrayLike, above: ArrayLike) -> Flyers:
        """Return the poses of aircraft at these offsets from the leader, which broadcast together."""
        legs = self.legs(t) + np.asarray(ahead) / self._leg_metres
        step = self._on_course(legs + 1 / self._leg_metres) - self._on_course(legs)
        pitch = np.arctan2(step[..., 2], np.hypot(step[..., 0], step[..., 1]))
        early = legs + ANTICIPATION / self.leg_seconds
        heading, bank = self.heading(early), -2.1 * self._bank(early)
        return Flyers(self._offset_point(legs, left, above), heading, pitch, bank)

    def line_of_sight(self, legs: ArrayLike) -> tuple[Points, Points]:
        """Return the positions of the camera and of the leader, when the leader is at `legs`."""
        return self._on_course(np.asarray(legs) - self._lead), self._offset_point(legs, 0, 0)

    def camera(self, t: float) -> Camera:
        shot, legs = self._shot, self.legs(t)
        # The leader slides across the frame into a turn, as if the camera were slow to follow.
        across = -0.75 * np.tanh(1.3 * self._slope_left(legs))
        horizon = -0.33 if shot.act == "climax" else -0.2
        up = min((horizon + self._slope_up / self.lens) / (1 - self._fill), 0.6)
        framing = shot.reframed(lens=self.lens, anchor=(across, up), roll=0.0, aperture=0.0).framing
        eye, leader = self.line_of_sight(legs)
        camera = handheld_camera(self.rhythm, framing, t, eye, Subject(leader, self.leader_radius))
        roll = camera.roll + float(self._bank(legs - self._lead)) * shot.liveliness
        return replace(camera, roll=roll, looks_past=True)

    @property
    def _shot(self) -> Shot:
        return self.rhythm.shot

    @property
    def _lead(self) -> float:
        """The distance from the camera to the leader, in legs."""
        return self.distance / self._leg_metres

    @property
    def _fill(self) -> float:
        """The leader's radius on screen, which is smaller than a stationary subject's."""
        fill = 0.63 * self._shot.framing.fill**0.55
        return 0.72 * fill if self.gives_way and self._shot.act == "climax" else fill

    @property
    def _slope_up(self) -> float:
        """The slope from the camera up to the leader, which shows its wings against the sky."""
        return min(lerp(0.27, 0.2, self._shot.framing.pitch) + 0.2 * (1 - self.leeway), 4.5 / self.distance)

    def _slope_left(self, legs: ArrayLike) -> Any:
        """Return the slope from the camera to the leader, leftward. The leader cuts inside each turn."""
        usual = -self._shot.framing.side * self._usual_slope
        return self.leeway * (usual + 0.9 * self._bank(legs))

    @cached_property
    def _usual_slope(self) -> float:
        return Rng(self._shot.seed).uniform("aside", 0.3, 0.55)

    @cached_property
    def _leg_metres(self) -> float:
        return float(np.linalg.norm(self.course.velocity(self.planned(np.linspace(0, 1, 9))), axis=1).mean())

    def _on_course(self, legs: ArrayLike) -> Points:
        return self.course.position(legs) + vectors(0, 0, self.floor(legs) if self.floor else 0)

    def _offset_point(self, legs: ArrayLike, left: Any, above: Any) -> Points:
        heading = self.heading(legs)
        left = left + MAX_LEADER_OFFSET * np.tanh(self._slope_left(legs) * self.distance / MAX_LEADER_OFFSET)
        above = above + self._slope_up * self.distance
        return self._on_course(legs) + vectors(-left * np.sin(heading), left * np.cos(heading), above)

    def _bank(self, legs: ArrayLike) -> Any:
        rate = self.course.rate_of_turn(legs) / self.leg_seconds
        return STEEPEST_BANK * np.tanh(BANK_SECONDS * rate / STEEPEST_BANK)
