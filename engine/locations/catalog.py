"""Finds the built-in locations by name."""

from importlib import import_module
from importlib.resources import files
from pathlib import Path
from types import ModuleType

from songstage.engine.direction.card import LocationCard
from songstage.engine.locations.place import Place
from songstage.engine.locations.site import Site

_LIBRARY = "songstage.engine.locations.library"
LOCATION_FILES = {
    path.stem.replace("_", "-"): path for path in sorted(Path(str(files(_LIBRARY))).glob("[!_.]*.py"))
}


def location_card(name: str) -> LocationCard:
    return _module(name).CARD.model_copy(update={"name": name})


def location_cards() -> tuple[LocationCard, ...]:
    return tuple(map(location_card, LOCATION_FILES))


def build_location(name: str, site: Site) -> Place:
    return _module(name).build(site)


def _module(name: str) -> ModuleType:
    return import_module(f"{_LIBRARY}.{LOCATION_FILES[name].stem}")
