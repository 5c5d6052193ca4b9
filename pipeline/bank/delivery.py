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
    delivery = ledger.intact(video.film.slug)
    return bool(delivery and delivery.making and delivery.making.key == video_key(video))


def deliver(ledger: Ledger, video: ChunkedVideo, gate: FlashGate, *, current: bool = False) -> None:
    """Writes the video to data/videos. If it is `current`, only its record is updated."""
    film = video.film
    provenance = provenance_of(film, video_key(video), video.chunk_list.renderer)

    def write(path: Path) -> tuple[Provenance, float]:
        write_video(video, gate, path)
        return provenance, 0

    ledger.keep_inputs([film.path.absolute(), *(file.path for file in input_files(film))])
    if current:
        ledger.confirm(film.slug, VIDEO, provenance)
    else:
        ledger.deliver(film.slug, VIDEO, write)


def orphans(bank: Bank, ledger: Ledger) -> list[tuple[str, str]]:
    """The delivered files whose songs are gone. Lists songs afresh, as another build may have added one."""
    songs = find_songs(bank.song_folders(bank.params))
    return [(slug, name) for slug, name in ledger.lines if slug not in songs]
