"""Loads a kept film, and shifts its times to fit the song's present master."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from songstage.engine.audio.corrections import Corrections
from songstage.engine.direction.outline import Outline
from songstage.engine.direction.recutting import SHORTEST_SHOT
from songstage.engine.direction.steering import Steering
from songstage.engine.direction.telling import NO_STORY
from songstage.engine.errors import UserError
from songstage.pipeline.base.errors import BuildError, nearest
from songstage.pipeline.base.files import read_input
from songstage.pipeline.config.schema import Settings
from songstage.pipeline.executor.units import MEGABYTE, Place, Task
from songstage.pipeline.film.kept.document import Document, read_document

if TYPE_CHECKING:
    from songstage.pipeline.film.film import Film

RETIMING = Task("songstage.pipeline.tasks.align", "Lining up masters", Place.HOST)


@dataclass(frozen=True)
class KeptFilm:
    name: str
    document: Document
    outline: Outline | None = None
    corrections: Corrections | None = None  # as they were when it was kept, plus its section times
    delay: float | None = None  # seconds, if this is another master

    def with_defaults(self, steering: Steering) -> Steering:
        """Fills in the kept story, director and intensity where `steering` leaves them unset."""
        document = self.document
        kept = {"plot": document.story, "director": document.director, "intensity": document.intensity}
        return steering.model_copy(update={k: v for k, v in kept.items() if getattr(steering, k) is None})

    def check_names(self, names_of: Callable[[str], list[str]]) -> None:
        """Raises for a name in its shots that is not among `names_of` its kind."""
        for key, kind, name in self.document.names():
            if name and name not in (known := names_of(kind)):
                problem = f"there is no {kind} called {name!r}{nearest(name, known)}"
                raise UserError(f"{self.name}: {key}: {problem}")

    def warnings(self, asked: Settings) -> Iterator[str]:
        document = self.document
        if self.delay is not None:
            yield f"{self.name} is retimed to a new master, by {self.delay:+.3f} s"
        if asked.seed != document.seed:
            yield f"{self.name} holds seed {document.seed}, so seed {asked.seed} is not used"
        if self.outline and asked.corrections not in (Corrections(), document.master.corrections):
            yield f"{self.name} holds the bars and the sections, so corrections to them are not used"
        if self.outline and asked.steering.plot not in (None, document.story or NO_STORY):
            yield f"{self.name} holds the shots, so story {asked.steering.plot} is not used"
        if asked.company and not document.identity.casting:
            yield f"{self.name} holds the cast, so one_cast is not used"


def load_kept(film: "Film", name: str) -> KeptFilm:
    content = read_input(film.home / name, name)
    try:
        document = read_document(content)
        outline = document.outline()
    except UserError as error:
        raise UserError(f"{name}: {error}") from None
    if not outline.passages:
        return KeptFilm(name, document)
    delay, corrections = None, document.master.corrections
    if document.master.fingerprint != film.fingerprint:
        try:
            delay = _delay(film, document.master.trace)
            outline = _retimed(outline, delay, round(film.duration, 4))
        except BuildError:
            raise
        except UserError as error:
            raise UserError(
                f"{film.path.name} does not fit {name}: {error}; delete `sections` there to cut it anew "
                "with the same look and cast, or delete the file"
            ) from None
    starts = tuple(passage.cues[0].start for passage in outline.passages if passage.cues)
    return KeptFilm(name, document, outline, corrections.model_copy(update={"section_times": starts}), delay)


def _delay(film: "Film", trace: str) -> float:
    inputs = {"song": film.audio, "trace": trace}
    unit = RETIMING.unit(inputs, seconds=film.duration / 150, memory=int(500 + film.duration / 2) * MEGABYTE)
    return json.loads(film.runner.fetch(unit)["delay.json"])


def _retimed(outline: Outline, delay: float, duration: float) -> Outline:
    """Shifts all shots by `delay` seconds. The first and last stretch, and any past the end are dropped."""
    first, *later = outline.cues
    second_section = outline.passages[1].cues[0].start if outline.passages[1:] else duration + 1 - delay
    if (later and later[0].start + delay < SHORTEST_SHOT) or second_section + delay <= 1:
        raise UserError(f"it starts {-delay:.1f} s further on, which leaves no room for the first shot")
    passages = []
    for passage in outline.passages:
        is_heard = passage.cues[0].start + delay < duration - 1  # a section lasts a second at least
        cues = [
            cue if cue is first else cue.model_copy(update={"start": round(cue.start + delay, 4)})
            for cue in passage.cues
            if cue is first or (is_heard and cue.start + delay <= duration - SHORTEST_SHOT)
        ]
        passages.append(passage.model_copy(update={"cues": tuple(cues)}))
    changes = {
        "passages": tuple(passages),
        "pulse": outline.pulse.delayed(delay, duration),
        "climax": round(min(max(outline.climax + delay, 0), duration), 4),
    }
    return outline.model_copy(update=changes)
