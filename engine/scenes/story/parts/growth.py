"""How far a set piece has grown at one moment."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.audio.signals import LOW
from songstage.engine.direction.shot import Shot
from songstage.engine.easing import ease_out, lerp, ramp
from songstage.engine.scenes.take import Take

PROMISE = 0.3  # of `Staging.grown`: the climax starts above it
BURST, BURST_SECONDS = 0.62, 0.55  # the share of the climax that comes at once, and its time constant
LONG_AGO = 1e3  # seconds


@dataclass(frozen=True)
class Growth:
    promise: float  # 0 when it is dormant, and 1 from the eve of the climax
    climax: float  # 0 to 1
    since: float  # seconds since the climax began, and negative before it
    pulse: float  # 0 to 1, on the kick
    clock: float  # seconds, for whatever drifts or turns

    @staticmethod
    def at(take: Take, t: float) -> "Growth":
        shot, rhythm = take.shot, take.rhythm
        grown = grown_at(shot, t)
        elapsed = shot.episode_progress(t) * shot.episode_seconds * pace_of(shot)
        return Growth(
            promise=float(ramp(0, PROMISE, grown)),
            climax=float(climax_of(shot, grown)),
            since=elapsed if is_climax(shot) else LONG_AGO * (1 if grown > PROMISE else -1),
            pulse=float(rhythm.accent(LOW, t)),
            clock=float(rhythm.clock(t)) * pace_of(shot),
        )

    def between(self, dormant: Any, promised: Any, grown: Any) -> Any:
        """The value now of something that has these three, in those states."""
        return lerp(lerp(dormant, promised, self.promise), grown, self.climax)

    @property
    def throb(self) -> float:
        """A factor for what glows, which is small enough not to count as a flash."""
        return 0.94 + 0.16 * self.pulse


def grown_at(shot: Shot, t: float) -> float:
    return float(lerp(*shot.staging.grown, ramp(0, 1, shot.episode_progress(t))))


def pace_of(shot: Shot) -> float:
    """Scales speeds. A medium's hard marks flash if they pass quickly."""
    return shot.haste * (0.6 if shot.lighting.medium else 1)


def rate_of(shot: Shot) -> float:
    """The change of `Staging.grown` in a second."""
    first, last = shot.staging.grown
    return (last - first) / shot.episode_seconds


def is_climax(shot: Shot) -> bool:
    """Whether its episode passes PROMISE. Such an episode starts on the drop, and so bursts at once."""
    first, last = shot.staging.grown
    return first <= PROMISE < last


def climax_of(shot: Shot, grown: ArrayLike) -> Any:
    """It bursts in the same time however long the episode is, and then keeps growing. It wanes evenly."""
    if not is_climax(shot):
        return ease_out(ramp(PROMISE, 1, grown), 1.5)
    first = shot.staging.grown[0]
    share = ramp(first, 1, grown)
    quickness = (1 - first) / (rate_of(shot) * BURST_SECONDS * (2 - shot.liveliness) / pace_of(shot) ** 0.5)
    return lerp(ease_out(share, 1.5), np.expm1(-quickness * share) / np.expm1(-quickness), BURST)
