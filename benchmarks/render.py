"""Frames a second of `songstage video` as a whole process, encoding included, and its largest worker.

python benchmarks/render.py [SONG] [--size 1280x720] [--quality draft] [--seconds 24] [--from 0]

Each scene is filmed into an empty store, after a still has analysed the song and baked its cast.
The ceiling is what the same encoders do alone with those frames, one on each core.
"""

import argparse
import os
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from pathlib import Path

import av
import psutil

from songstage.engine.scenes.catalog import cards
from songstage.pipeline.demo.songs import DEMO_SONGS
from songstage.pipeline.media.segment import encode_segment

SONGSTAGE = Path(sysconfig.get_path("scripts")) / "songstage"


def timed(*arguments: object) -> tuple[float, int]:
    """Seconds, and the most bytes that any one of its processes held."""
    started, largest = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as log:
        process = psutil.Popen([SONGSTAGE, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=log)
        while process.poll() is None:
            with suppress(psutil.Error):
                largest = max(
                    largest, *(each.memory_info().rss for each in [process, *process.children(True)])
                )
            time.sleep(0.1)
        if process.returncode:
            log.seek(0)
            sys.exit(log.read())
    return time.perf_counter() - started, largest


def frames_and_ceiling(video: Path, quality: str) -> tuple[int, float]:
    with av.open(video) as container:
        stream = container.streams.video[0]
        planes = [frame.to_ndarray() for frame in islice(container.decode(stream), 120)]
        started = time.perf_counter()
        encode_segment(planes, (stream.width, stream.height), Fraction(30), quality)
        return stream.frames, psutil.cpu_count() * len(planes) / (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("song", nargs="?", type=Path)
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--quality", default="draft")
    parser.add_argument("--seconds", type=float, default=24)
    parser.add_argument("--from", dest="start", type=float, default=0)
    options = parser.parse_args()
    song = options.song and options.song.resolve()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.chdir(folder)
        os.environ["SONGSTAGE_STORE"] = str(folder / "store")
        if not song:
            DEMO_SONGS["neon-mile"].write(song := folder / "neon-mile.flac")
        print(f"{'scene':20}{'frames/s':>10}{'of ceiling':>12}{'largest process':>18}")
        for card in cards():
            shared = ("--scene", card.name, "--size", options.size, "--quality", options.quality)
            timed("still", song, "--at", options.start, "-o", "still.png", *shared)
            excerpt = ("--from", options.start, "--to", options.start + options.seconds)
            seconds, memory = timed("video", song, "-o", "video.mp4", *excerpt, *shared)
            frames, ceiling = frames_and_ceiling(folder / "video.mp4", options.quality)
            rate = frames / seconds
            print(f"{card.name:20}{rate:10.1f}{rate / ceiling:12.0%}{memory / 1e6:15.0f} MB")
        os.chdir(folder.parent)


if __name__ == "__main__":
    main()
