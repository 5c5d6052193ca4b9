"""Bakes one of the user's rigged characters."""

from songstage.engine.actors.character_bake import bake_character
from songstage.engine.errors import UserError
from songstage.pipeline.arrays import to_zarr


def run(model: tuple[str, bytes]) -> dict[str, bytes]:
    name, data = model
    try:
        return to_zarr("character.zarr", bake_character(data))
    except UserError as error:
        raise UserError(f"{name}: {error}") from None
