"""Which files in data/videos are ours, and what each was made from. None leaves without going to history/."""

import shutil
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from songstage.engine.spec import Spec
from songstage.pipeline.bank import Bank
from songstage.pipeline.files import file_digest, staged, write_json
from songstage.pipeline.history import Delivery, History, Kept, Making
from songstage.pipeline.progress import say


class _Lines(Spec):
    format: int = 1
    videos: dict[str, Delivery]


class Ledger:
    def __init__(self, bank: Bank) -> None:
        self._bank, self._history = bank, History(bank)
        try:
            videos = _Lines.model_validate_json(bank.ledger_file.read_bytes()).videos
        except (FileNotFoundError, ValidationError):
            videos = {}
        # A ledger can come from a remote, and a slug has no dots to climb with.
        self.videos = {slug: line for slug, line in videos.items() if self._is_inside(slug)}

    def intact(self, slug: str) -> Delivery | None:
        """The line of a video whose file is as it was delivered."""
        path, line = self._bank.video(slug), self.videos.get(slug)
        return line if line and path.is_file() and file_digest(path) == line.sha256 else None

    def deliver(self, slug: str, making: Making, write: Callable[[Path], object]) -> None:
        """`write` makes the video at the path that it is given."""
        with staged(self._bank.video(slug)) as temporary:
            write(temporary)
            line = Delivery(sha256=file_digest(temporary), making=making)
            self.keep(slug)
            # At once, since `dvc checkout` and `dvc exp apply` replace videos without asking songstage.
            self._history.keep(slug, temporary, line)
        self.videos[slug] = line
        self._save()

    def confirm(self, slug: str, making: Making) -> None:
        """For a video that stays, though the params which give it may be spelt otherwise now."""
        line = self.videos[slug]
        assert line.making  # or it would not have stayed
        making = making.model_copy(update=line.making.model_dump(include={"libraries", "machine"}))
        self.videos[slug] = Delivery(sha256=line.sha256, making=making)
        if not self._history.has(slug, line.sha256):
            self.keep(slug)

    def restore(self, slug: str, kept: Kept) -> None:
        with staged(self._bank.video(slug)) as temporary:
            shutil.copyfile(self._history.verified(kept), temporary)
            self.keep(slug)
        self.videos[slug] = kept.video
        self._save()

    def keep(self, slug: str) -> None:
        """Puts in history whatever has the video's name, even if it has been edited since."""
        if (path := self._bank.video(slug)).is_file():
            line, digest = self.videos.get(slug), file_digest(path)
            self._history.keep(
                slug, path, line if line and line.sha256 == digest else Delivery(sha256=digest)
            )

    def keep_only(self, slugs: Collection[str]) -> None:
        for slug in sorted(self.videos.keys() - slugs):
            self._withdraw(slug)
        self._save()

    def _withdraw(self, slug: str) -> None:
        path = self._bank.video(slug)
        if path.is_file():
            self.keep(slug)
            path.unlink()
            say(f"{slug}: its video is now only in history/")
        for album in path.parents[: slug.count("/")]:
            with suppress(OSError):  # it has other videos
                album.rmdir()
        del self.videos[slug]

    def _is_inside(self, slug: str) -> bool:
        return "." not in slug and self._bank.data("videos") in self._bank.video(slug).parents

    def _save(self) -> None:
        write_json(self._bank.ledger_file, _Lines(videos=dict(sorted(self.videos.items()))).model_dump())
