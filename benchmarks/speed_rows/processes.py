"""Times whole processes, as a user waits for them."""

import os
import resource
import subprocess
import sysconfig
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu:.2f} s of CPU"


def timed(
    *command: object, cwd: Path | None = None, on_line: Callable[[str], None] | None = None, **variables: str
) -> Run:
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    environment = os.environ | {"PATH": path, "PYTHONUNBUFFERED": "1"} | variables
    output, cpu, started = "", _children_cpu(), time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)),
        cwd=cwd,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        for line in process.stdout:
            output += line
            if on_line:
                on_line(line)
    if process.returncode:
        raise ChildProcessError(f"{' '.join(process.args)} failed:\n{output[-3000:]}")
    return Run(time.perf_counter() - started, _children_cpu() - cpu, output)


def empty_store() -> dict[str, str]:
    """As a variable of the environment."""
    return {"SONGSTAGE_STORE": tempfile.mkdtemp(prefix="store-", dir=Path.cwd())}


def _children_cpu() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime
