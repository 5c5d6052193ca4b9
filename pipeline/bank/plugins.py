"""The user's scenes and actors that a command sees from the working folder."""

from pathlib import Path

from songstage.engine.actors.archetypes import archetypes
from songstage.engine.scenes.catalog import scene_names
from songstage.pipeline.assets.plugins import ACTORS, SCENES, Plugins
from songstage.pipeline.bank.bank import Bank


def local_plugins(*typed: str) -> Plugins:
    """The plugins of the bank around the working folder, or else of the folder itself.

    `typed` are the scenes and actors on the command line, as names or files.
    """
    bank = Bank.around(Path.cwd())
    # Typing a built-in name gives no consent to run a file of the same name.
    names = {Path(name).stem for name in typed if name not in (*scene_names(), *archetypes())}
    named = [f"{folder}/{name}" for name in names for folder in (SCENES, ACTORS)]
    return Plugins(bank.root if bank else Path.cwd(), named)
