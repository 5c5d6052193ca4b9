"""Memory and GL objects of one process that draws chunk after chunk, each of another scene than the last.

python benchmarks/soak.py [--chunks 200] [--frames 50]

Every round is the same chunks: each scene at two seeds, one of them at another size. So a figure that climbs
from round to round is a leak. It needs Linux.
"""

import argparse
import ctypes
import os
import pickle
import tempfile
from collections.abc import Iterator
from ctypes.util import find_library
from pathlib import Path

import psutil

from songstage.engine.scenes.catalog import cards
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.demo.songs import DEMO_SONGS
from songstage.pipeline.executor.units import run_task
from songstage.pipeline.film.steps.chunks import chunked_video, cut

KINDS = ("Buffer", "Texture", "Framebuffer", "Renderbuffer", "VertexArray", "Program", "Shader")
HIGHEST_NAME = 50_000  # far above what a soak reaches, even where names are never reused


def gl_objects() -> dict[str, int]:
    """As the driver counts them, in this thread's context."""
    gl, counts = ctypes.CDLL(find_library("GL")), {}
    for kind in KINDS:
        exists = getattr(gl, f"glIs{kind}")
        exists.restype = ctypes.c_bool
        counts[kind] = sum(map(exists, range(HIGHEST_NAME)))
    return counts


def one_round(song: Path, frames: int, variants: tuple[tuple[str, ...], ...]) -> Iterator[bytes]:
    """Pickled arguments of `run_task`, so that each chunk brings its own bodies, as it does to a worker."""
    for settings in variants:
        for card in cards():
            film = Request.of([str(song)], Overrides(sets=(*settings, f"scene={card.name}"))).film()
            longest = max(cut(film, film.frames), key=len)
            [unit] = chunked_video(film, longest[:frames]).chunks().values()
            yield pickle.dumps(unit.call_arguments())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chunks", type=int, default=200)
    parser.add_argument("--frames", type=int, default=50)
    options = parser.parse_args()
    variants = tuple(
        (f"seed={seed}", f"render.size={size}", "render.quality=draft")
        for seed, size in enumerate(("240x240", "256x240"))
    )
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["SONGSTAGE_STORE"] = str(Path(folder, "store"))
        DEMO_SONGS["neon-mile"].write(song := Path("neon-mile.flac"))
        calls = list(one_round(song, options.frames, variants))
        os.chdir(Path(folder).parent)
    print(f"{'chunks':>7}{'frames':>8}{'memory':>10}{'GL objects':>12}{'open files':>12}")
    process, chunks, frames = psutil.Process(), 0, 0
    while chunks < options.chunks:
        for module, gl, inputs, *rest in map(pickle.loads, calls):
            run_task(module, gl, inputs, *rest)
            chunks, frames = chunks + 1, frames + inputs["stop"] - inputs["first"]
        memory, objects = process.memory_info().rss / 1e6, sum(gl_objects().values())
        print(f"{chunks:7}{frames:8}{memory:7.0f} MB{objects:12}{process.num_fds():12}", flush=True)


if __name__ == "__main__":
    main()
