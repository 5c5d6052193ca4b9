"""Reads shaders and textures, built-in or the user's, by names such as `scenes/light-bed.glsl`."""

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
    """The user's files (`own`) over the built-in ones. A take carries them, so a worker needs no copy."""

    own: Mapping[str, bytes] = field(default_factory=dict)

    def scenes(self) -> list[str]:
        """Return the names of all shader and particle scenes."""
        paths = map(Path, self.own)
        own = [path.stem for path in paths if (path.parent.name, path.suffix) == (SCENES, ".glsl")]
        return sorted({*_shipped_scenes(), *own})

    def content(self, name: str) -> bytes:
        return self.own[name] if name in self.own else _shipped(name)

    def text(self, name: str) -> str:
        return self.content(name).decode("utf-8-sig", "replace")

    def find(self, name: str, beside: str, line: int = 1) -> str:
        """Resolve a name that the file `beside` mentions: in its folder, at the root, or in the engine."""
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
    """Map the file name of each built-in shader that is not a scene to its full name."""
    names = (name for name in sorted(_shipped_files()) if name.endswith(".glsl"))
    return {posixpath.basename(name): name for name in names if not name.startswith(f"{SCENES}/")}
