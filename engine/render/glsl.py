"""Joins GLSL files and their includes, and maps a compiler's error back to its file and line."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import moderngl

from songstage.engine.errors import UserError
from songstage.engine.scenes.sources import NO_OWN_FILES, Sources, engine_shaders

Defines = Mapping[str, object]

INCLUDE = re.compile(r'\s*#\s*include\s*"(.+?)"')
# Mesa writes "0:12(3): error: ...", NVIDIA "0(12) : error C1008: ...", and Apple and AMD "ERROR: 0:12: ...".
COMPILE_ERROR = re.compile(
    r"^(?:ERROR: \d+:(\d+):|\d+[:(](\d+)(?:\(\d+)?\) ?: ?(?:preprocessor |fatal )?error(?: \w+)?:) *(.*)",
    re.MULTILINE,
)


class Listing(NamedTuple):
    """Joined source. `#line` cannot replace `origins`, because an `#if` around an include would skip it."""

    text: str
    origins: tuple[str, ...]  # FILE:LINE, for each line


class ShaderError(UserError):
    pass


def source(
    names: Sequence[str], defines: Defines, version: int = 330, sources: Sources = NO_OWN_FILES
) -> Listing:
    """Joins the files, expanding each include once. A define whose value is False is left out; 0 is kept."""
    seen: set[str] = set()

    def expand(name: str) -> Iterator[tuple[str, str]]:
        if name in seen:
            return
        seen.add(name)
        for number, line in enumerate(re.split(r"\r\n?|\n", sources.text(name)), 1):
            if included := INCLUDE.match(line):
                yield from expand(sources.find(included[1], name, number))
            else:
                # Some drivers reject non-ASCII characters even in a comment.
                yield line.encode("ascii", "replace").decode(), f"{name}:{number}"

    header = [f"#define {name} {value}" for name, value in defines.items() if value is not False]
    lines = [(line, names[-1]) for line in (f"#version {version} core", *header)]
    lines += [line for name in names for line in expand(engine_shaders().get(name, name))]
    return Listing("\n".join(line for line, _ in lines), tuple(origin for _, origin in lines))


@contextmanager
def locating_errors(listing: Listing, name: str) -> Iterator[None]:
    """Turns a compile failure into a one-line ShaderError with its file and line, or at least `name`."""
    try:
        yield
    except moderngl.Error as error:
        raise ShaderError(first_compile_error(str(error), listing, name)) from None


def first_compile_error(log: str, listing: Listing, name: str) -> str:
    """The first error in a driver's compile log, as `FILE:LINE: problem`. `name` is the shader's file."""
    if found := COMPILE_ERROR.search(log):
        line = min(max(int(found[1] or found[2]), 1), len(listing.origins))
        place, problem = listing.origins[line - 1], found[3].strip()
        if place.startswith(posixpath.dirname(name)):
            return f"{place}: {problem}"
        # A scene that lacks its entry function, or redefines a built-in name, fails in an engine file.
        return f"{name}: {problem} ({place})"
    return f"{name}: {log.strip().splitlines()[-1].removeprefix('error: ')}"
