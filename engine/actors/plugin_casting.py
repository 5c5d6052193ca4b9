"""Casts plugin archetypes, each by replacing the built-in archetype that a role was given."""

from collections.abc import Mapping

from songstage.engine.actors.archetypes import plans_of
from songstage.engine.actors.cast import ROLES, placement_and_drift
from songstage.engine.actors.plugins import PluginArchetype
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.look.identity import Identity
from songstage.engine.look.personality import affinity
from songstage.engine.look.theme import NO_THEME, Tags, Theme
from songstage.engine.plugin_loader import blaming
from songstage.engine.rng import Rng


def recast_as_plugin(actor: ActorSpec, archetype: str, own: PluginArchetype, identity: Identity) -> ActorSpec:
    """`actor` with a plugin's body plan. It keeps its size, form and colours, so it still fits the song."""
    rng = Rng(actor.seed).fork("guest")
    with blaming(archetype, {}):
        listed = identity.theme.shortlist({name: plan.tags for name, plan in own.plans.items()})
        suited = {name: affinity(identity.personality, own.plans[name].suits) for name in listed}
    name = rng.weighted("plan", suited)
    plan, hover = own.plans[name], 0 if own.stands else ROLES[actor.role].hover
    placement, drift = placement_and_drift(hover, plan.has_front, rng)
    changes = {"archetype": archetype, "plan": name, "rig": plan.rig, "placement": placement}
    return ActorSpec.model_validate(dict(actor) | changes | {"motion": dict(actor.motion) | drift})


def winner(actor: ActorSpec, joining: Mapping[str, PluginArchetype], theme: Theme = NO_THEME) -> str | None:
    """The plugin that takes `actor`'s role, or None if it stays built-in. Equal fits are equally likely."""
    tags: dict[tuple[str | None, str], Tags] = {(None, ""): plans_of(actor.archetype)[actor.plan].tags}
    for name, own in joining.items():
        if actor.role in own.roles:
            tags |= {(name, plan): it.tags for plan, it in own.plans.items()}
    candidates = [name for name, _ in theme.shortlist(tags)]
    return Rng(actor.seed).weighted("guest", dict.fromkeys(candidates, 1.0))


def cast_in_new_role(
    name: str, archetype: str, own: PluginArchetype, cast: Mapping[str, ActorSpec], identity: Identity
) -> ActorSpec:
    """A plugin's actor in the new role `name`, which a scene asks for. Based on the plugin's first role."""
    like = cast[own.roles[0]]
    base = like.kit if isinstance(like.kit, str) else "obelisk"
    like = like.model_copy(update={"seed": Rng(like.seed).fork(name).seed, "kit": base})
    return recast_as_plugin(like, archetype, own, identity).model_copy(update={"role": name})
