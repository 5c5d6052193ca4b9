"""Bakes an actor to meshes."""

from songstage.engine.actors.bake import bake
from songstage.engine.actors.spec import ActorSpec
from songstage.pipeline.arrays import to_zarr


def run(actor: ActorSpec) -> dict[str, bytes]:
    return to_zarr("body.zarr", bake(actor).arrays())
