"""Specifies each song's actors."""

from functools import lru_cache

from songstage.engine.actors.spec import Cast
from songstage.pipeline.bank import Bank
from songstage.pipeline.film import FILMS_IN_MIND, Film
from songstage.pipeline.shelf import shelf
from songstage.pipeline.stages.identity import identity_of
from songstage.pipeline.units import Place, Task, Unit

CAST = Task("songstage.pipeline.tasks.cast", "Casting", Place.CLIENT)


def cast_unit(film: Film) -> Unit:
    return CAST.unit({"identity": identity_of(film)})


@lru_cache(FILMS_IN_MIND)
def cast_of(film: Film) -> Cast:
    return Cast.model_validate_json(film.workshop.fetch(cast_unit(film))["cast.json"])


def run(bank: Bank) -> None:
    with shelf(bank, "actors", after="identity") as out:
        out.stock(lambda film: {"": cast_unit(film)})
