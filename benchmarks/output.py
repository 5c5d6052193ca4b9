"""What delivery and the measures cost, in CPU time: `python benchmarks/output.py SONG`."""

import sys
import tempfile
import time
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import TypeVar

import numpy as np

from songstage.engine.metrics.composition import frame_shares
from songstage.engine.metrics.descriptor import describe
from songstage.engine.metrics.flash import measure_flash
from songstage.engine.metrics.reduce import reduce_frame, sample_frame
from songstage.pipeline.media.mux import mux
from songstage.pipeline.media.segment import encode_segment
from songstage.pipeline.media.soundtrack import encode_soundtrack

T = TypeVar("T")

FPS, SECONDS = Fraction(30), 180
WIDTH, HEIGHT = 1280, 720


def timed(label: str, work: Callable[[], T], repeats: int = 1) -> T:
    start = time.process_time()
    results = [work() for _ in range(repeats)]
    print(f"{label:42}{(time.process_time() - start) / repeats * 1000:9.1f} ms")
    return results[0]


def main(song: Path) -> None:
    random = np.random.default_rng(0)
    # One second of faint noise, repeated, stands in for as many bytes as 3 minutes at 10 Mbit/s.
    frames = random.integers(100, 112, (int(FPS), HEIGHT * 3 // 2, WIDTH), np.uint8)
    segment = encode_segment(frames, (WIDTH, HEIGHT), FPS, "draft")
    segments = [segment] * max(1, round(SECONDS * 10e6 / 8 / len(segment)))
    sound = timed("soundtrack, 3 minutes", lambda: encode_soundtrack(song, Fraction(0), Fraction(SECONDS)))
    with tempfile.TemporaryDirectory() as folder:
        label = f"mux, {sum(map(len, segments)) / 1e6:.0f} MB"
        timed(label, lambda: mux(segments, sound, FPS, Path(folder, "out.mp4"), {}))

    timed("reduce_frame, 720p", lambda: reduce_frame(frames[0]), 200)
    small = timed("sample_frame, 720p", lambda: sample_frame(frames[0]), 200)
    timed("measure_flash, 3 minutes at 30 fps", lambda: measure_flash([small] * int(SECONDS * FPS), FPS))
    probe = random.integers(0, 256, (360, 640, 3), np.uint8)
    timed("frame_shares and describe, 640x360", lambda: (frame_shares(probe), describe(probe)), 20)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
