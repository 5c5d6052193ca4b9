"""Variety metrics: between films, against the next seed, along a video, and with and without the story."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from songstage.engine.metrics.closest_songs import closest_songs
from songstage.engine.metrics.descriptor import Descriptor
from songstage.engine.metrics.variety import (
    ProbeDescriptors,
    along_video,
    between_seeds,
    between_songs,
    opening_to_climax,
)
from songstage.pipeline.film.film import DIGEST_CACHE_SIZE, Film
from songstage.pipeline.film.steps.actors import cast_of, model_of
from songstage.pipeline.film.steps.direct import plan_of
from songstage.pipeline.film.steps.probes import probes_of


@lru_cache(DIGEST_CACHE_SIZE)  # films are cached by identity, so the same objects must come back
def variants(film: Film) -> dict[str, Film]:
    settings = film.settings
    storyless = settings.steering.model_copy(update={"story": False})
    # The next seed gets only the kit files in use, so that a broken one elsewhere cannot fail this song.
    used = [model_of(film, actor) for actor in cast_of(film).actors]
    same_kit = replace(film, kit=tuple(model for model in film.kit if model in used))
    return {
        "as-set": film,
        "next-seed": same_kit.with_settings(seed=settings.seed + 1),
        "no-story": film.with_settings(steering=storyless),
    }


def descriptors(film: Film, original: Film) -> ProbeDescriptors:
    probes = probes_of(film, original)
    return {film.time_of(probe["frame"]): Descriptor(**probe["descriptor"]) for probe in probes}


def figures(film: Film) -> dict[str, Any]:
    video, reseeded, storyless = (descriptors(other, film) for other in variants(film).values())
    seed, climax = film.settings.seed, plan_of(film).climax
    measures = {
        "between_seeds": between_seeds({seed: video, seed + 1: reseeded}),
        "along_video": along_video(video),
        "opening_to_climax": opening_to_climax(video, climax),
        "opening_to_climax_without_story": opening_to_climax(storyless, climax),
    }
    return {"variety": {name: measure.model_dump() for name, measure in measures.items()}}


def between_films(films: Sequence[Film]) -> dict[str, Any]:
    between = between_songs({film.slug: descriptors(film, film) for film in films})
    closest = closest_songs(
        {
            film.slug: {probe["frame"]: probe["colourless"] for probe in probes_of(film, film)}
            for film in films
        }
    )
    return {"between_songs": between.model_dump(), "closest_songs": closest.model_dump()}
