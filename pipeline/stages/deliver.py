"""Joins each video's chunks to its sound, and gives it the final name if it passes the flash check.

DVC leaves data/videos in place, so a song that fails keeps its earlier video.
"""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from songstage.pipeline.bank import Bank
from songstage.pipeline.files import data_digest, staged
from songstage.pipeline.film import Film
from songstage.pipeline.flashes import calmed, check_flashes
from songstage.pipeline.history import VIDEO, Making
from songstage.pipeline.ledger import Ledger
from songstage.pipeline.machine import libraries, machine
from songstage.pipeline.own_files import own_files
from songstage.pipeline.params import FlashGate
from songstage.pipeline.shelf import shelf
from songstage.pipeline.songs import find_songs
from songstage.pipeline.stages.render import Reel, reel_of
from songstage.pipeline.stamps import code_stamp
from songstage.pipeline.units import Place, Task, Unit

SOUNDTRACK = Task("songstage.pipeline.tasks.soundtrack", "Encoding sound", Place.HOST)
MUXER = "songstage.pipeline.media.mux"


def soundtrack_unit(reel: Reel, fade: float = 0.0) -> Unit:
    film = reel.film
    start, end = reel.frames.start / film.fps, min(reel.frames.stop / film.fps, Fraction(film.duration))
    inputs = {"song": film.audio, "start": start, "duration": end - start, "fade": fade}
    return SOUNDTRACK.unit(inputs, seconds=0.01 + float(end - start) / 60)


def video_key(reel: Reel) -> str:
    return data_digest(reel.digest(), soundtrack_unit(reel).key, code_stamp(MUXER))


def segments_of(reel: Reel) -> Iterator[bytes]:
    return (reel.film.workshop.fetch(chunk)["segment.mp4"] for chunk in reel.chunks().values())


def tags_of(reel: Reel) -> dict[str, str]:
    return {"songstage_key": video_key(reel), "songstage_renderer": reel.cutting.renderer}


def write_video(reel: Reel, gate: FlashGate, path: Path) -> None:
    from songstage.pipeline.media.mux import mux

    check_flashes(reel, gate)
    soundtrack = reel.film.workshop.fetch(soundtrack_unit(reel))["soundtrack.m4a"]
    with staged(path) as temporary:
        mux(segments_of(reel), soundtrack, reel.film.fps, temporary, tags_of(reel))


def making_of(film: Film, key: str, renderer: str) -> Making:
    return Making(
        key=key,
        fingerprint=film.fingerprint,
        settings=film.settings.model_dump(mode="json"),
        files={file.name: file.sha256 for file in own_files(film)},
        renderer=renderer,
        libraries=libraries(),
        machine=machine(),
    )


def is_delivered(ledger: Ledger, reel: Reel) -> bool:
    line = ledger.intact(reel.film.slug)
    return bool(line and line.making and line.making.key == video_key(reel))


def deliver(ledger: Ledger, reel: Reel, gate: FlashGate, *, current: bool = False) -> None:
    """A video that is `current` stays as it is."""
    film = reel.film
    making = making_of(film, video_key(reel), reel.cutting.renderer)

    def write(path: Path) -> tuple[Making, float]:
        write_video(reel, gate, path)
        return making, 0

    ledger.keep_inputs([film.path.absolute(), *(file.path for file in own_files(film))])
    if current:
        ledger.confirm(film.slug, VIDEO, making)
    else:
        ledger.deliver(film.slug, VIDEO, write)


def orphans(bank: Bank, ledger: Ledger) -> list[tuple[str, str]]:
    """The files of songs that are not in the bank now. Another build may have added one since this began."""
    songs = find_songs(bank.song_folders(bank.params))
    return [(slug, name) for slug, name in ledger.lines if slug not in songs]


def run(bank: Bank) -> None:
    gate, ledger = bank.params.gate.flash, Ledger(bank)
    bank.data("videos").mkdir(exist_ok=True)
    ledger.tidy()
    with shelf(bank, "delivery", after="flash") as out:
        reels = out.each(lambda film: calmed(reel_of(film), gate))
        current = out.each(lambda film: is_delivered(ledger, reels[film.slug]))
        out.each(lambda film: check_flashes(reels[film.slug], gate))
        out.make(lambda film: {} if current[film.slug] else {"sound": soundtrack_unit(reels[film.slug])})
        out.each(lambda film: deliver(ledger, reels[film.slug], gate, current=current[film.slug]))
        # A failed song keeps its earlier video, unless that is the very one which has now failed the check.
        ledger.withdraw((slug, VIDEO) for slug in out.problems if current.get(slug))
        ledger.withdraw(file for file in orphans(bank, ledger) if file[1] == VIDEO)
