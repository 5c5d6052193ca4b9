"""Chooses a song's actors: one ActorSpec for each role that a scene can ask for."""

from collections.abc import Sequence
from typing import NamedTuple

from songstage.engine.actors.archetypes import plans_of
from songstage.engine.actors.kit.bases import SUITS
from songstage.engine.actors.spec import ActorSpec, BodyMotion, Cast, ModelFile, Placement
from songstage.engine.audio.signals import HIGH, LOW, MID
from songstage.engine.easing import TAU, lerp
from songstage.engine.look.identity import Identity
from songstage.engine.look.personality import Personality, affinity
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
STANDING = ("structure", "walker", "imported")


def cast_actors(
    identity: Identity, kit_files: Sequence[ModelFile] = (), protagonist: ModelFile | None = None
) -> Cast:
    """One of `kit_files` becomes the base of the roles that do not lead. `protagonist` replaces that role."""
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


def placement_and_drift(hover: float, has_front: bool, rng: Rng) -> tuple[Placement, dict[str, float]]:
    """For an actor `hover` metres above the ground: its Placement, and the `bob` and `turn` of its motion."""
    placement = Placement(hover=hover, heading=0 if has_front else rng.uniform("heading", 0, TAU))
    return placement, {"bob": 0.17 * hover, "turn": 0 if has_front or not hover else 0.14 * rng.sign("turn")}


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
        motion=BodyMotion(rate=rate, band=role.band, pace=0.5 if role.leads else 1.0, **drift),
    )
