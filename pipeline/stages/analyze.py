"""Finds the bank's songs and listens to each: its score and its signals."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from songstage.engine.audio.score import Score
from songstage.engine.errors import UserError
from songstage.pipeline.bank import Bank
from songstage.pipeline.files import read_json
from songstage.pipeline.film import FILMS_IN_MIND, Film, recording_unit
from songstage.pipeline.shelf import shelf
from songstage.pipeline.songs import find_songs, only_file
from songstage.pipeline.units import MEGABYTE, Place, Task, Unit

if TYPE_CHECKING:
    from songstage.engine.audio.signals import Signals

ANALYSIS = Task("songstage.pipeline.tasks.analysis", "Listening", Place.HOST)
REHEARING = Task("songstage.pipeline.tasks.rehearing", "Listening", Place.HOST)


def analysis_unit(film: Film) -> Unit:
    corrections, kept = film.settings.corrections, film.kept
    task, known = ANALYSIS, dict[str, Any](corrections=corrections)
    if kept and kept.outline and kept.delay is not None:  # a new master has its kept film's beats
        task = REHEARING
        known = {"pulse": kept.outline.pulse, "starts": corrections.section_times, "bpm": corrections.bpm}
    seconds, memory = 0.1 + film.duration / 60, int(500 + film.duration / 2) * MEGABYTE
    return task.unit({"song": film.audio, **known}, seconds=seconds, memory=memory)


@lru_cache(FILMS_IN_MIND)
def score_of(film: Film) -> Score:
    return Score.model_validate_json(film.workshop.fetch(analysis_unit(film))["score.json"])


@lru_cache(FILMS_IN_MIND)
def signals_of(film: Film) -> "Signals":
    from songstage.engine.audio.signals import Signals
    from songstage.pipeline.arrays import from_zarr

    return Signals(from_zarr("signals.zarr", film.workshop.fetch(analysis_unit(film))))


def run(bank: Bank) -> None:
    # Looking up names here would put every scene into this stage's code stamp.
    mistakes = read_json(bank.data("stamps/analyze.json"))["params"].get("mistakes", {})
    with shelf(bank, "analysis", after=None) as out:
        paths, recordings = {}, {}
        for slug, claims in find_songs(bank.song_folders(bank.params)).items():
            with out.blaming(slug):
                if slug in mistakes:
                    raise UserError(mistakes[slug])
                paths[slug] = bank.root / only_file(slug, [path.relative_to(bank.root) for path in claims])
                recordings[slug] = recording_unit(paths[slug])
        bank.workshop.make(recordings.values())
        for slug, unit in recordings.items():
            with out.blaming(slug):
                settings = bank.params.settings(slug)
                out.films[slug] = Film.of(bank.workshop, slug, paths[slug], settings, bank.models, unit)
        out.stock(lambda film: {"": analysis_unit(film)})
