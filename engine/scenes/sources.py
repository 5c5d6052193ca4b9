"""The one way to a shader's text or a texture's bytes, by a name such as `scenes/light-bed.glsl`."""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import Path

from songstage.engine.errors import UserError

SHIPPED = Path(str(files("songstage.shaders")))
SCENES = "scenes"


@dataclass(frozen=True)
class Sources:
    """A bank's `own` files are looked in first. They travel with a take, so a worker needs no disk."""

    own: Mapping[str, bytes] = field(default_factory=dict)

    def scenes(self) -> list[str]:
        """The names of the scenes that are shader files."""
        paths = map(Path, self.own)
        own = [path.stem for path in paths if (path.parent.name, path.suffix) == (SCENES, ".glsl")]
        return sorted({*_shipped_scenes(), *own})

    def content(self, name: str) -> bytes:
        return self.own[name] if name in self.own else _shipped(name)

    def text(self, name: str) -> str:
        return self.content(name).decode("utf-8-sig", "replace")

    def find(self, name: str, beside: str, line: int = 1) -> str:
        """The full name of a file that another mentions: beside that one, at the top, or the engine's."""
        for folder in posixpath.dirname(beside), "":
            full = posixpath.normpath(posixpath.join(folder, name))
            if full in self.own or full in _shipped_files():
                return full
        if name not in engine_shaders():
            raise UserError(f"{beside}:{line}: there is no file {name}")
        return engine_shaders()[name]


NO_OWN_FILES = Sources()


def scene_source(scene: str) -> str:
    return f"{SCENES}/{scene}.glsl"


@cache
def _shipped(name: str) -> bytes:
    return (SHIPPED / name).read_bytes()


@cache
def _shipped_files() -> frozenset[str]:
    return frozenset(path.relative_to(SHIPPED).as_posix() for path in SHIPPED.rglob("*") if path.is_file())


@cache
def _shipped_scenes() -> list[str]:
    return [path.stem for path in (SHIPPED / SCENES).glob("[!.]*.glsl")]


@cache
def engine_shaders() -> dict[str, str]:
    """The full name of each of our shaders that is not a scene's, by its file name, which is unique."""
    names = (name for name in sorted(_shipped_files()) if name.endswith(".glsl"))
    return {posixpath.basename(name): name for name in names if not name.startswith(f"{SCENES}/")}
