"""Output files that the user names. An existing one is replaced only if songstage made it, or by force.

Files that songstage made are recognised by their hashes, so one that was edited counts as the user's.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from songstage.engine.errors import UserError
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.base.files import file_digest, write_bytes
from songstage.pipeline.base.user_state import state_folder

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True)
class Output:
    path: Path
    force: bool = False

    def __str__(self) -> str:
        return str(self.path)

    def at(self, path: Path) -> "Output":
        """Another output path with the same `force`."""
        return Output(path, self.force)

    def check(self, *suffixes: str) -> None:
        """Raises if the file may not be written. Even `force` cannot write in data/songs or history/."""
        path, place = self.path, self.path.resolve()
        for bank in filter(None, {Bank.around(Path.cwd()), Bank.around(place.parent)}):
            if bank.data("songs").resolve() in place.parents:
                raise UserError(f"{path} is in data/songs, where songstage never writes")
            if bank.history.resolve() in place.parents:
                raise UserError(
                    f"{path} is in history, which holds the earlier videos; choose another folder"
                )
        if path.is_dir():
            raise UserError(f"{path} is a folder; name a file in it")
        if path.suffix.lower() not in suffixes:
            raise UserError(f"{path} should end in {' or '.join(suffixes)}")
        self._check_replaceable()
        folder = next(folder for folder in place.parents if folder.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise UserError(f"{path} cannot be written: {folder} is read-only, or is not a folder")

    @contextmanager
    def writing(self) -> Iterator[Path]:
        """Yields the path to write. Checks it again, since a file may have appeared during a long render."""
        self._check_replaceable()
        yield self.path
        with suppress(OSError):  # without a home folder, the next run needs --force
            state_folder("outputs").mkdir(parents=True, exist_ok=True)
            _marker(self.path).touch()

    def save_bytes(self, content: bytes) -> None:
        with self.writing() as path:
            write_bytes(path, content)

    def save_image(self, image: "Image") -> None:
        from songstage.pipeline.base.images import save_image

        with self.writing() as path:
            save_image(image, path)

    def _check_replaceable(self) -> None:
        if not self.force and os.path.lexists(self.path) and not _is_disposable(self.path):
            raise UserError(
                f"{self.path} already exists, and is not as songstage made it; "
                "choose another name, or add --force to replace it"
            )


def _is_disposable(path: Path) -> bool:
    if not path.is_file():
        return False
    size = path.stat().st_size
    # The size comes first, so that a large master is refused without being read.
    return not size or (any(state_folder("outputs").glob(f"{size}-*")) and _marker(path).exists())


def _marker(path: Path) -> Path:
    return state_folder("outputs") / f"{path.stat().st_size}-{file_digest(path)}"
