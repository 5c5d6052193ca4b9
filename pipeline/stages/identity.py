"""Gives each song its identity."""

from functools import lru_cache

from songstage.engine.look.identity import Identity
from songstage.pipeline.bank import Bank
from songstage.pipeline.film import FILMS_IN_MIND, Film
from songstage.pipeline.shelf import shelf
from songstage.pipeline.stages.analyze import score_of
from songstage.pipeline.units import Place, Task, Unit

IDENTITY = Task("songstage.pipeline.tasks.identity", "Finding a look", Place.CLIENT)


def identity_unit(film: Film) -> Unit:
    summary = score_of(film).summary
    return IDENTITY.unit({"summary": summary, "seed": film.settings.seed, "fingerprint": film.fingerprint})


@lru_cache(FILMS_IN_MIND)
def identity_of(film: Film) -> Identity:
    return Identity.model_validate_json(film.workshop.fetch(identity_unit(film))["identity.json"])


def run(bank: Bank) -> None:
    with shelf(bank, "identity", after="analysis") as out:
        out.stock(lambda film: {"": identity_unit(film)})
