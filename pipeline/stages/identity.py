"""Gives each song its identity."""

from functools import lru_cache

from songstage.engine.look.identity import Identity
from songstage.pipeline.bank import Bank
from songstage.pipeline.cover import colours_for
from songstage.pipeline.film import FILMS_IN_MIND, Film
from songstage.pipeline.shelf import shelf
from songstage.pipeline.stages.analyze import score_of
from songstage.pipeline.units import Place, Task, Unit

IDENTITY = Task("songstage.pipeline.tasks.identity", "Finding a look", Place.CLIENT)


def identity_unit(film: Film) -> Unit:
    settings, kept = film.settings, film.kept
    company = None if kept else settings.company
    inputs = {
        "source": kept.document.identity
        if kept
        else (score_of(film).summary, settings.seed, film.fingerprint),
        "company": company and (company.name, company.seed),
        "world": settings.look.world,
        "colours": colours_for(film),
    }
    return IDENTITY.unit(inputs)


@lru_cache(FILMS_IN_MIND)
def identity_of(film: Film) -> Identity:
    return Identity.model_validate_json(film.workshop.fetch(identity_unit(film))["identity.json"])


def run(bank: Bank) -> None:
    with shelf(bank, "identity", after="analysis") as out:
        out.each(lambda film: film.remark(bank.params.settings(film.slug)))
        out.stock(lambda film: {"": identity_unit(film)})
