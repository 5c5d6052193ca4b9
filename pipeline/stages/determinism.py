"""Draws a few frames of each video again. Each stage is a fresh process, so no state is carried over."""

import json
from statistics import fmean
from typing import Any

from songstage.engine.metrics.determinism import compare_hashes
from songstage.engine.render.budget import worker_memory
from songstage.pipeline.bank import Bank
from songstage.pipeline.footage import (
    drawing_seconds,
    frames_drawn,
    full_setup,
    scene_files,
    small_setup,
    spread,
)
from songstage.pipeline.shelf import shelf
from songstage.pipeline.stages.render import Reel, reel_of, renderers
from songstage.pipeline.units import Place, Task, Unit

REDRAW = Task("songstage.pipeline.tasks.redraw", "Drawing again", Place.ANYWHERE, scene_files)

COUNT, RESIZED = 8, 3
SMALL_PIXELS = 960 * 540  # any fewer, and distant bodies are thinner than a pixel


def redraw_unit(reel: Reel) -> Unit:
    film, setup = reel.film, full_setup(reel.film)
    frames, small = spread(film.frames, COUNT), small_setup(film, SMALL_PIXELS)
    inputs = {
        "takes": reel.single_takes(frames),
        "fps": film.fps,
        "setup": setup,
        "resized": spread(frames, RESIZED),
        "small": small,
        "renderer": reel.cutting.renderer,
    }
    # A frame at twice the size costs four.
    seconds = drawing_seconds(frames_drawn(film, frames), setup)
    seconds += drawing_seconds(5 * frames_drawn(film, spread(frames, RESIZED)), small)
    memory = max(worker_memory(setup[0]), worker_memory((2 * small[0][0], 2 * small[0][1])))
    return REDRAW.unit(inputs, seconds=seconds, memory=memory, name=f"a few frames of {film.slug}")


def can_redraw(reel: Reel) -> bool:
    workshop = reel.film.workshop
    return redraw_unit(reel).key in workshop.store or reel.cutting.renderer in renderers(workshop)


def figures(reel: Reel) -> dict[str, Any]:
    if not can_redraw(reel):
        return {"determinism": {"reason": f"the video was drawn elsewhere, by {reel.cutting.renderer}"}}
    redrawn = json.loads(reel.film.workshop.fetch(redraw_unit(reel))["redraw.json"])
    again = {int(frame): digest for frame, digest in redrawn["hashes"].items()}
    first = {
        frame: digest.tobytes().hex()
        for frames, chunk in reel.chunks().items()
        if any(frame in frames for frame in again)
        for frame, digest in zip(frames, reel.frame_data(chunk)["hashes"], strict=True)
    }
    repeat, sizes = compare_hashes(first, again), redrawn["sizes"]
    worst = max(sizes, key=lambda frame: sizes[frame]["difference"])
    return {
        "determinism": {
            "compared": repeat.compared,
            "differing": len(repeat.differing),
            "differing_at": round(reel.film.time_of(repeat.differing[0]), 4) if repeat.differing else None,
            "size_difference": round(fmean(match["difference"] for match in sizes.values()), 4),
            "size_difference_at": round(reel.film.time_of(int(worst)), 4),
            "size_shift": max(match["shift"] for match in sizes.values()),
        }
    }


def run(bank: Bank) -> None:
    with shelf(bank, "determinism", after="chunks") as out:
        reels = out.each(reel_of)
        out.stock(lambda film: {"": redraw_unit(reels[film.slug])} if can_redraw(reels[film.slug]) else {})
        out.results = out.each(lambda film: figures(reels[film.slug]))
