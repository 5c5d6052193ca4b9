"""Chooses a song's actors: one ActorSpec for each role that a scene can ask for."""

from collections.abc import Sequence
from typing import NamedTuple

from songstage.engine.actors.archetypes import plans_of
from songstage.engine.actors.kit.bases import SUITS, TAGS
from songstage.engine.actors.spec import CREATURE, FIGURE, ActorSpec, BodyMotion, Cast, ModelFile, Placement
from songstage.engine.audio.signals import HIGH, LOW, MID
from songstage.engine.easing import TAU, lerp
from songstage.engine.look.identity import Identity
from songstage.engine.look.personality import Personality, affinity, split_affinity
from songstage.engine.look.theme import NAMED
from songstage.engine.look.worlds import WORLDS
from songstage.engine.rng import Rng


class Role(NamedTuple):
    leads: bool  # takes the protagonist's form and base rather than the chorus's
    scale: float  # metres along the longest side
    hover: float  # metres above the ground, unless the archetype is in STANDING
    rate: float  # multiplies the speed of sway and spin
    band: int  # the frequency band that drives its glow


ROLES = {
    "protagonist": Role(leads=True, scale=13, hover=2.0, rate=1, band=MID),
    "chorus": Role(leads=False, scale=7.5, hover=1.0, rate=1, band=LOW),
    "pylon": Role(leads=True, scale=18, hover=0, rate=0.7, band=LOW),
    "vehicle": Role(leads=False, scale=11, hover=0.5, rate=1.6, band=MID),
    "walker": Role(leads=False, scale=5.5, hover=0, rate=1, band=LOW),
    "relic": Role(leads=True, scale=1, hover=0, rate=1, band=LOW),
    "token": Role(leads=False, scale=1, hover=0, rate=1, band=MID),
    "tracery": Role(leads=True, scale=1, hover=0, rate=1, band=LOW),
    "swarm": Role(leads=False, scale=0.6, hover=0, rate=5, band=HIGH),
    "rock": Role(leads=True, scale=12, hover=0, rate=1, band=LOW),
    "wreck": Role(leads=True, scale=12, hover=0, rate=1, band=LOW),
    "building": Role(leads=True, scale=100, hover=0, rate=1, band=LOW),
    "citizen": Role(leads=True, scale=2.4, hover=0, rate=1, band=LOW),
}
NAMED_BEING = 1.4  # the fit of a creature that is named, which no place or mood reaches
STANDING = ("structure", "walker", "imported", FIGURE, CREATURE)


def cast_actors(
    identity: Identity, kit_files: Sequence[ModelFile] = (), protagonist: ModelFile | None = None
) -> Cast:
    """One of `kit_files` becomes the base of the roles that do not lead. `protagonist` replaces that role."""
    rng = Rng(identity.seed)
    bases: list[str | ModelFile] = [*_bases(identity, rng)]
    if kit_files:
        bases[-1] = min(kit_files, key=lambda file: rng.uniform(f"kit:{file.sha256}"))
    actors: list[ActorSpec] = []
    for name, role in ROLES.items():
        draw = rng.fork(f"actor:{name}")
        archetypes, base = _archetypes(name, identity.personality), bases[role.leads - 1]
        if protagonist and name == "protagonist":
            archetypes, base = {"imported": 1.0}, protagonist
        archetype, plan = _body_plan(name, archetypes, identity, draw, [each.plan for each in actors])
        actors.append(actor_spec(name, archetype, plan, base, identity, draw))
    return Cast(actors=tuple(actors))


def placement_and_drift(hover: float, has_front: bool, rng: Rng) -> tuple[Placement, dict[str, float]]:
    """For an actor `hover` metres above the ground: its Placement, and the `bob` and `turn` of its motion."""
    placement = Placement(hover=hover, heading=0 if has_front else rng.uniform("heading", 0, TAU))
    return placement, {"bob": 0.17 * hover, "turn": 0 if has_front or not hover else 0.14 * rng.sign("turn")}


