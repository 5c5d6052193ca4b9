"""The units that bake a film's actors and crowd characters to meshes, and their results."""

from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any

from songstage.engine.actors.body import Body
from songstage.engine.actors.cast import ROLES
from songstage.engine.actors.characters.character import Character
from songstage.engine.actors.spec import ActorSpec
from songstage.pipeline.assets.models import Model
from songstage.pipeline.assets.plugins import ACTORS
from songstage.pipeline.executor.units import MEGABYTE, Lazy, Place, Task, Unit
from songstage.pipeline.film.film import FILM_CACHE_SIZE, Film
from songstage.pipeline.film.steps.actors import cast_of, model_of
from songstage.pipeline.store.store import PACKED

BODY = Task("songstage.pipeline.tasks.body", "Baking bodies", Place.ANYWHERE)
CHARACTER = Task("songstage.pipeline.tasks.character", "Baking characters", Place.ANYWHERE)


def body_units(film: Film) -> dict[str, Unit]:
    """The unit of each actor by its role, and then of each crowd character."""
    return {actor.role: body_unit(film, actor) for actor in cast_of(film).actors} | _character_units(film)


def _character_units(film: Film) -> dict[str, Unit]:
    """Numbered in order of content hash, so that renaming a file changes nothing."""
    models = sorted((model.checked() for model in film.crowd), key=lambda model: model.file.sha256)
    return {
        f"character-{number}": CHARACTER.unit({"model": model.content}, **_cost_of(model))
        for number, model in enumerate(models, 1)
    }


def _cost_of(model: Model) -> dict[str, Any]:
    megabytes = model.checked().path.stat().st_size / MEGABYTE
    return {"seconds": 0.1 + 0.5 * megabytes, "memory": int(400 + 50 * min(megabytes, 12)) * MEGABYTE}


def body_unit(film: Film, actor: ActorSpec) -> Unit:
    inputs: dict[str, Any] = {"actor": actor, "model": None}
    if actor.archetype.startswith(f"{ACTORS}/"):
        bundle = film.code.actor(PurePosixPath(actor.archetype).stem)
        inputs["own"] = Lazy(bundle.digest, lambda: bundle.files)
    if model := model_of(film, actor):
        return BODY.unit(inputs | {"model": model.content}, **_cost_of(model))
    return BODY.unit(inputs, seconds=0.1)


def body_entries(film: Film) -> dict[str, Unit]:
    return {role + PACKED: unit for role, unit in body_units(film).items()}


@lru_cache(FILM_CACHE_SIZE)
def body_digests(film: Film) -> dict[str, str]:
    """Hashes of the baked meshes, so that a change to baking redraws only the bodies that it alters."""
    units = body_units(film)
    film.runner.make(units.values())
    return {role: film.runner.digest(unit) for role, unit in units.items()}


def bodies_of(film: Film) -> dict[str, Body]:
    body_digests(film)  # which bakes them all at once
    return {actor.role: body_of(film, actor) for actor in cast_of(film).actors}


@lru_cache(FILM_CACHE_SIZE)
def characters_of(film: Film) -> tuple[Character, ...]:
    from songstage.pipeline.base.zarr_io import from_zarr

    return tuple(
        Character.from_arrays(body_digests(film)[name], from_zarr("character.zarr", film.runner.fetch(unit)))
        for name, unit in _character_units(film).items()
    )


@lru_cache(2 * len(ROLES))  # they are large, and work passes from one film to the next
def body_of(film: Film, actor: ActorSpec) -> Body:
    """The baked body of a cast member, or of an actor that a scene asks for."""
    from songstage.pipeline.base.zarr_io import from_zarr

    return Body.from_arrays(from_zarr("body.zarr", film.runner.fetch(body_unit(film, actor))))


def body_digest(film: Film, actor: ActorSpec) -> str:
    if actor.role in ROLES:
        return body_digests(film)[actor.role]
    return film.runner.digest(body_unit(film, actor))
