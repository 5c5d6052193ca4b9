"""The options of `songstage bench`, parsed and validated."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, cast, get_args

from songstage.engine.actors.spec import State
from songstage.engine.direction.actions import ACTIONS
from songstage.engine.errors import UserError

STATES: tuple[State, ...] = get_args(State)
DEFAULT_STRIP = 6


@dataclass(frozen=True)
class BenchOptions:
    at: float | None
    strip: int  # the number of pictures over time
    over: float | None  # the seconds that the strip spans
    params: dict[str, float]
    grid: tuple[str, ...]  # params to sweep over their ranges: the first down, the second across
    states: tuple[State, ...]
    plan: str | None  # an actor's body plan
    action: str | None = None

    @classmethod
    def parse(
        cls,
        at: float | None,
        strip: int | None,
        over: float | None,
        params: Sequence[str],
        grid: str | None,
        states: str | None,
        plan: str | None,
        action: str | None = None,
    ) -> Self:
        if action is not None and action not in ACTIONS:
            raise UserError(f"--action {action} should be one of {', '.join(ACTIONS)}")
        if over is not None and not 0 < over < math.inf:
            raise UserError(f"--over {over:g} should be more than 0 seconds")
        values, swept = dict(map(_param, params)), _listed(grid)
        if len(swept) > 2 or len(set(swept)) < len(swept):
            raise UserError(f"--grid {grid} should name one param or two, as in --grid glow,twist")
        names = STATES if states == "all" else tuple(dict.fromkeys(_listed(states)))
        if any(name not in STATES for name in names):
            raise UserError(f"--state {states} should be {', '.join(STATES)} or all")
        strip = strip or (DEFAULT_STRIP if over or action else 1)
        return cls(at, strip, over, values, swept, cast(tuple[State, ...], names), plan, action)


def _param(setting: str) -> tuple[str, float]:
    name, _, text = setting.partition("=")
    try:
        return name.strip(), float(text)
    except ValueError:
        raise UserError(f"--param {setting} should be NAME=NUMBER") from None


def _listed(text: str | None) -> tuple[str, ...]:
    return tuple((text or "").replace(",", " ").split())
