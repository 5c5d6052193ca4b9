"""How quickly this machine has drawn, for `songstage status`. It reaches no artifact."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, PositiveFloat
from pydantic_core import to_jsonable_python

from songstage.pipeline.claims import HOST
from songstage.pipeline.files import data_digest, write_bytes
from songstage.pipeline.store import Store
from songstage.pipeline.units import Unit

FADING = 0.5  # the weight that earlier runs keep when another is added


class Rate(BaseModel):
    guessed: PositiveFloat  # the sum of the units' `seconds`
    seconds: float  # that they took, by the clock and with all workers
    size: float  # in bytes


class Pace(BaseModel):
    renderer: str | None = None  # the last to draw a chunk here
    rates: dict[str, Rate] = {}  # by size, quality and effects, with the latest last

    @classmethod
    def read(cls, store: Store) -> "Pace":
        try:
            return cls.model_validate_json(_path(store).read_bytes())
        except (OSError, ValueError):
            return cls()

    def rate(self, setup: Any) -> Rate | None:
        return self.rates.get(_name(setup))


def note_pace(store: Store, made: list[Unit], seconds: float, size: int) -> None:
    """Of a run of chunks. Those of several setups share the time and the bytes by their guessed costs."""
    if not made or "take" not in made[0].inputs:
        return
    pace, guessed = Pace.read(store), sum(unit.seconds for unit in made)
    pace.renderer = made[-1].inputs["renderer"]
    for name in dict.fromkeys(_name(unit.inputs["setup"]) for unit in made):
        rate = Rate(guessed=guessed, seconds=seconds, size=size)
        if earlier := pace.rates.pop(name, None):
            rate = Rate(**{key: value + FADING * getattr(earlier, key) for key, value in rate})
        pace.rates[name] = rate
    with suppress(OSError):  # no build should fail for this
        write_bytes(_path(store), pace.model_dump_json().encode())


def _name(setup: Any) -> str:
    return data_digest(to_jsonable_python(setup))[:12]


def _path(store: Store) -> Path:
    """Machines may share a store, and one machine may draw on a cluster or not."""
    return store.folder / f"pace-{data_digest(HOST, os.environ.get('DASK_SCHEDULER_ADDRESS'))[:12]}.json"
