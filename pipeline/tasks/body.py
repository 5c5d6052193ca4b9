"""Bakes an actor to meshes."""

from songstage.engine.actors.archetypes import NO_FILES
from songstage.engine.actors.bake import bake
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.errors import UserError
from songstage.engine.plugin_loader import Files, PluginError
from songstage.pipeline.base.zarr_io import to_zarr


def run(actor: ActorSpec, model: tuple[str, bytes] | None, own: Files = NO_FILES) -> dict[str, bytes]:
    """`model` is the name and the bytes of the user's file, if the actor is built on one.

    `own` holds the files of its archetype, if that is the user's.
    """
    name, data = model or (actor.role, b"")
    try:
        body = bake(actor, {} if isinstance(actor.kit, str) else {actor.kit.sha256: data}, own)
    except PluginError:
        raise
    except UserError as error:
        raise UserError(f"{name}: {error}") from None
    return to_zarr("body.zarr", body.arrays())
