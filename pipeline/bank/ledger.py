"""Which files in data/videos and data/release are ours, and what each was made from.

Every one is in history/ before it is replaced or removed. Videos and formats are outs of two DVC stages, so
the ledger is stored as two files.
"""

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
from songstage.pipeline.bank.video_ids import write_video_ids
from songstage.pipeline.base.files import UNFINISHED, file_digest, read_json, remove, staged, write_json
from songstage.pipeline.base.progress import say
from songstage.pipeline.config.schema import FORMAT_OF

_SCRATCH = ".delivering-"  # under data/, with the writer's process id
_LINES = TypeAdapter(dict[str, Delivery])


class Ledger:
    """Any number of builds may share one: each change is made under a lock, to the ledger as it is then.

    A file is known by its song's slug and a name: `VIDEO`, or that of a format's file.
    """

    def __init__(self, bank: Bank) -> None:
        self._bank, self._history = bank, History(bank)
        self._formats_file = bank.data("release/_ledger.json")  # no slug has an underscore
        self.lines = self._read()

    def path(self, slug: str, name: str = VIDEO) -> Path:
        return self._bank.video(slug) if name == VIDEO else self._bank.data("release") / slug / name

    @property
    def videos(self) -> dict[str, Delivery]:
        return {slug: line for (slug, name), line in self.lines.items() if name == VIDEO}

    def formats(self, slug: str) -> dict[str, Delivery]:
        return {name: self.lines[slug, name] for name in FORMAT_OF if (slug, name) in self.lines}

    def intact(self, slug: str, name: str = VIDEO) -> Delivery | None:
        """The line of a file that is as it was delivered."""
        path, line = self.path(slug, name), self.lines.get((slug, name))
        return line if line and path.is_file() and file_digest(path) == line.sha256 else None

    def deliver(self, slug: str, name: str, write: Callable[[Path], tuple[Provenance, float]]) -> None:
        """`write` makes the file at the path that it is given, and returns its making and its flashes."""
        with self._scratch() as folder:
            making, flashes = write(new := folder / self.path(slug, name).name)
            self._install(slug, name, new, Delivery(sha256=file_digest(new), making=making, flashes=flashes))

    def confirm(self, slug: str, name: str, making: Provenance) -> None:
        """For an intact file that stays, though the params which give it may be spelt otherwise now."""
        line = self.lines[slug, name]
        assert line.making  # or it would not have stayed
        drawn = line.making.model_dump(include={"renderer", "libraries", "machine"})
        confirmed = line.model_copy(update={"making": making.model_copy(update=drawn)})
        if confirmed == line and self._history.has(slug, self.lines.get((slug, VIDEO)), name, line):
            return
        with self._editing():
            if self.lines.get((slug, name)) == line:  # or another build has replaced it
                self.lines[slug, name] = confirmed
                self._keep_delivered(slug, name, self.path(slug, name), confirmed)

    def restore(self, slug: str, name: str, source: Path, line: Delivery) -> None:
        with self._scratch() as folder:
            self._install(slug, name, Path(shutil.copyfile(source, folder / source.name)), line)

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
        """Removes what killed builds have left."""
        with self._editing():
            for folder in (self._bank.data("videos"), self._bank.data("release"), self._history.folder):
                for leftover in folder.rglob(f".*{UNFINISHED}"):
                    remove(leftover)
            for folder in self._bank.data("").glob(f"{_SCRATCH}[0-9]*"):
                if not psutil.pid_exists(int(folder.name.removeprefix(_SCRATCH))):
                    shutil.rmtree(folder)

    def keep_inputs(self, paths: Iterable[Path]) -> list[Path]:
        """Returns the copies. `dvc exp apply` and `dvc checkout` delete tracked files without asking."""
        with self._lock():
            return [copy for path in paths if (copy := self._history.keep_input(path))]

    def _install(self, slug: str, name: str, new: Path, line: Delivery) -> None:
        with self._editing():
            self._keep_present(slug, name)
            # At once, since `dvc checkout` and `dvc exp apply` replace outs without asking songstage.
            self._keep_delivered(slug, name, new, line)
            with staged(self.path(slug, name)) as temporary:
                shutil.move(new, temporary)
            self.lines[slug, name] = line

    def _keep_song(self, slug: str) -> None:
        for name in (VIDEO, *self.formats(slug)):
            if line := self.intact(slug, name):
                self._keep_delivered(slug, name, self.path(slug, name), line)
            else:
                self._keep_present(slug, name)

    def _keep_delivered(self, slug: str, name: str, source: Path, line: Delivery) -> None:
        if name == VIDEO:
            self._history.keep_video(slug, source, line)
            return
        self._history.keep_format(slug, name, source, line)
        if video := self.lines.get((slug, VIDEO)):
            self._history.link_format(slug, video, name, line)

    def _keep_present(self, slug: str, name: str) -> None:
        """Whatever has the file's name now. An intact format stays linked to the video that it came with."""
        if not (path := self.path(slug, name)).is_file():
            return
        line, digest = self.lines.get((slug, name)), file_digest(path)
        if not line or line.sha256 != digest:
            self._keep_delivered(slug, name, path, edited := Delivery(sha256=digest))
            copy = self._history.path(slug, name, edited).relative_to(self._bank.root)
            say(f"{slug}: your edited {name} is kept as {copy.as_posix()}")
        elif name != VIDEO:
            self._history.keep_format(slug, name, path, line)
        elif self._history.has(slug, line, name, line):
            self._history.keep_video(slug, path, line)
        else:  # as in a clone, where the formats are not in history either
            self._keep_song(slug)

    @contextmanager
    def _scratch(self) -> Iterator[Path]:
        """Files are made outside the outs and the lock, so that a long render holds up no other build."""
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
            write_video_ids(self._bank, self.videos)
            # Only the file that has changed, since the other is another stage's out.
            for path, content in self._stored().items():
                if content == before[path]:
                    continue
                if content.get("videos") or content.get("songs"):
                    write_json(path, content)
                else:
                    remove(path)

    def _stored(self) -> dict[Path, dict[str, Any]]:
        videos: dict[str, Any] = {}
        songs: dict[str, Any] = {}
        for (slug, name), line in sorted(self.lines.items()):
            if name == VIDEO:
                videos[slug] = line.model_dump(exclude={"flashes"})
            else:
                songs.setdefault(slug, {})[name] = line.model_dump()
        return {
            self._bank.ledger_file: {"format": 1, "videos": videos},
            self._formats_file: {"format": 2, "songs": songs},
        }

    def _read(self) -> dict[tuple[str, str], Delivery]:
        lines: dict[tuple[str, str], Delivery] = {}
        unreadable = (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError)
        with suppress(*unreadable):
            videos = _LINES.validate_python(read_json(self._bank.ledger_file)["videos"])
            lines |= {(slug, VIDEO): line for slug, line in videos.items()}
        with suppress(*unreadable):
            stored = read_json(self._formats_file)
            for slug, files in stored["songs"].items():
                if stored["format"] == 1:
                    files = {name: _from_format_1(it, lines.get((slug, VIDEO))) for name, it in files.items()}
                known = _LINES.validate_python(files).items()
                lines |= {(slug, name): line for name, line in known if name in FORMAT_OF}
        # A ledger can come from a remote, and a slug has no dots to climb with.
        return {file: line for file, line in lines.items() if "." not in file[0] and not Path(file[0]).anchor}


def _from_format_1(line: dict[str, Any], video: Delivery | None) -> Delivery:
    """It has only a key, and was made from what its song's video was."""
    making = video.making.model_copy(update={"key": line["key"]}) if video and video.making else None
    return Delivery(sha256=line["sha256"], making=making, flashes=line["flashes"])
