"""`songstage publish`: writes a manifest from which a bank's delivered videos can be rebuilt."""

import os
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

import numpy as np
from pydantic import ValidationError

from songstage.engine.errors import UserError
from songstage.pipeline.assets.chapter_marks import embedded_chapters
from songstage.pipeline.assets.songs import find_songs, only_file
from songstage.pipeline.assets.text_inputs import title_and_artist
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.history import Provenance
from songstage.pipeline.bank.ledger import Ledger
from songstage.pipeline.bank.outputs import Output
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.bank.version_lock import check_version
from songstage.pipeline.base.errors import song_problem
from songstage.pipeline.base.files import file_digest, json_bytes
from songstage.pipeline.base.progress import counted, say
from songstage.pipeline.base.version import running
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.config.schema import FlashGate
from songstage.pipeline.config.song_params import changed_params
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.input_files import changed_files, input_files
from songstage.pipeline.film.steps.chunks import chunked_video
from songstage.pipeline.film.steps.mux import video_key
from songstage.pipeline.formats.format_set import FormatSet
from songstage.pipeline.reproduce.artifacts import STAGES, describe, frames_and_probes
from songstage.pipeline.reproduce.formats import describe_format
from songstage.pipeline.reproduce.manifest import (
    AudioRecord,
    Manifest,
    PackedArray,
    SongManifest,
    VideoRecord,
    first_fault,
)

BUILD = "run `songstage build`"


def publish(names: Sequence[str], overrides: Overrides, out: Output, *, bundle: bool) -> None:
    bank = Bank.here()
    check_version(bank)
    request, ledger = Request.of(names, overrides), Ledger(bank)
    if not names:
        songs = find_songs(bank.song_folders(request.params))
        request = replace(request, songs={slug: only_file(slug, claims) for slug, claims in songs.items()})
        if gone := sorted(ledger.videos.keys() - songs.keys()):
            raise UserError(f"{gone[0]} has a video, but its song is not in data/songs; {BUILD}")
        if not songs:
            raise UserError(f"there is nothing to publish: put songs in data/songs, and {BUILD}")
    request.check_output(out, ".json")
    if out.path.resolve().is_relative_to(bank.data("").resolve()):
        raise UserError(f"{out} is in data, which belongs to the build; choose another folder")

    films = [_up_to_date_film(request, ledger, slug) for slug in request.songs]
    paths = {file.path for film in films for file in input_files(film)}
    packed = {file_digest(path): b64encode(path.read_bytes()).decode() for path in paths if bundle}
    try:
        manifest = Manifest(
            songstage=running(),
            install=running().install,
            songs={
                film.slug: _song_manifest(bank, ledger, film, request.params.gate.flash) for film in films
            },
            bundle=dict(sorted(packed.items())),
        )
    except ValidationError as error:
        raise UserError(f"a manifest cannot hold this: {first_fault(error)}") from None
    out.save_bytes(json_bytes(manifest.model_dump(mode="json")))

    own = counted(len(paths), "file")
    note = f", with {own} of yours" if bundle else f"; `--bundle` would add {own} of yours"
    note = note if paths else ""
    formats = sum(len(record.formats) for record in manifest.songs.values())
    note = f" and {counted(formats, 'file')} in data/release{note}" if formats else note
    say(f"{out} describes {counted(len(films), 'video')}{note}")
    if running().edited:
        say("songstage's source has edits that are not committed, and nobody can rebuild these without them")


def _up_to_date_film(request: Request, ledger: Ledger, slug: str) -> Film:
    """Returns the song's film, or raises unless its video and formats are what a build would make now."""
    try:
        if slug not in ledger.videos:
            raise UserError(f"it has no video; {BUILD}, or name the songs to publish")
        if not (line := ledger.intact(slug)) or not line.making:
            raise UserError(f"its video is missing, or was changed after delivery; {BUILD}")
        film = request.film(slug)
        if reason := _why_stale(film, line.making):
            raise UserError(f"its video is out of date, since {reason}")
        format_set = FormatSet(film)
        format_set.check()
        if due := format_set.due(ledger, request.params.gate.flash):
            raise UserError(f"its {due[0].name} is missing, altered or out of date; {BUILD}")
    except Exception as error:
        raise UserError(f"{slug}: {song_problem(error)}") from None
    return film


