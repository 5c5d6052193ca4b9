"""Seamless loops: a few bars of one shot whose last frame leads into its first, with no cross-fade.

A scene reads two clocks. The slow clock, which drives the camera and all that drifts or turns, goes forward
and back. The beat clock goes forward over whole bars. Both have the same period, so any scene repeats.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.audio.score import Score
from songstage.engine.audio.signals import Signals
from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.layering import SOLO
from songstage.engine.direction.passage import appeal, nearest_bar
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.direction.shot import Shot
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.spec import Real, Spec

SHORTEST, LONGEST, UNMETRED = 3, 8, 7  # seconds; the last is for music without a pulse
PEAK_SPEED = 1.25  # of the slow clock, whose mean speed is then 0.8
# Beats from the bar line to the join. The impact is decaying there, and its motion hides the new key frame.
JOIN_PHASE = 0.25
BLEND_SECONDS = 0.3


@dataclass
class Playhead:
    """The phase of a loop that is being drawn, 0 to 1."""

    turn: float = 0.0


class Loop(Spec):
    """A loop of `seconds` that begins at the time `start`."""

    shot: Shot
    first: int  # the frame of the song at which its bars begin
    count: int  # of frames
    seconds: float
    bars: int  # 0 without a pulse
    start: Real

    @property
    def frames(self) -> range:
        return range(self.first, self.first + self.count)

    @property
    def bar_seconds(self) -> float:
        return self.seconds / self.bars

    def turn(self, frame: int) -> float:
        """Return the loop's phase at `frame`, 0 to 1."""
        return (frame - self.first) % self.count / self.count

    def slow_time(self, turn: float) -> float:
        """Return the slow clock's time at a phase. It is at rest at the join, where a player may stall."""
        return float(self.start + self.seconds * (0.5 - PEAK_SPEED * np.cos(TAU * turn) / TAU))

    def signals(self, signals: Signals, playhead: Playhead) -> Signals:
        """Return the signals for the frame that is drawn at `slow_time(playhead.turn)`."""
        if not self.bars:
            return signals
        return _LoopSignals(signals.curves, signals.first, loop=self, playhead=playhead)

    def rhythm(self, signals: Signals, playhead: Playhead) -> Rhythm:
        """Return the rhythm for that frame."""
        slow = Rhythm(self.shot, self.signals(signals, playhead))
        if not self.bars:
            return slow
        counted = _LoopBeats(signals.curves, signals.first, loop=self, playhead=playhead)
        return _LoopRhythm(self.shot, counted, self, slow, playhead)

    def ahead(self, turn: float) -> float:
        """Return the beat clock's seconds since the first bar line, less the slow clock's time."""
        # The join is at least two frames after the bar line, so that the impact never spans it.
        join = max(JOIN_PHASE * self.bar_seconds / self.shot.metre, 2 * self.seconds / self.count)
        return join + turn * self.seconds - self.slow_time(turn)


@dataclass(frozen=True, eq=False, kw_only=True)
class _LoopSignals(Signals):
    """Signals that are read at the slow clock's time, but return what is played on the beat clock.

    Levels and running sums, such as `count` and `phrase`, stay on the slow clock, which takes them back.
    """

    loop: Loop
    playhead: Playhead

    @property
    def ahead(self) -> float:
        return self.loop.ahead(self.playhead.turn)

    def _playing_time(self, t: ArrayLike) -> Any:
        return self.loop.start + (np.asarray(t) + self.ahead) % self.loop.seconds

    def missed(self, t: ArrayLike) -> Any:
        """Nothing freezes, since the loop must take the same steps each time round."""
        return np.zeros_like(t, np.float64)

    def hit(self, band: int, t: ArrayLike) -> Any:
        return super().hit(band, self._playing_time(t))

    def accent(self, band: int, t: ArrayLike) -> Any:
        return super().accent(band, self._playing_time(t))

    def played(self, band: int, t: ArrayLike) -> Any:
        return super().played(band, self._playing_time(t))

    def struck(self, part: int, t: ArrayLike) -> Any:
        return super().struck(part, self._playing_time(t))

    def pitch(self, part: int, t: ArrayLike) -> Any:
        return super().pitch(part, self._playing_time(t))

    def held(self, part: int, t: ArrayLike) -> Any:
        return super().held(part, self._playing_time(t))

    def drumming(self, t: ArrayLike) -> Any:
        return super().drumming(self._playing_time(t))

    def minor(self, t: ArrayLike) -> Any:
        return super().minor(self._playing_time(t))

    def voice(self, t: ArrayLike) -> Any:
        return super().voice(self._playing_time(t))

    def fill(self, t: ArrayLike) -> Any:
        return super().fill(self._playing_time(t))

    def stop(self, t: ArrayLike) -> Any:
        return super().stop(self._playing_time(t))

    def spectrum(self, t: float) -> Any:
        return super().spectrum(self._playing_time(t))

    def surge(self, band: int, t: ArrayLike) -> Any:
        """It is a position, so the end of the last bar blends into what leads up to the first."""
        playing, seconds = self._playing_time(t), self.loop.seconds
        ending = smoothstep(seconds - BLEND_SECONDS, seconds, playing - self.loop.start)
        return lerp(super().surge(band, playing), super().surge(band, playing - seconds), ending)

    def impact(self, t: ArrayLike) -> Any:
        return super().impact(self._playing_time(t))


