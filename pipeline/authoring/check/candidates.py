"""The things that are checked, each a scene or one body plan of an actor, and the fixtures that pose them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from songstage.engine.actors.plugin_casting import recast_as_plugin
from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.plan import direct
from songstage.engine.direction.shot import Shot
from songstage.engine.direction.steering import Steering
from songstage.engine.scenes.catalog import cards
from songstage.engine.scenes.library import solo
from songstage.pipeline.authoring.bench.fixture import BenchFixture
from songstage.pipeline.authoring.catalog import CatalogEntry
from songstage.pipeline.authoring.check.fixture import CheckFixture
from songstage.pipeline.authoring.check.stress_song import stress_score, stress_signals

LIT, PRINTED = "haze", "poster"  # most checks use the first of these worlds


@dataclass(frozen=True, eq=False)
class Candidate:
    """A scene, or one body plan of an actor that plays the protagonist."""

    entry: CatalogEntry
    card: SceneCard
    plan: str | None = None

    @property
    def name(self) -> str:
        return f"{self.entry.name}/{self.plan}" if self.plan else self.entry.name

    def posed(self, world: str, beneath: str | None, quiet: bool = False) -> CheckFixture:
        song = self._cast_in(_synthetic_song(world))
        shot = song.shots[0] if quiet else _climax(song.shots)
        fixture = CheckFixture.of(self.card, song, shot, self.entry.sources, beneath).with_still_camera()
        return fixture.with_framing(fill=0.95, pitch=0.7) if self.plan else fixture

    def stressed(self, beneath: str | None, seconds: float) -> CheckFixture:
        """Returns a shot of `seconds` or more at the stress song's climax, with the director's camera."""
        song = self._cast_in(_stress_song())
        shot = _climax([it for it in song.shots if it.end - it.start >= seconds])
        return CheckFixture.of(self.card, song, shot, self.entry.sources, beneath)

    def _cast_in(self, song: BenchFixture) -> BenchFixture:
        entry, actors = self.entry, song.actors
        if self.plan:
            alone = replace(entry.archetype, plans={self.plan: entry.archetype.plans[self.plan]})
            archetype = entry.file if entry.is_own else entry.name
            spec = recast_as_plugin(actors["protagonist"], archetype, alone, song.identity)
            flank = spec.placement.model_copy(update={"heading": -1.0})  # show a long body's side
            actors = actors | {"protagonist": spec.model_copy(update={"placement": flank})}
        return replace(song, actors=actors, code=entry.code)


def candidates_of(entry: CatalogEntry) -> list[Candidate]:
    """Runs the entry's file, which may raise."""
    if entry.is_actor:
        return [Candidate(entry, solo.CARD, plan) for plan in entry.archetype.plans]
    return [Candidate(entry, entry.card())]


@cache
def _synthetic_song(world: str) -> BenchFixture:
    return BenchFixture.synthetic(0, world)


@cache
def _stress_song() -> BenchFixture:
    calm = _synthetic_song(LIT)
    shots = direct(stress_score(), calm.identity, cards(), Steering()).shots
    return replace(calm, shots=shots, signals=stress_signals())


def _climax(shots: Sequence[Shot]) -> Shot:
    return max(shots, key=lambda shot: (shot.act == "climax", shot.tension))
