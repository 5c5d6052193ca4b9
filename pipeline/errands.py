"""What a worker is asked to do: show that it is fit for a task, and run that task's units."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from songstage.engine.errors import UserError
from songstage.pipeline.deadlines import on_pain_of_death
from songstage.pipeline.problems import WorkerError
from songstage.pipeline.stamps import code_stamp, reachable
from songstage.pipeline.store import Files
from songstage.pipeline.units import GL_MODULE, draws, run_parcel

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


def examine(module: str, stamp: str, deadline: float, alike: bool) -> tuple[str, int]:
    """This worker's renderer, or nothing if the task does not draw, and the capacity of each thread."""
    if code_stamp(module) != stamp:
        raise WorkerError(
            "it has other code or library versions; install the same songstage there, and restart it"
        )
    _insist_unchanged(module)
    if not draws(module):
        return "", 1
    gl = import_module(GL_MODULE)
    with on_pain_of_death(deadline, "opening GL"):
        try:
            # Named in two pieces, like GL_MODULE.
            import_module("songstage" + ".pipeline.seats").take_a_gpu(alike=alike)
        except UserError as error:
            raise WorkerError(str(error)) from None
        return gl.on_sound_device(lambda: (gl.renderer_name(), 1 if gl.device().info.software else GPU_WORTH))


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
