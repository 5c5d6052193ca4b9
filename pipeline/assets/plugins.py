"""Finds the user's scenes and actors, and reads each with the files that it uses. Nothing is run here.

Code that runs them gets their bytes from `Plugins.bundle`, which refuses what has not been allowed.
"""

import ast
import hashlib
import os
import posixpath
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib.metadata import version
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.engine.plugin_loader import module_files, module_path
from songstage.engine.scenes.sources import SHIPPED, engine_shaders
from songstage.pipeline.assets.allowed_code import NotAllowedError, is_allowed
from songstage.pipeline.base.code_hash import LIBRARIES, code_stamp
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.base.files import data_digest
from songstage.pipeline.base.parsed_source import parse
from songstage.pipeline.base.slugs import is_hidden_path
from songstage.pipeline.base.vcs import bank_root

SCENES, ACTORS = "scenes", "actors"
SUFFIXES = {SCENES: (".glsl", ".py"), ACTORS: (".py",)}
MOST_MEGABYTES = 64  # of one bundle, since it is sent with every chunk

_QUOTED = re.compile(r"""(?=(["'])([^\n]{1,255}?)\1)""")  # overlaps, to survive apostrophes


@dataclass(frozen=True)
class Bundle:
    """A snapshot of a scene or actor and the files that it uses, by their paths from the bank."""

    entry: str
    files: Mapping[str, bytes]

    @cached_property
    def hashes(self) -> dict[str, str]:
        return {name: hashlib.sha256(content).hexdigest() for name, content in self.files.items()}

    @cached_property
    def imports_digest(self) -> str:
        """A hash of the songstage code that it imports or includes, and of its libraries' versions."""
        imports = (each for name, text in self.files.items() for each in _imports(name, text))
        modules = sorted({module for module, level in imports if not level})
        # Only the longest names, since a package's name would hash all that is in it.
        whole = [name for name in modules if not any(each.startswith(f"{name}.") for each in modules)]
        stamps = [code_stamp(name) for name in whole if name.startswith("songstage.")]
        for name in (name for name in self.files if name.endswith(".glsl")):
            paths = (SHIPPED / engine_shaders().get(it, it) for it in _quoted_paths(name, self.files[name]))
            stamps += [code_stamp(path) for path in paths if _is_file(path) and SHIPPED in path.parents]
        versions = {name: version(name) for top in modules for name in LIBRARIES.get(top, ())}
        return data_digest(stamps, versions)

    @cached_property
    def digest(self) -> str:
        """A hash of the parsed code for cache keys. Unlike `hashes`, it ignores comments."""
        parsed = {name: parse(name, text).digest for name, text in self.files.items()}
        return data_digest(self.entry, parsed, self.imports_digest)


