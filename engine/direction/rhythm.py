"""The music as one shot feels it. Every reader takes one time or many."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.audio.signals import HIGH, MID, Signals
from songstage.engine.direction.shot import Shot
from songstage.engine.easing import lerp, ramp, ratchet, smoothstep, strike

WIND_UP_SECONDS = 1.8
DROP_SECONDS = 0.9


@dataclass(frozen=True)
class Rhythm:
    shot: Shot
    signals: Signals

    def count(self, t: ArrayLike) -> Any:
        """Steps so far, whole on a beat. Without a pulse they follow the swell of the music."""
        return self._counted(self.shot.steps_per_bar, t)

    def grip(self, t: ArrayLike) -> Any:
        """How firmly motion should lock to the beat, 0 to 1."""
        return smoothstep(0.05, 0.4, self.signals.pulse(t)) * self.shot.liveliness

    def step(self, t: ArrayLike) -> Any:
        """A position for whatever moves on with each beat."""
        return self.crests(t)

    def crests(self, t: ArrayLike) -> Any:
        """The same, for a wave, of which only the phase shows."""
        count = self._counted(self.shot.steps_per_bar, t)
        return lerp(count, ratchet(count), self.grip(t))

    def surge(self, t: float) -> Any:
        """Beats by which a move runs ahead of its clock: it leaps on each step, and eases back."""
        count = self._counted(self.shot.steps_per_bar, t)
        return self.grip(t) * (ratchet(count) - count - 0.3)

    def accent(self, band: int, t: ArrayLike) -> Any:
        """From 0 to 1 and back, as strongly as the band plays.

        What goes there and back can flash. The low and middle bands move large things, so they share one slow
        grid of beats, and only swell without it. The high band moves sparks, and follows every hit.
        """
        if band == HIGH:
            return self.signals.hit(HIGH, t) * self.shot.liveliness
        presence = self.signals.presence(band, t)
        struck = strike(self._counted(self.shot.accents_per_bar, t)) * lerp(0.45, 1.0, presence)
        return lerp(0.6 * presence, struck, self.grip(t))

    def impact(self, t: float) -> float:
        """A blow on each bar line of a tense passage, and a full one as a drop lands."""
        shot = self.shot
        bar = (
            ramp(0.15, 1, strike(self.signals.bar(t), 0.01)) ** 2
            * self.grip(t)
            * smoothstep(0.45, 1.0, shot.tension)
        )
        drop = (
            shot.lands_drop
            * shot.liveliness
            * (1 - smoothstep(-DROP_SECONDS, DROP_SECONDS, t - shot.start))
            * 2
        )
        return float(max(0.5 * bar, min(drop, 1.0)))

    def wind_up(self, t: float) -> float:
        """Rises to 1 as a drop comes: the picture draws in and holds its breath."""
        return float(self.shot.winds_up * smoothstep(self.shot.end - WIND_UP_SECONDS, self.shot.end, t))

    def opening(self, t: float) -> float:
        """How far bodies stand open."""
        burst = self.impact(t) * (1.1 if self.shot.impact == "morph" else 0.6)
        phase = self.signals.bar(t) % 1
        intake = (
            0.3 * self.grip(t) * smoothstep(0.82, 0.97, phase) * smoothstep(1.0, 0.98, phase)
        )  # before each bar
        return float(self.shot.tension_at(t) * (1 - intake) * (1 - self.wind_up(t)) + burst)

    def _counted(self, per_bar: int, t: ArrayLike) -> Any:
        if not self.shot.beat_seconds:
            return 0.15 * np.asarray(t) + 0.4 * self.signals.travel(MID, t)
        return self.signals.bar(t) * per_bar if per_bar else self.signals.beat(t)
