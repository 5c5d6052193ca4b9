"""Times whole processes, as a user waits for them."""

import os
import subprocess
import sysconfig
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

GLANCE = 0.25  # seconds between looks at memory


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu:.2f} s of CPU"


def start(*command: object, cwd: Path | None = None, **variables: str) -> subprocess.Popen:
    """With this Python's scripts on its PATH, and all that it says on its `stdout`."""
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    return subprocess.Popen(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | {"PATH": path, "PYTHONUNBUFFERED": "1"} | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def timed(
    *command: object, cwd: Path | None = None, on_line: Callable[[str], None] | None = None, **variables: str
) -> Run:
    output, cpu, started = "", _children_cpu(), time.perf_counter()
    with start(*command, cwd=cwd, **variables) as process:
        for line in process.stdout:
            output += line
            if on_line:
                on_line(line)
    if process.returncode:
        raise ChildProcessError(f"{' '.join(process.args)} failed:\n{output[-3000:]}")
    return Run(time.perf_counter() - started, _children_cpu() - cpu, output)


@contextmanager
def watching(measure: Callable[[], list[int]]) -> Iterator[list[int]]:
    """Gathers what `measure` gives, again and again while the block runs."""
    sizes, over = [0], threading.Event()

    def watch() -> None:
        while not over.wait(GLANCE):
            sizes.extend(measure())

    threading.Thread(target=watch).start()
    try:
        yield sizes
    finally:
        over.set()


def memories() -> Iterator[tuple[list[str], int]]:
    """The command line and the resident bytes of each process that this one has started."""
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            yield process.cmdline(), process.memory_info().rss


def empty_store() -> dict[str, str]:
    """As a variable of the environment."""
    return {"SONGSTAGE_STORE": tempfile.mkdtemp(prefix="store-", dir=Path.cwd())}


def _children_cpu() -> float:
    used = os.times()  # Windows counts no children
    return used.children_user + used.children_system
