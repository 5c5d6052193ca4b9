"""A hash of the parsed source that a module can reach, and of its libraries' versions.

Source is read, never imported. Python reaches what it imports, and any module or whole package that one of
its strings names in full, as a task or a loader does. A shader reaches its includes and its textures.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

from songstage.pipeline.base.files import data_digest
from songstage.pipeline.base.parsed_source import parse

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

_LEFTOVER = re.compile(r"^\.|~$|\.pyc(\.\d+)?$")  # hidden files, editors' backups and bytecode
_version = cache(version)


@dataclass(frozen=True)
class _Source:
    digest: str
    files: frozenset[Path]  # that it imports, includes or names
    package_files: frozenset[Path]  # in the packages that it names
    libraries: tuple[str, ...]


@cache
def code_stamp(start: str | Path, plugins: frozenset[Path] = frozenset()) -> str:
    """The hash of all that a module or source file reaches.

    `plugins` are files and folders with hashes of their own. One counts only where it is imported or
    included, and not for being in a package that is named.
    """
    paths = reachable(start, plugins)
    versions = {library: _version(library) for path in paths for library in _read(path).libraries}
    return data_digest(code_digest(paths), versions)


def code_digest(paths: Iterable[Path]) -> str:
    """A hash of the files' parsed source, which does not depend on where they are installed."""
    return data_digest(sorted(_read(path).digest for path in paths))


def reachable(start: str | Path, plugins: frozenset[Path] = frozenset()) -> set[Path]:
    found: set[Path] = set()
    waiting = [start.resolve()] if isinstance(start, Path) else [*_modules_along(start)]
    while waiting:
        path = waiting.pop()
        if path not in found:
            found.add(path)
            waiting += _dependencies(path, plugins) - found
    return found


@cache
def _dependencies(path: Path, plugins: frozenset[Path]) -> frozenset[Path]:
    source = _read(path)
    return source.files | {file for file in source.package_files if plugins.isdisjoint((file, *file.parents))}


@cache
def _read(path: Path) -> _Source:
    content = path.read_bytes()
    parsed = parse(path.name, content.replace(b"\r\n", b"\n"))
    if path.suffix == ".glsl":
        folders = path.parent, *_shader_folders()
        places = (folder / name for folder in folders for name in parsed.names)
        files, packages = [place.resolve() for place in places if place.is_file()], []
    else:
        internal = [name for name in (*parsed.imports, *parsed.names) if name.startswith("songstage.")]
        files, packages = [file for name in internal for file in _modules_along(name)], parsed.names
    return _Source(
        data_digest(path.parent.name, path.name, parsed.digest),
        frozenset(files),
        frozenset(file for name in packages for file in _package_files(name)),
        tuple(library for name in parsed.imports for library in LIBRARIES.get(name.partition(".")[0], ())),
    )


@cache
def _modules_along(name: str) -> list[Path]:
    """The files that Python runs to import a dotted name."""
    parts = name.split(".")
    places = (_place(".".join(parts[:end])) for end in range(2, len(parts) + 1))
    return [
        file
        for place in places
        for file in (place / "__init__.py", place.with_suffix(".py"))
        if file.is_file()
    ]


@cache
def _package_files(name: str) -> list[Path]:
    return [path for path in _place(name).rglob("*") if path.is_file() and not _LEFTOVER.search(path.name)]


@cache
def _shader_folders() -> list[Path]:
    """Where an include is looked for after its own folder, as in `Sources.find`."""
    top = _root() / "shaders"
    return [top, *(folder for folder in top.glob("*/") if folder.name != "scenes")]


def _place(name: str) -> Path:
    return _root().joinpath(*name.split(".")[1:])


@cache
def _root() -> Path:
    return Path(__file__).resolve().parents[2]
