"""A bank as the studio sees it: the last good params, the songs, the drawing processes and the build."""

from collections.abc import AsyncIterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from songstage.engine.errors import UserError
from songstage.pipeline.bank import Bank
from songstage.pipeline.captions import lyrics_beside
from songstage.pipeline.files import data_digest
from songstage.pipeline.models import KIT
from songstage.pipeline.naming import kept_films
from songstage.pipeline.own_code import ACTORS, SCENES
from songstage.pipeline.params import KEPT, LOCK, Params, SongParams
from songstage.pipeline.problems import nearest
from songstage.pipeline.renames import followed
from songstage.pipeline.songs import find_songs, only_file, slug_of
from songstage.pipeline.studio import uploads
from songstage.pipeline.studio.builds import Build
from songstage.pipeline.studio.controls import FILE_KEYS, Edit, changes_for, values_of
from songstage.pipeline.studio.easel import Easel
from songstage.pipeline.studio.guard import inside
from songstage.pipeline.studio.history import History
from songstage.pipeline.studio.results import results_of
from songstage.pipeline.studio.subject import Subject, params_in
from songstage.pipeline.studio.uploads import SUFFIXES
from songstage.pipeline.studio.watching import files_under, signature


class Session:
    def __init__(self, bank: Bank, scratch: Path) -> None:
        self.bank, self.scratch = bank, scratch
        self.easel, self.history = Easel(bank, scratch), History(bank)
        self.build: Build | None = None
        self.songs: dict[str, list[Path]] = {}
        self.params = Params()
        self._params_problem: str | None = None
        self._subjects: dict[str, Subject] = {}
        self._seen: tuple[bytes, str] | None = None
        self.refresh()

    def refresh(self) -> None:
        """Takes in whatever has changed on disk."""
        root = self.bank.root
        try:
            text = inside(self.bank, self.bank.params_file).read_bytes()
            seen = text, signature([root / LOCK, *files_under([self.bank.data("songs"), root / KEPT])])
            if seen != self._seen:
                self.params, self._seen = self._params_of(text), seen
            self._params_problem = None
        except UserError as error:
            self._params_problem = str(error)
        except OSError as error:
            self._params_problem = f"params.yaml cannot be read: {error.strerror}"
        self.songs, self._subjects = find_songs(self.bank.song_folders(self.params)), {}
        self.easel.watch()

    def path_of(self, slug: str) -> Path:
        if slug not in self.songs:
            raise UserError(f"there is no song called {slug}{nearest(slug, self.songs)}")
        claims = [path.relative_to(self.bank.root) for path in self.songs[slug]]
        return inside(self.bank, self.bank.root / only_file(slug, claims))

    def subject(self, slug: str) -> Subject:
        if slug not in self._subjects:
            self._subjects[slug] = self._subject(slug, self.params)
        return self._subjects[slug]

    async def edit(self, slug: str, edit: Edit) -> None:
        self.refresh()
        present, painter = self.subject(slug), self.easel.crew.quick

        async def check(text: bytes) -> None:
            problem = await painter.ask("problem_of", self._subject(slug, self._params_of(text)))
            # A song that has two problems must be able to lose them one at a time.
            if problem and not await painter.ask("problem_of", present):
                raise UserError(problem)

        changes = changes_for(edit, self.params, slug, self.bank)
        # Keys under a song's earlier name would show through, wherever its own are removed.
        stale = [
            ("songs", name, *path[2:])
            for name in self._earlier_names(slug)
            for path in changes
            if path[0] == "songs"
        ]
        await self.history.edit(edit.label, changes | dict.fromkeys(stale), check)
        if slug not in present.params.songs:
            self.easel.crew.patient.tell("remember_songs")  # so that its new keys can follow a rename

    async def add(
        self, kind: str, name: str, slug: str, size: int, body: AsyncIterable[bytes]
    ) -> dict[str, Any]:
        """Takes in a file: a song, or else something for the song `slug`."""
        bank, relative = self.bank, uploads.checked_name(name, kind)
        self.refresh()
        place = uploads.song_place(bank, relative) if kind == "song" else self.path_of(slug)
        async with uploads.received(bank, kind, relative.name, size, body) as file:
            await self.easel.crew.patient.ask("check_file", kind, file, place)
            if kind == "song":
                uploads.move_in(file, uploads.song_place(bank, relative))  # another may have come meanwhile
                return {"slug": slug_of(relative)}
            if kind == "lyrics":
                return {"kept": uploads.add_lyrics(bank, file, place)}
            return {"path": uploads.add_art(bank, file)}

    def start_build(self, slugs: list[str]) -> None:
        self.refresh()
        if self.build and self.build.running:
            raise UserError("a build is already running")
        if problem := self._params_problem or self.easel.problem:
            raise UserError(f"put this right before building: {problem}")
        self.build = Build(self.bank, {slug: self.path_of(slug) for slug in slugs})

    def state(self, slug: str | None) -> dict[str, Any]:
        """All that the page shows and that needs no drawing. `slug` is the song that it asks for."""
        self.refresh()
        slug = slug if slug in self.songs else next(iter(self.songs), None)
        done, undone = self.history.done, self.history.undone
        return {
            "bank": self.bank.root.name,
            "suffixes": SUFFIXES,
            "songs": [
                {"slug": each, "name": self._name(each), "built": self.bank.video(each).exists()}
                for each in self.songs
            ],
            "song": self._song(slug) if slug else None,
            "problems": {"params": self._params_problem, "code": self.easel.problem},
            "reloading": self.easel.reloading,
            "undo": done[-1].label if done else None,
            "redo": undone[-1].label if undone else None,
            "build": self.build.report() if self.build else None,
        }

    async def close(self) -> None:
        await self.easel.close()
        if self.build:
            await self.build.cancel()

    def _name(self, slug: str) -> list[str]:
        """Its album's folders, and then its own."""
        return list(self.songs[slug][0].with_suffix("").parts[-1 - slug.count("/") :])

    def _song(self, slug: str) -> dict[str, Any]:
        revision = recording = None
        with suppress(UserError):  # the page hears of it when it asks for the outline
            revision = data_digest(self.subject(slug).digest, self.easel.code)
            recording = signature([self.path_of(slug)])
        results = {name: path.stat() for name, path in results_of(self.bank, slug).items()}
        return {
            "slug": slug,
            "name": self._name(slug),
            "revision": revision,
            "recording": recording,
            "values": values_of(self.params, slug),
            "lyrics": [path.name for path in lyrics_beside(self.songs[slug][0])],
            "results": [
                {"name": name, "bytes": it.st_size, "made": it.st_mtime} for name, it in results.items()
            ],
        }

    def _params_of(self, text: bytes) -> Params:
        return followed(params_in(text), self.bank.root)

    def _earlier_names(self, slug: str) -> list[str]:
        typed = params_in(self._seen[0]).songs if self._seen else {}

        def now_called(name: str) -> list[str]:
            songs = followed(Params(songs={name: SongParams(title=name)}), self.bank.root).songs
            return [each for each, song in songs.items() if song.title == name]

        return [name for name in typed if name not in self.songs and slug in now_called(name)]

    def _subject(self, slug: str, params: Params) -> Subject:
        path, root, values = self.path_of(slug), self.bank.root, values_of(params, slug)
        settings = params.settings(slug)
        named = [*(values[key] for key in FILE_KEYS), settings.protagonist, settings.kept_file(slug)]
        read = [
            path,
            *lyrics_beside(path),
            *(root / name for name in named if name),
            *files_under([root / KIT, root / SCENES, root / ACTORS]),
            *(sorted((root / settings.crowd).glob("*.[gG][lL][bB]")) if settings.crowd else ()),
        ]
        files = signature(read)
        # Params and kept films may name any song, so one that comes or goes can mend or break them.
        names = [*self.songs, *kept_films(root)]
        return Subject(
            slug, path, files, data_digest(files, names, params.model_dump_json(exclude_unset=True)), params
        )