def _why_stale(film: Film, making: Provenance) -> str | None:
    settings = film.settings.model_dump(mode="json")
    if making.fingerprint != film.fingerprint:
        return f"the song has changed; {BUILD}"
    if making.settings != settings:
        then = changed_params(making.settings, settings)
        return f"it was built with {then or 'other params'}; {BUILD}, or give publish the build's options"
    if changed := changed_files(input_files(film), making.files):
        return f"{changed[0]} has changed; {BUILD}"
    if making.key != video_key(chunked_video(film)):
        return f"the code, a library or something else that it shows has changed; {BUILD}"
    return None


def _song_manifest(bank: Bank, ledger: Ledger, film: Film, gate: FlashGate) -> SongManifest:
    line, chunked = ledger.videos[film.slug], chunked_video(film)
    assert line.making  # `_up_to_date_film` has checked this
    film.runner.make(chunked.chunks().values())
    frames, probes = frames_and_probes(chunked)
    names = {file.path: _portable_path(bank, file.path, file.sha256) for file in input_files(film)}
    params = _portable_settings(film, names)
    if film.crowd:  # its models stay in one folder, even if that was outside the bank
        params["crowd"] = _portable_path(bank, film.crowd[0].path.parent, film.crowd[0].file.sha256)
        names |= {model.path: PurePath(params["crowd"], model.path.name).as_posix() for model in film.crowd}
    return SongManifest(
        video=VideoRecord(sha256=line.sha256, key=line.making.key),
        audio=AudioRecord(
            path=_portable_path(bank, film.path.absolute(), film.fingerprint),
            sha256=file_digest(film.path),
            fingerprint=film.fingerprint,
            duration=film.duration,
        ),
        params=params,
        files={name: file_digest(path) for path, name in names.items()},
        renderer=line.making.renderer,
        libraries=line.making.libraries,
        machine=line.making.machine,
        stages={
            stage: [describe(stage, name, film, unit, params) for name, unit in units_of(film).items()]
            for stage, units_of in STAGES.items()
        },
        frames=frames,
        probes=PackedArray.of(np.array(list(probes.values()))),
        formats={
            piece.name: describe_format(piece, ledger.path(film.slug, piece.name))
            for piece in FormatSet(film).pieces
        },
        chapters=embedded_chapters(film.path) if "youtube" in film.settings.release.formats else [],
        flash_gate=gate,
        calmed=chunked.chunk_list.steps,
    )


def _portable_settings(film: Film, names: dict[Path, str]) -> dict[str, Any]:
    """Returns the film's settings, with files renamed to `names` and with titles filled in from the tags."""
    title, artist = title_and_artist(film.path, film.settings.lettering)
    # A file that is named but not read is left out.
    renaming = {name: names.get(film.home / name) for name in film.settings.named_files()}
    settings = _renamed(film.settings.model_dump(mode="json"), renaming)
    settings["lettering"] |= {"title": title, "artist": artist}
    return settings


def _portable_path(bank: Bank, file: Path, digest: str) -> str:
    """Returns a path relative to the bank. A file outside it gets a made-up one, to hide its location."""
    path = PurePath(os.path.normpath(file))
    if path.is_relative_to(bank.root):
        return path.relative_to(bank.root).as_posix()
    return f"outside/{digest[:12]}/{path.name}"


def _renamed(value: Any, names: dict[str, str | None]) -> Any:
    if isinstance(value, dict):
        return {key: _renamed(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [_renamed(item, names) for item in value]
    return names.get(value, value)
