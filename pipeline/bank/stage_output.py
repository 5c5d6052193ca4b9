"""A stage's output folder: copies of store entries, and an index that passes the bank's songs along."""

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
WHOLE_BANK = "_bank"  # stands for a slug, in the results of a measure over all songs


class StageOutput:
    def __init__(self, bank: Bank, name: str) -> None:
        self.bank, self.folder = bank, bank.data(name)
        self.films: dict[str, Film] = {}
        self.problems: dict[str, str] = {}  # of the songs that later stages skip
        self.results: dict[str, Any] = {}  # for the report
        self._entries: dict[str, dict[str, str]] = {}

    @contextmanager
    def isolate_song(self, slug: str) -> Iterator[None]:
        """Sets a song aside if the block raises an error that is that song's own."""
        try:
            yield
        except Exception as error:
            self.problems[slug] = song_problem(error)
            self.films.pop(slug, None)
            say(f"skipping {slug}: {self.problems[slug]}")

    def each(self, work: Callable[[Film], T]) -> dict[str, T]:
        """What `work` gives for each film on which it succeeds, by slug."""
        results = {}
        for slug, film in list(self.films.items()):
            with self.isolate_song(slug):
                results[slug] = work(film)
        return results

    def make(self, units_of: Callable[[Film], Mapping[str, Unit]]) -> int:
        """Makes every film's units in one fan-out, and says how many were missing."""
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
        self._entries[name] = {"key": key, "digest": digest_in(packed)}

    def _place_loose(self, name: str, key: str, files: Files) -> None:
        for relative, content in files.items():
            write_bytes(self.folder / name / relative, content)
        self._entries[name] = {"key": key, "digest": files_digest(files)}

    def close(self) -> None:
        songs = {
            slug: {
                "path": film.path.relative_to(self.bank.root).as_posix(),
                "fingerprint": film.fingerprint,
                "duration": film.duration,
            }
            for slug, film in self.films.items()
        }
        index = {"songs": songs, "problems": self.problems, "results": self.results, "entries": self._entries}
        write_json(self.folder / INDEX, {"format": FORMAT, **index})


@contextmanager
def stage_output(bank: Bank, name: str, *, after: str | None) -> Iterator[StageOutput]:
    """The shelf `name`, starting with the songs and the problems that the shelf `after` ended with."""
    opened = StageOutput(bank, name)
    if after:
        opened.films, opened.problems = films_in(bank, after), read_index(bank, after)["problems"]
    with keeping_workers():
        yield opened
    opened.close()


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
    """A shelf's copy of a store entry."""

    place: Path
    key: str
    digest: str

    def read(self) -> Files | None:
        """Nothing, unless it is intact."""
        files = _read_entry(self.place, self.key)
        return files if files and files_digest(files) == self.digest else None


def stage_copies(bank: Bank) -> Iterator[StageCopy]:
    """What the bank's indexes list. DVC notices one that is damaged, and runs its stage again."""
    for path in sorted(bank.root.glob(f"data/*/{INDEX}")):
        with suppress(BuildError, AttributeError, KeyError, TypeError):
            for name, entry in read_index(bank, path.parent.name)["entries"].items():
                if entry["key"].isalnum():
                    yield StageCopy(path.parent / name, entry["key"], entry["digest"])


def adopt(bank: Bank) -> None:
    """Takes into the store whatever it lacks and a shelf holds intact, as after a clone and `dvc pull`."""
    store = bank.runner.store
    # All are held before any is put, so that making room for one never takes another.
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
