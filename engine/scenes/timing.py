"""When a body's steps fall, and how far through its action it is.

None of this reads the signals, so a camera may ask about any moment of the shot.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from songstage.engine.actors.gait import GAITS, RUN_STANCE
from songstage.engine.actors.postures import AT_REST, Posture, posture_in
from songstage.engine.direction.actions import ACTIONS, DANCE
from songstage.engine.direction.shot import Shot
from songstage.engine.easing import lerp, ramp

LEAP = "leap"
LEAP_SECONDS = 0.65  # about what a leap adds to a running step's time in the air
UNMETRED = 1.3  # a step without a pulse, against the gait's quickest
CALM = 1.4  # scales a step's time in the calmest motion
LEAP_HEIGHT = 0.62  # metres
SHORTEST_CYCLE, LONGEST_CYCLE = 3.0, 4.8  # seconds, in which an action repeats on the spot
TO_MUSIC = "", DANCE, "sing", "play", "swim", "fly"  # the actions that follow the signals instead


@dataclass(frozen=True)
class Manner:
    """How an action is fitted to the story and the place."""

    holding: bool = False  # something, out in one hand
    mirrored: bool = False  # for a camera on its left: it then acts with its left hand, and lies on that side
    underwater: bool = False
    stride: float = 1.0  # scales its steps' length
    slowness: float = 1  # and their time
    lift: float = 1.0  # scales how high it leaps and rises


PLAINLY = Manner()


@dataclass(frozen=True)
class Timing:
    shot: Shot
    action: str
    manner: Manner = PLAINLY

    @cached_property
    def step_seconds(self) -> float:
        """The least power of two beats that is no quicker than the gait allows."""
        shot, gait = self.shot, GAITS.get(self.action, GAITS["walk"])
        quickest = self.manner.slowness * gait.quickest * lerp(CALM, 1, shot.liveliness)
        if not shot.beat_seconds:
            return UNMETRED * quickest
        return float(shot.beat_seconds * 2 ** math.ceil(math.log2(quickest / shot.beat_seconds)))

    @cached_property
    def span(self) -> tuple[float, float]:
        """When an action that is done once starts and ends. Either may lie outside the shot."""
        times = self._episode_start + self.shot.episode_seconds * np.linspace(0, 1, 257)
        early, late = np.interp([0.25, 0.75], self.shot.acted(times, self.action), times)
        return float(1.5 * early - 0.5 * late), float(1.5 * late - 0.5 * early)

    @property
    def once(self) -> bool:
        return ACTIONS[self.action].seconds > 0

    @property
    def stride(self) -> float:
        """Of a step, against the body's plain walk."""
        return GAITS[self.action].stride * self.manner.stride if self.action in GAITS else 0.0

    def progress(self, t: Any) -> Any:
        """From 0 to 1: once for an action that is done once, and otherwise again and again."""
        if self.once:
            return self.shot.acted(t, self.action)
        return (
            (t - self._episode_start) / np.clip(self.shot.episode_seconds, SHORTEST_CYCLE, LONGEST_CYCLE) % 1
        )

    def posture(self, t: float) -> Posture:
        """Of a body that is not human."""
        if self.action in TO_MUSIC:
            return AT_REST
        posture = posture_in(self.action, float(self.flight(t) if self.action == LEAP else self.progress(t)))
        lift, side = (
            self.manner.lift * posture.lift + float(self.height(t)),
            -1 if self.manner.mirrored else 1,
        )
        return posture._replace(lift=lift, turn=side * posture.turn, roll=side * posture.roll)

    def covered(self, t: Any) -> Any:
        """The ground covered since the middle of the shot, in steps of the body's plain walk."""
        return self.stride * (t - (self.shot.start + self.shot.end) / 2) / self.step_seconds

    def steps(self, t: Any) -> Any:
        """Whole when a foot lands, and even for the left. In a leap they pause, half way through a flight."""
        counted = self._counted(t)
        if self.action != LEAP:
            return counted
        (first, skipped), half = self._leap, (1 - RUN_STANCE) / 2
        across = 2 * ramp(0, 1, self.flight(t)) - 1
        paused = half * np.sign(across) * np.abs(across) ** (1 + skipped / half / 2)
        return counted - first - (half + skipped / 2) * across - skipped / 2 + paused

    def flight(self, t: Any) -> Any:
        """0 as a leap leaves the ground and 1 as it lands, unclamped. It is -1 in any other action."""
        if self.action != LEAP:
            return np.full(np.shape(t), -1.0)
        first, skipped = self._leap
        return (self._counted(t) - first - RUN_STANCE) / (skipped + 1 - RUN_STANCE)

    def height(self, t: Any) -> Any:
        """Metres that a leap has raised it."""
        flight = self.flight(t)
        return self.manner.lift * LEAP_HEIGHT * np.clip(4 * flight * (1 - flight), 0, 1)

    @cached_property
    def _episode_start(self) -> float:
        return self.shot.start - self.shot.staging.part[0] * self.shot.episode_seconds

    def _counted(self, t: Any) -> Any:
        """A shot starts on a beat, and with the foot that the episode's last shot left off at."""
        start = self.shot.start
        return (t - start) / self.step_seconds + round((start - self._episode_start) / self.step_seconds)

    @cached_property
    def _leap(self) -> tuple[int, int]:
        """The step from which it takes off, and those that it skips."""
        skipped = max(1, round(LEAP_SECONDS / self.step_seconds))
        return round(self._counted(sum(self.span) / 2) - (skipped + 1 + RUN_STANCE) / 2), skipped
