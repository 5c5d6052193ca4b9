"""The words that `about` knows. Each TOML file here is one kind of tag, and each table in it one tag.

| key | means |
|---|---|
| `words` | other words and phrases for it. Plurals, inflections, hyphens and spaces need no listing |
| `like` | the tags that are nearest to it, and are wanted almost as much |
| `suggests` | tags that go with it, and decide only what nothing named does |
| `covers` | narrower tags, which are ruled out with it |
| `hides` | tags that cannot be seen with it, and are dropped when it is named |
| `excludes` | tags that contradict it, and are ruled out unless they, or any that they cover, are asked for |
| `instead` | what stands in for it, in the words of the message, if its picture is only approximate |
| `traits` | targets for the personality, and for the palette's `saturation`, from 0 to 1 |
| `colours` | CSS colours for the palette, darkest first. They yield to any in colours.toml that is named |
| `colour_weight` | scales its weight in the contest for the palette |

Lists are texts with commas. At a file's top, `weight` is what each of its tags weighs when it is named,
unless the tag has its own, and `suggests` is added to each tag's own.
"""

import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from songstage.engine.spec import Spec

_FOLDER = Path(str(files("songstage.engine.look.vocabulary")))
_GRAMMAR = "grammar"  # the one file that holds no tags

Listed = Annotated[
    tuple[str, ...], BeforeValidator(lambda text: [it.strip() for it in text.split(",") if it.strip()])
]


class Entry(Spec):
    kind: str
    weight: float
    words: Listed = ()
    like: Listed = ()
    suggests: Listed = ()
    covers: Listed = ()
    hides: Listed = ()
    excludes: Listed = ()
    instead: str = ""
    traits: dict[str, float] = Field(default_factory=dict)
    colours: Listed = ()
    colour_weight: float = 1


class Grammar(Spec):
    negations: Listed
    softeners: Listed
    contrasts: Listed
    prepositions: Listed
    fillers: Listed


@cache
def entries() -> dict[str, Entry]:
    """Return every tag's entry, by file and then in the file's order."""
    found = {}
    for kind in sorted({path.stem for path in _FOLDER.glob("[!.]*.toml")} - {_GRAMMAR}):
        tables = _read(kind)
        weight, shared = tables.pop("weight"), tables.pop("suggests", "")
        for tag, table in tables.items():
            suggests = f"{table.pop('suggests', '')}, {shared}"
            found[tag] = Entry.model_validate({"weight": weight, **table, "kind": kind, "suggests": suggests})
    return found


@cache
def grammar() -> Grammar:
    return Grammar.model_validate(_read(_GRAMMAR))


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
