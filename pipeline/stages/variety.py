"""Measures how videos differ: between songs, between seeds, along each, and without the story."""

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.stage_output import WHOLE_BANK, stage_output
from songstage.pipeline.film.steps.bake import body_entries
from songstage.pipeline.film.steps.census import census_unit, distinct, studies_unit, survey
from songstage.pipeline.film.steps.probes import probes_unit
from songstage.pipeline.film.steps.variety import between_films, figures, variants
from songstage.pipeline.store.store import PACKED


def run(bank: Bank) -> None:
    with stage_output(bank, "variety", after="chunks") as out:
        out.materialise(lambda film: body_entries(variants(film)["next-seed"]))
        out.materialise(
            lambda film: {name + PACKED: probes_unit(other, film) for name, other in variants(film).items()}
        )
        out.results = out.each(figures)
        out.materialise(lambda film: {"census" + PACKED: census_unit(film)})
        if len(distinct(out.films.values())) > 1:
            out.materialise(lambda film: {"studies" + PACKED: studies_unit(film)})
        songs = distinct(out.films.values())
        out.results[WHOLE_BANK] = between_films(songs) | survey(songs)
