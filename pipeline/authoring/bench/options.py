"""What the bench is asked to show."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast, get_args

from songstage.engine.actors.spec import State
from songstage.engine.errors import UserError

STATES: tuple[State, ...] = get_args(State)


@dataclass(frozen=True)
class BenchOptions:
    at: float | None
    strip: int  # pictures over time
    over: float | None  # seconds that they span
    params: dict[str, float]
    grid: tuple[str, ...]  # params that run over their ranges: down, and then across
    states: tuple[State, ...]
    plan: str | None  # of an actor


def params_in(settings: Sequence[str]) -> dict[str, float]:
    params = {}
    for setting in settings:
        name, _, text = setting.partition("=")
        try:
            params[name.strip()] = float(text)
        except ValueError:
            raise UserError(f"--param {setting} should be NAME=NUMBER") from None
    return params


def grid_in(text: str | None) -> tuple[str, ...]:
    names = _listed(text)
    if len(names) > 2 or len(set(names)) < len(names):
        raise UserError(f"--grid {text} should name one param or two, as in --grid glow,twist")
    return names


def states_in(text: str | None) -> tuple[State, ...]:
    names = STATES if text == "all" else _listed(text)
    if any(name not in STATES for name in names):
        raise UserError(f"--state {text} should be {', '.join(STATES)} or all")
    return cast(tuple[State, ...], tuple(dict.fromkeys(names)))


def span_in(seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds < math.inf:
        raise UserError(f"--over {seconds:g} should be more than 0 seconds")
    return seconds


def _listed(text: str | None) -> tuple[str, ...]:
    return tuple((text or "").replace(",", " ").split())
