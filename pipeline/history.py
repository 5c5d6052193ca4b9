"""history/: every video that a bank has delivered, as SLUG/ID.mp4 with its params beside it in SLUG/ID.json.

It is outside the store, DVC's outs and git, so that nothing which tidies those can reach it. It has no index:
any video or folder in it may be deleted by hand.
"""

import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from pydantic import AwareDatetime, JsonValue, ValidationError

from songstage.engine.errors import UserError
from songstage.engine.spec import Spec
from songstage.pipeline.bank import Bank
from songstage.pipeline.bank_lock import version_of
from songstage.pipeline.files import file_digest, staged, write_bytes, write_json
from songstage.pipeline.version import Hex, Version

ID_LENGTH = 12


class Making(Spec):
    """What a video was made from."""

    key: str  # as in its tags
    fingerprint: str
    settings: dict[str, JsonValue]  # as plain data, which outlasts any change to the params there are
    files: dict[str, str]  # the hashes of the user's own, by name
    renderer: str
    libraries: dict[str, str]
    machine: dict[str, str]


class Delivery(Spec):
    sha256: Hex
    making: Making | None = None  # none for a file that was edited after delivery, or had no ledger


class Kept(Spec):
    format: int = 1
    slug: str
    time: AwareDatetime
    songstage: Version | None
    video: Delivery

    @property
    def id(self) -> str:
        return self.video.sha256[:ID_LENGTH]


class History:
    def __init__(self, bank: Bank) -> None:
        self._bank, self.folder = bank, bank.history

    def has(self, slug: str, sha256: str) -> bool:
        return self._path(slug, sha256).is_file()

    def keep(self, slug: str, source: Path, video: Delivery) -> None:
        path = self._path(slug, video.sha256)
        if not (ignore := self.folder / ".gitignore").exists():
            write_bytes(ignore, b"*\n")
        if not _holds(path, video):
            with staged(path) as temporary:
                # A renamed song shares its earlier copy. A link to data/videos would share any edit as well.
                for twin in self.folder.rglob(path.name):
                    if _holds(twin, video):
                        with suppress(OSError):  # FAT has no links
                            temporary.hardlink_to(twin)
                if not temporary.exists():
                    shutil.copyfile(source, temporary)
        earlier = self._read(path)
        if not earlier or (video.making and not earlier.video.making):
            version = version_of(self._bank) if video.making else None
            kept = Kept(slug=slug, time=datetime.now(UTC), songstage=version, video=video)
            write_json(path.with_suffix(".json"), kept.model_dump(mode="json"))

    def all(self) -> list[Kept]:
        """Oldest first."""
        return sorted(filter(None, map(self._read, self.folder.rglob("*.mp4"))), key=lambda kept: kept.time)

    def path(self, kept: Kept) -> Path:
        return self._path(kept.slug, kept.video.sha256)

    def verified(self, kept: Kept) -> Path:
        if not _holds(path := self.path(kept), kept.video):
            raise UserError(f"{path} has been changed or damaged since it was kept")
        return path

    def _path(self, slug: str, sha256: str) -> Path:
        return self.folder / slug / f"{sha256[:ID_LENGTH]}.mp4"

    def _read(self, video: Path) -> Kept | None:
        try:
            kept = Kept.model_validate_json(video.with_suffix(".json").read_bytes())
        except (FileNotFoundError, ValidationError):
            return None
        return kept.model_copy(update={"slug": video.parent.relative_to(self.folder).as_posix()})


def _holds(path: Path, video: Delivery) -> bool:
    return path.is_file() and file_digest(path) == video.sha256
