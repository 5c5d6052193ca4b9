"""Whole songs. Each of two cold builds gives two rows: one at 720p, and one at 1080p60 on a GPU."""

from functools import cache

import av

from speed_rows.bench import Bench, Figure, Picture, length_of
from speed_rows.builds import Build, build_cold
from speed_rows.encoders import encoders_alone

MEASURES = ("flash", "variety", "composition", "determinism", "gate")


def whole_songs(bench):
    build, picture, work = _drafted(bench)
    rate = _rate(build)
    yield Figure(
        f"{work} to MP4",
        f"{rate:.1f} frames/s",
        "real time",
        f"{rate / picture.fps:.0%}",
        "20 frames/s",
        rate >= 20,
    )


def measures(bench):
    build, _, work = _drafted(bench)
    measuring, rendering = sum(build.stages[name] for name in MEASURES), build.stages["render"]
    yield Figure(
        f"all measures and gates of {work}",
        f"{measuring:.1f} s",
        f"rendering, {rendering:.1f} s",
        f"{measuring / rendering:.1%}",
        "under 10%",
        measuring < 0.1 * rendering,
    )


def cold_build(bench):
    build, _, work = _finished(bench)
    seconds = build.run.seconds
    met = seconds <= 50 if bench.options.songs == 1 else None
    yield Figure(f"cold `dvc repro` of {work}", f"{seconds:.1f} s", target="50 s for one song", met=met)


def against_encoders(bench):
    build, picture, work = _finished(bench)
    rate = _rate(build)
    ceiling = encoders_alone(build.videos, picture.quality, bench.cores, bench.frames(180))
    yield Figure(
        f"{work} to MP4",
        f"{rate:.0f} frames/s",
        f"the encoders alone, {ceiling:.0f} frames/s",
        f"{rate / ceiling:.0%}",
        "85%, and 350 frames/s",
        rate >= max(0.85 * ceiling, 350),
    )


def _drafted(bench: Bench) -> tuple[Build, Picture, str]:
    return _built(bench, bench.picture("1280x720", 30, "draft"), 45)


def _finished(bench: Bench) -> tuple[Build, Picture, str]:
    bench.need_gpu()
    return _built(bench, bench.picture("1920x1080", 60, "standard"), 180)


@cache
def _built(bench: Bench, picture: Picture, length: float) -> tuple[Build, Picture, str]:
    songs = bench.songs(bench.options.length or length, bench.options.songs)
    build = build_cold(bench, songs, picture)
    bench.note("songs", ", ".join(song.name for song in songs))
    for stage, seconds in build.stages.items():
        bench.note(stage, f"{seconds:.2f} s")
    bench.note("in all", f"{build.run}; {build.memory / 1e6:.0f} MB a render worker")
    count = "one song" if len(songs) == 1 else f"{len(songs)} songs"
    return build, picture, f"{count} ({sum(map(length_of, songs)):.0f} s), {picture}"


def _rate(build: Build) -> float:
    """Over the two stages that make the files, with the start of their workers."""
    frames = 0
    for video in build.videos:
        with av.open(video) as container:
            frames += container.streams.video[0].frames
    return frames / (build.stages["render"] + build.stages["deliver"])
