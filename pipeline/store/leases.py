"""Which builds are using a store. Garbage collection spares what was used since the oldest of them began.

A lease is an empty file that names a process. It locks nothing, so a killed build blocks nobody, and a lease
that is wrongly taken for dead costs only repeated work.
"""

import os
import re
import socket
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import psutil

from songstage.pipeline.base.files import data_digest

HOST = data_digest(socket.gethostname())[:12]
EXPIRY = 3600  # seconds without a use of the store, after which a build counts as over
CLOCK_TOLERANCE = 5  # seconds by which two readings of a process's start may differ

_NAME = re.compile(r"([0-9a-f]{12})-(\d+)-(\d+)\.claim")


@dataclass(frozen=True)
class Lease:
    path: Path
    host: str
    pid: int
    began: int
    renewed: float

    @property
    def is_mine(self) -> bool:
        return (self.host, self.pid) == (HOST, os.getpid())

    def is_live(self) -> bool:
        if time.time() - self.renewed > EXPIRY:
            return False
        if self.host != HOST:  # its processes cannot be seen from here
            return True
        try:
            process = psutil.Process(self.pid)
            return abs(process.create_time() - self.began) < CLOCK_TOLERANCE and process.status() != "zombie"
        except psutil.NoSuchProcess:
            return False
        except psutil.AccessDenied:
            return True


def renew_lease(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _own_name()).touch()


def leases_in(folder: Path) -> list[Lease]:
    leases = []
    for path in folder.glob("*.claim"):
        if name := _NAME.fullmatch(path.name):
            with suppress(FileNotFoundError):  # another process collected it
                leases.append(Lease(path, name[1], int(name[2]), int(name[3]), path.stat().st_mtime))
    return leases


@cache
def _own_name() -> str:
    """A stage's lease names the DVC process that runs it, so that it lasts between stages too."""
    build = psutil.Process()
    with suppress(psutil.AccessDenied):
        while "DVC_STAGE" in build.environ() and (parent := build.parent()):
            build = parent
    return f"{HOST}-{build.pid}-{int(build.create_time())}.claim"
