"""The user's own files that a film reads, other than its song. Manifests and history know no other list."""

from pathlib import Path
from typing import NamedTuple

from songstage.pipeline.film import Film


class OwnFile(NamedTuple):
    name: str  # as params give it, or else its path from the bank
    path: Path
    sha256: str


def own_files(film: Film) -> list[OwnFile]:
    models = (model for model in (film.protagonist, *film.kit) if model)
    return [OwnFile(model.name, model.path, model.file.sha256) for model in models]
