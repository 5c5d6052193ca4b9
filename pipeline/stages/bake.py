"""Bakes every actor to meshes."""

from functools import lru_cache

from songstage.engine.actors.body import Body
from songstage.engine.actors.spec import ActorSpec
from songstage.pipeline.bank import Bank
from songstage.pipeline.film import FILMS_IN_MIND, Film
from songstage.pipeline.shelf import PACKED, shelf
from songstage.pipeline.stages.actors import cast_of, model_of
from songstage.pipeline.units import MEGABYTE, Place, Task, Unit

BODY = Task("songstage.pipeline.tasks.body", "Baking bodies", Place.ANYWHERE)


def body_units(film: Film) -> dict[str, Unit]:
    """By role."""
    return {actor.role: _body_unit(film, actor) for actor in cast_of(film).actors}


def _body_unit(film: Film, actor: ActorSpec) -> Unit:
    if model := model_of(film, actor):
        megabytes = model.checked().path.stat().st_size / MEGABYTE
        seconds, memory = 0.1 + 0.5 * megabytes, int(400 + 50 * min(megabytes, 12)) * MEGABYTE
        return BODY.unit({"actor": actor, "model": model.content}, seconds=seconds, memory=memory)
    return BODY.unit({"actor": actor, "model": None}, seconds=0.1)


def body_entries(film: Film) -> dict[str, Unit]:
    return {role + PACKED: unit for role, unit in body_units(film).items()}


@lru_cache(FILMS_IN_MIND)
def body_digests(film: Film) -> dict[str, str]:
    """Of the meshes themselves, so that new baking code which leaves one alone redraws nothing."""
    units = body_units(film)
    film.workshop.make(units.values())
    return {role: film.workshop.digest(unit) for role, unit in units.items()}


@lru_cache(FILMS_IN_MIND)
def bodies_of(film: Film) -> dict[str, Body]:
    from songstage.pipeline.arrays import from_zarr

    units = body_units(film)
    film.workshop.make(units.values())
    return {
        role: Body.from_arrays(from_zarr("body.zarr", film.workshop.fetch(unit)))
        for role, unit in units.items()
    }


def run(bank: Bank) -> None:
    with shelf(bank, "bodies", after="actors") as out:
        out.stock(body_entries)
