"""A take of any scene, in a real song or a made-up one.

staging = Staging.made_up(seed=3, world="haze")
take = staging.take("assembly", staging.showpiece)
renderer.draw(take, staging.showpiece, 1 / 30)
"""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from songstage.engine.actors.bake import bake
from songstage.engine.actors.body import Body
from songstage.engine.actors.cast import cast_actors
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.audio.signals import Signals
from songstage.engine.direction.plan import direct
from songstage.engine.direction.shot import SceneCard, Shot
from songstage.engine.direction.steering import Steering
from songstage.engine.errors import UserError
from songstage.engine.look.identity import Identity, identify, restyled
from songstage.engine.look.worlds import WORLDS
from songstage.engine.scenes.catalog import cards
from songstage.engine.scenes.take import Take
from songstage.pipeline.bench.made_up import made_up_score, made_up_signals
from songstage.pipeline.problems import nearest

if TYPE_CHECKING:
    from songstage.pipeline.film import Film

_baked = lru_cache(256)(bake)


@dataclass(frozen=True, eq=False)
class Staging:
    """A song's look, cast and shots, which any scene can borrow."""

    identity: Identity
    actors: dict[str, ActorSpec]  # by role
    shots: tuple[Shot, ...]
    signals: Signals
    film: "Film | None" = None

    @classmethod
    def made_up(cls, seed: int = 0, world: str | None = None) -> "Staging":
        if world is not None and world not in WORLDS:
            raise UserError(f"there is no world called {world!r}{nearest(world, WORLDS)}")
        return cls.with_identity(restyled(identify(made_up_score(seed).summary, seed, "bench"), world, ()))

    @classmethod
    def with_identity(cls, identity: Identity) -> "Staging":
        """In the made-up song."""
        actors = {actor.role: actor for actor in cast_actors(identity).actors}
        return cls(
            identity, actors, direct(made_up_score(0), identity, cards(), Steering()).shots, made_up_signals()
        )

    @classmethod
    def of(cls, film: "Film") -> "Staging":
        from songstage.pipeline.stages.actors import cast_of
        from songstage.pipeline.stages.analyze import signals_of
        from songstage.pipeline.stages.direct import plan_of
        from songstage.pipeline.stages.identity import identity_of

        actors = {actor.role: actor for actor in cast_of(film).actors}
        return cls(identity_of(film), actors, plan_of(film).shots, signals_of(film), film)

    @property
    def duration(self) -> float:
        return self.shots[-1].end

    @cached_property
    def showpiece(self) -> float:
        """The one moment to show: the middle of the tensest shot that is not close."""
        shot = max(self.shots, key=lambda shot: (shot.size != "close", shot.tension))
        return (shot.start + shot.end) / 2

    def shot_at(self, t: float) -> Shot:
        return self.shots[max(0, bisect_right(self.shots, t, key=lambda shot: shot.start) - 1)]

    def take(self, scene: str, t: float, **changes: Any) -> Take:
        """Of the shot at `t`, without its fades, and with `changes` to any of its fields."""
        shot = self.shot_at(t).model_copy(update={"scene": scene, "fade_in": 0, "fade_out": 0} | changes)
        actors = {role: self.actors[role] for role in self.card(scene).roles}
        bodies = {role: self.body(actor) for role, actor in actors.items()}
        return Take(shot, self.identity, actors, bodies, self.signals)

    def card(self, scene: str) -> SceneCard:
        known = {card.name: card for card in cards()}
        if scene not in known:
            raise UserError(f"there is no scene called {scene!r}{nearest(scene, known)}")
        return known[scene]

    def body(self, actor: ActorSpec) -> Body:
        if self.film and actor == self.actors.get(actor.role):
            from songstage.pipeline.stages.bake import bodies_of

            return bodies_of(self.film)[actor.role]
        return _baked(actor)
