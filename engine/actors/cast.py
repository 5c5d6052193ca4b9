"""Who plays in a song: one actor for each role that scenes can call on."""

from typing import NamedTuple

from songstage.engine.actors.archetypes import plans_of
from songstage.engine.actors.spec import ActorSpec, Cast, Motion, Placement
from songstage.engine.audio.signals import HIGH, LOW, MID
from songstage.engine.curves import lerp
from songstage.engine.look.identity import Identity
from songstage.engine.look.personality import affinity
from songstage.engine.rng import Rng


class Role(NamedTuple):
    archetype: str
    leads: bool  # takes the protagonist's form rather than the chorus's
    scale: float
    hover: float
    bob: float
    rate: float
    band: int


ROLES = {
    "protagonist": Role("monolith", leads=True, scale=13, hover=2.0, bob=0.3, rate=1, band=MID),
    "chorus": Role("structure", leads=False, scale=7.5, hover=0, bob=0, rate=1, band=LOW),
    "pylon": Role("structure", leads=True, scale=18, hover=0, bob=0, rate=0.7, band=LOW),
    "vehicle": Role("vehicle", leads=False, scale=11, hover=0.5, bob=0.12, rate=1.6, band=MID),
    "swarm": Role("swarm", leads=False, scale=0.6, hover=0, bob=0.15, rate=5, band=HIGH),
}


def cast_actors(identity: Identity) -> Cast:
    actors: list[ActorSpec] = []
    for name, role in ROLES.items():
        rng = Rng(identity.seed).fork(f"actor:{name}")
        plans = plans_of(role.archetype)
        taken = [actor.kit for actor in actors if actor.archetype == role.archetype]
        weights = {
            kit: affinity(identity.personality, plan.suits) for kit, plan in plans.items() if kit not in taken
        }
        kit = rng.weighted("kit", weights)
        swapped = name == "chorus" and rng.chance("swap paints", 0.2)
        actors.append(
            ActorSpec(
                role=name,
                archetype=role.archetype,
                seed=rng.seed,
                form=identity.protagonist if role.leads else identity.chorus,
                kit=kit,
                rig=plans[kit].rig,
                palette_map=("trim", "body", "glow") if swapped else ("body", "trim", "glow"),
                scale=role.scale * rng.uniform("scale", 0.92, 1.08),
                placement=Placement(
                    hover=role.hover, heading=0 if plans[kit].has_front else rng.uniform("heading", 0, 6)
                ),
                motion=Motion(
                    bob=role.bob,
                    turn=0 if plans[kit].has_front or not role.hover else 0.14 * rng.sign("turn"),
                    rate=role.rate * lerp(0.7, 1.3, identity.personality.temperament.pace),
                    band=role.band,
                ),
            )
        )
    return Cast(actors=tuple(actors))
