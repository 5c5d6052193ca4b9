"""The unit that analyses a film's song, and its results: the score and the signals."""

from functools import lru_cache
from typing import TYPE_CHECKING

from songstage.engine.audio.corrections import KnownGrid
from songstage.engine.audio.score import Score
from songstage.pipeline.executor.units import MEGABYTE, Place, Task, Unit
from songstage.pipeline.film.film import FILM_CACHE_SIZE, Film

if TYPE_CHECKING:
    from songstage.engine.audio.signals import Signals

ANALYSIS = Task("songstage.pipeline.tasks.analysis", "Listening", Place.HOST)


def analysis_unit(film: Film) -> Unit:
    kept, known = film.kept, None
    if kept and kept.outline and kept.delay is not None:  # a new master has its kept film's beats
        known = KnownGrid(**kept.outline.pulse.model_dump(exclude={"duration"}))
    inputs = {"song": film.audio, "corrections": film.settings.corrections, "known": known}
    seconds, memory = 0.2 + film.duration / 50, int(500 + film.duration / 2) * MEGABYTE
    return ANALYSIS.unit(inputs, seconds=seconds, memory=memory)


@lru_cache(FILM_CACHE_SIZE)
def score_of(film: Film) -> Score:
    return Score.model_validate_json(film.runner.fetch(analysis_unit(film))["score.json"])


@lru_cache(FILM_CACHE_SIZE)
def signals_of(film: Film) -> "Signals":
    from songstage.engine.audio.signals import Signals
    from songstage.pipeline.base.zarr_io import from_zarr

    return Signals(from_zarr("signals.zarr", film.runner.fetch(analysis_unit(film))))
