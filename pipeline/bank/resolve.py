"""Resolves a command's song arguments to films, and checks its output paths."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.pipeline.assets.models import Models
from songstage.pipeline.assets.songs import find_songs, only_file, stem_folders_among
from songstage.pipeline.assets.stems import stem_files
from songstage.pipeline.assets.text_inputs import lettering_warnings
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.described import say_what_about_means
from songstage.pipeline.bank.outputs import Output
from songstage.pipeline.bank.renames import load_params, remember
from songstage.pipeline.bank.stage_output import adopt
from songstage.pipeline.bank.validate import check_names, check_song
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.base.progress import say
from songstage.pipeline.base.slugs import slug_of, slugify
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.config.schema import Params
from songstage.pipeline.executor.runner import CachedRunner
from songstage.pipeline.film.film import Film, recording_unit
from songstage.pipeline.film.steps.analyze import report_stems


@dataclass(frozen=True)
class Request:
    """The songs that a command names, with the params of the bank around the working folder, if any."""

    bank: Bank | None
    params: Params
    songs: dict[str, Path]
    runner: CachedRunner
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
            return cls(bank, params, songs, bank.runner, bank.models)
        return cls(None, params, songs, CachedRunner(), Models(Path.cwd(), has_kit=False))

    def film(self, slug: str | None = None) -> Film:
        """The film of `slug`, or of the first song."""
        slug = slug or next(iter(self.songs))
        check_song(self.params, self.models.root, slug)
        path, settings = self.songs[slug], self.params.settings(slug)
        film = Film.of(self.runner, slug, path, settings, self.models, recording_unit(path))
        film.warn_about_kept(settings)
        if settings.steering.shots:
            from songstage.pipeline.film.edited_shots import warn_about_edits

            warn_about_edits(film)
        say_what_about_means(self.params, self.models, {slug: path})
        for line in lettering_warnings(slug, path, settings.lettering):
            say(line)
        report_stems(film)
        return film

    def check_output(self, out: Output, *suffixes: str) -> None:
        """Raises if `out` may not be written. Even `force` cannot replace an input."""
        path, root = out.path, self.models.root
        scopes = self.params.scopes().values()
        named = (name for it in scopes for name in (it.cover, it.logo) if name)
        models = [*(self.models.named(it.protagonist) for it in scopes if it.protagonist), *self.models.kit]
        stems = (
            stem_files(it, self.params.settings(slug).stems_folder, root) for slug, it in self.songs.items()
        )
        inputs = {
            "the song itself": self.songs.values(),
            "one of the song's stems": chain.from_iterable(stems),
            "one of your own models": (model.path for model in models),
            "a cover or a logo that params name": (root / name for name in named),
        }
        for what, files in inputs.items():
            if any(_is_same_file(path, file) for file in files):
                raise UserError(f"{path} is {what}; choose another name for the output")
        out.check(*suffixes)


def _is_same_file(one: Path, other: Path) -> bool:
    return one.samefile(other) if one.exists() and other.exists() else one.resolve() == other.resolve()


def _locate(name: str, folders: list[Path]) -> tuple[str, Path]:
    """A song's slug and file, from its path or, in a bank, from its slug."""
    path = Path(name)
    if path.is_file():
        # The file itself may be a link to a music library, and goes by the link's name.
        place = path.parent.resolve() / path.name
        homes = [folder.resolve() for folder in folders if folder.resolve() in place.parents]
        if homes and stem_folders_among(homes[0], [place]):
            raise UserError(f"{name} is a stem, not a song")
        return slug_of(place.relative_to(homes[0])) if homes else slugify(path.stem), path
    songs = find_songs(folders)
    for slug in ("/".join(map(slugify, path.parts)), slug_of(path)):
        if slug in songs:
            return slug, only_file(slug, songs[slug])
    if path.is_dir():
        raise UserError(f"{name} is a folder, not a song")
    raise UserError(f"there is no file or song called {name}{nearest(name, songs)}")
