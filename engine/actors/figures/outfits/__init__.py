"""One file for each family of costume, with its `TAGS`, the traits that it `SUITS`, and `dress(wardrobe)`."""

from importlib import import_module
from importlib.resources import files
from pathlib import Path
from types import ModuleType

_FILES = sorted(Path(str(files("songstage.engine.actors.figures.outfits"))).glob("[!_.]*.py"))
OUTFITS: dict[str, ModuleType] = {path.stem: import_module(f"{__name__}.{path.stem}") for path in _FILES}
