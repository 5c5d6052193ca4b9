"""Brings a video back from history/, with its formats, its params and any input that has left the bank."""

import json
import os
import shutil
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from songstage.engine.errors import UserError
from songstage.pipeline.bank import Bank
from songstage.pipeline.files import staged
from songstage.pipeline.film import recording_unit
from songstage.pipeline.history import VIDEO, Delivery, History, Kept, Making
from songstage.pipeline.ledger import Ledger
from songstage.pipeline.own_files import changed_files, own_files
from songstage.pipeline.params import FILES, FORMAT_OF, Format, Params, Release, Settings
from songstage.pipeline.params_file import Overrides, load_params
from songstage.pipeline.progress import say
from songstage.pipeline.request import Request
from songstage.pipeline.song_params import changed_params, restore_params
from songstage.pipeline.songs import find_songs, slug_of
from songstage.pipeline.version import running

_PARAM_OF = {"short": "short", "canvas": "canvas", "cover": "cover_at"}  # that only one format reads


def restore_video(
    bank: Bank, slug: str, kept: Kept, made: Mapping[str, Delivery], chosen: Mapping[str, Delivery]
) -> None:
    """`made` are the video's latest formats, by file name. Any that is `chosen` comes back in its place."""
    history, ledger, making = History(bank), Ledger(bank), kept.video.making
    now = _settings_now(bank, slug)
    # A restore never takes a format away: those asked for now stay, and the video's own join them.
    then = Release.model_validate(making.settings.get("release", {})).formats if making else ()
    formats = [*dict.fromkeys([*now.release.formats, *then, *(FORMAT_OF[name] for name in chosen)])]
    files = {
        VIDEO: kept.video,
        **{name: it for name, it in made.items() if FORMAT_OF[name] in formats},
        **chosen,
    }
    sources = {name: history.verified(kept.slug, name, file) for name, file in files.items()}

    restore_files(bank, _missing_inputs(bank, slug, making))
    settings: dict[str, Any] | None = None
    if making:
        settings = making.settings | {"release": _release(now.release, formats, files)}
        if now.lettering.lyrics_file in making.files:  # they have followed the song to a new name
            settings["lettering"] = settings["lettering"] | {"lyrics_file": now.lettering.lyrics_file}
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
    """Each under its name in the bank, unless something is there."""
    for name, copy in copies.items():
        if not os.path.lexists(place := bank.root / name):
            with staged(place) as temporary:
                shutil.copyfile(copy, temporary)
            print(name)


def fingerprint_of(bank: Bank, song: Path) -> str | None:
    try:
        return json.loads(bank.workshop.fetch(recording_unit(song))["recording.json"])["fingerprint"]
    except UserError:  # a damaged song is when its history is wanted most
        return None


def _missing_inputs(bank: Bank, slug: str, making: Making | None) -> dict[str, Path]:
    history = History(bank)
    places = {
        name: history.input_path(name, sha256) for name, sha256 in (making.files if making else {}).items()
    }
    copies = {name: copy for name, copy in places.items() if copy and copy.is_file()}
    if slug in find_songs(bank.song_folders(Params(demo=True))):
        return copies
    for name, copy in reversed(history.inputs() if making else []):
        path = PurePosixPath(name)
        is_named = path.is_relative_to("data/songs") and slug_of(path.relative_to("data/songs")) == slug
        if is_named and making and fingerprint_of(bank, copy) == making.fingerprint:
            return {name: copy, **copies}
    raise UserError(f"{slug} is not in the bank now; add `-o FILE.mp4` to copy its video out")


def _settings_now(bank: Bank, slug: str) -> Settings:
    try:
        return load_params(bank.params_file, Overrides()).settings(slug)
    except UserError:  # then params.yaml cannot be given the video's params either, which is said
        return Params().settings(slug)


def _release(now: Release, formats: list[Format], files: Mapping[str, Delivery]) -> dict[str, Any]:
    """Each format that comes back brings its own params, and the others keep theirs."""
    release = now.model_dump(mode="json") | {"formats": formats}
    for name, file in files.items():
        if (key := _PARAM_OF.get(FORMAT_OF.get(name, ""))) and file.making:
            release[key] = Release.model_validate(file.making.settings["release"]).model_dump(mode="json")[
                key
            ]
    return release


def _changed_since(slug: str, kept: Kept, making: Making) -> list[str]:
    try:
        film = Request.of([slug], Overrides()).film()
        changed = [f"{name} has changed" for name in changed_files(own_files(film), making.files)]
    except UserError as error:
        return [str(error)]
    if making.fingerprint != film.fingerprint:
        changed.append("the song's audio has changed")
    if kept.songstage and kept.songstage.code != running().code:
        changed.append(f"it was drawn by {kept.songstage}; for that, {kept.songstage.install}")
    return changed
