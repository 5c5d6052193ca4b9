"""From a command's arguments to a film, and to places where it may write."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.pipeline.bank import Bank
from songstage.pipeline.film import Film, recording_unit
from songstage.pipeline.models import Models
from songstage.pipeline.names import check_names
from songstage.pipeline.params import Params
from songstage.pipeline.params_file import Overrides, load_params
from songstage.pipeline.problems import nearest
from songstage.pipeline.renames import remember
from songstage.pipeline.shelf import adopt
from songstage.pipeline.songs import find_songs, only_file, slug_of, slugify
from songstage.pipeline.workshop import Workshop


@dataclass(frozen=True)
class Request:
    """Some songs, under the params of the bank around the current folder if there is one."""

    bank: Bank | None
    params: Params
    songs: dict[str, Path]
    workshop: Workshop
    models: Models

    @classmethod
    def of(cls, names: Sequence[str], overrides: Overrides) -> "Request":
        bank = Bank.around(Path.cwd())
        if bank:
            with suppress(OSError):  # a bank that is read-only can still be drawn from
                remember(bank.root)
        params = load_params(bank.params_file if bank else None, overrides)
        folders = bank.song_folders(params) if bank else []
        songs = dict(_locate(name, folders) for name in names)
        check_names(params, bank, songs)
        if bank:
            adopt(bank)
            return cls(bank, params, songs, bank.workshop, bank.models)
        return cls(None, params, songs, Workshop(), Models(Path.cwd(), has_kit=False))

    def film(self, slug: str | None = None) -> Film:
        """Of the only song, unless one is named."""
        slug = slug or next(iter(self.songs))
        path, settings = self.songs[slug], self.params.settings(slug)
        film = Film.of(self.workshop, slug, path, settings, self.models, recording_unit(path))
        film.remark(settings)
        return film

    def check_output(self, path: Path, *suffixes: str) -> None:
        """Refuses, before any work, a file that cannot be written or that would replace a song."""
        if path.exists() and any(path.samefile(song) for song in self.songs.values()):
            raise UserError(f"{path} is the song itself; choose another name for the output")
        models = self.models.all_under(self.params)
        if path.exists() and any(model.path.exists() and path.samefile(model.path) for model in models):
            raise UserError(f"{path} is one of your own models; choose another name for the output")
        named = (
            name for layer in self.params.scopes().values() for name in (layer.cover, layer.logo) if name
        )
        if any(path.resolve() == (self.models.root / name).resolve() for name in named):
            raise UserError(
                f"{path} is a cover or a logo that params name; choose another name for the output"
            )
        if self.bank and self.bank.data("songs").resolve() in path.resolve().parents:
            raise UserError(f"{path} is in data/songs, where songstage never writes")
        if self.bank and self.bank.history.resolve() in path.resolve().parents:
            raise UserError(f"{path} is in history, which holds the earlier videos; choose another folder")
        if path.is_dir():
            raise UserError(f"{path} is a folder; name a file in it")
        if path.suffix.lower() not in suffixes:
            raise UserError(f"{path} should end in {' or '.join(suffixes)}")
        path.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(path.parent, os.W_OK):
            raise UserError(f"{path} cannot be written: its folder is read-only")


def _locate(name: str, folders: list[Path]) -> tuple[str, Path]:
    """A song's slug and file, from its path or, in a bank, from its slug."""
    path = Path(name)
    if path.is_file():
        # The file itself may be a link to a music library, and goes by the link's name.
        place = path.parent.resolve() / path.name
        homes = [folder.resolve() for folder in folders if folder.resolve() in place.parents]
        return slug_of(place.relative_to(homes[0])) if homes else slugify(path.stem), path
    songs = find_songs(folders)
    for slug in ("/".join(map(slugify, path.parts)), slug_of(path)):
        if slug in songs:
            return slug, only_file(slug, songs[slug])
    if path.is_dir():
        raise UserError(f"{name} is a folder, not a song")
    raise UserError(f"there is no file or song called {name}{nearest(name, songs)}")
