"""A take of any scene, in a real song or a made-up one.

staging = Staging.made_up(seed=3, world="haze")
take = staging.take("assembly", staging.showpiece)
renderer.draw(take, staging.showpiece, 1 / 30)
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from songstage.engine.actors.bake import bake
from songstage.engine.actors.body import Body
from songstage.engine.actors.cast import STANDING, cast_actors
from songstage.engine.actors.plugin_casting import called_on
from songstage.engine.actors.plugins import own_archetype
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.audio.signals import Signals
from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.plan import direct
from songstage.engine.direction.shot import Shot
from songstage.engine.direction.steering import Steering
from songstage.engine.errors import UserError
from songstage.engine.look.identify import identify, restyled
from songstage.engine.look.identity import Identity
from songstage.engine.look.worlds import WORLDS
from songstage.engine.rng import Rng
from songstage.engine.scenes.catalog import card_named, cards, scene_names
from songstage.engine.scenes.library import solo
from songstage.engine.scenes.stack import roles_in
from songstage.engine.scenes.take import Take
from songstage.pipeline.assets.plugins import ACTORS, Bundle, Plugins
from songstage.pipeline.authoring.bench.synthetic_song import synthetic_score, synthetic_signals
from songstage.pipeline.bank.plugins import code_here
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.film.plugin_scenes import bundles_in, card_in, own_card, sources_of

if TYPE_CHECKING:
    from songstage.pipeline.film.film import Film


@dataclass(frozen=True, eq=False)
class BenchFixture:
    """A song's look, cast and shots, which any scene can borrow."""

    identity: Identity
    actors: dict[str, ActorSpec]  # by role
    shots: tuple[Shot, ...]
    signals: Signals
    film: "Film | None" = None
    code: Plugins = field(default_factory=code_here)  # the user's scenes and actors

    @classmethod
    def synthetic(
        cls, seed: int = 0, world: str | None = None, colours: Sequence[str] = ()
    ) -> "BenchFixture":
        if world is not None and world not in WORLDS:
            raise UserError(f"there is no world called {world!r}{nearest(world, WORLDS)}")
        return cls.with_identity(
            restyled(identify(synthetic_score(seed).summary, seed, "bench"), world, colours)
        )

    @classmethod
    def with_identity(cls, identity: Identity) -> "BenchFixture":
        """In the made-up song."""
        actors = {actor.role: actor for actor in cast_actors(identity).actors}
        return cls(
            identity,
            actors,
            direct(synthetic_score(0), identity, cards(), Steering()).shots,
            synthetic_signals(),
        )

    @classmethod
    def of(cls, film: "Film") -> "BenchFixture":
        from songstage.pipeline.film.steps.actors import cast_of
        from songstage.pipeline.film.steps.analyze import signals_of
        from songstage.pipeline.film.steps.direct import plan_of
        from songstage.pipeline.film.steps.identity import identity_of

        actors = {actor.role: actor for actor in cast_of(film).actors}
        return cls(identity_of(film), actors, plan_of(film).shots, signals_of(film), film, film.code)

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

    def take(self, scene: str, t: float, bundle: Bundle | None = None, **changes: Any) -> Take:
        """Of the shot at `t`, alone and without its fades, and with `changes` to any of its fields.

        The scene is ours or among `code`, unless a `bundle` holds it.
        """
        shot = self._bare(t, scene, changes)
        card = card_in(scene, bundle, self.code) if bundle else self.card(scene)
        params = card.resolve(self.identity, shot.tension, Rng(shot.place))
        shot = shot.model_copy(update={"params": params | dict(changes.get("params", {}))})
        others = shot.model_copy(update={"scene": solo.CARD.name}) if bundle else shot
        sources = sources_of([*bundles_in(others, self.code), *filter(None, [bundle])])
        actors = {role: self.actor(role) for role in roles_in(shot, sources)}
        bodies = {role: self.body(actor) for role, actor in actors.items()}
        return Take(shot, self.identity, actors, bodies, self.signals, sources=sources)

    def take_of_actor(
        self, name: str, t: float, bundle: Bundle | None = None, plan: str | None = None, **changes: Any
    ) -> Take:
        """With one actor in the role `name`, for `turntable`. It is among `code`, or in a `bundle`."""
        bundle = bundle or self.code.actor(name)
        own = own_archetype(bundle.entry, bundle.files)
        if plan is not None:
            if plan not in own.plans:
                raise UserError(f"{name} has no body plan called {plan!r}; it has {', '.join(own.plans)}")
            own = replace(own, plans={plan: own.plans[plan]})
        if not bundle.entry.startswith(f"{ACTORS}/"):  # one of ours, whose file says neither
            roles = [role for role, actor in self.actors.items() if actor.archetype == name]
            own = replace(own, roles=(*roles, *own.roles), stands=name in STANDING)
        actor = called_on(name, bundle.entry, own, self.actors, self.identity)
        bodies = {name: _baked(actor, tuple(bundle.files.items()))}
        return Take(
            self._bare(t, solo.CARD.name, changes), self.identity, {name: actor}, bodies, self.signals
        )

    def card(self, scene: str) -> SceneCard:
        if scene in scene_names():
            return card_named(scene)
        if scene not in self.code.scenes:
            known = [*scene_names(), *self.code.scenes]
            raise UserError(f"there is no scene called {scene!r}{nearest(scene, known)}")
        return own_card(scene, self.code)

    def actor(self, role: str) -> ActorSpec:
        if role in self.actors:
            return self.actors[role]
        bundle = self.code.actor(role)
        own = own_archetype(bundle.entry, bundle.files)
        return called_on(role, bundle.entry, own, self.actors, self.identity)

    def body(self, actor: ActorSpec) -> Body:
        if self.film and actor == self.actors.get(actor.role):
            from songstage.pipeline.film.steps.bake import body_of

            return body_of(self.film, actor)
        is_own = actor.archetype.startswith(f"{ACTORS}/")
        return _baked(actor, tuple(self.code.bundle(actor.archetype).files.items()) if is_own else ())

    def _bare(self, t: float, scene: str, changes: dict[str, Any]) -> Shot:
        bare = {"scene": scene, "params": {}, "layers": (), "fade_in": 0, "fade_out": 0}
        return self.shot_at(t).model_copy(update=bare | {"trails": 0, "motion_blur": 0} | changes)


@lru_cache(256)
def _baked(actor: ActorSpec, own: tuple[tuple[str, bytes], ...]) -> Body:
    return bake(actor, own=dict(own))
