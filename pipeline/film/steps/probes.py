"""The unit that draws probes: a few small frames that variety, composition and the filmstrip read."""

import json
from functools import lru_cache
from typing import Any

from songstage.engine.colour import Pixels
from songstage.engine.render.budget import worker_memory
from songstage.pipeline.base.zarr_io import from_zarr
from songstage.pipeline.executor.units import Unit
from songstage.pipeline.film.captions import without_captions
from songstage.pipeline.film.film import DIGEST_CACHE_SIZE, Film
from songstage.pipeline.film.frame_inputs import (
    before_transition,
    drawing_seconds,
    drawing_task,
    frames_drawn,
    shot_at,
    shot_frames,
    single_takes,
    small_setup,
    spread,
)
from songstage.pipeline.film.steps.chunks import drawn_by

PROBES = drawing_task("songstage.pipeline.tasks.probes", "Drawing probes")

COUNT = 24
PIXELS = 256 * 144


def probe_frames(film: Film) -> list[int]:
    """Evenly spread frames, plus one in each section that they miss. None is in a fade or a transition."""
    frames = spread(film.frames, min(COUNT, 2 + int(film.duration)))
    seen = {shot_at(film, frame).section for frame in frames}
    for span, shot in shot_frames(film):
        if shot.section not in seen:
            seen.add(shot.section)
            frames += spread(span, 1)
    clear = {before_transition(film, frame) for frame in frames}
    return sorted(frame for frame in clear if not shot_at(film, frame).fading(film.time_of(frame)))


@lru_cache(DIGEST_CACHE_SIZE)  # a unit is small, but building it loads the plan
def probes_unit(film: Film, original: Film | None = None) -> Unit:
    """Prefers the renderer that drew the video, or that drew `original` if this film is a variant of it."""
    picture = without_captions(film)
    frames, setup = probe_frames(picture), small_setup(film, PIXELS)
    inputs = {"takes": single_takes(picture, frames), "fps": film.fps, "setup": setup}
    return PROBES.unit(
        inputs,
        seconds=0.1 + drawing_seconds(frames_drawn(picture, frames), setup),
        memory=worker_memory(setup[0]),
        name=f"the probes of {film.slug}",
        prefers=drawn_by(original or film),
    )


def probes_of(film: Film, original: Film | None = None) -> list[dict[str, Any]]:
    """Each probe's `frame`, `shares`, `descriptor`, `colourless` and `cost`."""
    return json.loads(film.runner.fetch(probes_unit(film, original))["probes.json"])


def probe_pictures(film: Film) -> dict[int, Pixels]:
    """By frame number."""
    pictures = from_zarr("probes.zarr", film.runner.fetch(probes_unit(film)))
    return {int(frame): rgb for frame, rgb in pictures.items()}
