"""Brings a video back from history/, with its formats, its params and any input that has left the bank."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import ValidationError
from ruamel.yaml import YAMLError

from songstage.engine.errors import UserError
from songstage.pipeline.assets.songs import find_songs, is_song, stems_title
from songstage.pipeline.assets.stems import stem_files, stem_folders
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.history import VIDEO, Delivery, History, HistoryEntry, Provenance
from songstage.pipeline.bank.ledger import Ledger
from songstage.pipeline.bank.renames import load_params
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.base.files import file_digest, staged
from songstage.pipeline.base.progress import say
from songstage.pipeline.base.slugs import slug_of
from songstage.pipeline.base.version import running
from songstage.pipeline.config.edit import edited
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.config.schema import FILES, FORMAT_OF, Format, Params, Release, Settings
from songstage.pipeline.config.song_params import (
    Values,
    changed_params,
    changes,
    leaves,
    params_of,
    song_params,
)
from songstage.pipeline.film.film import fingerprint_and_duration, recording_unit
from songstage.pipeline.film.input_files import changed_files, input_files

_PARAM_OF = {
    "short": "short",
    "canvas": "canvas",
    "cover": "cover_at",
}  # the param that only this format reads


def restore_video(
    bank: Bank, slug: str, kept: HistoryEntry, made: Mapping[str, Delivery], chosen: Mapping[str, Delivery]
) -> None:
    """`made` holds the video's latest formats by file name, and `chosen` any to restore in their place."""
    history, ledger, making = History(bank), Ledger(bank), kept.video.making
    now = _settings_now(bank, slug)
    # A restore never takes a format away: those asked for now stay, and the video's own join them.
    then = Release.model_validate(making.settings.get("release", {})).formats if making else ()
    formats = [*dict.fromkeys([*now.release.formats, *then, *(FORMAT_OF[name] for name in chosen)])]
    asked = {name: file for name, file in made.items() if FORMAT_OF[name] in formats}
    files = {VIDEO: kept.video, **asked, **chosen}
    sources = {name: history.verified(kept.slug, name, file) for name, file in files.items()}

    restore_files(bank, _missing_inputs(bank, slug, making))
    settings: dict[str, Any] | None = None
    if making:
        settings = making.settings | {"release": _release(now.release, formats, files)}
        if now.lettering.lyrics_file in making.files:  # the lyrics followed a renamed song
            settings["lettering"] = settings["lettering"] | {"lyrics_file": now.lettering.lyrics_file}
        if _followed_folder(settings.get("stems_folder") or now.stems_folder):  # stems follow by themselves
            settings["stems_folder"] = now.stems_folder
    restored = settings and restore_params(bank.params_file, slug, settings)
    for name, file in files.items():
        if restored and file.making:  # so that it can be published as it is
            file = file.model_copy(update={"making": file.making.model_copy(update={"settings": settings})})
        ledger.restore(slug, name, sources[name], file)
        print(ledger.path(slug, name).relative_to(bank.root))

    if making and settings:
        by_hand = f"params.yaml could not be given its params ({changed_params(settings) or 'the defaults'})"
        reasons = [*([] if restored else [by_hand]), *_changed_since(slug, kept, making)]
    else:
        reasons = ["its params are not known"]
    if reasons:
        say(f"the next build will replace it, and it will stay in history/: {'; '.join(reasons)}")
    else:
        say(f"params.yaml gives {slug} that video's params")
    if lacking := [name for name in formats if FILES[name][0] not in files]:
        say(f"history/ has no {' or '.join(lacking)} of that video; the next build makes it")


def restore_files(bank: Bank, copies: Mapping[str, Path]) -> None:
    """Copies each file to its name in the bank, unless something is already there."""
    for name, copy in copies.items():
        if not os.path.lexists(place := bank.root / name):
            with staged(place) as temporary:
                shutil.copyfile(copy, temporary)
            print(name)


def fingerprint_of(bank: Bank, song: Path) -> str | None:
    try:
        return fingerprint_and_duration(bank.runner, recording_unit(song))[0]
    except UserError:  # history must still work for a damaged song
        return None


