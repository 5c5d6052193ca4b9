"""Which builds are using a store. Whatever was used since the oldest of them began is never swept away.

A claim is an empty file that names a process. It locks nothing, so a killed build blocks nobody, and a claim
that is misjudged costs only work.
"""

import os
import re
import socket
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import psutil

from songstage.pipeline.base.files import data_digest

HOST = data_digest(socket.gethostname())[:12]
SILENCE = 3600  # seconds without a use of the store, after which a build counts as over
CLOCK_SLIP = 5  # seconds by which two readings of a process's start may differ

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
        if time.time() - self.renewed > SILENCE:
            return False
        if self.host != HOST:  # its processes cannot be seen from here
            return True
        try:
            process = psutil.Process(self.pid)
            return abs(process.create_time() - self.began) < CLOCK_SLIP and process.status() != "zombie"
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
            try:
                leases.append(Lease(path, name[1], int(name[2]), int(name[3]), path.stat().st_mtime))
            except FileNotFoundError:
                continue  # another sweep took it
    return leases


@cache
def _own_name() -> str:
    """A stage claims for the DVC that runs it, so that the claim holds between stages too."""
    build = psutil.Process()
    try:
        while "DVC_STAGE" in build.environ() and (parent := build.parent()):
            build = parent
    except psutil.AccessDenied:
        pass
    return f"{HOST}-{build.pid}-{int(build.create_time())}.claim"
