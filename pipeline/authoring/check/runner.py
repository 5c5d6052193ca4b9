"""Runs every check on a scene or an actor. A check that raises has failed, and the others still run."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from songstage.engine.direction.card import LocationCard
from songstage.engine.scenes.catalog import scene_file
from songstage.engine.scenes.take import Take
from songstage.pipeline.authoring.catalog import CatalogEntry
from songstage.pipeline.authoring.check.actor_checks import ActorChecks
from songstage.pipeline.authoring.check.candidates import Candidate, candidates_of
from songstage.pipeline.authoring.check.findings import LINES, CheckReport, Finding, found, skipped
from songstage.pipeline.authoring.check.frame_cache import FrameCache
from songstage.pipeline.authoring.check.lint import lint
from songstage.pipeline.authoring.check.location_checks import LocationChecks
from songstage.pipeline.authoring.check.scene_checks import SceneChecks
from songstage.pipeline.base.errors import song_problem

T = TypeVar("T")

REFERENCE = "assembly"  # other scenes are timed against this one


class CheckRunner:
    """`catalog` holds the scenes and actors that each must look different from."""

    def __init__(self, frames: FrameCache, catalog: Sequence[CatalogEntry]) -> None:
        self._frames, self._catalog = frames, catalog
        self._appearances: dict[bool, dict[str, Any]] = {}

    def check(self, entry: CatalogEntry, lines: Collection[str] = LINES) -> Iterator[CheckReport]:
        """One report for a scene, and one for each of an actor's body plans."""
        if isinstance(candidates := _attempted(partial(candidates_of, entry)), Finding):
            yield _report(entry, None, _unrendered(candidates, entry, None))
            return
        for candidate in candidates:
            checks = self._checks_for(candidate)
            if isinstance(first := _attempted(checks.appearance), Finding):
                findings = _unrendered(first, entry, candidate)
            else:
                findings = {line: _attempted(getattr(checks, line)) for line in LINES if line in lines}
            self._frames.clear()
            yield _report(entry, candidate, findings)

    def _checks_for(self, candidate: Candidate) -> SceneChecks:
        is_actor = candidate.entry.is_actor
        kind = (
            ActorChecks
            if is_actor
            else LocationChecks
            if isinstance(candidate.card, LocationCard)
            else SceneChecks
        )
        return kind(candidate, self._frames, partial(self._appearances_of, is_actor), self._reference)

    def _appearances_of(self, actors: bool) -> dict[str, Any]:
        """Returns the appearance of every actor, or of every scene, by name. Broken ones are left out."""
        if actors not in self._appearances:
            self._appearances[actors] = appearances = {}
            for entry in (it for it in self._catalog if it.is_actor == actors):
                candidates = _attempted(partial(candidates_of, entry))
                for other in () if isinstance(candidates, Finding) else candidates:
                    if not isinstance(seen := _attempted(self._checks_for(other).appearance), Finding):
                        appearances[other.name] = seen
        return self._appearances[actors]

    def _reference(self) -> Take:
        entry = CatalogEntry(REFERENCE, False, self._catalog[0].code, scene_file(REFERENCE), is_own=False)
        return self._checks_for(*candidates_of(entry)).widest


def _attempted(work: Callable[[], T]) -> T | Finding:
    try:
        return work()
    except Exception as error:
        return found("", [song_problem(error)])


def _unrendered(failure: Finding, entry: CatalogEntry, candidate: Candidate | None) -> dict[str, Finding]:
    linted = _attempted(partial(lint, entry, candidate.card if candidate else None))
    return dict.fromkeys(LINES, skipped("it does not render")) | {"renders": failure, "lint": linted}


def _report(entry: CatalogEntry, candidate: Candidate | None, findings: dict[str, Finding]) -> CheckReport:
    def with_file(finding: Finding) -> Finding:
        """Prefixes each fault with the file, unless it names one already."""
        has_file = re.compile(r"\S.*?\.(glsl|py)(:\d+)?: ").match
        faults = (it if has_file(it) else f"{entry.file}: {it}" for it in finding.faults)
        return finding.model_copy(update={"faults": tuple(faults)})

    return CheckReport(
        name=(candidate or entry).name,
        kind="actor" if entry.is_actor else candidate.card.label if candidate else "scene",
        file=entry.file,
        passed=not any(finding.faults for finding in findings.values()),
        lines={line: with_file(finding) for line, finding in findings.items()},
    )
