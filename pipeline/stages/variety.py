"""Measures how videos differ (between songs, between seeds, along each, without the story), and why."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from songstage.engine.metrics.descriptor import Descriptor
from songstage.engine.metrics.variety import (
    Video,
    along_video,
    between_seeds,
    between_songs,
    opening_to_climax,
)
from songstage.pipeline.bank import Bank
from songstage.pipeline.film import DIGESTS_IN_MIND, Film
from songstage.pipeline.probes import probes_of, probes_unit
from songstage.pipeline.shelf import PACKED, WHOLE_BANK, shelf
from songstage.pipeline.stages.actors import cast_of, model_of
from songstage.pipeline.stages.bake import body_entries
from songstage.pipeline.stages.direct import plan_of
from songstage.pipeline.survey import census_unit, distinct, studies_unit, survey


@lru_cache(DIGESTS_IN_MIND)  # what is remembered of a film goes by the very object
def variants(film: Film) -> dict[str, Film]:
    settings = film.settings
    storyless = settings.steering.model_copy(update={"story": False})
    # The next seed keeps the song's own kit file, or one that only another song uses could stop it.
    used = [model_of(film, actor) for actor in cast_of(film).actors]
    same_kit = replace(film, kit=tuple(model for model in film.kit if model in used))
    return {
        "as-set": film,
        "next-seed": same_kit.with_settings(seed=settings.seed + 1),
        "no-story": film.with_settings(steering=storyless),
    }


def described(film: Film, original: Film) -> Video:
    probes = probes_of(film, original)
    return {film.time_of(probe["frame"]): Descriptor(**probe["descriptor"]) for probe in probes}


def figures(film: Film) -> dict[str, Any]:
    video, reseeded, storyless = (described(other, film) for other in variants(film).values())
    seed, climax = film.settings.seed, plan_of(film).climax
    measures = {
        "between_seeds": between_seeds({seed: video, seed + 1: reseeded}),
        "along_video": along_video(video),
        "opening_to_climax": opening_to_climax(video, climax),
        "opening_to_climax_without_story": opening_to_climax(storyless, climax),
    }
    return {"variety": {name: measure.model_dump() for name, measure in measures.items()}}


def run(bank: Bank) -> None:
    with shelf(bank, "variety", after="chunks") as out:
        out.stock(lambda film: body_entries(variants(film)["next-seed"]))
        out.stock(
            lambda film: {name + PACKED: probes_unit(other, film) for name, other in variants(film).items()}
        )
        out.results = out.each(figures)
        out.stock(lambda film: {"census" + PACKED: census_unit(film)})
        if len(distinct(out.films.values())) > 1:
            out.stock(lambda film: {"studies" + PACKED: studies_unit(film)})
        songs = distinct(out.films.values())
        between = between_songs({film.slug: described(film, film) for film in songs})
        out.results[WHOLE_BANK] = {"between_songs": between.model_dump(), **survey(songs)}
