"""The unit that casts a film's actors, its result, and the user's files that actors come from."""

from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any

from pydantic_core import to_jsonable_python

from songstage.engine.actors.cast import ROLES
from songstage.engine.actors.plugin_casting import cast_in_new_role
from songstage.engine.actors.plugins import load_archetype
from songstage.engine.actors.spec import ActorSpec, Cast
from songstage.pipeline.assets.models import Model
from songstage.pipeline.assets.plugins import ACTORS, Bundle
from songstage.pipeline.base.files import data_digest
from songstage.pipeline.executor.units import Lazy, Place, Task, Unit
from songstage.pipeline.film.about import knowing, own_actor_tags
from songstage.pipeline.film.film import FILM_CACHE_SIZE, Film
from songstage.pipeline.film.steps.identity import identity_of

CAST = Task("songstage.pipeline.tasks.cast", "Casting", Place.CLIENT)

WITHOUT_A_BASE = ("swarm", "tracery")  # their specs name a base mesh that their bodies do not use


def cast_unit(film: Film) -> Unit:
    protagonist = film.protagonist.checked().file if film.protagonist else None
    kit = sorted((model.file for model in film.kit), key=lambda file: file.digest())
    kept = film.kept and (film.kept.name, film.kept.document.actors)
    identity = knowing(identity_of(film), film, own_actor_tags(film, film.code))
    inputs: dict[str, Any] = {"identity": identity, "kit": kit, "protagonist": protagonist}
    named = film.settings.actors.named()
    inputs["built_in"] = {role: name for role, name in named.items() if name not in film.code.actors}
    if bundles := actor_bundles(film):
        inputs["guests"] = _plugin_actors(film, bundles)
    # Like a model's, the file's name is for messages, and reaches no key.
    return CAST.unit(inputs | {"kept": kept and Lazy(data_digest(to_jsonable_python(kept[1])), lambda: kept)})


@lru_cache(FILM_CACHE_SIZE)
def cast_of(film: Film) -> Cast:
    return Cast.model_validate_json(film.runner.fetch(cast_unit(film))["cast.json"])


def actor_bundles(film: Film) -> list[Bundle]:
    """The user's actors that the film's params or its kept film name."""
    asked, kept = film.settings.actors, film.kept.document.actors.values() if film.kept else ()
    held = (PurePosixPath(actor.archetype).stem for actor in kept if actor.archetype.startswith(f"{ACTORS}/"))
    # A kept actor whose file is gone is skipped here: the cast task reports it with the kept file's name.
    names = {*asked.add, *(name for name in (*asked.named().values(), *held) if name in film.code.actors)}
    return [film.code.actor(name) for name in sorted(names)]


def _plugin_actors(film: Film, bundles: list[Bundle]) -> Lazy:
    asked, code = film.settings.actors, film.code
    named = {role: code.actor(name).entry for role, name in asked.named().items() if name in code.actors}
    joining = sorted({code.actor(name).entry for name in asked.add})
    files = {bundle.entry: bundle.files for bundle in bundles}
    digest = data_digest(named, joining, [bundle.digest for bundle in bundles])
    return Lazy(digest, lambda: (named, joining, files))


@lru_cache(len(ROLES) * FILM_CACHE_SIZE)
def actor_in(film: Film, role: str) -> ActorSpec:
    """The cast's actor for `role`, or else the user's actor of that name, which a scene asks for."""
    cast = {actor.role: actor for actor in cast_of(film).actors}
    if role in cast:
        return cast[role]
    bundle = film.code.actor(role)
    return cast_in_new_role(
        role, bundle.entry, load_archetype(bundle.entry, bundle.files), cast, identity_of(film)
    )


def model_of(film: Film, actor: ActorSpec) -> Model | None:
    """The user's model file that an actor is built on, if any."""
    models = (film.protagonist,) if actor.archetype == "imported" else film.kit
    return next((model for model in models if model and model.file == actor.kit), None)


def base_name(film: Film, actor: ActorSpec) -> str:
    if actor.archetype in WITHOUT_A_BASE:
        return ""
    return model.name if (model := model_of(film, actor)) else str(actor.kit)
