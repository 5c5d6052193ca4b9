"""Adapts a take to the frames of a seamless loop."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from songstage.engine.direction.loop import Loop, Playhead
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.scenes.frame import Markings, Pattern
from songstage.engine.scenes.stack import settle_seconds
from songstage.engine.scenes.take import Take

APART = 1e-9  # seconds. The slow clock passes each time twice, and what a scene caches by time must differ


@dataclass(frozen=True, eq=False, kw_only=True)
class _LoopTake(Take):
    loop: Loop
    playhead: Playhead
    reverses = True

    @cached_property
    def rhythm(self) -> Rhythm:
        return self.loop.rhythm(self.signals, self.playhead)

    def markings(self, pattern: Pattern, spacing: float, t: float, *shade: Any, **named: Any) -> Markings:
        """The wave is periodic, so it keeps going forward while everything else reverses."""
        markings = super().markings(pattern, spacing, t, *shade, **named)
        return replace(markings, wave=float(self.rhythm.crests(t)))


def at_turn(take: Take, loop: Loop, turn: float) -> tuple[Take, float]:
    """Return the take and the time to draw at a phase of the loop, 0 to 1."""
    return _following(take, loop, Playhead(turn)), loop.slow_time(turn)


def playing(take: Take, loop: Loop) -> Callable[[int], tuple[Take, float]]:
    """Return `at_turn` by frame number, but with one take for all, so that its scenes are staged only once.

    Each call moves that take's playhead. Staging may read it, so start every run of frames at the same one.
    """
    if settle_seconds(take.shot, take.sources):  # history is kept by the time, which here repeats
        return lambda frame: at_turn(take, loop, loop.turn(frame))
    shared = _following(take, loop, playhead := Playhead())

    def at_frame(frame: int) -> tuple[Take, float]:
        playhead.turn = loop.turn(frame)
        return shared, loop.slow_time(playhead.turn) + APART * playhead.turn

    return at_frame


def _following(take: Take, loop: Loop, playhead: Playhead) -> Take:
    parts = {field.name: getattr(take, field.name) for field in fields(take)}
    parts["signals"] = loop.signals(take.signals, playhead)
    return _LoopTake(**parts, loop=loop, playhead=playhead)
