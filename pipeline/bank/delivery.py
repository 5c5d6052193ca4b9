"""Puts a song's video in data/videos, with the record of what it was made from."""

from pathlib import Path

from songstage.pipeline.assets.songs import find_songs
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.history import VIDEO, Provenance
from songstage.pipeline.bank.ledger import Ledger
from songstage.pipeline.base.platform_info import libraries, machine
from songstage.pipeline.config.schema import FlashGate
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.input_files import input_files
from songstage.pipeline.film.steps.chunks import ChunkedVideo
from songstage.pipeline.film.steps.mux import video_key, write_video


def provenance_of(film: Film, key: str, renderer: str) -> Provenance:
    return Provenance(
        key=key,
        fingerprint=film.fingerprint,
        settings=film.settings.model_dump(mode="json"),
        files={file.name: file.sha256 for file in input_files(film)},
        renderer=renderer,
        libraries=libraries(),
        machine=machine(),
    )


def is_delivered(ledger: Ledger, video: ChunkedVideo) -> bool:
    line = ledger.intact(video.film.slug)
    return bool(line and line.making and line.making.key == video_key(video))


def deliver(ledger: Ledger, video: ChunkedVideo, gate: FlashGate, *, current: bool = False) -> None:
    """A video that is `current` stays as it is."""
    film = video.film
    making = provenance_of(film, video_key(video), video.chunk_list.renderer)

    def write(path: Path) -> tuple[Provenance, float]:
        write_video(video, gate, path)
        return making, 0

    ledger.keep_inputs([film.path.absolute(), *(file.path for file in input_files(film))])
    if current:
        ledger.confirm(film.slug, VIDEO, making)
    else:
        ledger.deliver(film.slug, VIDEO, write)


def orphans(bank: Bank, ledger: Ledger) -> list[tuple[str, str]]:
    """The files of songs that are not in the bank now. Another build may have added one since this began."""
    songs = find_songs(bank.song_folders(bank.params))
    return [(slug, name) for slug, name in ledger.lines if slug not in songs]
