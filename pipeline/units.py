"""A unit of work: a task with its inputs, keyed by a hash of those inputs and of the task's code."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from importlib import import_module
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from songstage.pipeline.files import data_digest
from songstage.pipeline.problems import BuildError
from songstage.pipeline.stamps import code_stamp
from songstage.pipeline.store import Files

MEGABYTE = 2**20


class Place(Enum):
    """Where a task can run."""

    CLIENT = auto()  # too small to be worth sending, or fed from the store as it goes
    HOST = auto()  # reads the user's own files
    ANYWHERE = auto()


@dataclass(frozen=True)
class Lazy:
    """A large input: the key takes its `digest`, and it is loaded only when the unit has to run."""

    digest: str
    load: Callable[[], Any]


@dataclass(frozen=True)
class Task:
    module: str  # has the `run` that does the work. Named, so that only a process that runs it imports it.
    label: str  # for the progress bar
    place: Place
    # Source files that the module loads only some of. An input's digest covers the ones that a unit uses.
    plugins: Callable[[], frozenset[Path]] = frozenset

    def unit(self, inputs: dict[str, Any], *, seconds: float = 0.01, memory: int = 400 * MEGABYTE) -> "Unit":
        """`run` gets `inputs` and nothing else, so the key covers all that it reads.

        `seconds` on one core and `memory` are rough guesses. They size the cluster and the progress bar.
        """
        plain = {name: value.digest if isinstance(value, Lazy) else value for name, value in inputs.items()}
        key = data_digest(self.module, code_stamp(self.module, self.plugins()), to_jsonable_python(plain))
        return Unit(self, key, inputs, seconds, memory)


@dataclass(frozen=True, eq=False)
class Unit:
    task: Task
    key: str
    inputs: dict[str, Any]
    seconds: float
    memory: int

    def run(self) -> Files:
        return import_module(self.task.module).run(**self._loaded())

    def parcel(self) -> tuple[str, str, bytes]:
        """The arguments of `run_parcel`."""
        return self.task.module, code_stamp(self.task.module), pickle.dumps(self._loaded())

    def _loaded(self) -> dict[str, Any]:
        return {
            name: value.load() if isinstance(value, Lazy) else value for name, value in self.inputs.items()
        }


def run_parcel(module: str, stamp: str, inputs: bytes) -> Files:
    """Runs a unit on a worker, unless other code there would store a wrong result under its key."""
    if code_stamp(module) != stamp:
        from distributed import get_worker

        raise BuildError(f"worker {get_worker().name} has other code or library versions for {module}")
    return import_module(module).run(**pickle.loads(inputs))
