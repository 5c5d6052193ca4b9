"""Measures how videos differ: between songs, between seeds, along each one, and with its story or without."""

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
from songstage.pipeline.stages.bake import body_entries
from songstage.pipeline.stages.direct import plan_of


@lru_cache(DIGESTS_IN_MIND)  # what is remembered of a film goes by the very object
def variants(film: Film) -> dict[str, Film]:
    settings = film.settings
    storyless = settings.steering.model_copy(update={"story": False})
    return {
        "as-set": film,
        "next-seed": replace(film, settings=settings.model_copy(update={"seed": settings.seed + 1})),
        "no-story": replace(film, settings=settings.model_copy(update={"steering": storyless})),
    }


def described(film: Film) -> Video:
    return {film.time_of(probe["frame"]): Descriptor(**probe["descriptor"]) for probe in probes_of(film)}


def figures(film: Film) -> dict[str, Any]:
    video, reseeded, storyless = map(described, variants(film).values())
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
        out.stock(lambda film: {name + PACKED: probes_unit(other) for name, other in variants(film).items()})
        out.results = out.each(figures)
        # Two files of one recording are one song, and are meant to look alike.
        songs = {film.fingerprint: film for film in reversed(out.films.values())}.values()
        out.results[WHOLE_BANK] = between_songs({film.slug: described(film) for film in songs}).model_dump()
