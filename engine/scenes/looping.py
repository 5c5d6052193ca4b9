"""Adapts a take to one frame of a seamless loop."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from songstage.engine.direction.loop import Loop
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.scenes.frame import Markings, Pattern
from songstage.engine.scenes.take import Take


@dataclass(frozen=True, eq=False, kw_only=True)
class _LoopTake(Take):
    loop: Loop
    turn: float
    reverses = True

    @cached_property
    def rhythm(self) -> Rhythm:
        return self.loop.rhythm(self.signals, self.turn)

    def markings(self, pattern: Pattern, spacing: float, t: float, *shade: Any, **named: Any) -> Markings:
        """The wave is periodic, so it keeps going forward while everything else reverses."""
        markings = super().markings(pattern, spacing, t, *shade, **named)
        return replace(markings, wave=float(self.rhythm.crests(t)))


def looped(take: Take, loop: Loop, frame: int) -> tuple[Take, float]:
    """Return the take and the time to draw for `frame` of the loop."""
    return at_turn(take, loop, loop.turn(frame))


def at_turn(take: Take, loop: Loop, turn: float) -> tuple[Take, float]:
    """Return the take and the time to draw at a phase of the loop, 0 to 1."""
    parts = {field.name: getattr(take, field.name) for field in fields(take)}
    parts["signals"] = loop.signals(take.signals, turn)
    return _LoopTake(**parts, loop=loop, turn=turn), loop.slow_time(turn)
