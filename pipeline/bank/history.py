"""history/: every video and format that a bank has delivered, and the files that they were made from.

    SLUG/ID.mp4, SLUG/ID.json    a video, and the record of its params and its formats
    SLUG/_formats/ID-NAME        a format's file
    _files/FOLDER/ID/NAME        a song or another input, under its path from the bank

It is outside the store, DVC's outs and git, so that no garbage collection can reach it. It has no index:
anything in it may be deleted by hand.
"""

import os
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from pydantic import AwareDatetime, JsonValue, ValidationError

from songstage.engine.errors import UserError
from songstage.engine.spec import Spec
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.version_lock import version_of
from songstage.pipeline.base.files import file_digest, files_at, staged, write_bytes, write_json
from songstage.pipeline.base.version import Hex, Version

ID_LENGTH = 12
FORMATS, INPUTS = "_formats", "_files"  # no slug has an underscore
VIDEO = "video"  # the name of a song's main video, among the file names of its formats


class Provenance(Spec):
    """What a file was made from."""

    key: str  # also in a video's tags
    fingerprint: str
    settings: dict[str, JsonValue]  # plain data, so that it stays readable when the schema changes
    files: dict[str, str]  # the hashes of the user's input files, by name
    renderer: str
    libraries: dict[str, str]
    machine: dict[str, str]


class Delivery(Spec):
    sha256: Hex
    making: Provenance | None = None  # None for a file that was edited after delivery, or had no ledger
    flashes: float = 0  # the most in any second of a format

    @property
    def id(self) -> str:
        return self.sha256[:ID_LENGTH]


class HistoryEntry(Spec):
    format: int = 1
    slug: str
    time: AwareDatetime  # when it was first kept
    songstage: Version | None
    video: Delivery
    last_current: AwareDatetime | None = None  # when it was last known to be in data/videos
    formats: tuple[tuple[str, Delivery], ...] = ()  # the files delivered with it, by name, the latest last

    @property
    def id(self) -> str:
        return self.video.id


class History:
    """Reads and writes history/. A caller that writes must hold the ledger's lock."""

    def __init__(self, bank: Bank) -> None:
        self._bank, self.folder = bank, bank.history

    def path(self, slug: str, name: str, file: Delivery) -> Path:
        return self.folder / slug / (f"{file.id}.mp4" if name == VIDEO else f"{FORMATS}/{file.id}-{name}")

    def has(self, slug: str, video: Delivery | None, name: str, file: Delivery) -> bool:
        """Whether `file` is recorded as the latest `name` of `video`, and exists. Hashes nothing."""
        kept = video and self._read(self.path(slug, VIDEO, video))
        present = kept and (kept.video if name == VIDEO else dict(kept.formats).get(name))
        return present == file and self.path(slug, name, file).is_file()

    def verified(self, slug: str, name: str, file: Delivery) -> Path:
        if not _has_hash(path := self.path(slug, name, file), file.sha256):
            raise UserError(f"{path} has been changed or damaged since it was kept")
        return path

    def all(self) -> list[HistoryEntry]:
        """Every video's entry, oldest first."""
        return sorted(filter(None, map(self._read, self.folder.rglob("*.mp4"))), key=lambda kept: kept.time)

    def keep_video(self, slug: str, source: Path, video: Delivery) -> None:
        path, now = self.path(slug, VIDEO, video), datetime.now(UTC)
        self._copy(source, path, video.sha256)
        kept = self._read(path) or HistoryEntry(slug=slug, time=now, songstage=None, video=video)
        if video.making:
            version = kept.songstage or version_of(self._bank)
            kept = kept.model_copy(update={"video": video, "songstage": version})
        self._write(kept.model_copy(update={"last_current": now}))

    def keep_format(self, slug: str, name: str, source: Path, file: Delivery) -> None:
        self._copy(source, self.path(slug, name, file), file.sha256)

    def link_format(self, slug: str, video: Delivery, name: str, file: Delivery) -> None:
        if kept := self._read(self.path(slug, VIDEO, video)):
            others = [pair for pair in kept.formats if (pair[0], pair[1].sha256) != (name, file.sha256)]
            self._write(kept.model_copy(update={"formats": (*others, (name, file))}))

    def keep_input(self, path: Path) -> Path | None:
        """Copies a file into history and returns the copy, or None if it is missing or outside the bank."""
        path = Path(os.path.normpath(path))
        if not (path.is_file() and path.is_relative_to(self._bank.root)):
            return None
        copy = self.input_path(path.relative_to(self._bank.root).as_posix(), digest := file_digest(path))
        assert copy  # the path was normalised, and is inside the bank
        if not copy.is_file():
            self._copy(path, copy, digest)
        return copy

    def input_path(self, name: str, sha256: str) -> Path | None:
        """Where the copy of an input is kept, or None if `name` leads outside the bank."""
        path = Path(name)
        if path.anchor or ".." in path.parts:
            return None
        return self.folder / INPUTS / path.parent / sha256[:ID_LENGTH] / path.name

    def inputs(self) -> list[tuple[str, Path]]:
        """Each copy with the name that it had in the bank, oldest first."""
        folder = self.folder / INPUTS
        copies = [path for path in folder.rglob(f"{'[0-9a-f]' * ID_LENGTH}/*") if path.is_file()]
        return [
            ((copy.parent.parent / copy.name).relative_to(folder).as_posix(), copy)
            for copy in sorted(copies, key=lambda copy: copy.stat().st_mtime_ns)
        ]

    def _copy(self, source: Path, path: Path, sha256: str) -> None:
        if not (ignore := self.folder / ".gitignore").exists():
            write_bytes(ignore, b"*\n")
        if _has_hash(path, sha256):
            return
        with staged(path) as temporary:
            # Link to an identical kept file to save space. A link to the source would share later edits.
            places = self.folder.rglob(f"{sha256[:ID_LENGTH]}*")
            for twin in (file for place in places for file in files_at(place)):
                if _has_hash(twin, sha256):
                    with suppress(OSError):  # FAT has no links
                        temporary.hardlink_to(twin)
            if not temporary.exists():
                shutil.copyfile(source, temporary)

    def _read(self, video: Path) -> HistoryEntry | None:
        try:
            kept = HistoryEntry.model_validate_json(video.with_suffix(".json").read_bytes())
        except (FileNotFoundError, ValidationError):
            return None
        return kept.model_copy(update={"slug": video.parent.relative_to(self.folder).as_posix()})

    def _write(self, kept: HistoryEntry) -> None:
        write_json(self.path(kept.slug, VIDEO, kept.video).with_suffix(".json"), kept.model_dump(mode="json"))


def _has_hash(path: Path, sha256: str) -> bool:
    return path.is_file() and file_digest(path) == sha256
