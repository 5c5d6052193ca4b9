"""The units that compare songs without a video: a census over seeds, and one frame of every scene."""

from collections.abc import Iterable, Sequence
from typing import Any

from pydantic import TypeAdapter

from songstage.engine.direction.shot import Framing, Shot, Size
from songstage.engine.direction.steering import Effects, Steering
from songstage.engine.metrics.census import SEEDS, Sample, take_census
from songstage.engine.metrics.decomposition import Study, decompose
from songstage.engine.render.budget import worker_memory
from songstage.engine.scenes.catalog import cards
from songstage.pipeline.base.files import data_digest
from songstage.pipeline.executor.units import Lazy, Place, Task, Unit
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.frame_inputs import drawing_seconds, drawing_task, shot_at, take_digest, take_of
from songstage.pipeline.film.steps.analyze import score_of

CENSUS = Task("songstage.pipeline.tasks.census", "Taking a census", Place.ANYWHERE)
STUDIES = drawing_task("songstage.pipeline.tasks.decomposition", "Drawing every scene")

SETUP = (256, 144), "draft", Effects()  # one shape for all songs, whatever their videos'
FILLS: dict[Size, float] = {"wide": 0.47, "medium": 0.75}


def census_unit(film: Film) -> Unit:
    song = {"score": score_of(film), "fingerprint": film.fingerprint, "seed": film.settings.seed}
    return CENSUS.unit(song | {"cards": cards()}, seconds=SEEDS * (0.005 + film.duration / 5000))


def studies_unit(film: Film) -> Unit:
    """Draws every scene at the song's midpoint with the story off, so that all songs have one tension."""
    plain, frame = film.with_settings(steering=Steering(story=False)), len(film.frames) // 2
    frames, own = range(frame, frame + 1), shot_at(plain, frame)
    shots = [
        _standard_shot(own, film.time_of(frame), card.name, size)
        for card in cards()
        if card.cast and card.ground
        for size in FILLS
    ]
    takes = Lazy(
        data_digest([take_digest(plain, frames, shot) for shot in shots]),
        lambda: [take_of(plain, frames, shot) for shot in shots],
    )
    inputs = {"takes": takes, "frame": frame, "fps": film.fps, "setup": SETUP}
    return STUDIES.unit(
        inputs, seconds=drawing_seconds(2 * len(shots), SETUP), memory=worker_memory(SETUP[0])
    )


def distinct(films: Iterable[Film]) -> list[Film]:
    """One film for each recording, since two files of the same recording are meant to look alike."""
    return list({film.fingerprint: film for film in reversed(list(films))}.values())


def survey(films: Sequence[Film]) -> dict[str, Any]:
    census = take_census({film.slug: _read(film, census_unit(film), list[Sample]) for film in films})
    compared = films if len(films) > 1 else []
    parts = decompose({film.slug: _read(film, studies_unit(film), list[Study]) for film in compared})
    return {"census": census.model_dump(), "decomposition": parts.model_dump()}


def _read(film: Film, unit: Unit, kind: Any) -> Any:
    [content] = film.runner.fetch(unit).values()
    return TypeAdapter(kind).validate_json(content)


def _standard_shot(shot: Shot, time: float, scene: str, size: Size) -> Shot:
    """`shot` showing `scene` in the song's light, with a camera and layout seed that all songs share."""
    framing = Framing(
        fill=FILLS[size],
        lens=0.43,
        azimuth=1.0,
        pitch=0.2,
        anchor=(0.5, 0.1),
        gaze="drift",
        key_bearing=shot.lighting.key_aside + 0.2,
        **dict.fromkeys(("orbit", "push", "crane", "sway", "roll", "aperture"), 0),
    )
    changes = {"start": time - 4, "end": time + 4, "size": size, "framing": framing}
    unset = dict.fromkeys(("seed", "place", "fade_in", "fade_out", "lands_drop", "winds_up"), 0)
    return Shot.model_validate(shot.showing(scene).model_dump() | changes | unset)
