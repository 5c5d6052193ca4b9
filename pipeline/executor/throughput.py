"""Records how fast this machine draws, for the estimates of `songstage status`. No result depends on it."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, PositiveFloat
from pydantic_core import to_jsonable_python

from songstage.pipeline.base.files import data_digest, write_bytes
from songstage.pipeline.executor.units import Unit
from songstage.pipeline.store.leases import HOST
from songstage.pipeline.store.store import Files, Store

TRUSTED = 20  # estimated seconds of drawing, after which the measured rate alone is used
DECAY = 0.99  # the weight that earlier chunks keep when another is added


class Rate(BaseModel):
    guessed: PositiveFloat  # the sum of the units' `seconds`
    seconds: float  # that they took, by the clock and with all workers
    size: float  # in bytes


class Throughput(BaseModel):
    renderer: str | None = None  # the last to draw a chunk here
    rates: dict[str, Rate] = {}  # by size, quality and effects, with the latest last

    @classmethod
    def read(cls, store: Store) -> "Throughput":
        try:
            return cls.model_validate_json(_path(store).read_bytes())
        except (OSError, ValueError):
            return cls()

    @property
    def is_known(self) -> bool:
        return any(rate.guessed >= TRUSTED for rate in self.rates.values())

    def seconds(self, setup: Any, guessed: float) -> float:
        """Turns an estimate into wall-clock seconds, by this setup's rate or else the latest one."""
        rate = self.rate(setup) or next(reversed(self.rates.values()), None)
        took, over = (rate.seconds, rate.guessed) if rate else (0, 0)
        weight = max(0, TRUSTED - over)  # of the estimate itself: a few small chunks are mostly start-up
        return guessed * (took + weight / (os.cpu_count() or 1)) / (over + weight)

    def rate(self, setup: Any) -> Rate | None:
        return self.rates.get(_name(setup))


def throughput_recorder(store: Store, units: Sequence[Unit]) -> Callable[[Unit, Files], None]:
    """Returns a function to call as each unit is made. It saves every time, since a build may be killed."""
    if "take" not in units[0].inputs:
        return lambda unit, files: None
    throughput, since = Throughput.read(store), time.monotonic()
    throughput.renderer = units[0].inputs["renderer"]

    def save() -> None:
        with suppress(OSError):  # no build should fail for this
            write_bytes(_path(store), throughput.model_dump_json().encode())

    def record(unit: Unit, files: Files) -> None:
        nonlocal since
        if "prores" in unit.inputs:  # its size and speed say nothing of other chunks'
            return
        name, now = _name(unit.inputs["setup"]), time.monotonic()
        rate = Rate(guessed=unit.seconds, seconds=now - since, size=sum(map(len, files.values())))
        if earlier := throughput.rates.pop(name, None):
            rate = Rate(**{key: value + DECAY * getattr(earlier, key) for key, value in rate})
        throughput.rates[name], since = rate, now
        save()

    save()
    return record


def _name(setup: Any) -> str:
    return data_digest(to_jsonable_python(setup))[:12]


def _path(store: Store) -> Path:
    """One file for each host and scheduler, since several may share a store."""
    return store.folder / f"pace-{data_digest(HOST, os.environ.get('DASK_SCHEDULER_ADDRESS'))[:12]}.json"
