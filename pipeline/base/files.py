"""Atomic file writes, retries on files that Windows has locked, and hashes."""

import errno
import filecmp
import hashlib
import json
import re
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import sleep
from typing import Any, TypeVar

from songstage.engine.errors import UserError

T = TypeVar("T")

UNFINISHED = ".part"
UNFINISHED_NAME = re.compile(rf"\.[0-9a-f]{{16}}\{UNFINISHED}")

# Windows refuses to replace or delete a file that is open, and to open one that is being replaced.
OPEN_FILES_ARE_LOCKED = sys.platform == "win32"
RETRY_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.5, *[1.0] * 9)  # seconds between tries: enough for a virus scanner


class FileInUseError(PermissionError):
    def __init__(self, path: Path) -> None:
        advice = "another program has it open, or it is read-only; close that program, and try again"
        super().__init__(errno.EACCES, advice, str(path))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.filename,)


def retry_while_locked(path: Path, action: Callable[[], T]) -> T:
    """Tries `action` until no other program holds `path`, for ten seconds at most."""
    pauses = iter(RETRY_PAUSES)
    while True:
        try:
            return action()
        except PermissionError as error:
            if not OPEN_FILES_ARE_LOCKED:
                raise
            if (pause := next(pauses, None)) is None:
                raise FileInUseError(path) from error
            sleep(pause)


def remove(path: Path) -> None:
    retry_while_locked(path, lambda: path.unlink(missing_ok=True))


def move(source: Path, path: Path) -> None:
    """Replaces `path` with `source`. If that fails, both stay as they were."""

    def replace() -> None:
        try:
            source.replace(path)
        except PermissionError:
            # Identical content is fine: two processes may write one store entry, or a player has it open.
            if not (path.is_file() and filecmp.cmp(source, path, shallow=False)):
                raise
            _discard(source)

    retry_while_locked(path, replace)


def _discard(temporary: Path) -> None:
    """Removes a temporary file if it can, so that a failure here never hides the first error."""
    with suppress(FileInUseError):
        remove(temporary)


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """Yields a temporary path beside `path`, which gets the final name only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{secrets.token_hex(8)}{UNFINISHED}")
    try:
        yield temporary
        move(temporary, path)
    except OSError as error:
        # Name the final path: a full disk's error names no file, or the temporary one.
        if error.errno and str(error.filename or temporary).endswith(temporary.name):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        _discard(temporary)


def read_bytes(path: Path) -> bytes:
    """Reads a file that another process may be replacing."""
    return retry_while_locked(path, path.read_bytes)


def read_input(path: Path, name: str, max_megabytes: int | None = None) -> bytes:
    """Reads a file of the user's. An error calls it `name`."""
    try:
        with path.open("rb") as file:
            content = file.read(max_megabytes and max_megabytes * 2**20 + 1)
    except OSError as error:
        raise UserError(f"{name} cannot be read: {error.strerror}") from None
    if max_megabytes and len(content) > max_megabytes * 2**20:
        raise UserError(f"{name} is larger than the limit of {max_megabytes} MB")
    return content


def write_bytes(path: Path, content: bytes) -> None:
    with staged(path) as temporary:
        temporary.write_bytes(content)


def json_bytes(data: Any) -> bytes:
    return json.dumps(data, indent=1).encode() + b"\n"


def write_json(path: Path, data: Any) -> None:
    write_bytes(path, json_bytes(data))


def read_json(path: Path) -> Any:
    return json.loads(read_bytes(path))


def files_at(place: Path) -> list[Path]:
    """A file itself, or all those under a folder."""
    return [path for path in (place, *place.rglob("*")) if path.is_file()]


def file_digest(path: Path) -> str:
    with retry_while_locked(path, lambda: path.open("rb")) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def data_digest(*data: Any) -> str:
    """A hash of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def texts_in(value: Any) -> Iterator[str]:
    """Every string among the values of plain data."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | tuple | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from texts_in(part)
