"""The unit that draws a few of a video's frames again, and the metrics of how they differ from the video."""

import json
from statistics import fmean
from typing import Any

from songstage.engine.metrics.determinism import compare_hashes
from songstage.engine.render.budget import worker_memory
from songstage.pipeline.executor.units import Unit
from songstage.pipeline.film.frame_inputs import (
    drawing_seconds,
    drawing_task,
    frames_drawn,
    full_setup,
    small_setup,
    spread,
)
from songstage.pipeline.film.steps.chunks import ChunkedVideo, renderers

REDRAW = drawing_task("songstage.pipeline.tasks.redraw", "Drawing again")

COUNT, RESIZED = 8, 3
SMALL_SIDE = 540  # pixels along the short side: any fewer, and distant bodies are thinner than one


def redraw_unit(video: ChunkedVideo) -> Unit:
    film, setup = video.film, full_setup(video.film)
    frames = spread(film.frames, COUNT)
    small = small_setup(film, SMALL_SIDE**2 * max(setup[0]) // min(setup[0]))
    inputs = {
        "takes": video.single_takes(frames),
        "fps": film.fps,
        "setup": setup,
        "resized": spread(frames, RESIZED),
        "small": small,
        "renderer": video.chunk_list.renderer,
    }
    # A frame at twice the size costs four.
    seconds = drawing_seconds(frames_drawn(film, frames), setup)
    seconds += drawing_seconds(5 * frames_drawn(film, spread(frames, RESIZED)), small)
    memory = max(worker_memory(setup[0]), worker_memory((2 * small[0][0], 2 * small[0][1])))
    return REDRAW.unit(inputs, seconds=seconds, memory=memory, name=f"a few frames of {film.slug}")


def can_redraw(video: ChunkedVideo) -> bool:
    runner = video.film.runner
    return redraw_unit(video).key in runner.store or video.chunk_list.renderer in renderers(runner)


def figures(video: ChunkedVideo) -> dict[str, Any]:
    if not can_redraw(video):
        return {"determinism": {"reason": f"the video was drawn elsewhere, by {video.chunk_list.renderer}"}}
    redrawn = json.loads(video.film.runner.fetch(redraw_unit(video))["redraw.json"])
    again = {int(frame): digest for frame, digest in redrawn["hashes"].items()}
    first = {
        frame: digest.tobytes().hex()
        for frames, chunk in video.chunks().items()
        if any(frame in frames for frame in again)
        for frame, digest in zip(frames, video.frame_data(chunk)["hashes"], strict=True)
    }
    repeat, sizes = compare_hashes(first, again), redrawn["sizes"]
    worst = max(sizes, key=lambda frame: sizes[frame]["difference"])
    return {
        "determinism": {
            "compared": repeat.compared,
            "differing": len(repeat.differing),
            "differing_at": round(video.film.time_of(repeat.differing[0]), 4) if repeat.differing else None,
            "size_difference": round(fmean(match["difference"] for match in sizes.values()), 4),
            "size_difference_at": round(video.film.time_of(int(worst)), 4),
            "size_shift": max(match["shift"] for match in sizes.values()),
        }
    }
