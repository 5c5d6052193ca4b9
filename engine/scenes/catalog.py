"""Finds scenes by name.

A model scene is a module in library/. A shader or particle scene is a file in shaders/scenes/. The user's
scenes, of either kind, are in a take's sources.
"""

from importlib import import_module
from importlib.resources import files
from pathlib import Path
from types import ModuleType

from songstage.engine.direction.card import SceneCard
from songstage.engine.locations.catalog import LOCATION_FILES, location_card
from songstage.engine.scenes.frame import FrameAt
from songstage.engine.scenes.library.solo import empty_stage
from songstage.engine.scenes.plugins import python_card, python_entry, python_stage
from songstage.engine.scenes.shader_cards import shader_card
from songstage.engine.scenes.sources import NO_OWN_FILES, SHIPPED, Sources, scene_source
from songstage.engine.scenes.take import Take

_LIBRARY = "songstage.engine.scenes.library"
_MODEL_SCENES = {
    path.stem.replace("_", "-"): path for path in sorted(Path(str(files(_LIBRARY))).glob("[!_.]*.py"))
}


def scene_names() -> list[str]:
    """Return the names of the built-in scenes."""
    return [*_MODEL_SCENES, *NO_OWN_FILES.scenes()]


def cards(sources: Sources = NO_OWN_FILES) -> tuple[SceneCard, ...]:
    """Return the cards of the built-in scenes and of the shader scenes in `sources`."""
    return tuple(card_named(name, sources) for name in (*_MODEL_SCENES, *sources.scenes()))


def card_named(name: str, sources: Sources = NO_OWN_FILES) -> SceneCard:
    if entry := python_entry(name, sources):
        return python_card(name, entry, sources)
    return _module(name).CARD if name in _MODEL_SCENES else shader_card(name, sources)


def built_in_card(name: str) -> SceneCard:
    """Return the card of a built-in scene or location."""
    return location_card(name) if name in LOCATION_FILES else card_named(name)


def scene_file(name: str) -> Path:
    """Return the source file of a built-in scene."""
    return _MODEL_SCENES.get(name) or SHIPPED / scene_source(name)


def stage(take: Take) -> FrameAt:
    """Lay out the shot's main scene, without its layers. A shader scene gets only a camera."""
    if entry := python_entry(take.shot.scene, take.sources):
        return python_stage(take, entry)
    return _module(take.shot.scene).stage(take) if take.shot.scene in _MODEL_SCENES else empty_stage(take)


def _module(name: str) -> ModuleType:
    return import_module(f"{_LIBRARY}.{_MODEL_SCENES[name].stem}")
