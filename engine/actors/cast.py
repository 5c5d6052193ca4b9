"""Who plays in a song: one actor for each role that scenes can call on."""

from collections.abc import Sequence
from typing import NamedTuple

from songstage.engine.actors.archetypes import plans_of
from songstage.engine.actors.kit.bases import SUITS
from songstage.engine.actors.spec import ActorSpec, Cast, ModelFile, Motion, Placement
from songstage.engine.audio.signals import HIGH, LOW, MID
from songstage.engine.easing import TAU, lerp
from songstage.engine.look.identity import Identity
from songstage.engine.look.personality import Personality, affinity
from songstage.engine.look.worlds import WORLDS
from songstage.engine.rng import Rng


class Role(NamedTuple):
    leads: bool  # takes the protagonist's form and base rather than the chorus's
    scale: float
    hover: float  # for an archetype that does not stand
    rate: float
    band: int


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
STANDING = ("structure", "walker", "imported")


def cast_actors(
    identity: Identity, kit_files: Sequence[ModelFile] = (), protagonist: ModelFile | None = None
) -> Cast:
    """The chorus is built on one of `kit_files`, a bank's own bases. `protagonist` replaces the lead."""
    personality, rng = identity.personality, Rng(identity.seed)
    suited = {name: affinity(personality, wanted) for name, wanted in SUITS.items()}
    bases: list[str | ModelFile] = [*rng.ranked("kit", suited)[:2]]
    if kit_files:
        bases[-1] = min(kit_files, key=lambda file: rng.uniform(f"kit:{file.sha256}"))
    actors: list[ActorSpec] = []
    for name, role in ROLES.items():
        draw = rng.fork(f"actor:{name}")
        archetype, base = draw.weighted("archetype", _archetypes(name, personality)), bases[role.leads - 1]
        if protagonist and name == "protagonist":
            archetype, base = "imported", protagonist
        actors.append(_actor(name, archetype, base, identity, draw, [each.plan for each in actors]))
    return Cast(actors=tuple(actors))


def _archetypes(role: str, personality: Personality) -> dict[str, float]:
    pace = personality.temperament.pace
    return {
        "protagonist": {
            "monolith": 1.0,
            "emblem": 0.55 + 0.3 * personality.intricate,
            "geodesic": 0.45 * personality.solid * (personality.angular + 0.3),
            "walker": 0.4 * (1 - personality.solid / 2) * (1 - abs(2 * pace - 1)),
        },
        "chorus": {"structure": 1.0, "walker": 0.2 * pace},
        "pylon": {"structure": 1.0},
        "citizen": {"walker": 1.0},
        "token": {"relic": 1.0},
    }.get(role, {role: 1.0})


def _actor(
    name: str, archetype: str, base: str | ModelFile, identity: Identity, rng: Rng, taken: list[str]
) -> ActorSpec:
    role, plans = ROLES[name], plans_of(archetype)
    weights = {
        plan: affinity(identity.personality, it.suits) ** 0.45
        for plan, it in plans.items()
        if plan not in taken
    }
    plan = rng.weighted("plan", weights)
    hover = 0 if archetype in STANDING else role.hover
    faces_front = plans[plan].has_front
    swapped = name == "token" or (name == "protagonist" and WORLDS[identity.world].lead_in_trim)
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
        placement=Placement(hover=hover, heading=0 if faces_front else rng.uniform("heading", 0, TAU)),
        motion=Motion(
            bob=0.17 * hover,
            turn=0 if faces_front or not hover else 0.14 * rng.sign("turn"),
            rate=role.rate * lerp(0.7, 1.3, identity.personality.temperament.pace),
            band=role.band,
            pace=0.5 if role.leads else 1.0,
        ),
    )
