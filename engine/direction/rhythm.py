"""Motion curves that follow the music within one shot, slowed where needed to avoid flashing."""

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
    """The curves of one shot. A step is a beat, or in fast music a half or a whole bar."""

    shot: Shot
    signals: Signals

    def count(self, t: ArrayLike) -> Any:
        """Return the steps so far, whole on a beat. Without a pulse they follow the middle band's level."""
        return self._counted(self.shot.steps_per_bar, t)

    def grip(self, t: ArrayLike) -> Any:
        """Return how firmly motion should lock to the beat, 0 to 1."""
        return smoothstep(0.05, 0.4, self.signals.pulse(t)) * self.shot.liveliness

    def step(self, t: ArrayLike) -> Any:
        """Return `count` eased so that it jumps on each step: a position for what moves with the beat."""
        return self.crests(t)

    def crests(self, t: ArrayLike) -> Any:
        """Return `step` for a periodic wave. Unlike `step`, it does not reverse in a loop."""
        count = self._counted(self.shot.steps_per_bar, t)
        return lerp(count, ratchet(count), self.grip(t))

    def surge(self, t: float) -> Any:
        """Return the steps by which a move leads its clock: it jumps ahead on each step, and eases back."""
        count = self._counted(self.shot.steps_per_bar, t)
        return self.grip(t) * (ratchet(count) - count - 0.3)

    def accent(self, band: int, t: ArrayLike) -> Any:
        """Return a pulse from 0 to 1 and back, as strong as the band is loud.

        The low and middle bands move large things, which could flash, so they share one slow grid of beats,
        and only swell without a pulse. The high band moves small things, and follows every hit.
        """
        if band == HIGH:
            return self.signals.hit(HIGH, t) * self.shot.liveliness
        presence = self.signals.presence(band, t)
        struck = strike(self._counted(self.shot.accents_per_bar, t)) * lerp(0.45, 1.0, presence)
        return lerp(0.6 * presence, struck, self.grip(t))

    def impact(self, t: float) -> float:
        """Return an impulse: up to 0.5 on each bar line of a tense shot, and up to 1 on a drop."""
        shot, struck = self.shot, ramp(0.15, 1, strike(self.signals.bar(t), 0.01)) ** 2
        bar = struck * self.grip(t) * smoothstep(0.45, 1.0, shot.tension)
        decay = 1 - smoothstep(-DROP_SECONDS, DROP_SECONDS, t - shot.start)
        return float(max(0.5 * bar, min(shot.lands_drop * shot.liveliness * decay * 2, 1.0)))

    def wind_up(self, t: float) -> float:
        """Return a ramp from 0 to 1 over the last seconds before a drop."""
        return float(self.shot.winds_up * smoothstep(self.shot.end - WIND_UP_SECONDS, self.shot.end, t))

    def opening(self, t: float) -> float:
        """Return how far actors unfold: the tension, with a dip before each bar and a burst on impacts."""
        burst = self.impact(t) * (1.1 if self.shot.impact == "morph" else 0.6)
        phase = self.signals.bar(t) % 1
        dip = 0.3 * self.grip(t) * smoothstep(0.82, 0.97, phase) * smoothstep(1.0, 0.98, phase)
        return float(self.shot.tension_at(t) * (1 - dip) * (1 - self.wind_up(t)) + burst)

    def _counted(self, per_bar: int, t: ArrayLike) -> Any:
        if not self.shot.beat_seconds:
            return 0.15 * np.asarray(t) + 0.4 * self.signals.travel(MID, t)
        return self.signals.bar(t) * per_bar if per_bar else self.signals.beat(t)
