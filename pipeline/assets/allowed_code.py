"""Which banks and folders this user lets run code.

The record is in the user's state folder, where no clone, archive or `dvc pull` can write. It matches a folder
by a random id kept inside it, together with its path or its inode. So a folder that is moved stays allowed,
while a copy of it, or a clone put in its place, is not.
"""

import json
import os
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from songstage.engine.scenes.sources import SHIPPED
from songstage.pipeline.base.errors import BuildError
from songstage.pipeline.base.files import data_digest, read_json, write_bytes
from songstage.pipeline.base.user_state import state_folder

ID_FILE = ".songstage/id"
MAX_NAMED = 8  # in the error message
# The keys of a record in history/ as 0.2.0 wrote it. Later versions write more.
RECORD_KEYS_0_2 = {"format", "slug", "time", "songstage", "video"}
WRITING_SECONDS = 0.25  # the longest gap between such a record's stated time and its ctime

_temporary_roots: list[Path] = []


class NotAllowedError(BuildError):
    """A build error and not a song's problem, so that DVC runs the stage again once the code is allowed."""

    def __init__(self, root: Path, files: Sequence[str]) -> None:
        names = list(dict.fromkeys(files))
        more = f" and {len(names) - MAX_NAMED} more" if len(names) > MAX_NAMED else ""
        super().__init__(
            f"there is code here that you have not allowed ({', '.join(names[:MAX_NAMED])}{more}), which "
            f"could do anything that you can; if you trust its author, run `songstage allow` in "
            f"{_original(root)}"
        )


def allow(root: Path, name: str = "") -> None:
    """Allows all present and future code in `root`, or only the file `name`."""
    root = root.resolve()
    if not _id(root):
        with suppress(OSError):  # a read-only folder is known by its path alone
            write_bytes((root / ID_FILE).with_name(".gitignore"), b"*\n")
            write_bytes(root / ID_FILE, secrets.token_hex(16).encode())
    for record in _records(root, name):
        write_bytes(record, os.fsencode(root / name))


def is_allowed(root: Path, name: str = "") -> bool:
    """Whether `root` was allowed whole, or the file `name` by itself."""
    root = _original(root)
    if name:
        return _is_recorded(root, name)
    return (
        root in _temporary_roots
        or _is_recorded(root, "")
        or _is_songstage_source(root)
        or _was_built_by_0_2(root)
    )


def keep_allowed(root: Path) -> None:
    """Records the permission that a 0.2 history implies. Call it before history/ is changed."""
    if not _is_recorded(root.resolve(), "") and _was_built_by_0_2(root):
        allow(root)


@contextmanager
def temporarily_allowed(root: Path) -> Iterator[None]:
    """Allows the code in a temporary folder for the block, in this process only."""
    _temporary_roots.append(root := root.resolve())
    try:
        yield
    finally:
        _temporary_roots.remove(root)


def _is_recorded(root: Path, name: str) -> bool:
    return any(record.is_file() for record in _records(root, name))


def _records(root: Path, name: str) -> list[Path]:
    identifier = _id(root)
    places = [str(root), root.stat().st_ino] if identifier else [str(root)]
    return [state_folder("allowed") / data_digest(identifier, place, name) for place in places]


def _id(root: Path) -> str:
    path = root / ID_FILE
    return path.read_text("latin-1") if path.is_file() else ""


def _original(root: Path) -> Path:
    """The bank from which DVC made `root` for an experiment, or else `root` itself."""
    root = root.resolve()
    copies = (folder for folder in root.parents if folder.parts[-3:] == (".dvc", "tmp", "exps"))
    return next((folder.parents[2] for folder in copies), root)


def _is_songstage_source(root: Path) -> bool:
    """Whether `root` is in the installed engine or shaders, or is the checkout that was installed."""
    if any(root.is_relative_to(SHIPPED.resolve().with_name(name)) for name in ("engine", "shaders")):
        return True
    came_from = json.loads(distribution("songstage").read_text("direct_url.json") or "{}")  # PEP 610
    return "dir_info" in came_from and root == Path(url2pathname(urlsplit(came_from["url"]).path)).resolve()


def _was_built_by_0_2(root: Path) -> bool:
    """Whether this user wrote its latest record in history/ right here, at the time that the record states.

    A file's ctime is set by the system, so a copy has that of the copying. Only one record is tried, or an
    archive could bring one for every moment to come.
    """
    dated = []
    for path in root.glob("history/**/*.json"):
        with suppress(OSError, ValueError, TypeError, KeyError):
            if set(record := read_json(path)) == RECORD_KEYS_0_2 and record["video"]["making"]:
                dated.append((datetime.fromisoformat(record["time"]).timestamp(), path))
    if not dated:
        return False
    time, path = max(dated)
    stat = path.stat()
    is_own = stat.st_uid == getattr(os, "getuid", int)()  # both are 0 on Windows
    return is_own and root.resolve() in path.resolve().parents and abs(stat.st_ctime - time) < WRITING_SECONDS
