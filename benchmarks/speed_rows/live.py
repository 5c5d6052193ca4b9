"""The engine alone, with no encoder: every scene, and every stack that the song is given."""

import time
from collections.abc import Iterator

from songstage.pipeline.film.film import Film
from songstage.pipeline.film.frame_inputs import full_setup, shot_frames, take_of
from songstage.pipeline.tasks.gl_context import device, draw
from speed_rows.bench import Bench, Figure, Picture
from speed_rows.drawing import heaviest_stretch

LEAST = 60  # frames a second


def engine_alone(bench):
    bench.need_gpu()
    picture, rates = bench.picture("1920x1080", 60, "draft"), {}
    for name, film, frames in _subjects(bench, picture, bench.frames(40)):
        # The first frame lays the take out and compiles its shaders.
        first, *seconds = _frame_times(film, frames)
        rates[name] = len(seconds) / sum(seconds)
        worst = f"slowest frame {1000 * max(seconds):.0f} ms, first {1000 * first:.0f} ms"
        bench.note(name, f"{rates[name]:.0f} frames/s; {worst}")
    slowest = min(rates, key=rates.get)
    yield Figure(
        f"the engine alone, the slowest of {len(rates)} scenes and stacks, {picture}",
        f"{rates[slowest]:.0f} frames/s (`{slowest}`)",
        "live playback",
        f"{rates[slowest] / LEAST:.1f}x",
        f"{LEAST} frames/s",
        rates[slowest] >= LEAST,
    )


def _subjects(bench: Bench, picture: Picture, count: int) -> Iterator[tuple[str, Film, range]]:
    for scene in bench.scenes():
        film = bench.film(picture, scene)
        yield scene, film, heaviest_stretch(film, count)
    film = bench.film(picture)
    stacks = {
        " + ".join([shot.scene, *(layer.scene for layer in shot.layers)]): frames
        for frames, shot in sorted(shot_frames(film), key=lambda span: span[1].tension)
        if shot.layers and len(frames) > 1
    }
    for name, frames in stacks.items():
        yield name, film, frames[:count]


def _frame_times(film: Film, frames: range) -> Iterator[float]:
    take = take_of(film, frames)
    for frame in frames:
        started = time.perf_counter()
        draw(take, frame, film.fps, full_setup(film))
        device().context.finish()
        yield time.perf_counter() - started
