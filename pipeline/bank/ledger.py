"""Which files in data/videos and data/release songstage delivered, and what each was made from.

Each is copied to history/ before it is replaced or removed. Videos and formats are outs of two DVC stages, so
the ledger is stored as two files.
"""

import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
from filelock import FileLock
from pydantic import TypeAdapter

from songstage.pipeline.assets.allowed_code import keep_allowed
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.history import VIDEO, Delivery, History, Provenance
from songstage.pipeline.base.files import (
    UNFINISHED,
    file_digest,
    read_json,
    remove,
    staged,
    write_bytes,
    write_json,
)
from songstage.pipeline.base.progress import say
from songstage.pipeline.config.schema import FORMAT_OF

_SCRATCH = ".delivering-"  # under data/, with the writer's process id
_RECORDS = TypeAdapter(dict[str, Delivery])
# Under data/. Tells the report which videos are current. A script, as a local page can load nothing else.
VIDEO_IDS = "delivery/videos.js"


class Ledger:
    """Safe for concurrent builds: each change takes a lock and reads the ledger afresh.

    A file is identified by its song's slug and a name: `VIDEO`, or a format's file name.
    """

    def __init__(self, bank: Bank) -> None:
        self._bank, self._history = bank, History(bank)
        self._formats_file = bank.data("release/_ledger.json")  # no slug has an underscore
        self.lines = self._read()

    def path(self, slug: str, name: str = VIDEO) -> Path:
        return self._bank.video(slug) if name == VIDEO else self._bank.data("release") / slug / name

    @property
    def videos(self) -> dict[str, Delivery]:
        return {slug: record for (slug, name), record in self.lines.items() if name == VIDEO}

    def formats(self, slug: str) -> dict[str, Delivery]:
        return {name: self.lines[slug, name] for name in FORMAT_OF if (slug, name) in self.lines}

    def intact(self, slug: str, name: str = VIDEO) -> Delivery | None:
        """The file's record, or None if the file is missing or has changed since delivery."""
        path, record = self.path(slug, name), self.lines.get((slug, name))
        return record if record and path.is_file() and file_digest(path) == record.sha256 else None

    def deliver(self, slug: str, name: str, write: Callable[[Path], tuple[Provenance, float]]) -> None:
        """`write` must create the file at the path it is given, and return its provenance and flash rate."""
        with self._scratch() as folder:
            making, flashes = write(new := folder / self.path(slug, name).name)
            self._install(slug, name, new, Delivery(sha256=file_digest(new), making=making, flashes=flashes))

    def confirm(self, slug: str, name: str, making: Provenance) -> None:
        """Updates the provenance of an intact file that other params or inputs now give as well."""
        record = self.lines[slug, name]
        assert record.making  # a file without provenance is never current
        drawn = record.making.model_dump(include={"renderer", "libraries", "machine"})
        confirmed = record.model_copy(update={"making": making.model_copy(update=drawn)})
        if confirmed == record and self._history.has(slug, self.lines.get((slug, VIDEO)), name, record):
            return
        with self._editing():
            if self.lines.get((slug, name)) == record:  # else another build has replaced it
                self.lines[slug, name] = confirmed
                self._keep_delivered(slug, name, self.path(slug, name), confirmed)

    def restore(self, slug: str, name: str, source: Path, record: Delivery) -> None:
        with self._scratch() as folder:
            self._install(slug, name, Path(shutil.copyfile(source, folder / source.name)), record)

    def keep(self, slug: str) -> None:
        """Puts a song's video and formats in history, even those that have been edited."""
        with self._editing():
            self._keep_song(slug)

    def withdraw(self, files: Iterable[tuple[str, str]]) -> None:
        for slug, name in sorted(files):
            with self._editing():
                if (path := self.path(slug, name)).is_file():
                    self._keep_present(slug, name)
                    remove(path)
                    say(f"{slug}: its {name} is now only in history/")
                self.lines.pop((slug, name), None)
                for folder in path.parents[: slug.count("/") + (name != VIDEO)]:
                    with suppress(OSError):  # it holds other files
                        folder.rmdir()

    def tidy(self) -> None:
        """Removes the temporary files of builds that were killed."""
        with self._editing():
            for folder in (self._bank.data("videos"), self._bank.data("release"), self._history.folder):
                for leftover in folder.rglob(f".*{UNFINISHED}"):
                    remove(leftover)
            for folder in self._bank.data("").glob(f"{_SCRATCH}[0-9]*"):
                if not psutil.pid_exists(int(folder.name.removeprefix(_SCRATCH))):
                    shutil.rmtree(folder)

    def keep_inputs(self, paths: Iterable[Path]) -> list[Path]:
        """Copies files to history, since `dvc checkout` deletes without asking. Returns the copies."""
        with self._lock():
            return [copy for path in paths if (copy := self._history.keep_input(path))]

    def _install(self, slug: str, name: str, new: Path, record: Delivery) -> None:
        with self._editing():
            self._keep_present(slug, name)
            # Kept right away, since `dvc checkout` and `dvc exp apply` replace outs without asking songstage.
            self._keep_delivered(slug, name, new, record)
            with staged(self.path(slug, name)) as temporary:
                shutil.move(new, temporary)
            self.lines[slug, name] = record

    def _keep_song(self, slug: str) -> None:
        for name in (VIDEO, *self.formats(slug)):
            if record := self.intact(slug, name):
                self._keep_delivered(slug, name, self.path(slug, name), record)
            else:
                self._keep_present(slug, name)

    def _keep_delivered(self, slug: str, name: str, source: Path, record: Delivery) -> None:
        if name == VIDEO:
            self._history.keep_video(slug, source, record)
            return
        self._history.keep_format(slug, name, source, record)
        if video := self.lines.get((slug, VIDEO)):
            self._history.link_format(slug, video, name, record)

    def _keep_present(self, slug: str, name: str) -> None:
        """Copies the file that is about to be replaced or removed to history, edited or not."""
        if not (path := self.path(slug, name)).is_file():
            return
        record, digest = self.lines.get((slug, name)), file_digest(path)
        if not record or record.sha256 != digest:
            self._keep_delivered(slug, name, path, edited := Delivery(sha256=digest))
            copy = self._history.path(slug, name, edited).relative_to(self._bank.root)
            say(f"{slug}: your edited {name} is kept as {copy.as_posix()}")
        elif name != VIDEO:
            self._history.keep_format(slug, name, path, record)
        elif self._history.has(slug, record, name, record):
            self._history.keep_video(slug, path, record)
        else:  # as in a clone, where the formats are not in history either
            self._keep_song(slug)

    @contextmanager
    def _scratch(self) -> Iterator[Path]:
        """A folder outside the outs and the lock to write in, so that a long render blocks no build."""
        folder = self._bank.data(f"{_SCRATCH}{os.getpid()}")
        folder.mkdir(parents=True, exist_ok=True)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def _lock(self) -> FileLock:
        return FileLock(self._bank.data(".ledger.lock"))

    @contextmanager
    def _editing(self) -> Iterator[None]:
        with self._lock():
            self.lines = self._read()
            before = self._stored()
            keep_allowed(self._bank.root)
            yield
            self._write_video_ids()
            # Only the file that has changed, since the other is another stage's out.
            for path, content in self._stored().items():
                if content == before[path]:
                    continue
                if content.get("videos") or content.get("songs"):
                    write_json(path, content)
                else:
                    remove(path)

    def _write_video_ids(self) -> None:
        ids = {slug: record.id for slug, record in sorted(self.videos.items())}
        path, script = self._bank.data(VIDEO_IDS), f"markReplaced({json.dumps(ids)});\n".encode()
        if not path.is_file() or path.read_bytes() != script:
            write_bytes(path, script)

    def _stored(self) -> dict[Path, dict[str, Any]]:
        videos: dict[str, Any] = {}
        songs: dict[str, Any] = {}
        for (slug, name), record in sorted(self.lines.items()):
            if name == VIDEO:
                videos[slug] = record.model_dump(exclude={"flashes"})
            else:
                songs.setdefault(slug, {})[name] = record.model_dump()
        return {
            self._bank.ledger_file: {"format": 1, "videos": videos},
            self._formats_file: {"format": 2, "songs": songs},
        }

    def _read(self) -> dict[tuple[str, str], Delivery]:
        lines: dict[tuple[str, str], Delivery] = {}
        unreadable = (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError)
        with suppress(*unreadable):
            videos = _RECORDS.validate_python(read_json(self._bank.ledger_file)["videos"])
            lines |= {(slug, VIDEO): record for slug, record in videos.items()}
        with suppress(*unreadable):
            stored = read_json(self._formats_file)
            for slug, files in stored["songs"].items():
                if stored["format"] == 1:
                    files = {name: _from_format_1(it, lines.get((slug, VIDEO))) for name, it in files.items()}
                known = _RECORDS.validate_python(files).items()
                lines |= {(slug, name): record for name, record in known if name in FORMAT_OF}
        # A ledger may come from a remote: drop any slug that could lead outside the bank.
        return {
            file: record for file, record in lines.items() if "." not in file[0] and not Path(file[0]).anchor
        }


def _from_format_1(record: dict[str, Any], video: Delivery | None) -> Delivery:
    """Format 1 recorded only a format's key, so the rest of its provenance is taken from its video."""
    making = video.making.model_copy(update={"key": record["key"]}) if video and video.making else None
    return Delivery(sha256=record["sha256"], making=making, flashes=record["flashes"])
