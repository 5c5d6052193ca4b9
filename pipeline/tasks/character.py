"""Bakes one of the user's rigged characters."""

from songstage.engine.actors.characters.bake import bake_character
from songstage.engine.errors import UserError
from songstage.pipeline.base.zarr_io import to_zarr


def run(model: tuple[str, bytes]) -> dict[str, bytes]:
    name, data = model
    try:
        return to_zarr("character.zarr", bake_character(data))
    except UserError as error:
        raise UserError(f"{name}: {error}") from None
