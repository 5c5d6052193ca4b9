"""Detects changed files by polling their sizes and modification times."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from songstage.pipeline.base.files import data_digest
from songstage.pipeline.base.slugs import is_hidden_path


def files_under(folders: Iterable[Path], *suffixes: str) -> Iterator[Path]:
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if (not suffixes or path.suffix in suffixes) and not is_hidden_path(path.relative_to(folder)):
                yield path


def signature(paths: Iterable[Path]) -> str:
    seen = []
    for path in paths:
        with suppress(OSError, ValueError):  # a missing file changes the signature by being left out
            if path.is_file():
                status = path.stat()
                seen.append((str(path), status.st_size, status.st_mtime_ns, status.st_ino))
    return data_digest(seen)
