"""Lighting worlds. Each file defines one `WORLD`, and its docstring is the description that users see."""

from importlib import import_module
from importlib.resources import files
from pathlib import Path

from songstage.engine.look.world import World

_FILES = sorted(Path(str(files("songstage.engine.look.worlds"))).glob("[!_.]*.py"))
WORLDS: dict[str, World] = {path.stem: import_module(f"{__name__}.{path.stem}").WORLD for path in _FILES}
