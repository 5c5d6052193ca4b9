"""Specifies a song's actors."""

from collections.abc import Sequence

from songstage.engine.actors.cast import cast_actors
from songstage.engine.actors.spec import ModelFile
from songstage.engine.look.identity import Identity


def run(identity: Identity, kit: Sequence[ModelFile], protagonist: ModelFile | None) -> dict[str, bytes]:
    return {"cast.json": cast_actors(identity, kit, protagonist).model_dump_json(indent=1).encode()}
