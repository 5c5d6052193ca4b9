"""Reads params.yaml and the command line's changes to it, and says in one line what is wrong with them."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import dropwhile, takewhile
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.constructor import SafeConstructor

from songstage.engine.errors import UserError
from songstage.engine.spec import Spec
from songstage.engine.spelling import closest
from songstage.pipeline.config.schema import AlbumParams, Params, SongParams

# Carries `Overrides` from `songstage build`, through DVC, to the stamp stage.
OVERRIDES_VARIABLE = "SONGSTAGE_OVERRIDES"

_BARE_COLOUR = re.compile(
    rb"""^[^#\n]*\bcolours:
    ( | ([^#\n'"] | '[^'\n]*' | "[^"\n]*")* [\[,]  # within brackets
      | [ \r]* (\n[ ]*-[^\n]*)* \n[ ]*-             # or as an item below
    ) [ ]* \#([0-9a-f]{3}){1,2}\b""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_SHOWN_TEXT = ("title", "artist")  # text that is shown, so that `null` and nothing at all are values too
# YAML would drop part of these without an error: `Track #1` as a comment, and `&ME` as an anchor.
_CUT_TEXT = re.compile(
    rf"""^[ ]*({"|".join(_SHOWN_TEXT)}):[ ]+ ( ([^\s#'"][^#\n]*[ ])?\#\d | &\S+\s*?($|[ ]\#) )""".encode(),
    re.MULTILINE | re.VERBOSE,
)
_PASTING_FAULTS = {
    r" *\t\s*[^\s#]": "is indented with a tab; use spaces",
    r"( *| *[\w./-]+:| *-)\xa0": "has a no-break space, as text from a web page may; type a plain space",
    r"```": "is a Markdown fence; delete it, and the one at the end",
}


class Overrides(Spec):
    sets: tuple[str, ...] = ()  # KEY=VALUE, each like an edit of params.yaml
    flags: tuple[tuple[str, str], ...] = ()  # keys and values that also beat an album's and a song's own


class _TextConstructor(SafeConstructor):
    """Leaves numbers as typed, or the slug `01` would become 1. pydantic converts those that are values."""


for _tag in ("bool", "float", "int", "timestamp"):
    _TextConstructor.add_constructor(f"tag:yaml.org,2002:{_tag}", SafeConstructor.construct_scalar)


def read_params(path: Path | None, overrides: Overrides) -> Params:
    text = path.read_bytes() if path else b""
    letters = text.replace(b"\0", b"")  # as UTF-16 has between them
    if cut := _CUT_TEXT.search(letters):
        line = 1 + letters.count(b"\n", 0, cut.start())
        raise UserError(
            f"params.yaml, line {line}: YAML drops the {cut[1].decode()}'s text from a # or an &; "
            "quote it, as in 'Track #1'"
        )
    if _BARE_COLOUR.search(letters):
        raise UserError("params.yaml has a colour that YAML takes for a comment; quote it, as in '#ff7a00'")
    data = _with_whole_about(parse_yaml(text, "params.yaml") or {})
    if not isinstance(data, dict):
        raise UserError("params.yaml should hold keys and values, such as `seed: 0`")
    for setting in overrides.sets:
        key, equals, value = setting.partition("=")
        if not equals:
            raise UserError(f"--set {setting} should be KEY=VALUE, such as render.fps=24")
        keys = key.strip().split(".")
        data = _with(data, keys, _set_value(keys, value.strip()))
    for key, value in overrides.flags:
        data = _with(data, key.split("."), value)
        for group in ("albums", "songs"):
            for name in data[group] if isinstance(data.get(group), dict) else ():
                data = _with(data, [group, name, *key.split(".")], value)
    try:
        return Params.model_validate(without_nulls(data))
    except ValidationError as error:
        raise UserError(error_message(error.errors()[0], Params)) from None


def _with_whole_about(data: Any) -> Any:
    """In `{about: folk, warm}`, YAML takes `warm` for a key without a value. Gives such words back."""
    if not isinstance(data, dict):
        return data
    data = {key: _with_whole_about(value) for key, value in data.items()}
    if isinstance(data.get("about"), str):
        _, *later = dropwhile(lambda key: key != "about", data)
        params = Params.model_fields | AlbumParams.model_fields | SongParams.model_fields
        words = takewhile(lambda key: data[key] is None and key not in params, later)
        data["about"] = ", ".join([data["about"], *map(str, words)])
    return data


def _set_value(path: list[str], value: str) -> Any:
    """Parses a `--set` value: as typed for a text param, and as YAML for any other."""
    if _takes_text(Params, path):
        return None if value in ("", "null") and path[-1] not in _SHOWN_TEXT else value
    # YAML would read a hex colour as a comment.
    if path[-1] == "colours" and "#" in value and not re.search("['\"]", value):
        return value.strip("[] ")
    return parse_yaml(value, f"--set {'.'.join(path)}")


def _takes_text(kind: Any, path: list[str]) -> bool:
    """Whether the key at `path` under the annotation `kind` takes any string."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Annotated, Union, UnionType):
        return any(_takes_text(argument, path) for argument in arguments)
    if not path:
        return kind is str
    if origin is dict:
        return _takes_text(arguments[1], path[1:])
    field = kind.model_fields.get(path[0]) if isinstance(kind, type) and issubclass(kind, BaseModel) else None
    return field is not None and _takes_text(field.annotation, path[1:])


def parse_yaml(text: bytes | str, origin: str) -> Any:
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor = _TextConstructor
    try:
        return yaml.load(text)
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = f"line {mark.line + 1}: {getattr(error, 'problem', '')}" if mark else str(error)
        cause = _pasting_fault(getattr(mark, "buffer", None) or "", mark.line if mark else 0) or cause
        raise UserError(f"{origin} is not valid YAML: {' '.join(cause.split())}") from None


def _pasting_fault(text: str, last_line: int) -> str | None:
    """Describes a copy-and-paste fault at or above `last_line`, since YAML may notice it only later."""
    for number, line in enumerate(text.splitlines()[: last_line + 1], 1):
        for pattern, fault in _PASTING_FAULTS.items():
            if re.match(pattern, line):
                return f"line {number} {fault}"
    return None


def _with(data: Any, path: list[str], value: Any) -> Any:
    """A copy with one value changed, since YAML's anchors let two keys share a mapping."""
    if not path:
        return value
    mapping = data if isinstance(data, dict) else {}
    return mapping | {path[0]: _with(mapping.get(path[0]), path[1:], value)}


def without_nulls(data: Any) -> Any:
    """Drops the keys that have no value, and normalises the other keys to NFC."""
    if not isinstance(data, dict):
        return data
    return {unicodedata.normalize("NFC", str(k)): without_nulls(v) for k, v in data.items() if v is not None}


def error_message(error: ErrorDetails, model: type[BaseModel]) -> str:
    path = [str(part) for part in error["loc"] if part != "[key]"]
    key = ".".join(path)
    if error["type"] == "extra_forbidden":
        if model is Params and len(path) == (3 if path[0] in ("albums", "songs") else 1):
            if path[-1] in SongParams.model_fields:
                return f"{key} is a param of one song, and goes under its slug: songs.SLUG.{path[-1]}"
            if path[-1] in AlbumParams.model_fields:
                return f"{key} is a param of an album, and goes under its folder: albums.FOLDER.{path[-1]}"
        return f"{key} is not a {'param' if model is Params else 'known key'}{_nearest_key(model, path)}"
    if error["type"] == "missing":
        return f"{key} is missing"
    if error["type"] in ("dict_type", "model_type"):
        return f"{key} should hold keys and values, not {error['input']!r}"
    if error["type"] == "tuple_type":
        return f"{key} should be a list, such as [15, 45.5], not {error['input']!r}"
    cause = error["msg"].removeprefix("Input ").removeprefix("Value error, ").partition(", unable")[0]
    return f"{key} {cause}, not {error['input']!r}"


def _nearest_key(model: type[BaseModel], path: list[str]) -> str:
    """Suggests a key. Only its last part must be close, since it may be misplaced as well as mistyped."""
    keys = [key.split(".") for key in _keys(model, path)]
    word = closest(path[-1].rpartition(".")[2], (key[-1] for key in keys))
    named = [key for key in keys if key[-1] == word]
    meant = min(named, key=lambda key: len({*key[:-1]} ^ {*path[:-1]}), default=None)
    return f"; the nearest is {'.'.join(meant)}" if meant else ""


def _keys(model: Any, path: list[str]) -> Iterator[str]:
    """Every dotted key under `model`. Songs and sections go by the names that `path` gives them."""
    if isinstance(model, type) and issubclass(model, BaseModel):
        for name, field in model.model_fields.items():
            yield name
            below = path[1:] if path[:1] == [name] else []
            yield from (f"{name}.{key}" for key in _keys(field.annotation, below))
    elif path[1:] and get_args(model):
        yield from (f"{path[0]}.{key}" for key in _keys(get_args(model)[-1], path[1:]))
