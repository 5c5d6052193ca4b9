"""Draws a few frames of each video again. Each stage is a fresh process, so no state is carried over."""

import json
from typing import Any

from songstage.engine.metrics.determinism import compare_hashes
from songstage.engine.render.budget import worker_memory
from songstage.pipeline.bank import Bank
from songstage.pipeline.footage import (
    drawing_seconds,
    full_setup,
    scene_files,
    single_takes,
    small_setup,
    spread,
)
from songstage.pipeline.shelf import shelf
from songstage.pipeline.stages.render import Reel, current_renderer, reel_of
from songstage.pipeline.units import Place, Task, Unit

REDRAW = Task("songstage.pipeline.tasks.redraw", "Drawing again", Place.ANYWHERE, scene_files)

COUNT = 8
SMALL_PIXELS = 480 * 270


def redraw_unit(reel: Reel) -> Unit:
    film, setup = reel.film, full_setup(reel.film)
    inputs = {
        "takes": single_takes(film, spread(film.frames, COUNT)),
        "fps": film.fps,
        "setup": setup,
        "small": small_setup(film, SMALL_PIXELS),
        "renderer": reel.cutting.renderer,
    }
    return REDRAW.unit(inputs, seconds=0.5 + drawing_seconds(COUNT, setup), memory=worker_memory(setup[0]))


def can_redraw(reel: Reel) -> bool:
    workshop = reel.film.workshop
    return redraw_unit(reel).key in workshop.store or reel.cutting.renderer == current_renderer(workshop)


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
            "size_difference": sizes[worst]["difference"],
            "size_difference_at": round(reel.film.time_of(int(worst)), 4),
            "size_shift": max(match["shift"] for match in sizes.values()),
        }
    }


def run(bank: Bank) -> None:
    with shelf(bank, "determinism", after="chunks") as out:
        reels = out.each(reel_of)
        out.stock(lambda film: {"": redraw_unit(reels[film.slug])} if can_redraw(reels[film.slug]) else {})
        out.results = out.each(lambda film: figures(reels[film.slug]))
