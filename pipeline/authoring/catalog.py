"""Lists the built-in scenes and actors and the user's, and finds one by its name or file."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from songstage.engine.actors.archetypes import archetypes, plans_of
from songstage.engine.actors.cast import STANDING
from songstage.engine.actors.plugins import PluginArchetype, load_archetype
from songstage.engine.direction.card import PERFORMANCE, SceneCard
from songstage.engine.errors import UserError
from songstage.engine.locations.catalog import LOCATION_FILES
from songstage.engine.scenes.catalog import built_in_card, scene_file, scene_names
from songstage.engine.scenes.sources import NO_OWN_FILES, Sources
from songstage.pipeline.assets.plugins import ACTORS, Bundle, Plugins
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.film.plugin_scenes import check_unshadowed, plugin_card

_DECLARATION = re.compile(rb"\b(CARD|PLANS)\b|/\* *card\b")


@dataclass(frozen=True, eq=False)
class CatalogEntry:
    """The file of a scene, location or actor. `card` and `archetype` run it, and raise if it is broken."""

    name: str
    is_actor: bool
    code: Plugins
    path: Path
    is_own: bool  # the user's, and not built in

    @property
    def root(self) -> Path:
        return self.path.parent.parent

    @property
    def relative_path(self) -> str:
        return self.path.relative_to(self.root).as_posix()

    @property
    def file(self) -> str:
        """The path to show in messages."""
        return self.relative_path if self.is_own else self.path.resolve().as_posix()

    def read(self, code: Plugins) -> Bundle:
        """Reads its files. Built-in ones come from disk too, so that an edit shows without a restart."""
        return (code if self.is_own else Plugins(self.root)).bundle(self.relative_path)

    @cached_property
    def bundle(self) -> Bundle:
        if self.is_own:  # by name, which raises if two files have it
            return (self.code.actor if self.is_actor else self.code.scene)(self.name)
        return self.read(self.code)

    def card(self) -> SceneCard:
        if not self.is_own:
            return built_in_card(self.name)
        check_unshadowed(self.name, self.code)
        return plugin_card(self.name, self.code)

    @cached_property
    def archetype(self) -> PluginArchetype:
        if self.is_own:
            return load_archetype(self.file, self.bundle.files)
        return PluginArchetype(plans_of(self.name), ("protagonist",), self.name in STANDING)

    @cached_property
    def sources(self) -> Sources:
        return Sources(self.bundle.files) if self.is_own else NO_OWN_FILES


def entries(code: Plugins) -> list[CatalogEntry]:
    """Returns the built-in scenes and actors, and then the user's. Helper files are left out."""
    own = (_own(files[0], code) for files in (*code.scenes.values(), *code.actors.values()))
    built_in = (entry for entry in _built_in(code) if entry.name != PERFORMANCE)  # each location shows it
    return [*built_in, *(entry for entry in own if not _is_helper(entry))]


def chosen(catalog: Sequence[CatalogEntry], name: str) -> list[CatalogEntry]:
    """Returns the entries whose name or file is `name`, or raises if there are none."""
    if not (found := [it for it in catalog if name == it.name or Path(name).resolve() == it.path.resolve()]):
        raise _unknown(name, (it.name for it in catalog))
    return found


def find_entry(name: str, code: Plugins) -> CatalogEntry:
    """Returns the one entry that a name or file means: the user's before a built-in one, a scene first."""
    for file in code.entries:
        if (code.root / file).resolve() == Path(name).resolve():
            return _own(file, code)
    check_unshadowed(name, code)
    if name in code.scenes or name in code.actors:
        return _own((code.scene if name in code.scenes else code.actor)(name).entry, code)
    if entry := next((it for it in _built_in(code) if it.name == name), None):
        return entry
    raise _unknown(name, [*code.scenes, *code.actors, *scene_names(), *LOCATION_FILES, *archetypes()])


def _built_in(code: Plugins) -> list[CatalogEntry]:
    scenes = [CatalogEntry(name, False, code, scene_file(name), is_own=False) for name in scene_names()]
    scenes += [CatalogEntry(name, False, code, path, is_own=False) for name, path in LOCATION_FILES.items()]
    return scenes + [
        CatalogEntry(name, True, code, path, is_own=False) for name, path in archetypes().items()
    ]


def _own(file: str, code: Plugins) -> CatalogEntry:
    return CatalogEntry(Path(file).stem, file.startswith(f"{ACTORS}/"), code, code.root / file, is_own=True)


def _unknown(name: str, known: Iterable[str]) -> UserError:
    return UserError(f"there is no scene or actor called {name!r}{nearest(name, known)}")


def _is_helper(entry: CatalogEntry) -> bool:
    try:
        return not _DECLARATION.search(entry.path.read_bytes())
    except OSError:
        return False  # keep it, so that its check reports the error
