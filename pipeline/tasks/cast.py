"""Specifies a song's actors."""

from collections.abc import Collection, Mapping, Sequence

from songstage.engine.actors.archetypes import archetypes, plans_of
from songstage.engine.actors.cast import STANDING, cast_actors
from songstage.engine.actors.kit.bases import SUITS
from songstage.engine.actors.naming import recast_by_name
from songstage.engine.actors.plugin_casting import recast_as_plugin, winner
from songstage.engine.actors.plugins import PluginArchetype, load_archetype
from songstage.engine.actors.spec import ActorSpec, Cast, KeptActor, ModelFile
from songstage.engine.errors import UserError
from songstage.engine.look.identity import Identity
from songstage.engine.plugin_loader import Files
from songstage.pipeline.base.errors import nearest

# The user's actors, by entry file: the one that params give each role, those that compete for roles, and the
# source files of each.
PluginActors = tuple[Mapping[str, str], Sequence[str], Mapping[str, Files]]


def run(
    identity: Identity,
    kit: Sequence[ModelFile],
    protagonist: ModelFile | None,
    kept: tuple[str, Mapping[str, KeptActor]] | None,
    built_in: Mapping[str, str],
    guests: PluginActors = ({}, (), {}),
) -> dict[str, bytes]:
    """A role that `kept` lacks is cast from the identity. Only params can choose an imported protagonist.

    An actor that params name, `built_in` or a plugin, replaces a kept one. One that only competes does not.
    """
    actors = {actor.role: actor for actor in cast_actors(identity.as_cast(), kit, protagonist).actors}
    named, competing, files = guests
    loaded = {entry: load_archetype(entry, bundle) for entry, bundle in files.items()}

    def recast(role: str, entry: str | None) -> None:
        if entry and actors[role].archetype not in ("imported", entry):
            actors[role] = recast_as_plugin(actors[role], entry, loaded[entry], identity.as_cast())

    for role, actor in list(actors.items()):
        recast(role, winner(actor, {entry: loaded[entry] for entry in competing}, identity.as_cast().theme))
    name, roles = kept or ("", {})
    for role, own in roles.items():
        _check(f"{name}: actors", "role", role, actors)
        if "imported" not in (own.archetype, actors[role].archetype):
            actors[role] = _as_kept(f"{name}: actors.{role}", actors[role], own, kit, loaded)
    for role, entry in named.items():
        recast(role, entry)
    for role, plan in built_in.items():
        if actors[role].archetype != "imported":
            actors[role] = recast_by_name(actors[role], plan, identity.as_cast())
    return {"cast.json": Cast(actors=tuple(actors.values())).model_dump_json(indent=1).encode()}


def _as_kept(
    key: str,
    actor: ActorSpec,
    kept: KeptActor,
    kit: Sequence[ModelFile],
    loaded: Mapping[str, PluginArchetype],
) -> ActorSpec:
    _check(key, "archetype", kept.archetype, [*archetypes(), *loaded])
    plans = loaded[kept.archetype].plans if kept.archetype in loaded else plans_of(kept.archetype)
    _check(key, f"{kept.archetype} plan", kept.plan, plans)
    if isinstance(kept.kit, str):
        _check(key, "kit base", kept.kit, SUITS)
    elif kept.kit not in kit:
        raise UserError(
            f"{key} is built on a file that kit/ no longer has; put it back, or delete that actor"
        )
    grounded = (
        {"placement": kept.placement.model_copy(update={"hover": 0.0})} if kept.archetype in STANDING else {}
    )
    return actor.model_copy(update=dict(kept) | {"rig": plans[kept.plan].rig} | grounded)


def _check(key: str, kind: str, name: str, names: Collection[str]) -> None:
    if name not in names:
        raise UserError(f"{key}: there is no {kind} called {name!r}{nearest(name, names)}")
