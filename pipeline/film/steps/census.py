"""The units that compare songs without a video: a census over seeds, and one frame of every scene."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from pydantic import TypeAdapter

from songstage.engine.colour import Pixels
from songstage.engine.direction.plan import moved
from songstage.engine.direction.shot import Framing, Shot
from songstage.engine.direction.steering import Effects, Steering
from songstage.engine.locations.catalog import location_cards
from songstage.engine.look.identity import Identity
from songstage.engine.metrics.census import SEEDS, Sample, take_census
from songstage.engine.metrics.identity_effect import Studies, identity_effect
from songstage.engine.render.budget import worker_memory
from songstage.engine.scenes.catalog import cards
from songstage.pipeline.base.files import data_digest
from songstage.pipeline.base.zarr_io import from_zarr
from songstage.pipeline.executor.units import Lazy, Place, Task, Unit
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.frame_inputs import drawing_seconds, drawing_task, shot_at, take_digest, take_of
from songstage.pipeline.film.steps.analyze import score_of
from songstage.pipeline.film.steps.identity import identity_of

CENSUS = Task("songstage.pipeline.tasks.census", "Taking a census", Place.ANYWHERE)
STUDIES = drawing_task("songstage.pipeline.tasks.studies", "Drawing every scene")

SETUP = (256, 144), "draft", Effects()  # one shape for all songs, whatever their videos'


def census_unit(film: Film) -> Unit:
    song = {"score": score_of(film), "fingerprint": film.fingerprint, "seed": film.settings.seed}
    return CENSUS.unit(
        song | {"cards": cards(), "locations": location_cards()},
        seconds=SEEDS * (0.005 + film.duration / 5000),
    )


def studies_unit(film: Film) -> Unit:
    """Draws every scene at the song's midpoint with the story off, so that all songs have one tension."""
    plain, frame = film.with_settings(steering=Steering(story=False)), len(film.frames) // 2
    frames = range(frame, frame + 1)
    shots = _subjects(standard_shot(shot_at(plain, frame), film.time_of(frame)), identity_of(plain))
    takes = Lazy(
        data_digest({subject: take_digest(plain, frames, shot) for subject, shot in shots.items()}),
        lambda: {subject: take_of(plain, frames, shot) for subject, shot in shots.items()},
    )
    inputs = {"takes": takes, "frame": frame, "fps": film.fps, "setup": SETUP}
    return STUDIES.unit(
        inputs, seconds=drawing_seconds(2 * len(shots), SETUP), memory=worker_memory(SETUP[0])
    )


def study_pictures(film: Film) -> dict[str, Pixels]:
    """By subject."""
    return from_zarr("studies.zarr", film.runner.fetch(studies_unit(film)))


def distinct(films: Iterable[Film]) -> list[Film]:
    """One film for each recording, since two files of the same recording are meant to look alike."""
    return list({film.fingerprint: film for film in reversed(list(films))}.values())


def survey(films: Sequence[Film]) -> dict[str, Any]:
    census = take_census({film.slug: _samples(film) for film in films})
    compared = films if len(films) > 1 else []
    effect = identity_effect({film.slug: _studies(film) for film in compared})
    return {"census": census.model_dump(), "identity_effect": effect.model_dump()}


def _samples(film: Film) -> list[Sample]:
    [content] = film.runner.fetch(census_unit(film)).values()
    return TypeAdapter(list[Sample]).validate_json(content)


def _studies(film: Film) -> Studies:
    return json.loads(film.runner.fetch(studies_unit(film))["studies.json"])


def _subjects(standard: Shot, identity: Identity) -> dict[str, Shot]:
    """The shots to compare between songs, by the names that the report gives them."""
    shown = (card for card in (*cards(), *location_cards()) if card.cast and card.ground and card.repertoire)
    return {card.name: moved(standard, identity, **card.shown) for card in shown}


def standard_shot(shot: Shot, time: float) -> Shot:
    """`shot` in the song's light, with a camera and layout seed that all songs share."""
    framing = Framing(
        fill=0.47,
        lens=0.43,
        azimuth=1.0,
        pitch=0.2,
        anchor=(0.5, 0.1),
        gaze="drift",
        key_bearing=shot.lighting.key_aside + 0.2,
        nudge=(0, 0),
        under_title=False,
        **dict.fromkeys(("orbit", "push", "crane", "sway", "roll", "aperture"), 0),
    )
    changes = {"start": time - 4, "end": time + 4, "size": "wide", "framing": framing}
    unset = dict.fromkeys(("seed", "place", "fade_in", "fade_out", "lands_drop", "winds_up"), 0)
    return Shot.model_validate(shot.model_dump() | changes | unset)
