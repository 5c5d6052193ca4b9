"""Encodes a video's soundtrack, and joins it with the chunks into an MP4 that has passed the flash check."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from songstage.pipeline.base.code_hash import code_stamp
from songstage.pipeline.base.files import data_digest, staged
from songstage.pipeline.config.schema import FlashGate
from songstage.pipeline.executor.units import Place, Task, Unit
from songstage.pipeline.film.steps.chunks import ChunkedVideo
from songstage.pipeline.film.steps.flash import check_flashes

SOUNDTRACK = Task("songstage.pipeline.tasks.soundtrack", "Encoding sound", Place.HOST)
MUXER = "songstage.pipeline.media.mux"


def soundtrack_unit(video: ChunkedVideo, fade: float = 0.0) -> Unit:
    film = video.film
    start, end = video.frames.start / film.fps, min(video.frames.stop / film.fps, Fraction(film.duration))
    inputs = {"song": film.audio, "start": start, "duration": end - start, "fade": fade}
    return SOUNDTRACK.unit(inputs, seconds=0.01 + float(end - start) / 60)


def video_key(video: ChunkedVideo) -> str:
    return data_digest(video.digest(), soundtrack_unit(video).key, code_stamp(MUXER))


def segments_of(video: ChunkedVideo) -> Iterator[bytes]:
    return (video.film.runner.fetch(chunk)["segment.mp4"] for chunk in video.chunks().values())


def tags_of(video: ChunkedVideo) -> dict[str, str]:
    return {"songstage_key": video_key(video), "songstage_renderer": video.chunk_list.renderer}


def write_video(video: ChunkedVideo, gate: FlashGate, path: Path) -> None:
    from songstage.pipeline.media.mux import mux

    check_flashes(video, gate)
    soundtrack = video.film.runner.fetch(soundtrack_unit(video))["soundtrack.m4a"]
    with staged(path) as temporary:
        mux(segments_of(video), soundtrack, video.film.fps, temporary, tags_of(video))
