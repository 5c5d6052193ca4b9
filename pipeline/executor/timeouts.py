"""Time limits: for a unit that draws, and for a cluster that does not answer."""

import inspect
import math
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from songstage.pipeline.base.errors import BuildError
from songstage.pipeline.executor import watchdog

PATIENCE = 20
BASE_DEADLINE = 300  # seconds, which leaves room to compile shaders on a busy machine
DEADLINE_FACTOR = 30  # times the estimate


def patience() -> float:
    """Seconds to wait for a scheduler, and for a worker when there is none."""
    return _seconds("SONGSTAGE_PATIENCE") or PATIENCE


def deadline_for(estimate: float) -> float:
    return _seconds("SONGSTAGE_DEADLINE") or round(BASE_DEADLINE + DEADLINE_FACTOR * estimate)


def overran(work: str, seconds: float) -> str:
    return f"{work} hung, or needs more than {seconds:g} s (SONGSTAGE_DEADLINE sets that)"


@contextmanager
def kill_after(seconds: float, work: str) -> Iterator[None]:
    """Kills this process if the block outlasts `seconds`. A worker's nanny then starts another."""
    message = f"error: {overran(work, seconds)}; the next run keeps every finished chunk"
    command = [sys.executable, "-I", "-S", inspect.getfile(watchdog), str(os.getpid()), str(seconds), message]
    with subprocess.Popen(command, stdin=subprocess.PIPE):
        yield


def _seconds(variable: str) -> float | None:
    text = os.environ.get(variable, "").strip()
    if not text:
        return None
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise BuildError(f"{variable} should be a number of seconds above 0, not {text!r}")
