"""Casts and directs one song at many seeds, unsteered, and measures the screen time of what appears."""

import pkgutil
from collections.abc import Callable, Iterable
from typing import get_args

from pydantic_core import to_json

from songstage.engine.actors import library
from songstage.engine.actors.cast import cast_actors
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.audio.score import Score
from songstage.engine.direction.card import LocationCard, SceneCard
from songstage.engine.direction.plan import direct
from songstage.engine.direction.shot import Shot
from songstage.engine.direction.steering import Steering
from songstage.engine.direction.stories import STORIES
from songstage.engine.look.identify import identify
from songstage.engine.look.identity import Lattice
from songstage.engine.look.worlds import WORLDS
from songstage.engine.metrics.census import SEEDS, ActorTraits, Sample

# Only the user can cast an imported model.
ARCHETYPES = sorted({module.name for module in pkgutil.iter_modules(library.__path__)} - {"imported"})


def run(
    score: Score,
    fingerprint: str,
    seed: int,
    cards: tuple[SceneCard, ...],
    locations: tuple[LocationCard, ...],
) -> dict[str, bytes]:
    samples = [_sample(score, fingerprint, seed + step, cards, locations) for step in range(SEEDS)]
    return {"census.json": to_json(samples)}


def likeness(actor: ActorSpec) -> ActorTraits:
    """The traits by which actors are compared, each scaled by its range in engine/look/form.py."""
    profile, assembly = actor.form.profile, actor.form.assembly
    return ActorTraits(
        choices=(actor.archetype, actor.plan, str(actor.kit), assembly.symmetry),
        amounts=(
            (profile.sides - 3) / 5,
            profile.roundness,
            profile.elongation,
            (profile.tilt + 1) / 2,
            profile.notch_count / 5,
            profile.notch_depth,
            profile.hollow,
            actor.form.intricacy,
        ),
    )


def _sample(
    score: Score,
    fingerprint: str,
    seed: int,
    cards: tuple[SceneCard, ...],
    locations: tuple[LocationCard, ...],
) -> Sample:
    identity = identify(score.summary, seed, fingerprint)
    actors = {actor.role: actor for actor in cast_actors(identity).actors}
    plan = direct(score, identity, cards, Steering(), locations)
    archetypes_in = {card.name: {actors[role].archetype for role in card.roles} for card in cards}

    def screen_time(names: Iterable[str], shown: Callable[[Shot], Iterable[str]]) -> dict[str, float]:
        seconds = dict.fromkeys(names, 0.0)
        for shot in plan.shots:
            for name in shown(shot):
                seconds[name] += shot.end - shot.start
        return {name: time / score.duration for name, time in seconds.items()}

    shares = {
        "archetypes": screen_time(
            ARCHETYPES, lambda shot: set().union(*map(archetypes_in.__getitem__, shot.scenes))
        ),
        "worlds": {name: float(name == identity.world) for name in WORLDS},
        "lattices": {name: float(name == identity.lattice) for name in get_args(Lattice)},
        "stories": {name: float(name == plan.story) for name in STORIES},
        "locations": screen_time((it.name for it in locations), lambda shot: filter(None, [shot.location])),
    }
    return Sample(seed=seed, shares=shares, protagonist=likeness(actors["protagonist"]))
