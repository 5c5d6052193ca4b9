"""Motion curves that follow the music within one shot, slowed where needed to avoid flashing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.audio.signals import HAT, HIGH, KICK, LOW, MID, SNARE, Signals
from songstage.engine.direction.shot import Shot
from songstage.engine.easing import lerp, ramp, ratchet, smoothstep, strike

WIND_UP_SECONDS = 1.8
DROP_SECONDS = 0.9
DRUMS = {LOW: KICK, MID: SNARE, HIGH: HAT}
LESSER_STROKE = 0.6  # the size of a stroke that is not an accent
FILL_WIND_UP = 0.5  # against the wind-up to a drop
EASING_DELAYS = np.linspace(0, 0.08, 5)  # seconds, over which a jump in a curve is spread
CALM_OFFSETS = np.linspace(-0.2, 0.2, 11)  # seconds, over which calm motion averages the spectrum


@dataclass(frozen=True)
class Rhythm:
    """The curves of one shot. A step is a beat, or in fast music a half or a whole bar.

    `count` keeps the beat. Steps and surges follow the drums, and without any the beat. Accents follow the
    drums, or else the notes, or else the beat.
    """

    shot: Shot
    signals: Signals

    @property
    def loop_bars(self) -> int:
        """The bars after which the picture must repeat, or 0."""
        return 0

    def clock(self, t: ArrayLike) -> Any:
        """Return seconds that hold still while the band stops: the time of whatever drifts or turns."""
        return t - self.shot.beat_seconds * self.signals.missed(t)

    def count(self, t: ArrayLike) -> Any:
        """Return the steps so far, whole on a beat. Without a pulse they follow the middle band's level."""
        return self._steps(t)

    def bars(self, t: ArrayLike) -> Any:
        """Return the bars so far, less the beats that fell in stops."""
        if not self.shot.beat_seconds:
            return self.count(t) / 2
        return self.signals.bar(t) - self.signals.missed(t) / self.shot.metre

    def grip(self, t: ArrayLike) -> Any:
        """Return how firmly motion should lock to the beat, 0 to 1."""
        return self._pulse(t) * self.shot.liveliness

    def step(self, t: ArrayLike) -> Any:
        """Return `count` eased so that it jumps on the kick and the snare: a position that moves in time."""
        return self.crests(t)

    def crests(self, t: ArrayLike) -> Any:
        """Return `step` for a periodic wave. Unlike `step`, it does not reverse in a loop."""
        count, played = self._steps(t), self.signals.drumming(t)
        lead = lerp(ratchet(count) - count, self._steps_per_beat * self._lead(MID, t), played)
        return count + self._firmness(played, t) * lead

    def surge(self, t: float) -> Any:
        """Return the beats by which a move leads its clock: it jumps ahead on each kick, and eases back."""
        count, played = self._steps(t), self.signals.drumming(t)
        return self._firmness(played, t) * (lerp(ratchet(count) - count, self._lead(LOW, t), played) - 0.3)

    def accent(self, band: int, t: ArrayLike) -> Any:
        """Return a pulse from 0 to 1 and back on the kick (LOW), the snare (MID) or the hats (HIGH).

        It is for light and large things: each band has at most three in any second, and the snare gives way
        to the kick. It is as strong as the stroke is hard and the band is loud.
        """
        signals = self.signals
        played, struck = signals.played(band, t), signals.accent(band, t)
        if band == HIGH:
            return lerp(signals.hit(HIGH, t), struck, played) * self.shot.liveliness
        presence = signals.presence(band, t)
        pulse = lerp(strike(self._counted(self.shot.accents_per_bar, t)), struck, played)
        return lerp(0.6 * presence, pulse * lerp(0.45, 1.0, presence), self._firmness(played, t))

    def stroke(self, band: int, t: ArrayLike) -> Any:
        """Return `accent`, with a lesser pulse on each stroke that it leaves out: for small motion."""
        return np.maximum(self.accent(band, t), LESSER_STROKE * self.struck(DRUMS[band], t))

    def struck(self, part: int, t: ArrayLike) -> Any:
        """Return `Signals.struck`, which is weaker in calm motion."""
        return self.signals.struck(part, t) * self.shot.liveliness

    def held(self, part: int, t: ArrayLike) -> Any:
        """Return `Signals.held`, which is weaker in calm motion."""
        return self.signals.held(part, t) * self.shot.liveliness

    def spectrum(self, t: float) -> Any:
        """Return `Signals.spectrum`, which is steadier in calm motion."""
        now, liveliness = self.signals.spectrum(t), self.shot.liveliness
        if liveliness == 1:
            return now
        return lerp(np.mean([self.signals.spectrum(at) for at in t + CALM_OFFSETS], axis=0), now, liveliness)

    def impact(self, t: float) -> float:
        """Return an impulse: up to 1 on a drop, an entry or a crash, and 0.5 on a tense shot's bar lines."""
        shot, signals = self.shot, self.signals
        # A bar line that nobody plays has no impact.
        marked = lerp(1.0, max(signals.accent(LOW, t), signals.accent(MID, t)), signals.played(LOW, t))
        struck = ramp(0.15, 1, strike(signals.bar(t), 0.01)) ** 2 * smoothstep(0, 0.5, marked)
        bar = struck * self.grip(t) * smoothstep(0.45, 1.0, shot.tension)
        crash = signals.impact(t) * shot.liveliness * lerp(0.4, 1.0, shot.tension)
        decay = 1 - smoothstep(-DROP_SECONDS, DROP_SECONDS, t - shot.start)
        return float(max(0.5 * bar, crash, min(shot.lands_drop * shot.liveliness * decay * 2, 1.0)))

    def wind_up(self, t: float) -> float:
        """Return a ramp from 0 to 1 over the last seconds before a drop, and to 0.5 through a fill."""
        shot = self.shot
        drop = shot.winds_up * smoothstep(shot.end - WIND_UP_SECONDS, shot.end, t)
        return float(max(drop, FILL_WIND_UP * shot.liveliness * _eased(self.signals.fill, t)))

    def hush(self, t: float) -> float:
        """Return how far lights dim because the band has stopped, 0 to 1."""
        return self.shot.liveliness * _eased(self.signals.stop, t)

    def opening(self, t: float) -> float:
        """Return how far actors unfold: the tension, with a dip before each bar and a burst on impacts.

        They also open and close once through each phrase of the lead.
        """
        burst = self.impact(t) * (1.1 if self.shot.impact == "morph" else 0.6)
        phase = self.signals.bar(t) % 1
        dip = 0.3 * self.grip(t) * smoothstep(0.82, 0.97, phase) * smoothstep(1.0, 0.98, phase)
        tension = self.shot.tension_at(t)
        phrased = lerp(tension, 1.0, 0.3 * self.shot.liveliness * np.sin(np.pi * self.signals.phrase(t)) ** 2)
        return float(phrased * (1 - dip * (1 - self.hush(t))) * (1 - self.wind_up(t)) + burst)

    def _pulse(self, t: ArrayLike) -> Any:
        return smoothstep(0.05, 0.4, self.signals.pulse(t))

    def _firmness(self, played: Any, t: ArrayLike) -> Any:
        """Return `grip`, except that strokes and notes keep half their effect where the beat is unclear."""
        return lerp(0.5 * played, 1.0, self._pulse(t)) * self.shot.liveliness

    def _lead(self, band: int, t: ArrayLike) -> Any:
        """Return `Signals.surge` in beats."""
        return self.signals.surge(band, t) / self.shot.beat_seconds if self.shot.beat_seconds else 0.0

    def _steps(self, t: ArrayLike) -> Any:
        """Return the steps so far, less those that fell in stops."""
        return self._counted(self.shot.steps_per_bar, t) - self._steps_per_beat * self.signals.missed(t)

    @property
    def _steps_per_beat(self) -> float:
        return self.shot.steps_per_bar / self.shot.metre or 1

    def _counted(self, per_bar: int, t: ArrayLike) -> Any:
        if not self.shot.beat_seconds:
            return 0.15 * np.asarray(t) + 0.4 * self.signals.travel(MID, t)
        return self.signals.bar(t) * per_bar if per_bar else self.signals.beat(t)


def _eased(curve: Callable[[ArrayLike], Any], t: float) -> float:
    return float(curve(t - EASING_DELAYS).mean())
