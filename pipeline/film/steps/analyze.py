"""The unit that analyses a film's song, and its results: the score and the signals."""

import json
from functools import lru_cache
from typing import TYPE_CHECKING

from songstage.engine.audio.corrections import KnownGrid
from songstage.engine.audio.score import Score
from songstage.pipeline.base.progress import say
from songstage.pipeline.executor.units import MEGABYTE, Place, Task, Unit
from songstage.pipeline.film.film import FILM_CACHE_SIZE, Film
from songstage.pipeline.film.stems import stem_lines, stems_input, stems_of

if TYPE_CHECKING:
    from songstage.engine.audio.signals import Signals

ANALYSIS = Task("songstage.pipeline.tasks.analysis", "Listening", Place.HOST)


def analysis_unit(film: Film) -> Unit:
    kept, known = film.kept, None
    if kept and kept.outline and kept.delay is not None:  # a new master has its kept film's beats
        known = KnownGrid(**kept.outline.pulse.model_dump(exclude={"duration"}))
    inputs = {"song": film.audio, "corrections": film.settings.corrections, "known": known}
    seconds, memory = 0.2 + film.duration / 50, int(500 + film.duration / 2) * MEGABYTE
    if used := stems_of(film).used:
        inputs["stems"] = stems_input(film)
        seconds += film.duration * (1 / 20 + len(used) / 300)
        memory += int(film.duration / 4) * MEGABYTE
    return ANALYSIS.unit(inputs, seconds=seconds, memory=memory)


def report_stems(film: Film) -> None:
    """Prints which file was taken for which part, and which were passed over. Raises if one does not fit."""
    stems = stems_of(film)
    uses = json.loads(film.runner.fetch(analysis_unit(film))["stems.json"]) if stems.used else []
    for line in stem_lines(stems, uses):
        say(f"{film.slug}: {line}")


@lru_cache(FILM_CACHE_SIZE)
def score_of(film: Film) -> Score:
    return Score.model_validate_json(film.runner.fetch(analysis_unit(film))["score.json"])


@lru_cache(FILM_CACHE_SIZE)
def signals_of(film: Film) -> "Signals":
    from songstage.engine.audio.signals import Signals
    from songstage.pipeline.base.zarr_io import from_zarr

    return Signals(from_zarr("signals.zarr", film.runner.fetch(analysis_unit(film))))
