"""Code as an input: a hash of the installed source that a module can reach, and of its libraries' versions.

Source is read, never imported. A file reaches the modules that it imports or names in a string, and the whole
of a package that it names. One that asks where it lives, as loaders do, reaches its whole folder. A shader
reaches its includes and its textures.
"""

import re
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from songstage.pipeline.files import data_digest

# Imports whose version can change a result, and the distributions that do their work.
LIBRARIES = {
    "PIL": ("pillow",),
    "av": ("av",),
    "bidi": ("python-bidi",),
    "coloraide": ("coloraide",),
    "fontpkg_cormorant_garamond": ("fontpkg-cormorant-garamond",),
    "fontpkg_jost": ("fontpkg-jost",),
    "jinja2": ("jinja2",),
    "librosa": ("librosa", "numba", "scipy", "soxr"),
    "manifold3d": ("manifold3d",),
    "manimgx_fonts": ("manimgx-fonts",),
    "manimgx_fonts_cjk": ("manimgx-fonts-cjk",),
    "moderngl": ("moderngl",),
    "numpy": ("numpy",),
    "scipy": ("scipy",),
    "soundfile": ("soundfile",),
    "tinytag": ("tinytag",),
    "trimesh": ("trimesh",),
    "uharfbuzz": ("uharfbuzz",),
    "uniseg": ("uniseg",),
}

_OUR_IMPORT = re.compile(r"\bfrom (songstage[\w.]*) import (\([^)]*\)|.*)")
_OUR_NAME = re.compile(r"\bsongstage(?:\.\w+)+")
_ANY_IMPORT = re.compile(r"^ *(?:from|import) (\w+)", re.MULTILINE)
_QUOTED_FILE = re.compile(r'"([\w./-]+\.\w+)"')
_OWN_PLACE = re.compile(r"\b__(?:file|package|path|spec)__\b")
_LEFTOVER = re.compile(r"^\.|~$|\.pyc(\.\d+)?$")  # of editors and of Python


@dataclass(frozen=True)
class _Source:
    digest: str
    imported: tuple[Path, ...]
    nearby: tuple[Path, ...]  # in the folders that it reaches whole
    libraries: tuple[str, ...]


@cache
def code_stamp(start: str | Path, plugins: frozenset[Path] = frozenset()) -> str:
    """Of a module or a source file.

    `plugins` have stamps of their own. One counts only if a file imports it without importing them all.
    What lies in or below the folder of a shader plugin counts only if it is included.
    """
    sources = [_read(path) for path in reachable(start, plugins)]
    versions = {library: _version(library) for source in sources for library in source.libraries}
    return data_digest(sorted(source.digest for source in sources), versions)


def reachable(start: str | Path, plugins: frozenset[Path] = frozenset()) -> set[Path]:
    found: set[Path] = set()
    waiting = [start.resolve()] if isinstance(start, Path) else [*_locate(start)]
    while waiting:
        path = waiting.pop()
        if path not in found:
            found.add(path)
            waiting += _next_to(path, plugins) - found
    return found


@cache
def _next_to(path: Path, plugins: frozenset[Path]) -> set[Path]:
    source, imported = _read(path), set(_read(path).imported)
    modules, withheld = _sorted_out(plugins)
    nearby = {near for near in set(source.nearby) if withheld.isdisjoint(near.parents)} - plugins
    return nearby | (imported - plugins if modules <= imported else imported)


@cache
def _sorted_out(plugins: frozenset[Path]) -> tuple[set[Path], set[Path]]:
    """Those that are modules, and the folders of the rest."""
    modules = {plugin for plugin in plugins if plugin.suffix == ".py"}
    return modules, {plugin.parent for plugin in plugins - modules}


@cache
def _read(path: Path) -> _Source:
    text = path.read_text("latin-1")  # takes any bytes, and makes Windows line ends alike
    digest = data_digest(path.parent.name, path.name, text)
    if path.suffix == ".glsl":
        folders = filter(None, (path.parent, _top_folder("shaders")))
        included = [folder / name for folder in folders for name in _QUOTED_FILE.findall(text)]
        return _Source(digest, tuple(place.resolve() for place in included if place.is_file()), (), ())
    if path.suffix != ".py":
        return _Source(digest, (), (), ())
    names = _OUR_NAME.findall(_OUR_IMPORT.sub("", text))
    for package, members in _OUR_IMPORT.findall(text):
        names += [f"{package}.{member}" for member in re.findall(r"(?<!as )\b\w+", members)]
    places = [place for name in names for place in _locate(name)]
    if _OWN_PLACE.search(text):
        places.append(path.parent)
    return _Source(
        digest,
        imported=tuple(place for place in places if place.is_file()),
        nearby=tuple(file for place in places if place.is_dir() for file in _contents(place)),
        libraries=tuple(name for module in _ANY_IMPORT.findall(text) for name in LIBRARIES.get(module, ())),
    )


@cache
def _locate(name: str) -> list[Path]:
    """The `__init__.py` of each package along a dotted name, then the module or folder where it ends."""
    _, top, *parts = name.split(".")
    folder = _top_folder(top)
    if folder is None:
        return []
    places = [folder / "__init__.py"]
    for part in parts:
        if (module := folder / f"{part}.py").is_file():
            return [*places, module]
        if not (folder / part).is_dir():
            break
        folder /= part
        places.append(folder / "__init__.py")
    return [*places, folder]


@cache
def _top_folder(name: str) -> Path | None:
    spec = find_spec(f"songstage.{name}")
    return Path(spec.origin).resolve().parent if spec and spec.origin else None


@cache
def _contents(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file() and not _LEFTOVER.search(path.name)]


@cache
def _version(library: str) -> str:
    from importlib.metadata import version

    return version(library)
