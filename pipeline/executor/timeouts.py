"""How long to wait: for a unit that draws, and for a cluster."""

import inspect
import math
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from songstage.pipeline.base.errors import BuildError
from songstage.pipeline.executor import watchdog

PATIENCE = 20
LEAST_DEADLINE = 300  # seconds, which leaves room to compile shaders on a busy machine
SLOWEST = 30  # times the estimate


def patience() -> float:
    """Seconds to wait for a scheduler, and for a worker when there is none."""
    return _seconds("SONGSTAGE_PATIENCE") or PATIENCE


def deadline_for(estimate: float) -> float:
    return _seconds("SONGSTAGE_DEADLINE") or round(LEAST_DEADLINE + SLOWEST * estimate)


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
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise BuildError(f"{variable} should be a number of seconds above 0, not {text!r}")
