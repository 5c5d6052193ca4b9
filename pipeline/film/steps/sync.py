"""The unit that measures how a video's picture moves with the beat, and its result."""

import json
from typing import Any

from songstage.pipeline.executor.units import Place, Task, Unit
from songstage.pipeline.film.steps.analyze import score_of
from songstage.pipeline.film.steps.chunks import ChunkedVideo
from songstage.pipeline.film.steps.direct import plan_of

SYNC = Task("songstage.pipeline.tasks.sync", "Measuring sync", Place.CLIENT)


def sync_unit(video: ChunkedVideo) -> Unit:
    film, score = video.film, score_of(video.film)
    cuts = [shot.start for shot in plan_of(film).shots]
    cuts += [film.time_of(frame) for frames in video.transitions() for frame in frames]
    inputs = {"frames": video.reduced_frames(), "fps": film.fps, "beats": score.beats, "cuts": cuts}
    inputs["strokes"] = score.hits.kick + score.hits.snare
    return SYNC.unit(inputs, seconds=len(video.frames) / 10_000)


def sync_of(video: ChunkedVideo) -> dict[str, Any]:
    return json.loads(video.film.runner.fetch(sync_unit(video))["sync.json"])
