"""The user's scenes and actors that a command sees from the working folder."""

from pathlib import Path

from songstage.engine.actors.archetypes import archetypes
from songstage.engine.scenes.catalog import scene_names
from songstage.pipeline.assets.plugins import ACTORS, SCENES, Plugins
from songstage.pipeline.bank.bank import Bank


def code_here(*typed: str) -> Plugins:
    """That of the bank around the working folder, or else of the folder itself.

    `typed` are the scenes and actors on the command line, as names or files.
    """
    bank = Bank.around(Path.cwd())
    # Whoever asks for one of ours has not asked for a file that shares its name.
    names = {Path(name).stem for name in typed if name not in (*scene_names(), *archetypes())}
    named = [f"{folder}/{name}" for name in names for folder in (SCENES, ACTORS)]
    return Plugins(bank.root if bank else Path.cwd(), named)
