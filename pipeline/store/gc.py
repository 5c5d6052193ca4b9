"""Garbage collection of the store. It removes only files that have both an entry's name and its place."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import ByteSize, TypeAdapter

from songstage.pipeline.base.errors import BuildError
from songstage.pipeline.base.files import UNFINISHED_NAME
from songstage.pipeline.store.leases import leases_in

LIMIT_VARIABLE, DEFAULT_LIMIT = "SONGSTAGE_STORE_LIMIT", "20GB"
RESERVE, RESERVE_SHARE = 5 * 10**9, 0.1  # left free on the disk: these bytes, or this share of a small one
LEASES = "claims"

_SHARD = re.compile(r"[0-9a-f]{2}")
_ENTRY = re.compile(r"[0-9a-f]{64}\.zip")


@dataclass(frozen=True, order=True)
class StoreFile:
    used: float  # its mtime
    path: str
    size: int
    is_whole: bool  # or else it is being written, or its writer was killed


@dataclass(frozen=True)
class GcResult:
    freed: list[StoreFile]
    kept: list[StoreFile]
    in_use: list[StoreFile]  # the kept files that a running build has used


def total(files: list[StoreFile]) -> int:
    return sum(file.size for file in files)


def parse_size(text: str, origin: str) -> int:
    """Returns bytes. A number without a unit is refused: whoever writes 20 does not mean bytes."""
    if re.fullmatch(r"0|\d+(\.\d+)? ?[A-Za-z]+", text.strip()):
        with suppress(ValueError):
            return TypeAdapter(ByteSize).validate_python(text)
    raise BuildError(f"{origin} should be a size with its unit, such as 500MB or 20GB, not {text!r}")


def size_limit() -> int:
    return parse_size(os.environ.get(LIMIT_VARIABLE, "").strip() or DEFAULT_LIMIT, LIMIT_VARIABLE)


def disk_around(path: Path) -> Path:
    """Returns `path` or its nearest parent that exists, for `shutil.disk_usage`."""
    return next(folder for folder in (path, *path.parents) if folder.exists())


def shortfall(folder: Path) -> int:
    """The bytes to remove for the disk to have its reserve free. Negative when it has more."""
    disk = shutil.disk_usage(disk_around(folder))
    return min(RESERVE, int(RESERVE_SHARE * disk.total)) - disk.free


def stored_in(folder: Path) -> Iterator[StoreFile]:
    for shard in folder.glob("??"):
        if _SHARD.fullmatch(shard.name) and shard.is_dir() and not shard.is_symlink():
            for file in list(os.scandir(shard)):
                is_whole = bool(_ENTRY.fullmatch(file.name)) and file.name.startswith(shard.name)
                if (is_whole or UNFINISHED_NAME.fullmatch(file.name)) and file.is_file(follow_symlinks=False):
                    with suppress(FileNotFoundError):
                        status = file.stat()
                        yield StoreFile(status.st_mtime, file.path, status.st_size, is_whole)


def collect_garbage(
    folder: Path, keep: int, *, free: int = 0, building: bool = True, dry_run: bool = False
) -> GcResult:
    """Removes partial files, then the least recently used, until `keep` bytes remain and `free` are gone.

    What a running build has used stays regardless. This process counts as one if it is `building`.
    """
    cutoff = time.time()  # files used after it are in use
    for lease in leases_in(folder / LEASES):
        if not lease.is_live():
            _remove(lease.path, dry_run)
        elif building or not lease.is_mine:
            cutoff = min(cutoff, lease.began)
    files = sorted(stored_in(folder), key=lambda file: (file.is_whole, file))
    excess = max(total(files) - keep, free)
    result = GcResult([], [], [])
    for file in files:
        if file.used >= cutoff:
            result.in_use.append(file)
        elif (excess > 0 or not keep or not file.is_whole) and _remove(Path(file.path), dry_run, cutoff):
            result.freed.append(file)
            excess -= file.size
            continue
        result.kept.append(file)
    return result


def _remove(path: Path, dry_run: bool, unless_used_since: float = float("inf")) -> bool:
    try:
        if path.stat().st_mtime >= unless_used_since:  # it was used during this collection
            return False
        if not dry_run:
            path.unlink()
    except (FileNotFoundError, PermissionError):  # already collected, or it is another user's
        return False
    return True
