"""A few bars of one shot whose last frame leads into its first, with no frame ever blended.

A scene reads two clocks. The slow one, which carries the camera and all that drifts or turns, swings out and
back. The beat runs on, over whole bars. Both come round together, so any scene repeats exactly.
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
from songstage.engine.direction.layering import GUEST
from songstage.engine.direction.passage import appeal, nearest_bar
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.direction.shot import Shot
from songstage.engine.easing import TAU
from songstage.engine.spec import Real, Spec

SHORTEST, LONGEST, UNMETRED = 3, 8, 7  # seconds
PEAK_SPEED = 1.25  # of the slow clock, which on average then runs at 0.8
# Beats after the bar line. Its blow is dying away, so the picture moves enough to hide a new key frame.
JOIN_PHASE = 0.25


class Loop(Spec):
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
        """How far round, from 0 to 1."""
        return (frame - self.first) % self.count / self.count

    def slow_time(self, turn: float) -> float:
        """At rest at the join, where a player may stumble."""
        return float(self.start + self.seconds * (0.5 - PEAK_SPEED * np.cos(TAU * turn) / TAU))

    def rhythm(self, signals: Signals, turn: float) -> Rhythm:
        """As a frame drawn at `slow_time(turn)` feels it."""
        if not self.bars:
            return Rhythm(self.shot, signals)
        # However low the frame rate, the blow itself must not fall across the join.
        join = max(JOIN_PHASE * self.bar_seconds / self.shot.metre, 2 * self.seconds / self.count)
        ahead = join + turn * self.seconds - self.slow_time(turn)
        beating = _Beating(signals.curves, signals.first, loop=self, ahead=ahead)
        return _Swinging(self.shot, beating, self, Rhythm(self.shot, signals), turn)


@dataclass(frozen=True, eq=False, kw_only=True)
class _Beating(Signals):
    """Asked at a time on the slow clock, it gives the beat of the steady one."""

    loop: Loop
    ahead: float

    def bar(self, t: ArrayLike) -> Any:
        return (np.asarray(t) + self.ahead) / self.loop.bar_seconds

    def beat(self, t: ArrayLike) -> Any:
        return self.bar(t) * self.loop.shot.metre

    def hit(self, band: int, t: ArrayLike) -> Any:
        return super().hit(band, self.loop.start + (np.asarray(t) + self.ahead) % self.loop.seconds)


@dataclass(frozen=True)
class _Swinging(Rhythm):
    """Whatever adds up from beat to beat has to come back."""

    loop: Loop
    slow: Rhythm
    turn: float

    def count(self, t: ArrayLike) -> Any:
        return self.slow.count(t)

    def step(self, t: ArrayLike) -> Any:
        """Forward on each beat for half of the loop, then back on each."""
        steps = self.loop.bars * (self.shot.steps_per_bar or self.shot.metre)
        taken = self.crests(t) % steps
        return np.minimum(np.minimum(taken, steps - taken), steps // 2)

    def surge(self, t: float) -> Any:
        """Along the way that the camera is going."""
        return super().surge(t) * np.sin(TAU * self.turn)


def plan_loop(
    score: Score, shots: Sequence[Shot], cards: Sequence[SceneCard], fps: Fraction, at: float | None = None
) -> Loop:
    """Of the shot showing `at` a second, or else of the best. `cards` are the scenes that it may be given."""
    # A journey would have to be made backward half of the time.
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
    # Rain would rise for half of the time, and a trail would not come round.
    guests = tuple(layer for layer in shot.layers if layer.scene == GUEST)
    shot = shot.model_copy(update={"layers": guests, "trails": 0.0, "motion_blur": 0.0})

    bar = shot.metre * shot.beat_seconds
    bars = 2 ** math.floor(math.log2(LONGEST / bar)) if 0 < bar <= LONGEST else 0
    count = round((bars * bar or UNMETRED) * fps)
    count = min(max(count, math.ceil(SHORTEST * fps)), math.floor(LONGEST * fps))
    seconds = float(count / fps)
    # The camera keeps its pace, and has room for the whole swing.
    length = max(shot.end - shot.start, PEAK_SPEED * seconds / np.pi)
    middle = at + seconds / 2
    steady = {"lands_drop": False, "winds_up": False, "fade_in": 0.0, "fade_out": 0.0, "tension_rise": 0.0}
    span = {"start": middle - length / 2, "end": round(middle + length / 2, 4)}
    looped = Shot.model_validate({**dict(shot), **steady, **span})
    return Loop(shot=looped, first=round(at * fps), count=count, seconds=seconds, bars=bars, start=at)
