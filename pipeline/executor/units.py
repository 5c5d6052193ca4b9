"""A unit of work: a task with its inputs, keyed by a hash of those inputs and of the task's code."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from importlib import import_module
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from songstage.pipeline.base.code_hash import code_stamp
from songstage.pipeline.base.files import data_digest
from songstage.pipeline.executor.timeouts import deadline_for, kill_after
from songstage.pipeline.store.store import Files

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
    # Source files left out of the task's code stamp. An input's digest covers the ones that a unit uses.
    plugins: Callable[[], frozenset[Path]] = frozenset
    gl: str | None = None  # the module that provides its GL context, if it draws

    def unit(
        self,
        inputs: dict[str, Any],
        *,
        seconds: float = 0.01,
        memory: int = 400 * MEGABYTE,
        name: str = "a picture",
        prefers: str | None = None,
    ) -> "Unit":
        """Returns the unit for `inputs`. `run` gets nothing else, so the key covers all that it reads.

        `seconds` on one core and `memory` are rough guesses. They size the cluster and the progress bar.
        An input called `renderer` restricts the unit to workers that have it. `prefers` names a renderer to
        use if any worker has it. `name` is for messages about drawing.
        """
        plain = {name: value.digest if isinstance(value, Lazy) else value for name, value in inputs.items()}
        key = data_digest(self.module, code_stamp(self.module, self.plugins()), to_jsonable_python(plain))
        return Unit(self, key, inputs, seconds, memory, name, prefers)


@dataclass(frozen=True, eq=False)
class Unit:
    task: Task
    key: str
    inputs: dict[str, Any]
    seconds: float
    memory: int
    name: str = "a picture"
    prefers: str | None = None

    def run(self) -> Files:
        return run_task(*self.call_arguments())

    def call_arguments(self) -> tuple[str, str | None, dict[str, Any], float, str]:
        """Loads the lazy inputs, and returns the arguments of `run_task`. They can be pickled."""
        inputs = {
            name: value.load() if isinstance(value, Lazy) else value for name, value in self.inputs.items()
        }
        return self.task.module, self.task.gl, inputs, deadline_for(self.seconds), self.name


def run_task(module: str, gl: str | None, inputs: dict[str, Any], deadline: float, name: str) -> Files:
    work = import_module(module).run
    if not gl:
        return work(**inputs)
    with kill_after(deadline, f"drawing {name}"):
        return import_module(gl).with_live_gl_context(lambda: work(**inputs))
