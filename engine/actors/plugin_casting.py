"""Casting the user's own archetypes, each of which takes over a role that one of ours was given."""

from collections.abc import Mapping, Sequence

from songstage.engine.actors.cast import ROLES
from songstage.engine.actors.plugins import OwnArchetype
from songstage.engine.actors.spec import ActorSpec, Placement
from songstage.engine.easing import TAU
from songstage.engine.look.identity import Identity
from songstage.engine.look.personality import affinity
from songstage.engine.plugin_loader import blaming
from songstage.engine.rng import Rng


def played_by(actor: ActorSpec, archetype: str, own: OwnArchetype, identity: Identity) -> ActorSpec:
    """With the role's size, form and paints, so that it belongs to the song."""
    rng = Rng(actor.seed).fork("guest")
    with blaming(archetype, {}):
        suited = {name: affinity(identity.personality, plan.suits) for name, plan in own.plans.items()}
    name = rng.weighted("plan", suited)
    plan, hover = own.plans[name], 0 if own.stands else ROLES[actor.role].hover
    turn = 0 if plan.has_front or not hover else 0.14 * rng.sign("turn")
    changes = {
        "archetype": archetype,
        "plan": name,
        "rig": plan.rig,
        "placement": Placement(hover=hover, heading=0 if plan.has_front else rng.uniform("heading", 0, TAU)),
        "motion": dict(actor.motion) | {"bob": 0.17 * hover, "turn": turn},
    }
    return ActorSpec.model_validate(dict(actor) | changes)


def winner(actor: ActorSpec, joining: Mapping[str, OwnArchetype]) -> str | None:
    """Which of those that join the casting takes this role. Each has the chance of all ours together."""
    runners: Sequence[str | None] = [
        None,
        *(name for name, own in joining.items() if actor.role in own.roles),
    ]
    return Rng(actor.seed).weighted("guest", dict.fromkeys(runners, 1.0))


def called_on(
    name: str, archetype: str, own: OwnArchetype, cast: Mapping[str, ActorSpec], identity: Identity
) -> ActorSpec:
    """In a role of its own `name`, for a scene that calls on it. It is modelled on its first role."""
    like = cast[own.roles[0]]
    base = like.kit if isinstance(like.kit, str) else "obelisk"
    like = like.model_copy(update={"seed": Rng(like.seed).fork(name).seed, "kit": base})
    return played_by(like, archetype, own, identity).model_copy(update={"role": name})
