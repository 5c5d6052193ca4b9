"""The functions that run on a dask worker: its health check, and one unit of work."""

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
from songstage.pipeline.executor.units import run_task
from songstage.pipeline.store.store import Files

GPU_CAPACITY = 10  # of a thread with a GPU, in software threads. Its encoder is what limits it.


@dataclass(frozen=True)
class Refusal:
    """Returned in place of a unit's files by a worker that has become unfit for the task."""

    address: str
    reason: str


class _Call(tuple[Any, ...]):
    def __reduce__(self) -> tuple[Any, ...]:
        return tuple(self)


def pickle_call(function: Callable[..., Any], *arguments: Any) -> bytes:
    """Returns bytes whose unpickling makes the call.

    So the scheduler needs no songstage, and a worker that has none fails one task instead of its connection.
    """
    return pickle.dumps(_Call((function, arguments)))


def probe(module: str, gl: str | None, stamp: str, deadline: float, alike: bool) -> tuple[str, int]:
    """The health check. Returns the renderer ("" if the task does not draw) and each thread's capacity."""
    if code_stamp(module) != stamp:
        raise WorkerError(
            "it has other code or library versions; install the same songstage there, and restart it"
        )
    _require_unchanged(module)
    if not gl:
        return "", 1
    with kill_after(deadline, "opening GL"):
        renderer, is_software = import_module(gl).open_worker_device(alike=alike)
    return renderer, 1 if is_software else GPU_CAPACITY


def work(module: str, *arguments: Any) -> Files | Refusal:
    from distributed import get_worker

    try:
        try:
            return run_task(module, *arguments)
        finally:
            _require_unchanged(module)
    except WorkerError as error:
        return Refusal(get_worker().address, str(error))


def _require_unchanged(module: str) -> None:
    """A code stamp is computed once, but a worker may outlive an upgrade, and reads shaders on demand."""
    if any(not path.exists() or path.stat().st_mtime_ns != first for path, first in _first_mtimes(module)):
        raise WorkerError("its code changed while it ran; restart it")


@cache
def _first_mtimes(module: str) -> list[tuple[Path, int]]:
    return [(path, path.stat().st_mtime_ns) for path in reachable(module) if path.exists()]
