"""Specifies each song's actors."""

from functools import lru_cache

from pydantic_core import to_jsonable_python

from songstage.engine.actors.spec import ActorSpec, Cast
from songstage.pipeline.bank import Bank
from songstage.pipeline.files import data_digest
from songstage.pipeline.film import FILMS_IN_MIND, Film
from songstage.pipeline.models import Model
from songstage.pipeline.shelf import shelf
from songstage.pipeline.stages.identity import identity_of
from songstage.pipeline.units import Lazy, Place, Task, Unit

CAST = Task("songstage.pipeline.tasks.cast", "Casting", Place.CLIENT)

WITHOUT_A_BASE = ("swarm", "tracery")  # their specs name one, which their body plans leave out


def cast_unit(film: Film) -> Unit:
    protagonist = film.protagonist.checked().file if film.protagonist else None
    kit = sorted((model.file for model in film.kit), key=lambda file: file.digest())
    kept = film.kept and (film.kept.name, film.kept.document.actors)
    inputs = {"identity": identity_of(film), "kit": kit, "protagonist": protagonist}
    # Like a model's, the file's name is for messages, and reaches no key.
    return CAST.unit(inputs | {"kept": kept and Lazy(data_digest(to_jsonable_python(kept[1])), lambda: kept)})


@lru_cache(FILMS_IN_MIND)
def cast_of(film: Film) -> Cast:
    return Cast.model_validate_json(film.workshop.fetch(cast_unit(film))["cast.json"])


def model_of(film: Film, actor: ActorSpec) -> Model | None:
    """The user's file that an actor is built on."""
    models = (film.protagonist,) if actor.archetype == "imported" else film.kit
    return next((model for model in models if model and model.file == actor.kit), None)


def base_name(film: Film, actor: ActorSpec) -> str:
    if actor.archetype in WITHOUT_A_BASE:
        return ""
    return model.name if (model := model_of(film, actor)) else str(actor.kit)


def run(bank: Bank) -> None:
    with shelf(bank, "actors", after="identity") as out:
        out.stock(lambda film: {"": cast_unit(film)})