def _missing_inputs(bank: Bank, slug: str, making: Provenance | None) -> dict[str, Path]:
    history = History(bank)
    files = making.files if making else {}
    places = {name: history.input_path(name, sha256) for name, sha256 in files.items()}
    copies = {name: copy for name, copy in places.items() if copy and copy.is_file()}
    if songs := find_songs(bank.song_folders(Params(demo=True))).get(slug):
        return _with_stems_moved(bank, songs[0], _settings_now(bank, slug).stems_folder, copies)
    for name, copy in reversed(history.inputs() if making else []):
        path = PurePosixPath(name)
        is_named = path.is_relative_to("data/songs") and slug_of(path.relative_to("data/songs")) == slug
        if is_named and making and fingerprint_of(bank, copy) == making.fingerprint:
            return {name: copy, **copies}
    raise UserError(f"{slug} is not in the bank now; add `-o FILE.mp4` to copy its video out")


def _followed_folder(name: str | None) -> PurePosixPath | None:
    """The folder of stems in data/songs that the path `name` is or lies in."""
    path = PurePosixPath(name or "")
    folders = (*reversed(path.parents), path) if path.is_relative_to("data/songs") else ()
    return next((folder for folder in folders if stems_title(folder.name)), None)


def _with_stems_moved(bank: Bank, song: Path, named: str | None, copies: dict[str, Path]) -> dict[str, Path]:
    """Stems go to the song's present folder, since one of an earlier name would be taken for an album."""
    folder = next(iter(stem_folders(song, named, bank.root)), song.with_name(f"{song.stem} stems"))
    present = {file_digest(path) for path in stem_files(song, named, bank.root)}
    moved = {}
    for name, copy in copies.items():
        if not (is_song(copy) and (earlier := _followed_folder(name))):
            moved[name] = copy
        elif file_digest(copy) not in present:
            place = folder / PurePosixPath(name).relative_to(earlier)
            moved[place.relative_to(bank.root).as_posix()] = copy
    return moved


def _settings_now(bank: Bank, slug: str) -> Settings:
    try:
        return load_params(bank.params_file, Overrides()).settings(slug)
    except UserError:  # restoring the params will fail too, and is reported then
        return Params().settings(slug)


def _release(now: Release, formats: list[Format], files: Mapping[str, Delivery]) -> dict[str, Any]:
    """The `release` settings: each restored format's own params, and the present ones for the rest."""
    release = now.model_dump(mode="json") | {"formats": formats}
    for name, file in files.items():
        if (key := _PARAM_OF.get(FORMAT_OF.get(name, ""))) and file.making:
            recorded = Release.model_validate(file.making.settings["release"])
            release[key] = recorded.model_dump(mode="json")[key]
    return release


def _changed_since(slug: str, kept: HistoryEntry, making: Provenance) -> list[str]:
    try:
        film = Request.of([slug], Overrides()).film()
        changed = [f"{name} has changed" for name in changed_files(input_files(film), making.files)]
    except UserError as error:
        return [str(error)]
    if making.fingerprint != film.fingerprint:
        changed.append("the song's audio has changed")
    if kept.songstage and kept.songstage.code != running().code:
        changed.append(f"it was drawn by {kept.songstage}; for that, {kept.songstage.install}")
    return changed


def restore_params(path: Path, slug: str, settings: Values) -> bool:
    """Edits params.yaml so that one song gets `settings`, and keeps the file's comments.

    Returns False and changes nothing if the song's own keys cannot do that, as when an anchor shares them.
    """
    before, wanted = load_params(path, Overrides()), song_params(settings)
    now = params_of(before, slug)
    stale = [key for key, value in wanted.items() if value != now[key]]
    own = changes(params_of(before.model_copy(update={"songs": {}}), slug), wanted)
    try:
        goal = Settings.model_validate(settings)
        if not stale:
            return before.settings(slug) == goal
        text = path.read_bytes().decode()
        for key in stale:
            text = edited(text, ("songs", slug, key), None)
        for keys, value in leaves({key: own[key] for key in stale if key in own}):
            text = edited(text, ("songs", slug, *keys), value)
        with staged(path.resolve()) as temporary:
            temporary.write_bytes(text.encode())
            after = load_params(temporary, Overrides())
            rest_before, rest_after = (it.model_dump(exclude={"songs": {slug}}) for it in (before, after))
            if after.settings(slug) != goal or rest_after != rest_before:
                raise UserError("the edit gives other params")
    except (UnicodeError, UserError, ValidationError, YAMLError):
        return False
    return True
