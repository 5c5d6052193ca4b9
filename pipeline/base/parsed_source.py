"""A source file's hash without comments or layout, and the modules and files that it refers to.

Parsing all of songstage takes over a second, so results are cached by the hash of each file's bytes.
"""

import ast
import atexit
import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from songstage.pipeline.base.files import data_digest, read_json, write_json

CACHE_SIZE = 3000  # files, which is several versions of songstage

_MODULE_NAME = re.compile(r"songstage(\.\w+)+")
_GLSL_COMMENT = re.compile(r'("[^"\n]*"|/\* *card\b.*?\*/)|//(?:\\\n|[^\n])*|/\*.*?\*/', re.DOTALL)
_QUOTED_FILE = re.compile(r'"([\w./-]+\.\w+)"')


class ParsedSource(NamedTuple):
    digest: str
    imports: list[str]  # dotted names, each of a module or of something in one
    names: list[str]  # modules that Python names in a string, or files that GLSL does


def parse(name: str, content: bytes) -> ParsedSource:
    """Parses GLSL or Python by the suffix of `name`. Any other file, or broken Python, is hashed as bytes."""
    if name.endswith(".glsl"):
        return _parse_glsl(content.decode("latin-1"))
    key = hashlib.sha256(content).hexdigest()
    if name.endswith(".py"):
        with suppress(SyntaxError, ValueError, RecursionError):
            if key not in (known := _cache()):
                known[key] = _parse_python(ast.parse(content))
                atexit.unregister(_save_cache)
                atexit.register(_save_cache)
            return ParsedSource(*known[key])
    return ParsedSource(key, [], [])


def _parse_glsl(text: str) -> ParsedSource:
    """Drops comments except a scene's card. Keeps line ends, which the preprocessor reads."""
    code = _GLSL_COMMENT.sub(lambda match: match[1] or " ", re.sub(r"\r\n?", "\n", text))
    lines = [line.strip() for line in code.split("\n") if line.strip()]
    return ParsedSource(data_digest(lines), [], _QUOTED_FILE.findall(code))


def _parse_python(tree: ast.Module) -> ParsedSource:
    imports, names = set(), set()
    for node in _executed(tree):
        if isinstance(node, ast.Import):
            imports |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            imports |= {f"{node.module}.{alias.name}" for alias in node.names}
        elif isinstance(node, ast.Constant) and _MODULE_NAME.fullmatch(str(node.value)):
            names.add(str(node.value))
    return ParsedSource(data_digest(_plain(tree)), sorted(imports), sorted(names))


def _executed(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    is_typing = isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING"
    for child in getattr(node, "orelse", []) if is_typing else ast.iter_child_nodes(node):
        yield from _executed(child)


def _plain(node: Any) -> Any:
    """The tree as plain data. Unlike `ast.dump` it omits empty fields, so every Python gives the same."""
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, ast.JoinedStr):  # versions differ in the empty strings between its parts
        return ["f", *(_plain(part) for part in node.values if getattr(part, "value", None) != "")]
    if isinstance(node, ast.AST):
        fields = {name: _plain(value) for name, value in ast.iter_fields(node) if value not in (None, [])}
        return [type(node).__name__, {name: value for name, value in fields.items() if value != []}]
    if isinstance(node, list):
        return [_plain(item) for item in node if not _is_docstring(item)]
    return node


def _is_docstring(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


@cache
def _cache() -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError):
        return dict(read_json(_cache_file()))
    return {}


def _save_cache() -> None:
    with suppress(OSError):  # then the next process parses again
        write_json(_cache_file(), dict([*_cache().items()][-CACHE_SIZE:]))


def _cache_file() -> Path:
    parser = hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:12]
    return platformdirs.user_cache_path("songstage", appauthor=False) / f"parsed-{parser}.json"
