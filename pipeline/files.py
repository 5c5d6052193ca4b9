"""Writing files so that no reader ever sees half of one."""

import hashlib
import json
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

UNFINISHED = ".part"
UNFINISHED_NAME = re.compile(rf"\.[0-9a-f]{{16}}\{UNFINISHED}")


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """Yields a temporary path beside `path`, which gets the final name only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{secrets.token_hex(8)}{UNFINISHED}")
    try:
        yield temporary
        temporary.replace(path)
    except OSError as error:
        # A full disk names no file, or one that the user has never heard of.
        if error.errno and str(error.filename or temporary).endswith(temporary.name):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        temporary.unlink(missing_ok=True)


def write_bytes(path: Path, content: bytes) -> None:
    with staged(path) as temporary:
        temporary.write_bytes(content)


def json_bytes(data: Any) -> bytes:
    return json.dumps(data, indent=1).encode() + b"\n"


def write_json(path: Path, data: Any) -> None:
    write_bytes(path, json_bytes(data))


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def files_at(place: Path) -> list[Path]:
    """A file itself, or all those under a folder."""
    return [path for path in (place, *place.rglob("*")) if path.is_file()]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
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
