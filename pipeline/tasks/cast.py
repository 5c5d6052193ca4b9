"""Specifies a song's actors."""

from songstage.engine.actors.cast import cast_actors
from songstage.engine.look.identity import Identity


def run(identity: Identity) -> dict[str, bytes]:
    return {"cast.json": cast_actors(identity).model_dump_json(indent=1).encode()}
