"""Limits on the user's model files, and the checks that need no parsing."""

import hashlib
from pathlib import Path

from songstage.engine.actors.spec import ModelFile
from songstage.engine.errors import UserError

MODEL_SUFFIXES = (".glb", ".obj", ".stl")
MOST_MEGABYTES = 64
MOST_TRIANGLES = 500_000
TOO_MANY = f"the model has over {MOST_TRIANGLES:,} triangles: decimate it before exporting"
NO_TRIANGLES = "the model has no triangles: it is damaged, or holds only points or lines"
NOT_FINITE = "the model has coordinates that are not finite numbers"


def model_file(path: Path) -> ModelFile:
    suffix = path.suffix.lower()
    if suffix not in MODEL_SUFFIXES:
        raise UserError(f"not a model: its name must end in one of {', '.join(MODEL_SUFFIXES)}")
    try:
        if not path.is_file():
            raise UserError("no such model file")
        size = path.stat().st_size
        if not size:
            raise UserError("the model file is empty")
        if size > MOST_MEGABYTES * 2**20:
            raise UserError(
                f"the model file is over {MOST_MEGABYTES} MB: export it smaller, without textures"
            )
        with path.open("rb") as file:
            return ModelFile(suffix=suffix, sha256=hashlib.file_digest(file, "sha256").hexdigest())
    except OSError as error:
        raise UserError(f"the model file cannot be read: {error.strerror}") from None
