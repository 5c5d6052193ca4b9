"""The user's own files that a film reads, other than its song. Manifests and history know no other list."""

from pathlib import Path
from typing import NamedTuple

from songstage.pipeline.assets.text_inputs import lettering_files
from songstage.pipeline.base.files import file_digest
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.plugin_scenes import named_scenes
from songstage.pipeline.film.steps.actors import actor_bundles


class InputFile(NamedTuple):
    name: str  # its path from the bank, or its whole path if params give that
    path: Path
    sha256: str


def input_files(film: Film) -> list[InputFile]:
    look, home = film.settings.look, film.home
    names = [look.follows_cover and look.cover, film.kept and film.kept.name]
    paths = [
        *(home / name for name in names if name),
        *lettering_files(film.path.absolute(), film.settings.lettering, home),
    ]
    models = (model for model in (film.protagonist, *film.kit, *film.crowd) if model)
    bundles = [*map(film.code.scene, named_scenes(film)), *actor_bundles(film)]
    code = {name: sha256 for bundle in bundles for name, sha256 in bundle.hashes.items()}
    return [
        *(InputFile(name, home / name, sha256) for name, sha256 in code.items()),
        *(InputFile(model.name, model.path, model.file.sha256) for model in models),
        *(InputFile(_from(home, path), path, file_digest(path)) for path in paths if path.is_file()),
    ]


def changed_files(files: list[InputFile], earlier: dict[str, str]) -> list[str]:
    """The names of those that have come, gone or changed since there were these hashes."""
    return sorted({name for name, _ in {(file.name, file.sha256) for file in files} ^ {*earlier.items()}})


def _from(home: Path, path: Path) -> str:
    return (path.relative_to(home) if path.is_relative_to(home) else path).as_posix()
