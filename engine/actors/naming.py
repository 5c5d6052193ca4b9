"""The built-in actors that params can name for a role: a body plan, or an archetype for any of its plans."""

from songstage.engine.actors.archetypes import archetypes, plans_of
from songstage.engine.actors.cast import actor_spec
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.look.identity import Identity
from songstage.engine.look.personality import affinity
from songstage.engine.rng import Rng

# Where two archetypes have a plan of one name, it means the earlier one's.
ARCHETYPES_OF = {
    "protagonist": ("figure", "creature", "monolith", "emblem", "geodesic", "walker"),
    "chorus": ("structure", "walker"),
    "pylon": ("structure",),
    "vehicle": ("vehicle",),
    "walker": ("walker",),
    "swarm": ("swarm",),
}


def names_for(role: str) -> dict[str, str]:
    """Each name that `role` takes, with its archetype."""
    names: dict[str, str] = {}
    for archetype in ARCHETYPES_OF[role]:
        for name in (archetype, *plans_of(archetype)) if archetype in archetypes() else ():
            names.setdefault(name, archetype)
    return names


def recast_by_name(actor: ActorSpec, name: str, identity: Identity) -> ActorSpec:
    """`actor` itself if it has that name already, and otherwise another in its role."""
    archetype = names_for(actor.role)[name]
    if actor.archetype == archetype and name in (archetype, actor.plan):
        return actor
    rng, plans = Rng(actor.seed), plans_of(archetype)
    if name not in plans:
        listed = identity.theme.shortlist({name: plan.tags for name, plan in plans.items()})
        name = rng.weighted("plan", {it: affinity(identity.personality, plans[it].suits) for it in listed})
    return actor_spec(actor.role, archetype, name, actor.kit, identity, rng)