def _bases(identity: Identity, rng: Rng) -> list[str]:
    """The kit bases of the roles that lead, and of the others."""
    suited = {name: affinity(identity.personality, wanted) for name, wanted in SUITS.items()}
    chosen: list[str] = []
    for _ in range(2):
        listed = identity.theme.shortlist({name: tags for name, tags in TAGS.items() if name not in chosen})
        chosen.append(rng.weighted("kit", {name: suited[name] for name in listed}))
    return chosen


def _archetypes(role: str, personality: Personality) -> dict[str, float]:
    pace = personality.temperament.pace
    return {
        "protagonist": {
            FIGURE: 8.0,
            # These do not act. They lead only if `about` says abstract, or names a being that they show.
            **dict.fromkeys(("monolith", "emblem", "geodesic"), 0.0),
            CREATURE: 0.2 + 4.2 * (1 - personality.electronic) * personality.space * (1.3 - 0.6 * pace),
        },
        "chorus": {"structure": 1.0, "walker": 0.2 * pace},
        "pylon": {"structure": 1.0},
        "citizen": {"walker": 1.0},
        "token": {"relic": 1.0},
    }.get(role, {role: 1.0})


def _body_plan(
    role: str, archetypes: dict[str, float], identity: Identity, rng: Rng, taken: list[str]
) -> tuple[str, str]:
    """An archetype and one of its plans. Roles share a plan only if the theme names it or allows no other."""
    theme = identity.theme
    tags = {(kind, plan): it.tags for kind in archetypes for plan, it in plans_of(kind).items()}
    allowed = {option: tags[option] for option in theme.allowed(tags)}
    # The chorus stands round the lead, which would be lost among its own kind.
    lead = taken[:1] if role == "chorus" else []
    free = {
        option: own
        for option, own in allowed.items()
        if option[1] not in (lead if theme.fit(own) >= NAMED else taken)
    }
    free = free or allowed
    if role == "protagonist":
        acts = theme.fit(["abstract"]) == 0
        free = {
            it: own
            for it, own in free.items()
            if bool(archetypes[it[0]]) == acts or theme.fit(own[:1]) >= NAMED_BEING
        } or free
    # Only for the lead does the theme choose the archetype, or every creature would bring a chorus of others.
    listed = theme.shortlist(free) if role == "protagonist" else [*free]
    # An animal that is named is a creature, rather than an emblem of one or a mask.
    named = [option for option in free if option[0] == CREATURE and theme.fit(free[option][:1]) >= NAMED]
    listed = named or listed
    archetype = rng.weighted("archetype", {kind: archetypes[kind] + 1e-6 for kind, _ in listed})
    weights = {}
    for _, plan in theme.shortlist({option: free[option] for option in listed if option[0] == archetype}):
        form, genre = split_affinity(identity.personality, plans_of(archetype)[plan].suits)
        weights[plan] = form**0.45 * genre ** (2.5 if archetype == FIGURE else 1)  # a costume names a genre
    return archetype, rng.weighted("plan", weights)


def actor_spec(
    name: str, archetype: str, plan: str, base: str | ModelFile, identity: Identity, rng: Rng
) -> ActorSpec:
    role, plans = ROLES[name], plans_of(archetype)
    hover = 0 if archetype in STANDING else role.hover
    placement, drift = placement_and_drift(hover, plans[plan].has_front, rng)
    swapped = name == "token" or (name == "protagonist" and WORLDS[identity.world].lead_in_trim)
    rate = role.rate * lerp(0.7, 1.3, identity.personality.temperament.pace)
    return ActorSpec(
        role=name,
        archetype=archetype,
        seed=rng.seed,
        form=identity.protagonist if role.leads else identity.chorus,
        plan=plan,
        kit=base,
        rig=plans[plan].rig,
        palette_map=("trim", "body", "glow") if swapped else ("body", "trim", "glow"),
        scale=role.scale * rng.uniform("scale", 0.92, 1.08),
        placement=placement,
        motion=BodyMotion(
            rate=rate,
            band=role.band,
            pace=0.5 if role.leads and archetype not in (FIGURE, CREATURE) else 1.0,
            **drift,
        ),
    )
