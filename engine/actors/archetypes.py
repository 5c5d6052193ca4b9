"""Finds archetypes: each file in library/ is one, and its `PLANS` are its body plans.

A plugin archetype is named by its path, such as `actors/moth.py`, and is run from that file's bytes.
"""

from importlib import import_module
from importlib.resources import files
from pathlib import Path
from types import MappingProxyType

from songstage.engine.actors.body_plan import BodyPlan
from songstage.engine.actors.plugins import load_archetype
from songstage.engine.plugin_loader import Files

NO_FILES: Files = MappingProxyType({})


def archetypes() -> dict[str, Path]:
    """The built-in archetypes' files by name, except `imported`, which only wraps a user's model."""
    paths = sorted(Path(str(files("songstage.engine.actors.library"))).glob("[!_.]*.py"))
    return {path.stem: path for path in paths if path.stem != "imported"}


def plans_of(archetype: str, own: Files = NO_FILES) -> dict[str, BodyPlan]:
    if archetype in own:
        return load_archetype(archetype, own).plans
    return import_module(f"songstage.engine.actors.library.{archetype}").PLANS
