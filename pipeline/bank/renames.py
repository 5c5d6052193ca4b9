"""Makes params, lyrics, stems and kept films follow a renamed song or album, by its audio fingerprints.

The fingerprints are recorded in songs.lock, which belongs in git, so that a fresh clone has them too.
"""

import json
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from songstage.engine.errors import UserError
from songstage.engine.spec import Spec
from songstage.pipeline.assets.songs import find_songs, stems_beside, stems_title
from songstage.pipeline.assets.text_inputs import lyrics_beside
from songstage.pipeline.base.errors import BuildError
from songstage.pipeline.base.files import data_digest, write_bytes
from songstage.pipeline.base.progress import say
from songstage.pipeline.config.load import Overrides, parse_yaml, read_params
from songstage.pipeline.config.schema import (
    LOCK,
    AlbumParams,
    Params,
    SongParams,
    albums_of,
    kept_films,
    layered,
)
from songstage.pipeline.executor.runner import CachedRunner
from songstage.pipeline.film.film import recording_unit

HEADING = "# Written by songstage, so that params, lyrics and kept films follow a renamed song. Commit it.\n"
FINGERPRINT_DIGITS = 16  # of a fingerprint

L = TypeVar("L", SongParams, AlbumParams)


class LockEntry(Spec):
    at: str  # a slug, or an album's folder
    recordings: tuple[str, ...]


def with_renames(params: Params, root: Path) -> Params:
    """Moves each song's and album's params to its present name. Params already under that name win."""
    resolver = _RenameResolver(root, params, writes=False)
    songs, albums = {}, {}
    for name, song in params.songs.items():
        songs[name] = resolver.song(f"songs.{name}", name), song
    for name, file in kept_films(root).items():
        if (slug := resolver.song(file, name)) != name:
            songs[file] = slug, SongParams(kept=file)
    for file, slug in resolver.stray_lyrics.items():
        songs[file] = slug, SongParams(lyrics_file=file)
    for key, heir in resolver.stray_stems.items():
        if heir:
            songs[key] = heir, SongParams(stems_folder=key.removesuffix("/"))
    for name, album in params.albums.items():
        folder = resolver.album(name)
        named = {"one_cast": name} if album.one_cast is True and folder != name else {}
        albums[name] = folder, album.model_copy(update=named)
    if all(name == place for group in (songs, albums) for name, (place, _) in group.items()):
        return params
    return params.model_copy(update={"songs": _merged(songs), "albums": _merged(albums)})


def remember(root: Path) -> None:
    """Updates songs.lock, and prints what was renamed. Caches the fingerprints that `load_params` needs."""
    params = read_params(root / "params.yaml", Overrides())
    resolver, seen = _RenameResolver(root, params, writes=True), {}
    for key, name, place, slugs in resolver.references():
        last = resolver.last.get(key)
        recordings = tuple(filter(None, map(resolver.recording, slugs)))
        is_seen = recordings or (
            not last and any(slug in resolver.songs for slug in slugs)
        )  # even if damaged
        if entry := LockEntry(at=place, recordings=recordings) if is_seen else last:
            seen[key] = entry
        if place != name:
            say(f"{key} applies to {place}, the new name of {name}")
        if key.startswith("songs.") and last and recordings and recordings != last.recordings:
            say(f"{key} now applies to a new recording of {place}")
    if seen != resolver.last:
        lines = (
            f"{json.dumps(key, ensure_ascii=False)}: {it.model_dump_json()}\n" for key, it in seen.items()
        )
        write_bytes(root / LOCK, (HEADING + "".join(sorted(lines))).encode())


def _merged(moves: dict[str, tuple[str, L]]) -> dict[str, L]:
    merged: dict[str, L] = {}
    for _, (place, scope) in sorted(moves.items(), key=lambda move: move[0] == move[1][0]):
        merged[place] = layered(type(scope), merged[place], scope) if place in merged else scope
    return merged


