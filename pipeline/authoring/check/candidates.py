"""What can be checked: each scene, and each body plan of each actor, ours and the user's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from songstage.engine.actors.archetypes import archetypes, plans_of
from songstage.engine.actors.bake import bake
from songstage.engine.actors.body import Body
from songstage.engine.actors.cast import STANDING
from songstage.engine.actors.plugin_casting import played_by
from songstage.engine.actors.plugins import OwnArchetype, own_archetype
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.plan import direct
from songstage.engine.direction.shot import Shot
from songstage.engine.direction.steering import Steering
from songstage.engine.errors import UserError
from songstage.engine.scenes.catalog import card_named, cards, scene_file, scene_names
from songstage.engine.scenes.library import solo
from songstage.engine.scenes.sources import NO_OWN_FILES, Sources
from songstage.pipeline.assets.plugins import Bundle, Plugins
from songstage.pipeline.authoring.bench.fixture import BenchFixture
from songstage.pipeline.authoring.check.fixture import CheckFixture
from songstage.pipeline.authoring.check.stress_song import stress_score, stress_signals
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.film.plugin_scenes import check_unshadowed, own_card

LIT, PRINTED = "haze", "poster"  # the worlds in which most lines look
_DECLARATION = re.compile(rb"\b(CARD|PLANS)\b|/\* *card\b")


@dataclass(frozen=True, eq=False)
class Entry:
    """A scene or an actor by its files, whether or not they can be run."""

    name: str
    is_actor: bool
    code: Plugins
    path: Path
    is_own: bool

    @property
    def file(self) -> str:
        return (self.path.relative_to(self.code.root) if self.is_own else self.path.resolve()).as_posix()

    @cached_property
    def bundle(self) -> Bundle:
        if self.is_own:
            return (self.code.actor if self.is_actor else self.code.scene)(self.name)
        return Plugins(self.path.parent.parent).bundle(f"{self.path.parent.name}/{self.path.name}")

    def candidates(self) -> list["Candidate"]:
        """Runs its file, which may raise."""
        if self.is_actor:
            return [Candidate(self, solo.CARD, plan) for plan in self.archetype.plans]
        if not self.is_own:
            return [Candidate(self, card_named(self.name))]
        check_unshadowed(self.name, self.code)
        return [Candidate(self, own_card(self.name, self.code))]

    @cached_property
    def archetype(self) -> OwnArchetype:
        if self.is_own:
            return own_archetype(self.file, self.bundle.files)
        return OwnArchetype(plans_of(self.name), ("protagonist",), self.name in STANDING)

    @cached_property
    def sources(self) -> Sources:
        return Sources(self.bundle.files) if self.is_own else NO_OWN_FILES


@dataclass(frozen=True, eq=False)
class Candidate:
    """A scene, or one body plan in the protagonist's place."""

    entry: Entry
    card: SceneCard
    plan: str | None = None

    @property
    def name(self) -> str:
        return f"{self.entry.name}/{self.plan}" if self.plan else self.entry.name

    @property
    def is_actor(self) -> bool:
        return self.entry.is_actor

    def posed(self, world: str, beneath: str | None, quiet: bool = False) -> CheckFixture:
        staging = self._cast_in(_made_up(world))
        shot = staging.shots[0] if quiet else _climax(staging.shots)
        fixture = CheckFixture.of(self.card, staging, shot, self.entry.sources, beneath).stilled()
        return fixture.framed(fill=0.95, pitch=0.7) if self.plan else fixture

    def stressed(self, beneath: str | None) -> CheckFixture:
        """At the climax of the frantic song, under its director's own camera."""
        staging = self._cast_in(_frantic())
        return CheckFixture.of(self.card, staging, _climax(staging.shots), self.entry.sources, beneath)

    def bake(self, spec: ActorSpec) -> Body:
        """Anew, where a staging would remember it."""
        return bake(spec, own=self.entry.sources.own)

    def _cast_in(self, staging: BenchFixture) -> BenchFixture:
        entry, actors = self.entry, staging.actors
        if self.plan:
            alone = replace(entry.archetype, plans={self.plan: entry.archetype.plans[self.plan]})
            archetype = entry.file if entry.is_own else entry.name
            spec = played_by(actors["protagonist"], archetype, alone, staging.identity)
            flank = spec.placement.model_copy(update={"heading": -1.0})  # a long body shows little from ahead
            actors = actors | {"protagonist": spec.model_copy(update={"placement": flank})}
        return replace(staging, actors=actors, code=entry.code)


def entries(code: Plugins) -> list[Entry]:
    """The user's come last, where a table ends."""
    ours = [Entry(name, False, code, scene_file(name), is_own=False) for name in scene_names()]
    ours += [Entry(name, True, code, path, is_own=False) for name, path in archetypes().items()]
    own = [
        Entry(name, bool(is_actor), code, code.root / files[0], is_own=True)
        for is_actor, found in enumerate((code.scenes, code.actors))
        for name, files in found.items()
    ]
    return [*ours, *(entry for entry in own if not _is_helper(entry))]


def chosen(company: Sequence[Entry], name: str) -> list[Entry]:
    """By its name, or by its file as a shell completes it."""
    if not (found := [it for it in company if name == it.name or Path(name).resolve() == it.path.resolve()]):
        raise UserError(
            f"there is no scene or actor called {name!r}{nearest(name, (it.name for it in company))}"
        )
    return found


def _is_helper(entry: Entry) -> bool:
    try:
        return not _DECLARATION.search(entry.path.read_bytes())
    except OSError:
        return False  # its report will say why


@cache
def _made_up(world: str) -> BenchFixture:
    return BenchFixture.synthetic(0, world)


@cache
def _frantic() -> BenchFixture:
    calm = _made_up(LIT)
    shots = direct(stress_score(), calm.identity, cards(), Steering()).shots
    return replace(calm, shots=shots, signals=stress_signals())


def _climax(shots: Sequence[Shot]) -> Shot:
    return max(shots, key=lambda shot: (shot.act == "climax", shot.tension))
