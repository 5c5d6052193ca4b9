"""GLSL as the driver gets it, and the way back from a line of that to the file that it came from."""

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
COMPLAINT = re.compile(
    r"^(?:ERROR: \d+:(\d+):|\d+[:(](\d+)(?:\(\d+)?\) ?: ?(?:preprocessor |fatal )?error(?: \w+)?:) *(.*)",
    re.MULTILINE,
)


class Listing(NamedTuple):
    """Lines are traced by this table and not by `#line`, which an `#if` round an include would skip."""

    text: str
    origins: tuple[str, ...]  # FILE:LINE, for each line


class ShaderError(UserError):
    pass


def source(
    names: Sequence[str], defines: Defines, version: int = 330, sources: Sources = NO_OWN_FILES
) -> Listing:
    """The files joined, with each include expanded once. A define that is False is left out."""
    seen: set[str] = set()

    def expand(name: str) -> Iterator[tuple[str, str]]:
        if name in seen:
            return
        seen.add(name)
        for number, line in enumerate(re.split(r"\r\n?|\n", sources.text(name)), 1):
            if included := INCLUDE.match(line):
                yield from expand(sources.find(included[1], name, number))
            else:
                # Some drivers refuse other characters even in a comment.
                yield line.encode("ascii", "replace").decode(), f"{name}:{number}"

    header = [f"#define {name} {value}" for name, value in defines.items() if value is not False]
    lines = [(line, names[-1]) for line in (f"#version {version} core", *header)]
    lines += [line for name in names for line in expand(engine_shaders().get(name, name))]
    return Listing("\n".join(line for line, _ in lines), tuple(origin for _, origin in lines))


@contextmanager
def blaming(listing: Listing, name: str) -> Iterator[None]:
    """Turns a failure to compile into one line that names its place, or at least the shader's `name`."""
    try:
        yield
    except moderngl.Error as error:
        raise ShaderError(first_complaint(str(error), listing, name)) from None


def first_complaint(log: str, listing: Listing, name: str) -> str:
    if found := COMPLAINT.search(log):
        line = min(max(int(found[1] or found[2]), 1), len(listing.origins))
        place, problem = listing.origins[line - 1], found[3].strip()
        # A scene that lacks its function, or takes one of the house's names, trips the house's own lines.
        return (
            f"{place}: {problem}"
            if place.startswith(posixpath.dirname(name))
            else f"{name}: {problem} ({place})"
        )
    return f"{name}: {log.strip().splitlines()[-1].removeprefix('error: ')}"
