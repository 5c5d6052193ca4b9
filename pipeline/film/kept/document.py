"""The schema of a kept film's file, and its reader. Times in it are seconds of the master that was kept."""

from typing import Annotated

import numpy as np
from pydantic import Field, NonNegativeInt, ValidationError

from songstage.engine.actors.spec import KeptActor, State
from songstage.engine.audio.corrections import Corrections, Seconds
from songstage.engine.direction.directors import DIRECTORS
from songstage.engine.direction.outline import Cue, Outline, Passage, Pulse
from songstage.engine.direction.shot import Act, Size
from songstage.engine.errors import UserError
from songstage.engine.look.identity import Identity
from songstage.engine.look.worlds import WORLDS
from songstage.engine.spec import Spec
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.config.load import error_message, parse_yaml, without_nulls
from songstage.pipeline.config.values import AUTO, LISTED, Moment, Share

VERSION = 1
SHORTEST_SHOT = 0.99  # seconds; a planned shot lasts at least one, before rounding


class KeptShot(Spec):
    """A `Cue` as it is stored. It starts on a bar, counted from 1, or else at a second."""

    bar: Annotated[float, Field(ge=1)] | None = None
    at: Moment | None = None
    scene: str
    location: str | None = None
    size: Size = "medium"
    act: Act = "journey"
    state: State = "build"
    tension: Share = 0.5
    rise: Annotated[float, Field(ge=-1, le=1)] = 0
    journey: Share = 0.5
    drop: bool = False
    overlays: Annotated[tuple[str, ...], LISTED] = ()


class KeptSection(Spec):
    label: str
    reroll: int = 0
    shots: Annotated[list[KeptShot], Field(min_length=1)]


class Master(Pulse):
    fingerprint: str
    corrections: Corrections
    trace: str  # a summary of the sound, for aligning another master with it


class Document(Spec):
    version: int
    seed: int
    director: str
    intensity: Annotated[Share | None, AUTO] = None
    climax: Seconds
    sections: dict[NonNegativeInt, KeptSection] = Field(
        default_factory=dict
    )  # if empty, shots are planned anew
    actors: dict[str, KeptActor] = Field(default_factory=dict)  # a role that is missing is cast anew
    identity: Identity
    master: Master

    def outline(self) -> Outline:
        passages, earliest = [], 0.0
        for number in range(len(self.sections)):
            if number not in self.sections:
                raise UserError(f"sections should be numbered from 0 on, but there is no {number}")
            section, cues = self.sections[number], []
            for index, shot in enumerate(section.shots):
                key = f"sections.{number}.shots.{index}"
                start = self._start(shot, key) if earliest else 0.0
                if earliest and not earliest <= start <= self.master.duration - SHORTEST_SHOT:
                    raise UserError(
                        f"{key} should start 1 s or more after the shot before, and before the end"
                    )
                cues.append(Cue(start=start, **shot.model_dump(exclude={"bar", "at"})))
                earliest = start + SHORTEST_SHOT
            passages.append(Passage(label=section.label, reroll=section.reroll, cues=tuple(cues)))
        return Outline(
            director=self.director,
            intensity=self.intensity,
            climax=self.climax,
            pulse=Pulse(**self.master.model_dump(include=set(Pulse.model_fields))),
            passages=tuple(passages),
        )

    def _start(self, shot: KeptShot, key: str) -> float:
        bars = self.master.downbeats
        if shot.bar is None and shot.at is not None:
            return shot.at
        if shot.bar is None or shot.at is not None:
            raise UserError(f"{key} should have either `bar` or `at`")
        if shot.bar > len(bars):
            raise UserError(f"{key} starts on bar {shot.bar:g}, but the song has {len(bars)} bars")
        return float(np.interp(shot.bar - 1, range(len(bars)), bars))


def read_document(content: bytes) -> Document:
    data = without_nulls(parse_yaml(content, "it"))
    if not isinstance(data, dict) or "version" not in data:
        raise UserError("it is not a kept film, which begins with a version")
    if data["version"] != str(VERSION):
        raise UserError(f"it has version {data['version']}, and this songstage reads version {VERSION}")
    try:
        document = Document.model_validate(data)
    except ValidationError as error:
        raise UserError(error_message(error.errors()[0], Document)) from None
    known = {"world": list(WORLDS), "director": [director.name for director in DIRECTORS]}
    for kind, name in ("world", document.identity.world), ("director", document.director):
        if name not in known[kind]:
            raise UserError(f"there is no {kind} called {name!r}{nearest(name, known[kind])}")
    return document
