"""Parses a shader or particle scene's card, which is TOML in a comment from `/* card` to `*/`."""

import json
import re
import tomllib
from functools import lru_cache

from pydantic import ValidationError

from songstage.engine.direction.card import SceneCard
from songstage.engine.errors import UserError
from songstage.engine.scenes.sources import SCENES, Sources, scene_source

COVERAGE = f"{SCENES}/coverage.json"  # each scene's share of the frame, which `songstage gallery` measures

_CARD = re.compile(r"/\* *card\b(.*?)\*/", re.DOTALL)


def shader_card(name: str, sources: Sources) -> SceneCard:
    """Return the scene's card with its measured coverage. A UserError names the line of any fault."""
    measured = user_coverage_file(name) if user_coverage_file(name) in sources.own else COVERAGE
    return _parsed(name, sources.text(scene_source(name)), sources.text(measured))


def user_coverage_file(name: str) -> str:
    """Return the coverage file of a user's scene. Each has its own, so measuring one redraws no other."""
    return f"{SCENES}/{name}/coverage.json"


@lru_cache(256)
def _parsed(name: str, text: str, coverages: str) -> SceneCard:
    file = scene_source(name)
    if not (found := _CARD.search(text)):
        raise UserError(f"{file}:1: it has no card, which is a comment that begins `/* card`")
    toml = "\n" * text.count("\n", 0, found.start()) + found[1]  # so that its lines are the file's
    try:
        declared = tomllib.loads(toml)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        raise UserError(f"{file}:{line[1] if line else _line_of(toml)}: in its card: {error}") from None
    kinds = "shader", "particles"
    if declared.setdefault("kind", "shader") not in kinds:
        raise UserError(f"{file}:{_line_of(toml, 'kind')}: kind should be {' or '.join(kinds)}")
    if declared.get("blend") == "depth":
        raise UserError(f"{file}:{_line_of(toml, 'blend')}: only a model scene can blend by depth")
    declared |= {"name": name, "coverage": json.loads(coverages).get(name)}
    try:
        return SceneCard.model_validate(declared)
    except ValidationError as error:
        first = error.errors()[0]
        keys = [key for key in first["loc"] if isinstance(key, str) and re.fullmatch(r"[\w-]+", key)]
        problem = first["msg"].removeprefix("Value error, ")
        raise UserError(f"{file}:{_line_of(toml, *keys)}: {'.'.join(keys)}: {problem}") from None


def _line_of(toml: str, *keys: str) -> int:
    """Return the line number of a path of keys, or of as much of the path as the text has."""
    place = len(toml) - len(toml.lstrip("\n"))
    for key in keys:
        if found := re.compile(rf"\b{re.escape(key)} *[=.\]]").search(toml, place):
            place = found.start()
    return toml.count("\n", 0, place) + 1
