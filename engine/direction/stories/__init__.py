"""The stories, one TOML file each. docs/internals/direction.md describes their keys."""

import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from songstage.engine.direction.card import Share
from songstage.engine.direction.shot import Size
from songstage.engine.direction.staging import Whereabouts
from songstage.engine.look.theme import Tags
from songstage.engine.spec import Spec

Stop = Literal["home", "road", "goal"]  # a story's three places


def _both(value: Any) -> Any:
    return value if isinstance(value, list) else [value, value]


def _sized(texts: list[str]) -> Any:
    return [(size, moves) for size, *moves in map(str.split, texts)]


class Episode(Spec):
    """One thing that happens. A value that changes is a pair, as in `Staging`."""

    at: Stop
    action: str
    # Each shot's size and the moves that suit it, in order. With little time, the later ones are left out.
    shots: Annotated[tuple[tuple[Size, tuple[str, ...]], ...], BeforeValidator(_sized), Field(min_length=1)]
    motif: Annotated[tuple[Whereabouts, Whereabouts], BeforeValidator(_both)] = ("gone", "gone")
    grown: Annotated[tuple[Share, Share] | None, BeforeValidator(_both)] = None  # None hides the set piece
    gloom: Annotated[tuple[Share, Share], BeforeValidator(_both)] = (0.0, 0.0)
    company: str = ""
    their_action: str = ""
    away: bool = False  # whether the lead faces the back of the set, where the set piece is
    slow: bool = False
    follows: bool = False  # whether it comes straight after the one before, with no performance between
    spare: int = 0  # a short song leaves out those with the highest number first


class Story(Spec):
    about: str
    line: str  # tells it, with fields for the motif and the three places
    tags: Tags
    suits: dict[str, float]
    motifs: dict[str, Tags]
    piece: str
    places: dict[Stop, Tags]  # what each should be like
    before: dict[str, Episode]  # the climax
    climax: dict[str, Episode]
    ending: dict[str, Episode]


_FILES = sorted(Path(str(files("songstage.engine.direction.stories"))).glob("[!.]*.toml"))
STORIES = {path.stem: Story.model_validate(tomllib.loads(path.read_text("utf-8"))) for path in _FILES}
