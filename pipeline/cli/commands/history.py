"""`songstage history`: lists a song's earlier videos and formats, and restores or copies one."""

import shutil
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from songstage.engine.errors import UserError
from songstage.pipeline.assets.songs import find_songs, stems_title
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.history import VIDEO, Delivery, History, HistoryEntry
from songstage.pipeline.bank.ledger import Ledger
from songstage.pipeline.bank.outputs import Output
from songstage.pipeline.bank.restore import fingerprint_of, restore_files, restore_video
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.base.files import staged
from songstage.pipeline.base.printing import print_json, print_table
from songstage.pipeline.base.progress import say
from songstage.pipeline.base.slugs import slug_of, slugify
from songstage.pipeline.config.schema import Params
from songstage.pipeline.config.song_params import changed_params, song_params


class HistoryFile(NamedTuple):
    """A video in history/, or one of its formats."""

    kept: HistoryEntry
    name: str
    file: Delivery


class SongHistory:
    """The history of one song, or of all. It reads no params, so it works in a bank that cannot build."""

    def __init__(self, name: str | None) -> None:
        self.bank = Bank.here()
        self.history, self.ledger = History(self.bank), Ledger(self.bank)
        self.songs = find_songs(self.bank.song_folders(Params(demo=True)))
        self.videos = self.history.all()
        # The latest copy of each input file that has been removed from the bank, by its path in the bank.
        self.missing = {
            name: copy for name, copy in self.history.inputs() if not (self.bank.root / name).exists()
        }
        self.slug = self._slug(name) if name else None
        self.fingerprint = None
        if self.slug:
            if self.slug in self.songs:
                self.fingerprint = fingerprint_of(self.bank, self.songs[self.slug][0])
            # A renamed song is matched by its audio. Its video is listed once, under its newest name.
            matching = [kept for kept in self.videos if kept.slug == self.slug or self._has_same_audio(kept)]
            self.videos = list({kept.id: kept for kept in matching}.values())
            self.missing = {name: copy for name, copy in self.missing.items() if self.slug in _songs_of(name)}

    def show(self, as_json: bool) -> None:
        if as_json:
            print_json([self._entry(kept) for kept in self.videos])
            return
        if self.videos:
            rows = (row for kept in self.videos for row in self._rows(kept))
            print_table([("id", "kept", "song", "", "by", "params"), *rows])
        else:
            say("there is no video in history/ yet; `songstage build` keeps each one there")
        for name, copy in self.missing.items():
            say(f"{name} has left the bank, and is kept as {copy.relative_to(self.bank.root).as_posix()}")

    def find(self, wanted: str) -> HistoryFile:
        if wanted == "previous":
            # If `dvc exp apply` has deleted the song, the ledger still calls its video current.
            # That video is then the one to restore.
            others = [it for it in self.videos if not (self._is_current(it) and self.slug in self.songs)]
            if not others:
                raise UserError(f"{self.slug} has no earlier video in history/")
            kept = max(others, key=lambda kept: kept.last_current or kept.time)
            return HistoryFile(kept, VIDEO, kept.video)
        files = [
            HistoryFile(it, *file) for it in self.videos for file in ((VIDEO, it.video), *self._formats(it))
        ]
        # A format that several videos share is attributed to the current one.
        files.sort(key=lambda found: self._is_current(found.kept))
        found = {it.file.id: it for it in files if it.file.id.startswith(wanted.lower())}
        if len(found) > 1:
            raise UserError(f"{wanted} could be {' or '.join(found)}; give more of it")
        if not found:
            known = [it.file.id for it in files]
            raise UserError(f"there is no video {wanted} of {self.slug}{nearest(wanted, known)}")
        return found.popitem()[1]

    def copy(self, found: HistoryFile, out: Output) -> None:
        source = self.history.verified(found.kept.slug, found.name, found.file)
        out.check(source.suffix)
        with out.writing() as path, staged(path) as temporary:
            shutil.copyfile(source, temporary)
        print(out)

    def restore(self, wanted: str) -> None:
        assert self.slug  # the command requires a song with --restore
        if wanted == "previous" and not self.videos and self.missing:  # uploaded, and never built
            restore_files(self.bank, self.missing)
            return
        found = self.find(wanted)
        made = {name: file for name, file in self._formats(found.kept) if file.making}
        chosen = {} if found.name == VIDEO else {found.name: found.file}
        restore_video(self.bank, self.slug, found.kept, made, chosen)

    def _slug(self, name: str) -> str:
        path = Path(name)
        known = {*self.songs, *(it.slug for it in self.videos), *filter(None, map(_song_of, self.missing))}
        spellings = ["/".join(map(slugify, path.parts)), slug_of(path)]
        place = path.parent.resolve() / path.name
        for folder in (self.bank.data(name).resolve() for name in ("songs", "demo", "videos")):
            if folder in place.parents:
                spellings.insert(0 if path.is_file() else 2, slug_of(place.relative_to(folder)))
        if slug := next((slug for slug in spellings if slug in known), None):
            return slug
        hint = nearest(name, sorted(known))
        raise UserError(f"there is no song called {name} in the bank or its history{hint}")

    def _has_same_audio(self, kept: HistoryEntry) -> bool:
        """Whether `kept` is this song under an earlier name. A copy still in the bank is another song."""
        making = kept.video.making
        return bool(making and making.fingerprint == self.fingerprint and kept.slug not in self.songs)

    def _is_current(self, kept: HistoryEntry) -> bool:
        return self._is_in_place(kept.slug, VIDEO, kept.video)

    def _is_in_place(self, slug: str, name: str, file: Delivery) -> bool:
        line = self.ledger.lines.get((slug, name))
        return bool(line and line.sha256 == file.sha256)

    def _formats(self, kept: HistoryEntry) -> list[tuple[str, Delivery]]:
        return [pair for pair in kept.formats if self.history.path(kept.slug, *pair).is_file()]

    def _rows(self, kept: HistoryEntry) -> Sequence[tuple[str, ...]]:
        time = f"{kept.time.astimezone():%Y-%m-%d %H:%M}"
        state = "current" if self._is_current(kept) else ""
        rows = [(kept.id, time, kept.slug, state, str(kept.songstage or ""), _params(kept.video))]
        for name, file in self._formats(kept):
            state = "current" if self._is_in_place(kept.slug, name, file) else ""
            rows.append((file.id, "", f"  {name}", state, "", _params(file, kept.video)))
        return rows

    def _entry(self, kept: HistoryEntry) -> dict[str, object]:
        def described(name: str, file: Delivery) -> dict[str, object]:
            return {
                "id": file.id,
                "path": self.history.path(kept.slug, name, file),
                "current": self._is_in_place(kept.slug, name, file),
                "params": file.making and song_params(file.making.settings),
            }

        return {
            **described(VIDEO, kept.video),
            **kept.model_dump(exclude={"format", "formats"}),
            "formats": [{"name": name, **described(name, file)} for name, file in self._formats(kept)],
        }


def _song_of(name: str) -> str | None:
    """Returns the slug of a song or lyrics file under data/songs, or None for any other path."""
    path = PurePosixPath(name)
    return slug_of(path.relative_to("data/songs")) if path.is_relative_to("data/songs") else None


def _songs_of(name: str) -> list[str | None]:
    """Like `_song_of`, with the song that the file would be a stem of."""
    folders = PurePosixPath(name).parents
    songs = (f"{it.parent}/{title}.wav" for it in folders if (title := stems_title(it.name)))
    return [*map(_song_of, (name, *songs))]


def _params(file: Delivery, video: Delivery | None = None) -> str:
    """Lists the params of `file` that differ from the defaults or, for a format, from its `video`."""
    if not file.making:
        return "not known: the file was edited, or is older than history/"
    return changed_params(file.making.settings, video.making.settings if video and video.making else None)
