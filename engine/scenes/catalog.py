"""The scenes there are. Each is one module with a `CARD`, and a `stage` that sets up a take."""

from collections.abc import Callable
from pathlib import Path

from songstage.engine.direction.shot import SceneCard
from songstage.engine.scenes import (
    assembly,
    city,
    murmuration,
    procession,
    pylon_field,
    rift,
    rose_window,
    street,
    synthwave_corridor,
    terrain,
    void,
    wreckage,
)
from songstage.engine.scenes.frame import Frame
from songstage.engine.scenes.take import Take

_STANDING = assembly, pylon_field, synthwave_corridor, procession, murmuration, rose_window
_FLYING = rift, terrain, void, wreckage
_URBAN = city, street
_SCENES = {module.CARD.name: module for module in (*_STANDING, *_FLYING, *_URBAN)}


def cards() -> tuple[SceneCard, ...]:
    return tuple(module.CARD for module in _SCENES.values())


def scene_file(name: str) -> Path:
    return Path(str(_SCENES[name].__file__))


def stage(take: Take) -> Callable[[float], Frame]:
    """Lay the take out once, and return its frame as a function of time."""
    return _SCENES[take.shot.scene].stage(take)
