"""Hashes of what songs read besides audio and params: kept films, covers, lettering, scenes and actors.

DVC knows of none of these, so a stamp has to. Nothing here fails: the stage that reads a file says why.
"""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.pipeline.assets.plugins import ACTORS, SCENES, Plugins
from songstage.pipeline.assets.songs import find_songs
from songstage.pipeline.assets.text_inputs import lettering_stamp
from songstage.pipeline.base.files import data_digest, file_digest, texts_in
from songstage.pipeline.config.load import parse_yaml
from songstage.pipeline.config.schema import Params, Settings, kept_films

MISSING = "missing"


def song_files(params: Params, root: Path) -> dict[str, dict[str, str]]:
    """By name, under the param that a stage reads if it reads them."""
    layers = params.scopes().values()
    names = {
        key: sorted({name for layer in layers if (name := getattr(layer, key, None))})
        for key in ("kept", "cover", "font", "logo")
    }
    names["kept"] += kept_films(root).values()
    found = {key: {name: _digest(root / name) for name in files} for key, files in names.items()}
    found |= _own_code(params, root, names["kept"])
    for slug, song, settings in _songs(params, root):
        if settings.look.follows_cover and not settings.look.cover:
            found["cover"][f"the art in {slug}"] = _art_digest(song)
    return found


def song_words(params: Params, root: Path) -> dict[str, dict[str, str]]:
    """Like `song_files`, for what only the stages that draw read. It opens every song."""
    found: dict[str, dict[str, str]] = {"titles": {}, "formats": {}}
    for slug, song, settings in _songs(params, root):
        if any(lettering := lettering_stamp(song, settings.lettering, root) or ()):
            found["titles"][f"the lettering of {slug}"] = data_digest(lettering)
        if "youtube" in settings.release.formats and (marks := _chapters(song)):
            found["formats"][f"the chapters of {slug}"] = data_digest(marks)
    return found


def _songs(params: Params, root: Path) -> Iterator[tuple[str, Path, Settings]]:
    for slug, (song, *_) in find_songs([root / "data" / "songs"]).items():
        yield slug, song, params.settings(slug)


def _own_code(params: Params, root: Path, kept: list[str]) -> dict[str, dict[str, str]]:
    """Whatever the params or the kept films so much as mention, which is known without running any of it."""
    code, mentions = Plugins(root), " ".join(texts_in(params.model_dump(exclude_unset=True)))
    for name in kept if code.scenes or code.actors else ():
        with suppress(OSError, UserError):
            mentions += "\n" + " ".join(texts_in(parse_yaml((root / name).read_bytes(), name)))
    return {"scenes": code.stamp(SCENES, mentions), "actors": code.stamp(ACTORS, mentions)}


def _digest(path: Path) -> str:
    with suppress(OSError):
        if path.is_file():
            return file_digest(path)
    return MISSING


def _chapters(song: Path) -> list[tuple[float, str]]:
    from songstage.pipeline.assets.chapter_marks import own_marks

    with suppress(UserError):
        return own_marks(song)
    return []


def _art_digest(song: Path) -> str:
    from songstage.pipeline.film.cover import embedded_art

    with suppress(UserError):
        if art := embedded_art(song):
            return hashlib.sha256(art).hexdigest()
    return MISSING