class _RenameResolver:
    def __init__(self, root: Path, params: Params, *, writes: bool) -> None:
        self._root, self._params, self._writes, self._runner = root, params, writes, CachedRunner()
        try:
            lock = parse_yaml((root / LOCK).read_bytes(), LOCK) if (root / LOCK).exists() else None
            self.last = TypeAdapter(dict[str, LockEntry]).validate_python(lock or {})
        except (UserError, ValidationError):
            raise UserError(f"{LOCK} is damaged; restore it, or delete it") from None

    @cached_property
    def songs(self) -> dict[str, list[Path]]:
        return find_songs([self._root / "data" / "songs"])

    @cached_property
    def lyrics(self) -> dict[str, str]:
        """The slug of each lyrics file that is beside its song, by the file's path from the bank."""
        return {
            file.relative_to(self._root).as_posix(): slug
            for slug, (song, *_) in self.songs.items()
            for file in lyrics_beside(song)
        }

    @cached_property
    def stray_lyrics(self) -> dict[str, str]:
        """Like `lyrics`, for files whose song was renamed and has no lyrics under its new name."""
        files = [key for key in self.last if key.startswith("data/songs/") and (self._root / key).is_file()]
        bare = self.songs.keys() - self.lyrics.values() if files else set()
        return {file: slug for file in files if file not in self.lyrics and (slug := self._heir(file, bare))}

    @cached_property
    def stems(self) -> dict[str, str]:
        """The slug of each folder of stems that is beside its song, by its path from the bank and a slash."""
        return {
            f"{folder.relative_to(self._root).as_posix()}/": slug
            for slug, (song, *_) in self.songs.items()
            for folder in stems_beside(song)
        }

    @cached_property
    def stray_stems(self) -> dict[str, str | None]:
        """Like `stray_lyrics`. A folder that no song takes has None, and is still not an album."""
        folders = [key for key in self.last if key.endswith("/") and (self._root / key).is_dir()]
        bare = self.songs.keys() - self.stems.values() if folders else set()
        return {key: self._heir(key, bare) for key in folders if key not in self.stems}

    def _heir(self, key: str, bare: set[str]) -> str | None:
        """The song that the file `key` was beside, under its present name, if it is one of `bare`."""
        last = self.last[key]
        slug = last.at if last.at in self.songs else self.song(key, last.at)
        return slug if slug in bare else None

    def references(self) -> Iterator[tuple[str, str, str, list[str]]]:
        """Yields each key or file that names songs, the name in it, its present name, and the slugs there."""
        named = [(f"songs.{name}", name) for name in self._params.songs]
        for key, name in [*named, *((file, name) for name, file in kept_films(self._root).items())]:
            slug = self.song(key, name)
            yield key, name, slug, [slug]
        for file, slug in (self.lyrics | self.stems).items():
            yield file, slug, slug, [slug]
        for file, slug in self.stray_lyrics.items():
            yield file, Path(file).stem, slug, [slug]
        for key, heir in self.stray_stems.items():
            title = stems_title(Path(key).name) or key
            yield key, title, heir or title, [heir] if heir else []
        for name in self._params.albums:
            folder = self.album(name)
            yield f"albums.{name}", name, folder, self._within(folder)

    def song(self, key: str, name: str) -> str:
        """The present slug of the song that `key` was for. A song replaced in place keeps its keys."""
        if not (last := self.last.get(key)):
            return name
        if last.at in self.songs and self.recording(last.at) in (*last.recordings, None):
            found = [last.at]
        else:
            # A duplicate that already had its own keys is not this song renamed.
            copies = {it.at for it in self.last.values() if it.recordings == last.recordings}
            found = [it for it in self.songs if it not in copies and self.recording(it) in last.recordings]
        candidates = list(dict.fromkeys([*found, *(it for it in (last.at, name) if it in self.songs)]))
        if len(candidates) > 1:
            raise UserError(
                f"{key} could be for {' or '.join(candidates)}, since songs were renamed or replaced: "
                f"give it the right name, and delete its line in {LOCK}"
            )
        return candidates[0] if candidates else name

    def album(self, name: str) -> str:
        """The album's present folder: one that holds most of its recordings, and mostly those."""
        last = self.last.get(f"albums.{name}")
        if self._within(name) or not last:
            return name
        if self._within(last.at):
            return last.at
        for folder in sorted(albums_of(self.songs), reverse=True):  # each before the folders that hold it
            held = [self.recording(slug) in last.recordings for slug in self._within(folder)]
            if 2 * sum(held) > max(len(held), len(last.recordings)):
                return folder
        return name

    def recording(self, slug: str) -> str | None:
        """The start of the song's fingerprint, or None if it is unreadable. Cached by the file's stat."""
        if len(self.songs.get(slug, ())) != 1:
            return None
        path, store = self.songs[slug][0], self._runner.store
        try:
            stat = path.stat()
            version = stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
            key = data_digest("seen", str(path), *version)
            if not (files := store.peek(key)):
                unit = recording_unit(path)
                if self._writes:
                    store.put(key, files := self._runner.fetch(unit))
                else:  # loading params must write nothing, since `songstage status` does it
                    files = store.peek(unit.key) or unit.run()
        except BuildError:
            raise
        except (OSError, UserError):
            return None  # the build reports it
        return json.loads(files["recording.json"])["fingerprint"][:FINGERPRINT_DIGITS]

    def _within(self, folder: str) -> list[str]:
        return [slug for slug in self.songs if slug.startswith(f"{folder}/")]


def load_params(path: Path | None, overrides: Overrides) -> Params:
    """Reads params.yaml, with each song's and album's params under its present name."""
    params = read_params(path, overrides)
    return with_renames(params, path.parent) if path and (path.parent / LOCK).exists() else params
