"""The scenes there are.

A model scene is one module with a `CARD`, and a `stage` that sets up a take. A shader or particle scene is
one file in shaders/scenes/. The user's own, of either kind, come among a take's sources.
"""

from collections.abc import Callable
from pathlib import Path

from songstage.engine.direction.card import SceneCard
from songstage.engine.scenes import (
    assembly,
    city,
    murmuration,
    procession,
    pylon_field,
    rift,
    rose_window,
    solo,
    street,
    synthwave_corridor,
    terrain,
    void,
    wreckage,
)
from songstage.engine.scenes.frame import Frame
from songstage.engine.scenes.own import python_card, python_entry, python_stage
from songstage.engine.scenes.shader_cards import shader_card
from songstage.engine.scenes.sources import NO_OWN_FILES, SHIPPED, Sources, scene_source
from songstage.engine.scenes.take import Take

_STANDING = assembly, pylon_field, synthwave_corridor, procession, murmuration, rose_window
_FLYING = rift, terrain, void, wreckage
_URBAN = city, street
_SCENES = {module.CARD.name: module for module in (*_STANDING, *_FLYING, *_URBAN, solo)}


def scene_names() -> list[str]:
    """Of ours."""
    return [*_SCENES, *NO_OWN_FILES.scenes()]


def cards(sources: Sources = NO_OWN_FILES) -> tuple[SceneCard, ...]:
    return tuple(card_named(name, sources) for name in (*_SCENES, *sources.scenes()))


def card_named(name: str, sources: Sources = NO_OWN_FILES) -> SceneCard:
    if entry := python_entry(name, sources):
        return python_card(name, entry, sources)
    return _SCENES[name].CARD if name in _SCENES else shader_card(name, sources)


def scene_file(name: str) -> Path:
    return Path(str(_SCENES[name].__file__)) if name in _SCENES else SHIPPED / scene_source(name)


def stage(take: Take) -> Callable[[float], Frame]:
    """Lay the take's own scene out once, and return its frame as a function of time. It has no layers."""
    if entry := python_entry(take.shot.scene, take.sources):
        return python_stage(take, entry)
    return _SCENES[take.shot.scene].stage(take) if take.shot.scene in _SCENES else solo.empty_stage(take)
