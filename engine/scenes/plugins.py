"""Runs a user's Python scene from a take's sources, and checks each frame that it returns."""

from functools import lru_cache
from typing import Any

import numpy as np

from songstage.engine.direction.camera import Camera
from songstage.engine.direction.card import LocationCard, SceneCard
from songstage.engine.locations.plugins import parts_fault
from songstage.engine.plugin_loader import PluginError, blaming, definition_site, run_plugin
from songstage.engine.scenes.frame import Batch, Frame, FrameAt, Lamp, Markings
from songstage.engine.scenes.sources import SCENES, Sources
from songstage.engine.scenes.take import Take

_PARTS = {"camera": Camera, "lamp": Lamp, "markings": Markings}


def python_entry(name: str, sources: Sources) -> str | None:
    """Return the name of the user's Python file for a scene, or None. A file without a card is no scene."""
    # The bench sends a built-in file too, from its folder `library`, so that an edit shows at once.
    stems = name, name.replace("-", "_")
    entries = (f"{folder}/{stem}.py" for folder in (SCENES, "library") for stem in stems)
    return next((entry for entry in entries if b"CARD" in sources.own.get(entry, b"")), None)


def python_card(name: str, entry: str, sources: Sources) -> SceneCard:
    """Run the file `entry`, and return its card. The result is cached by the files' contents."""
    return _card(name, entry, tuple(sources.own.items()))


@lru_cache(64)
def _card(name: str, entry: str, files: tuple[tuple[str, bytes], ...]) -> SceneCard:
    defined = run_plugin(entry, dict(files))
    if isinstance(card := defined.get("CARD"), LocationCard):
        if not callable(defined.get("build")):
            raise PluginError(f"{entry}: a location needs a `def build(site)`")
    elif not isinstance(card, SceneCard) or not callable(defined.get("stage")):
        raise PluginError(f"{entry}: a scene needs a `CARD = Card(...)` and a `def stage(take)`")
    return card.model_copy(update={"name": name, "kind": "model"})


def python_stage(take: Take, entry: str) -> FrameAt:
    """Lay out the user's scene. Errors, here or in a frame, name the line of the user's file."""
    files = take.sources.own
    stage = run_plugin(entry, files)["stage"]
    with blaming(entry, files, hint=_missing_role):
        frame_at = stage(take)
    if not callable(frame_at):
        raise PluginError(
            f"{definition_site(stage, entry, files)}: stage should return a function of the time"
        )

    def checked(t: float) -> Frame:
        with blaming(entry, files, hint=_missing_role):
            frame = frame_at(t)
            if fault := _fault(frame):
                raise PluginError(f"{definition_site(frame_at, entry, files)}: at {t:.2f} s, {fault}")
        return frame

    return checked


def _missing_role(error: BaseException, function: str) -> str | None:
    if isinstance(error, KeyError) and hasattr(Take, function):
        return f"{error} is not among the roles of its card"
    return None


def _fault(frame: Any) -> str | None:
    """Describe what would crash the renderer or draw nothing, or return None if the frame is valid."""
    if not isinstance(frame, Frame):
        return f"it returns a {type(frame).__name__}, and should return a Frame"
    for name, kind in _PARTS.items():
        if not isinstance(getattr(frame, name), kind):
            return f"the frame's {name} is not a {kind.__name__}"
    if not isinstance(frame.batches, list) or not all(isinstance(each, Batch) for each in frame.batches):
        return "the frame's batches should be one flat list: join troupes with +"
    if fault := parts_fault([*frame.props, frame.lights, *frame.particles]):
        return fault
    numbers: list[Any] = [frame.camera.position, frame.key_azimuth, *(it.matrices for it in frame.batches)]
    if not all(np.isfinite(each).all() for each in numbers):
        return "a position, a size or an angle is not a finite number"
    return None
