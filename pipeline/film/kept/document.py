"""The schema of a kept film's file, and its reader. Times in it are seconds of the master that was kept."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain, count
from typing import Annotated

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveInt, ValidationError

from songstage.engine.actors.spec import KeptActor, State
from songstage.engine.audio.corrections import Corrections, Seconds
from songstage.engine.direction.directors import DIRECTORS
from songstage.engine.direction.outline import Cue, Outline, Passage, Pulse
from songstage.engine.direction.recutting import SHORTEST_SHOT
from songstage.engine.direction.shot import Act, Size
from songstage.engine.direction.staging import Staging
from songstage.engine.direction.stories import STORIES
from songstage.engine.direction.telling import NO_STORY
from songstage.engine.errors import UserError
from songstage.engine.look.identity import Identity
from songstage.engine.look.worlds import WORLDS
from songstage.engine.spec import Spec
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.config.load import error_message, parse_yaml, without_nulls
from songstage.pipeline.config.values import AUTO, LISTED, Moment, Share

VERSION = 2
VERSIONS = ("1", "2")  # that are read. The first had no story, and its shots no ids


class KeptShot(Cue):
    """A `Cue` as it is stored. It starts on a beat of a bar, both counted from 1, or else at a second."""

    id: Annotated[str, Field(pattern=r"^[\w-]*$")] = ""  # if empty, it is named for its start
    bar: Annotated[float, Field(ge=1)] | None = None
    beat: PositiveInt = 1
    start: Moment = Field(0, alias="at")
    size: Size = "medium"
    staging: str = ""  # type: ignore[assignment]  # one of the document's `stagings`, which shots share
    part: tuple[Share, Share] = (0, 1)
    reroll: NonNegativeInt = 0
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
    story: Annotated[str | None, AUTO] = None
    intensity: Annotated[Share | None, AUTO] = None
    climax: Seconds
    sections: dict[NonNegativeInt, KeptSection] = Field(
        default_factory=dict
    )  # if empty, shots are planned anew
    stagings: dict[str, Staging] = Field(default_factory=dict)
    actors: dict[str, KeptActor] = Field(default_factory=dict)  # a role that is missing is cast anew
    identity: Identity
    master: Master

    def shots(self) -> Iterator[tuple[int, str, KeptShot]]:
        """Yields each shot in order, with the number of its section and its key."""
        for number in range(len(self.sections)):
            if number not in self.sections:
                raise UserError(f"sections should be numbered from 0 on, but there is no {number}")
            for index, shot in enumerate(self.sections[number].shots):
                yield number, f"sections.{number}.shots.{index}", shot

    def names(self) -> Iterator[tuple[str, str, str | None]]:
        """Yields the key, the kind and the value of each name in its shots."""
        for _, key, shot in self.shots():
            yield from ((key, "scene", scene) for scene in (shot.scene, *shot.overlays))
            yield from ((key, it, getattr(shot, it)) for it in ("location", "move", "action", "transition"))
        for name, staging in self.stagings.items():
            key = f"stagings.{name}"
            yield from ((key, it, getattr(staging, it)) for it in ("motif", "piece", "company"))
            yield key, "action", staging.their_action

    def outline(self) -> Outline:
        pulse = Pulse(**self.master.model_dump(include=set(Pulse.model_fields)))
        cues: list[tuple[int, Cue]] = []
        taken = self._ids()
        for number, key, shot in self.shots():
            start = self._start(shot, key) if cues else 0.0
            if cues and round(min(start - cues[-1][1].start, pulse.duration - start), 3) < SHORTEST_SHOT:
                raise UserError(
                    f"{key} should start {SHORTEST_SHOT} s or more after the shot before, and before the end"
                )
            name = shot.id or _unused(pulse.id_at(start), taken)
            taken.add(name)
            own = {"id": name, "start": start, "staging": self._staging(shot, key)}
            cues.append((number, Cue.model_validate(shot.model_dump(include=set(Cue.model_fields)) | own)))
        sections = (section for _, section in sorted(self.sections.items()))
        return Outline(
            director=self.director,
            story="" if self.story in (None, NO_STORY) else self.story,
            intensity=self.intensity,
            climax=self.climax,
            pulse=pulse,
            passages=tuple(Passage(label=it.label, reroll=it.reroll, cues=()) for it in sections),
        ).with_cues(cues)

    def _ids(self) -> set[str]:
        keys: dict[str, str] = {}
        for _, key, shot in self.shots():
            if shot.id and keys.setdefault(shot.id, key) != key:
                raise UserError(f"{key} has the id {shot.id}, as {keys[shot.id]} has; delete it from one")
        return set(keys)

    def _staging(self, shot: KeptShot, key: str) -> Staging:
        if shot.staging and shot.staging not in self.stagings:
            hint = nearest(shot.staging, self.stagings)
            raise UserError(f"{key}: there is no staging called {shot.staging!r}{hint}")
        return Staging.model_validate(dict(self.stagings.get(shot.staging, Staging()), part=shot.part))

    def _start(self, shot: KeptShot, key: str) -> float:
        bars, beats = self.master.downbeats, self.master.beats
        if (shot.bar is None) != ("start" in shot.model_fields_set):
            raise UserError(f"{key} should have either `bar` or `at`")
        if shot.bar is None:
            return shot.start
        if shot.bar > len(bars):
            raise UserError(f"{key} starts on bar {shot.bar:g}, but the song has {len(bars)} bars")
        start = float(np.interp(shot.bar - 1, range(len(bars)), bars))
        if shot.beat == 1:
            return start
        if (beat := bisect_left(beats, start) + shot.beat - 1) >= len(beats):
            raise UserError(f"{key} starts after the song's last beat")
        return beats[beat]


def _unused(name: str, taken: set[str]) -> str:
    return next(it for it in chain([name], (f"{name}x{n}" for n in count(2))) if it not in taken)


def read_document(content: bytes) -> Document:
    data = without_nulls(parse_yaml(content, "it"))
    if not isinstance(data, dict) or "version" not in data:
        raise UserError("it is not a kept film, which begins with a version")
    if data["version"] not in VERSIONS:
        raise UserError(f"it has version {data['version']}, and this songstage reads up to version {VERSION}")
    try:
        document = Document.model_validate(data)
    except ValidationError as error:
        raise UserError(error_message(error.errors()[0], Document)) from None
    for kind, name, known in (
        ("world", document.identity.world, list(WORLDS)),
        ("director", document.director, [director.name for director in DIRECTORS]),
        ("story", document.story or NO_STORY, [*STORIES, NO_STORY]),
    ):
        if name not in known:
            raise UserError(f"there is no {kind} called {name!r}{nearest(name, known)}")
    return document
