"""The server's state for one bank: its last valid params, its songs, the workers and the running build."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from songstage.engine.errors import UserError
from songstage.pipeline.assets.models import KIT
from songstage.pipeline.assets.plugins import ACTORS, SCENES
from songstage.pipeline.assets.songs import find_songs, only_file
from songstage.pipeline.assets.stems import stem_files
from songstage.pipeline.assets.text_inputs import lyrics_beside, lyrics_of
from songstage.pipeline.authoring.watch import files_under, signature
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.renames import with_renames
from songstage.pipeline.bank.validate import check_top_level, orphaned_keys
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.base.files import data_digest, write_bytes
from songstage.pipeline.base.slugs import slug_of
from songstage.pipeline.config.schema import KEPT, LOCK, Params, SongParams, kept_films
from songstage.pipeline.studio import replacing, uploads
from songstage.pipeline.studio.access import downloads_of, inside
from songstage.pipeline.studio.builds import BuildProcess
from songstage.pipeline.studio.controls import Edit, changes_for, values_of
from songstage.pipeline.studio.query import SongQuery, params_in
from songstage.pipeline.studio.undo import KeyPath, UndoStack, UndoStep
from songstage.pipeline.studio.worker import DrawWorker
from songstage.pipeline.studio.worker_pool import ReloadingPool


class Session:
    def __init__(self, bank: Bank, scratch: Path) -> None:
        self.bank, self.scratch = bank, scratch
        self.pool, self.edits = ReloadingPool(bank, scratch), UndoStack(bank)
        self.build: BuildProcess | None = None
        self.songs: dict[str, list[Path]] = {}
        self.params = Params()
        self._params_problem: str | None = None
        self._slug_problem: str | None = None  # stops a build, but not the preview
        self._removed: list[str] = []  # removed songs and albums that still have params
        self._queries: dict[str, SongQuery] = {}
        self._seen: tuple[bytes, str] | None = None
        self.refresh()

    @property
    def interactive(self) -> DrawWorker:
        return self.pool.workers.interactive

    @property
    def background(self) -> DrawWorker:
        return self.pool.workers.background

    def refresh(self) -> None:
        """Reloads whatever has changed on disk. Invalid params leave the last valid ones in use."""
        root = self.bank.root
        try:
            text = inside(self.bank, self.bank.params_file).read_bytes()
            named = files_under([self.bank.data("songs"), root / KEPT, root / SCENES, root / ACTORS])
            seen = text, data_digest(signature([root / LOCK, *named]), self.pool.names)
            if seen != self._seen:
                self._use_params(self._params_of(text))
                self._seen = seen
            self._params_problem = None
        except UserError as error:
            self._params_problem = str(error)
        except OSError as error:
            self._params_problem = f"params.yaml cannot be read: {error.strerror}"
        self.songs, self._queries = find_songs(self.bank.song_folders(self.params)), {}
        self.pool.watch()

    def path_of(self, slug: str) -> Path:
        claims = [path.relative_to(self.bank.root) for path in self._files_of(slug)]
        return inside(self.bank, self.bank.root / only_file(slug, claims))

    def query(self, slug: str) -> SongQuery:
        if slug not in self._queries:
            self._queries[slug] = self._make_query(slug, self.params)
        return self._queries[slug]

    async def edit(self, slug: str, edit: Edit) -> list[str]:
        """Applies an edit. Returns the names of the songs that keep their colours, having no cover."""
        self.refresh()
        present = self.query(slug)

        async def check(text: bytes) -> None:
            await self._check_change(self._make_query(slug, self._params_of(text)), present)

        changes, without_art = changes_for(edit, self.params, slug, self.bank), []
        if edit.everywhere:
            without_art = await self.interactive.ask("without_art", self._songs_switching_to_art(edit, slug))
        for other in without_art:
            colours = values_of(self.params, other)["colours"]
            changes["songs", other, "colours"] = colours if isinstance(colours, list) else "auto"
        # Also remove the keys under the song's earlier names, which would apply once its own are gone.
        stale: list[KeyPath] = [
            ("songs", name, *path[2:])
            for name in self._earlier_names(slug)
            for path in changes
            if path[:2] == ("songs", slug)
        ]
        about = None if edit.everywhere else slug
        await self.edits.edit(edit.label, about, changes | dict.fromkeys(stale), check)
        return [self._name(other)[-1] for other in without_art]

    async def add(
        self, kind: str, name: str, slug: str, size: int, body: AsyncIterable[bytes]
    ) -> dict[str, Any]:
        """Receives, checks and stores an upload: a new song, or another `kind` of file for `slug`."""
        bank, relative = self.bank, uploads.checked_name(name, kind)
        self.refresh()
        song = uploads.song_place(bank, relative) if kind == "song" else self.path_of(slug)
        async with uploads.received(bank, kind, relative.name, size, body) as file:
            if kind == "lyrics":
                followed = self._followed_lyrics(slug)
                await self._try_lyrics(slug, song, file)
                return {"kept": replacing.replace_lyrics(bank, self._mutable_files(slug)[0], followed, file)}
            await self.background.ask("check_file", kind, file)
            if kind == "song":
                # Checked again, since another upload may have taken the name meanwhile.
                uploads.move_in(bank, file, uploads.song_place(bank, relative))
                return {"slug": slug_of(relative)}
            if kind == "master":
                await self._try_master(slug, song, file)
                film = await self._keep_edited_film(slug, file)
                kept = replacing.replace_master(bank, self._mutable_files(slug)[0], file)
                self.background.tell("remember_songs")
                return {"kept": kept} | film
            return {"path": uploads.add_art(bank, file)}

    async def remove(self, kind: str, slug: str) -> list[str]:
        """Removes a song or its lyrics, but not its params. Returns the paths of the copies in history/."""
        if kind == "lyrics":
            return replacing.remove_lyrics(
                self.bank, self._mutable_files(slug)[0], self._followed_lyrics(slug)
            )
        await self.background.ask("remember_songs")  # or its params would look like a mistyped slug's
        claims, followed = self._mutable_files(slug), self._followed_lyrics(slug)
        self.edits.forget(slug)
        return [kept for song in claims for kept in replacing.remove_song(self.bank, song, followed)]

    async def are_current(self, slug: str) -> dict[str, bool]:
        """Returns whether each download is up to date. Files that no build makes are left out."""
        self.refresh()
        if problem := self._params_problem or self.pool.problem:  # a build would fail
            raise UserError(problem)
        return await self.background.ask("are_current", self.query(slug), downloads_of(self.bank, slug))

    def start_build(self, slugs: list[str]) -> None:
        self.refresh()
        if self.build and self.build.running:
            raise UserError("a build is already running")
        if problem := self._params_problem or self._slug_problem or self.pool.problem:
            raise UserError(f"put this right before building: {problem}")
        songs, refused = {}, []
        for slug in slugs:
            try:
                songs[slug] = self.path_of(slug)
            except UserError as error:
                refused.append(f"{slug}: {error}")
        if not songs:
            raise UserError(refused[0])
        self.build = BuildProcess(self.bank, songs, refused)

    def step_label(self, step: UndoStep | None, shown: str | None) -> str | None:
        """Returns an undo step's label, with its song's name unless that song is the one `shown`."""
        if not step or not step.slug or step.slug == shown:
            return step.label if step else None
        name = " / ".join(self._name(step.slug)) if step.slug in self.songs else step.slug
        return f"{step.label}, in “{name}”"

    def state(self, slug: str | None) -> dict[str, Any]:
        """Returns all that the page shows without drawing. `slug` is the song that it asks for."""
        self.refresh()
        slug = slug if slug in self.songs else next(iter(self.songs), None)
        done, undone = self.edits.done, self.edits.undone
        songs = [
            {"slug": it, "name": self._name(it), "built": self.bank.video(it).exists()} for it in self.songs
        ]
        problems = {"params": self._params_problem, "slugs": self._slug_problem, "code": self.pool.problem}
        return {
            "bank": self.bank.root.name,
            "suffixes": uploads.SUFFIXES,
            "songs": songs,
            "left": self._removed,
            "song": self._song_state(slug) if slug else None,
            "names": self.pool.names,
            "problems": problems,
            "reloading": self.pool.reloading,
            "undo": self.step_label(done[-1] if done else None, slug),
            "redo": self.step_label(undone[-1] if undone else None, slug),
            "build": self.build.report() if self.build else None,
        }

    async def close(self) -> None:
        await self.pool.close()
        if self.build:
            await self.build.cancel()

    def _use_params(self, params: Params) -> None:
        if params.scopes().keys() - self.params.scopes().keys():
            self.background.tell("remember_songs")  # so that the new params follow a renamed song
        self.params, self._removed, self._slug_problem = params, [], None
        try:
            self._removed = list(orphaned_keys(params, self.bank))
        except UserError as error:
            self._slug_problem = str(error)

    async def _check_change(self, changed: SongQuery, present: SongQuery) -> None:
        problem = await self.interactive.ask("problem_of", changed)
        # Allow any change to a song that is already broken, so that problems can be fixed one at a time.
        if problem and not await self.interactive.ask("problem_of", present):
            raise UserError(problem)

    def _songs_switching_to_art(self, edit: Edit, slug: str) -> dict[str, Path]:
        """Returns the other songs that an edit for all would switch to their embedded art's colours."""

        def follows(params: Params, other: str) -> bool:
            look = params.settings(other).look
            return look.follows_cover and not look.cover

        changed = {key: value for key, value in edit.values.items() if key in ("colours", "cover")}
        after = self.params.model_copy(update=changed)
        return {
            other: claims[0]
            for other, claims in self.songs.items()
            if other != slug and follows(after, other) and not follows(self.params, other)
        }

    def _files_of(self, slug: str) -> list[Path]:
        if slug not in self.songs:
            raise UserError(f"there is no song called {slug}{nearest(slug, self.songs)}")
        return self.songs[slug]

    def _mutable_files(self, slug: str) -> list[Path]:
        """Returns the song's files, or raises if it is a demo song or is being built."""
        self.refresh()
        if not all(path.is_relative_to(self.bank.data("songs")) for path in self._files_of(slug)):
            raise UserError(f"{slug} is a demo song, whose files each build makes anew")
        if self.build and self.build.is_making(slug):
            raise UserError(f"{self._name(slug)[-1]} is being built; wait for that, or press “Cancel”")
        return [inside(self.bank, path) for path in self.songs[slug]]

    def _lyrics(self, slug: str) -> list[Path]:
        """Returns the song's lyrics files, even if `lyrics` is off."""
        lettering = self.params.settings(slug).lettering.model_copy(update={"lyrics": True})
        return lyrics_of(self.songs[slug][0], lettering, self.bank.root)

    def _followed_lyrics(self, slug: str) -> list[Path]:
        """Returns lyrics that still have the song's earlier name. Raises if params.yaml names the file."""
        if not (name := self.params.settings(slug).lettering.lyrics_file):
            return []
        if self._seen and any(song.lyrics_file == name for song in params_in(self._seen[0]).songs.values()):
            raise UserError(f"params.yaml gives this song the lyrics in {name}; change that in an editor")
        return [self.bank.root / name]

    async def _try_lyrics(self, slug: str, song: Path, file: Path) -> None:
        """Checks new lyrics beside a copy of the song, so that the old ones stay if these fail."""
        copy = file.with_suffix(song.suffix)
        await asyncio.to_thread(shutil.copyfile, song, copy)
        try:
            await self.background.ask("check_lyrics", self._make_query(slug, self.params, copy), file.name)
        except UserError as error:
            cause = str(error).replace(" (`lyrics: false` leaves the lyrics out)", "")
            problem = cause if file.name in cause else f"{file.name} cannot be tried: {cause}"
            raise UserError(problem) from None

    async def _try_master(self, slug: str, song: Path, file: Path) -> None:
        """Checks a new master with the song's params and lyrics, which a shorter one may not fit."""
        for lyrics in lyrics_beside(song):
            shutil.copyfile(inside(self.bank, lyrics), file.with_suffix(lyrics.suffix))
        try:
            await self._check_change(self._make_query(slug, self.params, file), self.query(slug))
        except UserError as error:
            cause = str(error)
            for lyrics in lyrics_beside(song):
                cause = cause.replace(file.with_suffix(lyrics.suffix).name, lyrics.name)
            raise UserError(f"{file.name} cannot replace {song.name}: {cause}") from None

    async def _keep_edited_film(self, slug: str, master: Path) -> dict[str, Any]:
        """Keeps a film whose shots are edited, since a new master would get other shots.

        Returns the kept file's name as `film`, or None for it if `master` does not line up with the old one.
        """
        settings = self.params.settings(slug)
        path = self.bank.root / (name := settings.kept_file(slug))
        if not settings.steering.shots or os.path.lexists(path):
            return {}
        if await self.interactive.ask("problem_of", self.query(slug)):
            return {}
        text = await self.interactive.ask("film_to_keep", self.query(slug))
        write_bytes(inside(self.bank, path), text.encode())
        if await self.interactive.ask("problem_of", self._make_query(slug, self.params, master)):
            path.unlink()
            return {"film": None}
        return {"film": name}

    def _name(self, slug: str) -> list[str]:
        """Returns the song's album folders, followed by its own name."""
        return list(self.songs[slug][0].with_suffix("").parts[-1 - slug.count("/") :])

    def _song_state(self, slug: str) -> dict[str, Any]:
        revision = recording = None
        with suppress(UserError):  # the page gets the error with the outline
            revision = data_digest(self.query(slug).digest, self.pool.code)
            recording = signature([self.path_of(slug)])
        results = {name: path.stat() for name, path in downloads_of(self.bank, slug).items()}
        return {
            "slug": slug,
            "name": self._name(slug),
            "revision": revision,
            "recording": recording,
            "values": values_of(self.params, slug),
            "lyrics": [path.name for path in self._lyrics(slug)],
            "results": [
                {"name": name, "bytes": it.st_size, "made": it.st_mtime} for name, it in results.items()
            ],
        }

    def _params_of(self, text: bytes) -> Params:
        params = with_renames(params_in(text), self.bank.root)
        if self.pool.names:  # empty until a worker has started
            check_top_level(params, self.bank.root, self.pool.names.__getitem__)
        return params

    def _earlier_names(self, slug: str) -> list[str]:
        typed = params_in(self._seen[0]).songs if self._seen else {}

        def current_names(name: str) -> list[str]:
            songs = with_renames(Params(songs={name: SongParams(title=name)}), self.bank.root).songs
            return [each for each, song in songs.items() if song.title == name]

        return [name for name in typed if name not in self.songs and slug in current_names(name)]

    def _make_query(self, slug: str, params: Params, stand_in: Path | None = None) -> SongQuery:
        path, root = stand_in or self.path_of(slug), self.bank.root
        settings = params.settings(slug)
        named = [*settings.named_files(), settings.kept_file(slug)]
        read = [
            path,
            *lyrics_beside(path),
            *stem_files(path, settings.stems_folder, root),
            *(root / name for name in named if name),
            *files_under([root / KIT, root / SCENES, root / ACTORS]),
            *(sorted((root / settings.crowd).glob("*.[gG][lL][bB]")) if settings.crowd else ()),
        ]
        files = signature(read)
        # Params and kept films may name any song, so adding or removing one can fix or break them.
        names = [*self.songs, *kept_films(root)]
        digest = data_digest(files, names, params.model_dump_json(exclude_unset=True))
        return SongQuery(slug, path, files, digest, params)