class Plugins:
    """The scenes and actors of a bank or folder. Each file is read once, so all callers see the same."""

    def __init__(self, root: Path, named: Collection[str] = ()) -> None:
        """`named` are the plugins that the user asked for, as `scenes/NAME`.

        Outside a bank these run without `songstage allow`, since they can only have been typed.
        """
        self.root, self._named = root, named
        self._read: dict[str, bytes] = {}
        self._bundles: dict[str, Bundle] = {}
        self._allowed: set[str] = set()  # a refusal is not kept, since the user may be about to allow it

    @cached_property
    def scenes(self) -> dict[str, list[str]]:
        """The files of each scene name. Helper modules are included, since only running tells them apart."""
        return self._entries(SCENES)

    @cached_property
    def actors(self) -> dict[str, list[str]]:
        return self._entries(ACTORS)

    @property
    def entries(self) -> list[str]:
        return [entry for found in (*self.scenes.values(), *self.actors.values()) for entry in found]

    def scene(self, name: str) -> Bundle:
        return self.bundle(self.scene_entry(name))

    def scene_entry(self, name: str) -> str:
        return _only("scene", name, self.scenes)

    def actor(self, name: str) -> Bundle:
        return self.bundle(_only("actor", name, self.actors))

    def bundle(self, entry: str) -> Bundle:
        self.check_allowed([entry])
        return self.bundle_to_read(entry)

    def check_allowed(self, entries: Iterable[str]) -> None:
        if refused := [name for entry in entries for name in self.refused_files(entry)]:
            # `songstage allow` would allow the rest as well.
            rest = (entry for entry in self.entries if not is_allowed(self.root, entry))
            raise NotAllowedError(self.root, [*refused, *rest])

    def refused_files(self, entry: str) -> list[str]:
        """The code that `entry` needs, and that this user has not allowed."""
        if entry in self._allowed or is_allowed(self.root) or self._is_typed(entry):
            self._allowed.add(entry)
            return []
        if not is_allowed(self.root, entry):
            return [entry]
        code = (name for name in self.bundle_to_read(entry).files if name.endswith(SUFFIXES[SCENES]))
        return [name for name in code if not is_allowed(self.root, name)]

    def bundle_to_read(self, entry: str) -> Bundle:
        """Like `bundle`, without the permission check. For hashing and listing only, never for running."""
        if entry not in self._bundles:
            files: dict[str, bytes] = {}
            waiting = [(entry, entry)]
            while waiting:
                name, owner = waiting.pop()
                if name not in files:
                    files[name] = self._content(name, entry, sum(map(len, files.values())))
                    waiting += self._dependencies(name, files[name], owner)
            self._bundles[entry] = Bundle(entry, dict(sorted(files.items())))
        return self._bundles[entry]

    def stamp(self, folder: str, mentions: str) -> dict[str, str]:
        """The hashes of the plugins in `folder` that `mentions` names. A faulty one gives its error text."""
        stamp: dict[str, str] = {}
        for name, entries in self._entries(folder).items():
            if re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", mentions):
                for entry in entries:
                    try:
                        bundle = self.bundle_to_read(entry)
                        stamp |= bundle.hashes | {f"what {entry} imports": bundle.imports_digest}
                    except UserError as error:
                        stamp[entry] = str(error)
        return stamp

    def _is_typed(self, entry: str) -> bool:
        """Whether, outside a bank, the user named `entry` or a scene that uses it."""
        typed = (each for each in self.entries if posixpath.splitext(each)[0] in self._named)
        return not bank_root(self.root) and any(entry in self.bundle_to_read(each).files for each in typed)

    def _entries(self, folder: str) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in sorted((self.root / folder).glob("[!_.#]*")):
            if path.suffix in SUFFIXES[folder] and not path.is_dir():
                found.setdefault(path.stem, []).append(f"{folder}/{path.name}")
        return found

    def _content(self, name: str, entry: str, so_far: int) -> bytes:
        try:
            path = self.root / name
            if so_far + path.stat().st_size > MOST_MEGABYTES * 2**20:
                raise UserError(f"{entry}: with {name} its files come to over {MOST_MEGABYTES} MB")
            if name not in self._read:
                self._read[name] = _interned(path.read_bytes())
        except OSError as error:
            raise UserError(f"{name} cannot be read: {error.strerror}") from None
        return self._read[name]

    def _dependencies(self, name: str, content: bytes, owner: str) -> Iterator[tuple[str, str]]:
        """Yields the files that a file imports or names in quotes, each with the plugin that owns it."""
        if not name.endswith((".py", ".glsl")):
            return
        paths = [module_path(*each, name, posixpath.dirname(owner)) for each in _imports(name, content)]
        modules = (file for path in paths if path for file in module_files(path))
        found = [each for each in (*_quoted_paths(name, content), *modules) if self._can_bundle(each, owner)]
        if name == owner:
            paths_under = (self.root / name).with_suffix("").rglob("*")
            under = (path.relative_to(self.root).as_posix() for path in paths_under)
            found += [each for each in under if self._can_bundle(each, owner)]
        yield from ((each, owner) for each in found)
        if owner.startswith(SCENES):  # a scene's card may call on an actor
            yield from ((entry, entry) for text in _quoted(content) for entry in self.actors.get(text, ()))

    def _can_bundle(self, name: str, owner: str) -> bool:
        """Only files in plugin folders qualify, since only those are watched and copied to experiments."""
        path = Path(name)
        if name.partition("/")[0] not in (*SUFFIXES, owner.partition("/")[0]):
            return False
        return not is_hidden_path(path) and not name.endswith(("~", ".pyc")) and _is_file(self.root / path)


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (it never raises, and any text in quotes comes here)


def _quoted(content: bytes) -> list[str]:
    return [text for _, text in _QUOTED.findall(content.decode(errors="replace"))]


def _quoted_paths(name: str, content: bytes) -> Iterator[str]:
    """Yields each quoted text as a path, relative to the file and to the bank."""
    for text in _quoted(content):
        yield from (
            posixpath.normpath(posixpath.join(folder, text)) for folder in (posixpath.dirname(name), "")
        )


def _only(kind: str, name: str, entries: Mapping[str, list[str]]) -> str:
    if name not in entries:
        raise UserError(f"there is no {kind} called {name!r}{nearest(name, entries)}")
    if len(entries[name]) > 1:
        raise UserError(f"{' and '.join(entries[name])} are both called {name}; rename one")
    return entries[name][0]


@lru_cache(256)
def _interned(content: bytes) -> bytes:
    """Returns one shared copy of equal bytes, so that many films hold a texture only once."""
    return content


def _imports(name: str, content: bytes) -> Iterator[tuple[str, int]]:
    """Yields each dotted name that the file's imports may load, with its relative import level."""
    try:
        nodes = list(ast.walk(ast.parse(content, name))) if name.endswith(".py") else []
    except (SyntaxError, ValueError):
        return  # running it will say why
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            start, level = getattr(node, "module", None) or "", getattr(node, "level", 0)
            for parts in (f"{start}.{alias.name}".strip(".").split(".") for alias in node.names):
                yield from ((".".join(parts[:end]), level) for end in range(1, len(parts) + 1))
