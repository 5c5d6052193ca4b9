"""A stage's output folder: copies of store entries, and an index of the songs for the next stage."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.base.errors import BuildError, song_problem
from songstage.pipeline.base.files import files_at, read_json, write_bytes, write_json
from songstage.pipeline.base.progress import say
from songstage.pipeline.executor.cluster import keeping_workers
from songstage.pipeline.executor.units import Unit
from songstage.pipeline.film.film import Film
from songstage.pipeline.store.store import FORMAT, PACKED, Files, digest_in, files_digest, unpack

T = TypeVar("T")

INDEX = "_index.json"  # no slug has an underscore
WHOLE_BANK = "_bank"  # in place of a slug, for results that cover all songs


class StageOutput:
    def __init__(self, bank: Bank, name: str) -> None:
        self.bank, self.folder = bank, bank.data(name)
        self.films: dict[str, Film] = {}
        self.problems: dict[str, str] = {}  # of the songs that later stages skip
        self.results: dict[str, Any] = {}  # for the report
        self.entries: dict[str, dict[str, str]] = {}

    @contextmanager
    def isolate_song(self, slug: str) -> Iterator[None]:
        """If the block raises an error that concerns only this song, records it and drops the song."""
        try:
            yield
        except Exception as error:
            self.problems[slug] = song_problem(error)
            self.films.pop(slug, None)
            say(f"skipping {slug}: {self.problems[slug]}")

    def each(self, work: Callable[[Film], T]) -> dict[str, T]:
        """Calls `work` on each film, and returns by slug the results of the calls that succeed."""
        results = {}
        for slug, film in list(self.films.items()):
            with self.isolate_song(slug):
                results[slug] = work(film)
        return results

    def make(self, units_of: Callable[[Film], Mapping[str, Unit]]) -> int:
        """Makes all films' units in one batch, and returns how many the store lacked."""
        return self.bank.runner.make(
            unit for units in self.each(units_of).values() for unit in units.values()
        )

    def materialise(self, units_of: Callable[[Film], Mapping[str, Unit]]) -> int:
        """Like `make`, and copies each result to SLUG/NAME, where an empty name is the song's own folder."""
        wanted = self.each(units_of)
        made = self.make(lambda film: wanted[film.slug])

        def copy(film: Film) -> None:
            for name, unit in wanted[film.slug].items():
                place = f"{film.slug}/{name}".rstrip("/")
                if name.endswith(PACKED):
                    self.place_packed(place, unit.key, film.runner.packed(unit))
                else:
                    self._place_loose(place, unit.key, film.runner.fetch(unit))

        self.each(copy)
        return made

    def place_packed(self, name: str, key: str, packed: bytes) -> None:
        write_bytes(self.folder / name, packed)
        self.entries[name] = {"key": key, "digest": digest_in(packed)}

    def _place_loose(self, name: str, key: str, files: Files) -> None:
        for relative, content in files.items():
            write_bytes(self.folder / name / relative, content)
        self.entries[name] = {"key": key, "digest": files_digest(files)}


@contextmanager
def stage_output(bank: Bank, name: str, *, after: str | None) -> Iterator[StageOutput]:
    """Opens data/NAME with the songs and problems of the output `after`. Writes its index on success."""
    out = StageOutput(bank, name)
    if after:
        out.films, out.problems = films_in(bank, after), read_index(bank, after)["problems"]
    with keeping_workers():
        yield out
    songs = {
        slug: {
            "path": film.path.relative_to(bank.root).as_posix(),
            "fingerprint": film.fingerprint,
            "duration": film.duration,
        }
        for slug, film in out.films.items()
    }
    index = {"songs": songs, "problems": out.problems, "results": out.results, "entries": out.entries}
    write_json(out.folder / INDEX, {"format": FORMAT, **index})


def read_index(bank: Bank, name: str) -> dict[str, Any]:
    try:
        index = read_json(bank.data(name) / INDEX)
        written_as = index["format"]
    except (OSError, ValueError, KeyError, TypeError):
        raise BuildError(f"data/{name} is missing or damaged; run `dvc repro`") from None
    if written_as != FORMAT:
        raise BuildError(
            f"data/{name} is in format {written_as}, and this songstage reads format {FORMAT}; "
            "install the version that built it, or run `dvc repro`"
        )
    return index


def films_in(bank: Bank, name: str) -> dict[str, Film]:
    films = {}
    for slug, song in read_index(bank, name)["songs"].items():
        path, settings = bank.root / song.pop("path"), bank.params.settings(slug)
        films[slug] = Film(slug, path, settings, *bank.models.under(settings), bank.runner, **song)
    return films


@dataclass(frozen=True)
class StageCopy:
    """A store entry's copy in a stage's output folder."""

    place: Path
    key: str
    digest: str

    def read(self) -> Files | None:
        """The entry's files, or None if the copy is damaged."""
        files = _read_entry(self.place, self.key)
        return files if files and files_digest(files) == self.digest else None


def stage_copies(bank: Bank) -> Iterator[StageCopy]:
    """Yields the copies that the indexes list. Skips a damaged index, whose stage DVC will run again."""
    for path in sorted(bank.root.glob(f"data/*/{INDEX}")):
        with suppress(BuildError, AttributeError, KeyError, TypeError):
            for name, entry in read_index(bank, path.parent.name)["entries"].items():
                if entry["key"].isalnum():
                    yield StageCopy(path.parent / name, entry["key"], entry["digest"])


def adopt(bank: Bank) -> None:
    """Copies into the store the intact stage outputs that it lacks, as after a clone and `dvc pull`."""
    store = bank.runner.store
    # Hold every entry first, so that trimming the store for one cannot evict another.
    for copy in [copy for copy in stage_copies(bank) if not store.hold(copy.key)]:
        if copy.key not in store and (files := copy.read()):
            store.put(copy.key, files)
            store.trim()


def _read_entry(place: Path, key: str) -> Files | None:
    if place.is_file():
        return unpack(key, place.read_bytes())
    paths = {path.relative_to(place).as_posix(): path for path in files_at(place)}
    # A folder without a dot in its name belongs to a song of the album that shares this slug.
    return {name: path.read_bytes() for name, path in paths.items() if "." in name.partition("/")[0]}
