"""The user's files that a film reads besides its song. Stamps, manifests and history all use this list."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from songstage.engine.errors import UserError
from songstage.pipeline.assets.about_inputs import about_files, own_words
from songstage.pipeline.assets.models import Model, Models
from songstage.pipeline.assets.plugins import ACTORS, SCENES, Plugins
from songstage.pipeline.assets.songs import find_songs
from songstage.pipeline.assets.stems import stem_files
from songstage.pipeline.assets.text_inputs import lettering_files, title_and_artist
from songstage.pipeline.base.files import data_digest, file_digest, texts_in
from songstage.pipeline.config.load import parse_yaml
from songstage.pipeline.config.schema import Params, kept_films
from songstage.pipeline.film.cover import embedded_art
from songstage.pipeline.film.film import Film, SongInputs

# Add a new kind of file here, under a param: each stage that reads the param then depends on the files.
# An entry must not raise or run the user's code. A str is a path from the bank, and None is skipped.
FILE_KINDS: dict[str, Callable[[SongInputs], Iterable[Model | Path | str | None]]] = {
    "protagonist": lambda song: [song.protagonist, *song.kit],
    "crowd": lambda song: song.crowd,
    "cover": lambda song: [song.settings.look.cover] if song.settings.look.follows_cover else [],
    "about": lambda song: about_files(song.path.absolute(), song.settings, song.home),
    "kept": lambda song: [song.kept_file],
    "stems_folder": lambda song: stem_files(song.path.absolute(), song.settings.stems_folder, song.home),
    "titles": lambda song: lettering_files(song.path.absolute(), song.settings.lettering, song.home),
}


class InputFile(NamedTuple):
    name: str  # its path from the bank, or an absolute path if params give one
    path: Path
    sha256: str


def input_files(film: Film) -> list[InputFile]:
    """The film's scenes and actors, and its existing files of every kind in `FILE_KINDS`."""
    # Imported here, since these load numpy and the stamp stage must start quickly.
    from songstage.pipeline.film.plugin_scenes import named_scenes
    from songstage.pipeline.film.steps.actors import actor_bundles

    bundles = [*map(film.code.scene, named_scenes(film)), *actor_bundles(film)]
    code = {name: sha256 for bundle in bundles for name, sha256 in bundle.hashes.items()}
    files = [InputFile(name, film.home / name, sha256) for name, sha256 in code.items()]
    for name, file in (pair for param in FILE_KINDS for pair in _files(param, [film]).items()):
        if isinstance(file, Model):
            files.append(InputFile(name, file.path, file.file.sha256))
        elif file.is_file():
            files.append(InputFile(name, file, file_digest(file)))
    return files


def changed_files(files: list[InputFile], earlier: dict[str, str]) -> list[str]:
    """The names of the files that were added, removed or edited since the `earlier` hashes."""
    return sorted({name for name, _ in {(file.name, file.sha256) for file in files} ^ {*earlier.items()}})


def input_hashes(params: Params, models: Models, keys: Iterable[str]) -> dict[str, str]:
    """For a stamp: hashes, by name, of all that the bank's songs read through the params `keys`.

    Runs none of the user's code and never raises: the stage that reads a faulty file reports it.
    """
    text = params.model_dump_json(exclude_unset=True)
    return dict(sorted(pair for key in keys for pair in _hashes(key, text, models).items()))


@lru_cache(64)  # so that a file is hashed once for all the stages
def _hashes(param: str, params_json: str, models: Models) -> dict[str, str]:
    if param not in (*FILE_KINDS, SCENES, ACTORS, "formats"):
        return {}
    params, songs, unseen = _songs(params_json, models)
    if param in (SCENES, ACTORS):
        return _plugin_hashes(param, params, models.root, _files("kept", songs + unseen))
    files = _files(param, songs + unseen) if param in FILE_KINDS else {}
    hashes = {name: _hash(file) for name, file in files.items()}
    for song in songs:
        with suppress(UserError, OSError):
            hashes.update(_embedded_hashes(param, song))
    return hashes


@lru_cache(1)
def _songs(params_json: str, models: Models) -> tuple[Params, list[SongInputs], list[SongInputs]]:
    """The params, the songs in data/songs, and stand-ins for the demo songs, which are made after stamps."""
    params, data = Params.model_validate_json(params_json), models.root / "data"

    def song(slug: str, path: Path) -> SongInputs:
        settings = params.settings(slug)
        return SongInputs(slug, path, settings, *models.under(settings))

    found = find_songs([data / "songs"])
    scopes = {"", *(f"{album}/" for album in params.albums), *params.songs, *kept_films(models.root)}
    unseen = [song(slug, data / "demo" / f"{slug}.flac") for slug in sorted(scopes - found.keys())]
    return params, [song(slug, paths[0]) for slug, paths in found.items()], unseen


def _files(param: str, songs: Iterable[SongInputs]) -> dict[str, Model | Path]:
    files: dict[str, Model | Path] = {}
    for song in songs:
        for file in filter(None, FILE_KINDS[param](song)):
            if isinstance(file, Model):
                files[file.name] = file
            else:
                path = song.home / file if isinstance(file, str) else file
                name = path.relative_to(song.home) if path.is_relative_to(song.home) else path
                files[name.as_posix()] = path
    return files


def _hash(file: Model | Path) -> str:
    if isinstance(file, Model):
        return file.problem or file.file.sha256
    with suppress(OSError):
        if file.is_file():
            return file_digest(file)
    return "missing"


def _plugin_hashes(folder: str, params: Params, root: Path, kept: Iterable[str]) -> dict[str, str]:
    """Covers each plugin whose name is anywhere in params or a kept film, which needs no film to be built."""
    plugins, mentions = Plugins(root), [*texts_in(params.model_dump(exclude_unset=True))]
    for name in kept if plugins.entries else ():
        with suppress(OSError, UserError):
            mentions += texts_in(parse_yaml((root / name).read_bytes(), name))
    return plugins.stamp(folder, " ".join(mentions))


def _embedded_hashes(param: str, song: SongInputs) -> Iterator[tuple[str, str]]:
    """Hashes the art, tags or chapters in the song's own file, which its audio fingerprint leaves out."""
    look, formats = song.settings.look, song.settings.release.formats
    if param == "cover" and look.follows_cover and not look.cover:
        yield f"the art in {song.slug}", hashlib.sha256(embedded_art(song.path) or b"").hexdigest()
    if param == "about" and (words := own_words(song.path, song.settings, song.home)):
        yield f"the words of {song.slug}", data_digest(words)
    if param == "titles" and any(tags := title_and_artist(song.path, song.settings.lettering)):
        yield f"the lettering of {song.slug}", data_digest(tags)
    if param == "formats" and "youtube" in formats:
        from songstage.pipeline.assets.chapter_marks import embedded_chapters

        if marks := embedded_chapters(song.path):
            yield f"the chapters of {song.slug}", data_digest(marks)