class _LoopBeats(_LoopSignals):
    """Loop signals whose beats and bars are the beat clock's too, and so go forward without end."""

    def bar(self, t: ArrayLike) -> Any:
        return (np.asarray(t) + self.ahead) / self.loop.bar_seconds

    def beat(self, t: ArrayLike) -> Any:
        return self.bar(t) * self.loop.shot.metre


@dataclass(frozen=True)
class _LoopRhythm(Rhythm):
    """A rhythm in which whatever accumulates from beat to beat returns to its start."""

    loop: Loop
    slow: Rhythm
    playhead: Playhead

    @property
    def loop_bars(self) -> int:
        return self.loop.bars

    def count(self, t: ArrayLike) -> Any:
        return self.slow.count(t)

    def bars(self, t: ArrayLike) -> Any:
        return self.slow.bars(t)

    def step(self, t: ArrayLike) -> Any:
        """Step forward for the first half of the loop, and back for the second."""
        steps = self.loop.bars * (self.shot.steps_per_bar or self.shot.metre)
        taken = self.crests(t) % steps
        return np.minimum(np.minimum(taken, steps - taken), steps // 2)

    def surge(self, t: float) -> Any:
        """Surge in the direction in which the slow clock is going."""
        return super().surge(t) * np.sin(TAU * self.playhead.turn)


def plan_loop(
    score: Score, shots: Sequence[Shot], cards: Sequence[SceneCard], fps: Fraction, at: float | None = None
) -> Loop:
    """Plan a loop of the shot at the time `at`, or else of the best shot. It may show any of `cards`."""
    # A travelling scene would move backward for half of the loop.
    standing = {
        card.name: card
        for card in cards
        if card.family != "travel" and ((card.cast and card.ground) or len(cards) == 1)
    }
    if at is None:
        shot = max(shots, key=lambda shot: appeal(shot) + 0.5 * (shot.scene in standing))
        at = nearest_bar(score, shot.start)
    else:
        at = nearest_bar(score, at)
        shot = next(shot for shot in reversed(shots) if shot.start <= at + 1e-3)
    if standing and shot.scene not in standing:
        shot = shot.showing(min(standing.values(), key=lambda card: card.misfit(shot.tension)).name)
    # Overlays and trails are dropped: rain would rise for half of the loop, and a trail would not repeat.
    kept = tuple(layer for layer in shot.layers if layer.scene == SOLO)
    shot = shot.model_copy(update={"layers": kept, "trails": 0.0, "motion_blur": 0.0})

    bar = shot.metre * shot.beat_seconds
    bars = 2 ** math.floor(math.log2(LONGEST / bar)) if 0 < bar <= LONGEST else 0
    count = round((bars * bar or UNMETRED) * fps)
    count = min(max(count, math.ceil(SHORTEST * fps)), math.floor(LONGEST * fps))
    seconds = float(count / fps)
    # The shot keeps its length, and so its camera's speed, unless the slow clock needs more room.
    length = max(shot.end - shot.start, PEAK_SPEED * seconds / np.pi)
    middle = at + seconds / 2
    steady = {"lands_drop": False, "winds_up": False, "fade_in": 0.0, "fade_out": 0.0, "tension_rise": 0.0}
    span = {"start": middle - length / 2, "end": round(middle + length / 2, 4)}
    looped = Shot.model_validate({**dict(shot), **steady, **span})
    return Loop(shot=looped, first=round(at * fps), count=count, seconds=seconds, bars=bars, start=at)
