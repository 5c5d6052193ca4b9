"""Runs every line on a scene or an actor. A line that raises has failed, and the others still run."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from songstage.engine.scenes.catalog import scene_file
from songstage.engine.scenes.take import Take
from songstage.pipeline.authoring.check.actor_checks import ActorChecks
from songstage.pipeline.authoring.check.candidates import Candidate, Entry
from songstage.pipeline.authoring.check.findings import LINES, Finding, Report, found, skipped
from songstage.pipeline.authoring.check.frame_cache import FrameCache
from songstage.pipeline.authoring.check.lint import lint
from songstage.pipeline.authoring.check.scene_checks import SceneChecks
from songstage.pipeline.base.errors import song_problem

T = TypeVar("T")

REFERENCE = "assembly"  # the scene that the others' time is set against


class CheckRunner:
    """`company` is all that each must differ from."""

    def __init__(self, frame_cache: FrameCache, company: Sequence[Entry]) -> None:
        self._frame_cache, self._company = frame_cache, company
        self._looks: dict[bool, dict[str, Any]] = {}

    def check(self, entry: Entry, lines: Collection[str] = LINES) -> Iterator[Report]:
        """One report for a scene, and one for each of an actor's body plans."""
        if isinstance(candidates := _attempted(entry.candidates), Finding):
            yield _report(entry, None, _unrendered(candidates, entry, None))
            return
        for candidate in candidates:
            trial = self._trial(candidate)
            if isinstance(first := _attempted(trial.look), Finding):
                findings = _unrendered(first, entry, candidate)
            else:
                findings = {line: _attempted(getattr(trial, line)) for line in LINES if line in lines}
            self._frame_cache.clear()
            yield _report(entry, candidate, findings)

    def _trial(self, candidate: Candidate) -> SceneChecks:
        kind = ActorChecks if candidate.is_actor else SceneChecks
        return kind(
            candidate, self._frame_cache, partial(self._looks_of, candidate.is_actor), self._reference
        )

    def _looks_of(self, actors: bool) -> dict[str, Any]:
        """One that is broken is left out: its own report says why."""
        if actors not in self._looks:
            opened = (_attempted(entry.candidates) for entry in self._company if entry.is_actor == actors)
            others = (other for each in opened if not isinstance(each, Finding) for other in each)
            looks = {other.name: _attempted(self._trial(other).look) for other in others}
            self._looks[actors] = {
                name: look for name, look in looks.items() if not isinstance(look, Finding)
            }
        return self._looks[actors]

    def _reference(self) -> Take:
        entry = Entry(REFERENCE, False, self._company[0].code, scene_file(REFERENCE), is_own=False)
        return self._trial(*entry.candidates()).widest


def _attempted(work: Callable[[], T]) -> T | Finding:
    try:
        return work()
    except Exception as error:
        return found("", [song_problem(error)])


def _unrendered(failure: Finding, entry: Entry, candidate: Candidate | None) -> dict[str, Finding]:
    linted = _attempted(partial(lint, entry, candidate.card if candidate else None))
    return dict.fromkeys(LINES, skipped("it does not render")) | {"renders": failure, "lint": linted}


def _report(entry: Entry, candidate: Candidate | None, findings: dict[str, Finding]) -> Report:
    def placed(finding: Finding) -> Finding:
        """An error or a lint has named its own file and line."""
        faults = (
            it if re.match(r"\S.*?\.(glsl|py)(:\d+)?: ", it) else f"{entry.file}: {it}"
            for it in finding.faults
        )
        return finding.model_copy(update={"faults": tuple(faults)})

    return Report(
        name=(candidate or entry).name,
        kind="actor" if entry.is_actor else candidate.card.kind if candidate else "scene",
        file=entry.file,
        passed=not any(finding.faults for finding in findings.values()),
        lines={line: placed(finding) for line, finding in findings.items()},
    )
