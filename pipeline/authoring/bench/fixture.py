"""Builds a `Take` of any scene or actor, in a real song or a synthetic one.

fixture = BenchFixture.synthetic(seed=3, world="haze")
renderer.draw(fixture.take("assembly", fixture.showpiece), fixture.showpiece, 1 / 30)
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Self

from songstage.engine.actors.bake import bake
from songstage.engine.actors.body import Body
from songstage.engine.actors.cast import STANDING, cast_actors
from songstage.engine.actors.plugin_casting import cast_in_new_role
from songstage.engine.actors.plugins import load_archetype
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.audio.signals import Signals
from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.plan import direct, moved
from songstage.engine.direction.shot import Shot
from songstage.engine.direction.steering import Steering
from songstage.engine.errors import UserError
from songstage.engine.locations.catalog import LOCATION_FILES
from songstage.engine.look.identify import identify, restyled
from songstage.engine.look.identity import Identity
from songstage.engine.look.worlds import WORLDS
from songstage.engine.rng import Rng
from songstage.engine.scenes.catalog import built_in_card, cards, scene_names
from songstage.engine.scenes.library import solo
from songstage.engine.scenes.sources import Sources
from songstage.engine.scenes.stack import roles_in
from songstage.engine.scenes.take import Take
from songstage.pipeline.assets.plugins import ACTORS, Bundle, Plugins
from songstage.pipeline.authoring.bench.synthetic_song import synthetic_score, synthetic_signals
from songstage.pipeline.bank.plugins import local_plugins
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.plugin_scenes import bundles_in, card_in, plugin_card, sources_of
from songstage.pipeline.film.steps.actors import cast_of
from songstage.pipeline.film.steps.analyze import signals_of
from songstage.pipeline.film.steps.bake import body_of
from songstage.pipeline.film.steps.direct import plan_of
from songstage.pipeline.film.steps.identity import identity_of


@dataclass(frozen=True, eq=False)
class BenchFixture:
    """A song's look, cast, shots and signals, in which any scene can be drawn."""

    identity: Identity
    actors: dict[str, ActorSpec]  # by role
    shots: tuple[Shot, ...]
    signals: Signals
    film: Film | None = None
    code: Plugins = field(default_factory=local_plugins)  # the user's scenes and actors

    @classmethod
    def synthetic(cls, seed: int = 0, world: str | None = None, colours: Sequence[str] = ()) -> Self:
        if world is not None and world not in WORLDS:
            raise UserError(f"there is no world called {world!r}{nearest(world, WORLDS)}")
        identity = restyled(identify(synthetic_score(seed).summary, seed, "bench"), world, colours)
        actors = {actor.role: actor for actor in cast_actors(identity).actors}
        shots = direct(synthetic_score(0), identity, cards(), Steering()).shots
        return cls(identity, actors, shots, synthetic_signals())

    @classmethod
    def of(cls, film: Film) -> Self:
        actors = {actor.role: actor for actor in cast_of(film).actors}
        return cls(identity_of(film), actors, plan_of(film).shots, signals_of(film), film, film.code)

    @property
    def duration(self) -> float:
        return self.shots[-1].end

    @cached_property
    def showpiece(self) -> float:
        """The default time to draw, in seconds: the middle of the tensest shot that is not a close-up."""
        shot = max(self.shots, key=lambda shot: (shot.size != "close", shot.tension))
        return (shot.start + shot.end) / 2

    def shot_at(self, t: float) -> Shot:
        return self.shots[max(0, bisect_right(self.shots, t, key=lambda shot: shot.start) - 1)]

    def take(self, scene: str, t: float, bundle: Bundle | None = None, **changes: Any) -> Take:
        """Returns the shot at `t` showing a scene or a location, without layers or fades, and with `changes`.

        The scene comes from `bundle` if one is given, and is otherwise built in or in `code`.
        """
        card = card_in(scene, bundle, self.code) if bundle else self._card(scene)
        shot = self._plain_shot(t, card, changes)
        params = card.resolve(self.identity, shot.tension, Rng(shot.place))
        shot = shot.model_copy(update={"params": params | dict(changes.get("params", {}))})
        others = shot.model_copy(update=solo.CARD.shown) if bundle else shot
        return self.take_of_shot(shot, sources_of([*bundles_in(others, self.code), *filter(None, [bundle])]))

    def take_of_shot(self, shot: Shot, sources: Sources) -> Take:
        actors = {role: self._actor(role) for role in roles_in(shot, sources)}
        bodies = {role: self._body(actor) for role, actor in actors.items()}
        return Take(shot, self.identity, actors, bodies, self.signals, sources=sources)

    def take_of_actor(self, name: str, t: float, bundle: Bundle, plan: str | None, **changes: Any) -> Take:
        """Returns a take for `turntable`, with the actor of `bundle` in the role `name`."""
        own = load_archetype(bundle.entry, bundle.files)
        if plan is not None:
            if plan not in own.plans:
                raise UserError(f"{name} has no body plan called {plan!r}; it has {', '.join(own.plans)}")
            own = replace(own, plans={plan: own.plans[plan]})
        if not bundle.entry.startswith(f"{ACTORS}/"):  # a built-in actor's file declares neither of these
            roles = [role for role, actor in self.actors.items() if actor.archetype == name]
            own = replace(own, roles=(*roles, *own.roles), stands=name in STANDING)
        actor = cast_in_new_role(name, bundle.entry, own, self.actors, self.identity)
        bodies = {name: _baked(actor, tuple(bundle.files.items()))}
        shot = self._plain_shot(t, solo.CARD, changes)
        return Take(shot, self.identity, {name: actor}, bodies, self.signals)

    def _card(self, scene: str) -> SceneCard:
        if scene in scene_names() or scene in LOCATION_FILES.keys() - self.code.scenes:
            return built_in_card(scene)
        if scene not in self.code.scenes:
            known = [*scene_names(), *LOCATION_FILES, *self.code.scenes]
            raise UserError(f"there is no scene called {scene!r}{nearest(scene, known)}")
        return plugin_card(scene, self.code)

    def _actor(self, role: str) -> ActorSpec:
        if role in self.actors:
            return self.actors[role]
        bundle = self.code.actor(role)
        own = load_archetype(bundle.entry, bundle.files)
        return cast_in_new_role(role, bundle.entry, own, self.actors, self.identity)

    def _body(self, actor: ActorSpec) -> Body:
        if self.film and actor == self.actors.get(actor.role):
            return body_of(self.film, actor)
        is_own = actor.archetype.startswith(f"{ACTORS}/")
        return _baked(actor, tuple(self.code.bundle(actor.archetype).files.items()) if is_own else ())

    def _plain_shot(self, t: float, card: SceneCard, changes: dict[str, Any]) -> Shot:
        shot = moved(self.shot_at(t), self.identity, **card.shown)
        return shot.model_copy(update={"fade_in": 0, "fade_out": 0} | changes)


@lru_cache(256)
def _baked(actor: ActorSpec, own: tuple[tuple[str, bytes], ...]) -> Body:
    return bake(actor, own=dict(own))
