"""What a worker is asked to do: show that it is fit for a task, and run that task's units."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from songstage.pipeline.base.code_hash import code_stamp, reachable
from songstage.pipeline.base.errors import WorkerError
from songstage.pipeline.executor.timeouts import kill_after
from songstage.pipeline.executor.units import run_parcel
from songstage.pipeline.store.store import Files

GPU_WORTH = 10  # threads that draw in software, roughly: one that has a GPU is left waiting on its encoder


@dataclass(frozen=True)
class _Call:
    function: Callable[..., Any]
    arguments: tuple[Any, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.function, self.arguments


def sealed(function: Callable[..., Any], *arguments: Any) -> bytes:
    """Bytes whose unpickling makes the call.

    So the scheduler needs no songstage, and a worker that has none fails one task instead of its connection.
    """
    return pickle.dumps(_Call(function, arguments))


def examine(module: str, gl: str | None, stamp: str, deadline: float, alike: bool) -> tuple[str, int]:
    """This worker's renderer, or nothing if the task does not draw, and the capacity of each thread."""
    if code_stamp(module) != stamp:
        raise WorkerError(
            "it has other code or library versions; install the same songstage there, and restart it"
        )
    _insist_unchanged(module)
    if not gl:
        return "", 1
    with kill_after(deadline, "opening GL"):
        renderer, is_software = import_module(gl).probe(alike=alike)
    return renderer, 1 if is_software else GPU_WORTH


def work(module: str, *parcel: Any) -> Files:
    try:
        return run_parcel(module, *parcel)
    finally:
        _insist_unchanged(module)


def _insist_unchanged(module: str) -> None:
    """A stamp is worked out once, but a worker may outlive an upgrade, and reads shaders as it needs them."""
    if _file_times(module) != _first_file_times(module):
        raise WorkerError("its code changed while it ran; restart it")


def _file_times(module: str) -> list[int | None]:
    return [path.stat().st_mtime_ns if path.exists() else None for path in _files(module)]


@cache
def _files(module: str) -> list[Path]:
    return sorted(reachable(module))


_first_file_times = cache(_file_times)
