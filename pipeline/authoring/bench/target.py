"""What is on the bench: a scene or an actor, the user's or ours, as its files are now."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from songstage.engine.actors.archetypes import archetypes
from songstage.engine.errors import UserError
from songstage.engine.scenes.catalog import scene_file, scene_names
from songstage.pipeline.assets.plugins import Bundle, Plugins
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.film.plugin_scenes import check_unshadowed

Kind = Literal["scene", "actor"]


@dataclass(frozen=True)
class BenchTarget:
    """Ours are read from their files too, so that an edit of one shows without a restart."""

    name: str
    kind: Kind
    root: Path
    entry: str
    is_ours: bool

    @classmethod
    def named(cls, name: str, code: Plugins) -> "BenchTarget":
        """By its name, or by its file as a shell completes it, which also tells a scene from an actor."""
        owns: dict[Kind, dict[str, list[str]]] = {"scene": code.scenes, "actor": code.actors}
        for kind, own in owns.items():
            for stem, entries in own.items():
                for entry in entries:
                    if (code.root / entry).resolve() == Path(name).resolve():
                        return cls(stem, kind, code.root, entry, is_ours=False)
        if name in code.scenes:
            check_unshadowed(name, code)
            return cls(name, "scene", code.root, code.scene(name).entry, is_ours=False)
        if name in code.actors:
            return cls(name, "actor", code.root, code.actor(name).entry, is_ours=False)
        if name in scene_names():
            return cls._ours(name, "scene", scene_file(name))
        if name in archetypes():
            return cls._ours(name, "actor", archetypes()[name])
        known = [*code.scenes, *code.actors, *scene_names(), *archetypes()]
        raise UserError(f"there is no scene or actor called {name!r}{nearest(name, known)}")

    @classmethod
    def _ours(cls, name: str, kind: Kind, file: Path) -> "BenchTarget":
        return cls(name, kind, file.parent.parent, f"{file.parent.name}/{file.name}", is_ours=True)

    def bundle(self, code: Plugins) -> Bundle:
        return (Plugins(self.root) if self.is_ours else code).bundle(self.entry)

    def folders(self) -> list[Path]:
        """That hold whatever it may read."""
        return [self.root / name for name in sorted({"scenes", "actors", self.entry.partition("/")[0]})]
