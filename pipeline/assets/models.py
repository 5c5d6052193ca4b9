"""The user's own model files: known to keys by their content, and to messages by their names."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from songstage.engine.errors import UserError
from songstage.pipeline.base.errors import BuildError
from songstage.pipeline.base.files import data_digest
from songstage.pipeline.base.slugs import is_litter
from songstage.pipeline.config.schema import Params, Settings
from songstage.pipeline.executor.units import Lazy

if TYPE_CHECKING:
    from songstage.engine.actors.spec import ModelFile

KIT = "kit"
MOST_CHARACTERS = 8  # they share one atlas of impostors, and more would blur it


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
    """Those of a bank, or of the working folder, which has no kit. Each is hashed once."""

    def __init__(self, root: Path, *, has_kit: bool) -> None:
        self.root, self._has_kit = root, has_kit
        self._named: dict[str, Model] = {}

    def named(self, name: str) -> Model:
        if name not in self._named:
            self._named[name] = _examine(name, self.root / name)
        return self._named[name]

    def under(self, settings: Settings) -> tuple[Model | None, tuple[Model, ...], tuple[Model, ...], Path]:
        """A song's protagonist, the kit that it draws from, its crowd, and where params name files from."""
        protagonist = self.named(settings.protagonist) if settings.protagonist else None
        return protagonist, self.kit, self.crowd(settings.crowd), self.root

    def crowd(self, folder: str | None) -> tuple[Model, ...]:
        """The characters in a folder. A folder that is at fault stands in for them, with its problem."""
        if not folder:
            return ()
        try:
            return tuple(
                self.named((Path(folder) / name).as_posix()) for name in _characters(self.root / folder)
            )
        except UserError as error:
            return (_at_fault(folder, self.root / folder, error),)

    def all_under(self, params: Params) -> list[Model]:
        named = [self.named(layer.protagonist) for layer in params.scopes().values() if layer.protagonist]
        return [*named, *self.kit]

    @cached_property
    def kit(self) -> tuple[Model, ...]:
        found = sorted((self.root / KIT).rglob("*")) if self._has_kit else []
        names = [path.relative_to(self.root) for path in found if not path.is_dir()]
        return tuple(self.named(name.as_posix()) for name in names if _is_model(name))


def _is_model(name: Path) -> bool:
    from songstage.engine.actors.io.model_files import MODEL_SUFFIXES

    return name.suffix.lower() in MODEL_SUFFIXES and not is_litter(name)


def _characters(folder: Path) -> list[str]:
    try:
        found = sorted(Path(path.name) for path in folder.iterdir())
    except OSError as error:
        raise UserError(f"the crowd's folder cannot be read: {error.strerror}") from None
    names = [name.name for name in found if name.suffix.lower() == ".glb" and not is_litter(name)]
    if not names:
        raise UserError("the crowd's folder has no .glb files: export each rigged character as one")
    if len(names) > MOST_CHARACTERS:
        raise UserError(f"the crowd's folder has {len(names)} characters, and {MOST_CHARACTERS} is the most")
    return names


def _examine(name: str, path: Path) -> Model:
    from songstage.engine.actors.io.model_files import model_file

    try:
        return Model(name, path, model_file(path))
    except UserError as error:
        # It still takes its turn in the kit, so that it stops only the songs that draw it.
        return _at_fault(name, path, error)


def _at_fault(name: str, path: Path, error: UserError) -> Model:
    from songstage.engine.actors.spec import ModelFile

    return Model(name, path, ModelFile(suffix=path.suffix, sha256=data_digest(name)), str(error))
