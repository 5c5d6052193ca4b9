"""The user's 3D model files. Cache keys use their content, and messages their names."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from songstage.engine.errors import UserError
from songstage.pipeline.base.errors import BuildError
from songstage.pipeline.base.files import data_digest
from songstage.pipeline.base.slugs import is_hidden_path
from songstage.pipeline.config.schema import Settings
from songstage.pipeline.executor.units import Lazy

if TYPE_CHECKING:
    from songstage.engine.actors.spec import ModelFile

KIT = "kit"
MAX_CHARACTERS = 8  # they share one atlas of impostors, and more would blur it


@dataclass(frozen=True)
class Model:
    name: str
    path: Path
    file: "ModelFile"
    problem: str | None = None

    def checked(self) -> "Model":
        if self.problem:
            raise UserError(f"{self.name}: {self.problem}")
        return self

    @property
    def content(self) -> Lazy:
        """The file's name and bytes as a unit's input. Only the bytes reach the key."""

        def unchanged() -> tuple[str, bytes]:
            data = self.path.read_bytes()
            if hashlib.sha256(data).hexdigest() != self.file.sha256:
                raise BuildError(f"{self.name} changed during the build; run it again")
            return self.name, data

        return Lazy(self.file.sha256, unchanged)


class Models:
    """The models of a bank, or of the working folder, which has no kit. Each is hashed once."""

    def __init__(self, root: Path, *, has_kit: bool) -> None:
        self.root, self._has_kit = root, has_kit
        self._named: dict[str, Model] = {}

    def named(self, name: str) -> Model:
        if name not in self._named:
            self._named[name] = _load(name, self.root / name)
        return self._named[name]

    def under(self, settings: Settings) -> tuple[Model | None, tuple[Model, ...], tuple[Model, ...], Path]:
        """A song's protagonist, kit and crowd, and the folder that paths in params start from."""
        protagonist = self.named(settings.protagonist) if settings.protagonist else None
        return protagonist, self.kit, self.crowd(settings.crowd), self.root

    def crowd(self, folder: str | None) -> tuple[Model, ...]:
        """The characters in a folder, or one placeholder with the problem if the folder is unusable."""
        if not folder:
            return ()
        try:
            return tuple(
                self.named((Path(folder) / name).as_posix()) for name in _characters(self.root / folder)
            )
        except UserError as error:
            return (_broken_model(folder, self.root / folder, error),)

    @cached_property
    def kit(self) -> tuple[Model, ...]:
        found = sorted((self.root / KIT).rglob("*")) if self._has_kit else []
        names = [path.relative_to(self.root) for path in found if not path.is_dir()]
        if not (names := [name for name in names if not is_hidden_path(name)]):
            return ()  # without importing the model readers
        from songstage.engine.actors.io.model_files import MODEL_SUFFIXES

        return tuple(self.named(name.as_posix()) for name in names if name.suffix.lower() in MODEL_SUFFIXES)


def _characters(folder: Path) -> list[str]:
    try:
        found = sorted(Path(path.name) for path in folder.iterdir())
    except OSError as error:
        raise UserError(f"the crowd's folder cannot be read: {error.strerror}") from None
    names = [name.name for name in found if name.suffix.lower() == ".glb" and not is_hidden_path(name)]
    if not names:
        raise UserError("the crowd's folder has no .glb files: export each rigged character as one")
    if len(names) > MAX_CHARACTERS:
        raise UserError(f"the crowd's folder has {len(names)} characters, and {MAX_CHARACTERS} is the most")
    return names


def _load(name: str, path: Path) -> Model:
    from songstage.engine.actors.io.model_files import model_file

    try:
        return Model(name, path, model_file(path))
    except UserError as error:
        # It stays in the kit, so that it fails only the songs that are cast with it.
        return _broken_model(name, path, error)


def _broken_model(name: str, path: Path, error: UserError) -> Model:
    from songstage.engine.actors.spec import ModelFile

    return Model(name, path, ModelFile(suffix=path.suffix, sha256=data_digest(name)), str(error))
