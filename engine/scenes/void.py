"""A flight through a field of rocks, with no ground below."""

from collections.abc import Callable

from songstage.engine.direction.card import SceneCard
from songstage.engine.scenes.drift import Tier, flight_through
from songstage.engine.scenes.formation import FORMATION_ROLES
from songstage.engine.scenes.frame import Frame
from songstage.engine.scenes.take import Take

CARD = SceneCard(
    name="void",
    family="travel",
    about="A flight through drifting rocks, some split by crystals of the song's own form.",
    roles=(*FORMATION_ROLES, "rock"),
    consumes=("low", "beat", "tension"),
    traits=("pace",),
    suits={"solid": 0.4},
    tension=0.05,
    also_at=0.9,
    dark=True,
    repertoire=0.3,
)

TIERS = (
    Tier(
        ("boulder", "slab", "boulder", "slab", "geode"),
        cell=105,
        radius=(16, 52),
        density=(0.28, 0.44),
        tumble=0.04,
    ),
    Tier(("boulder", "slab", "geode", "seam"), cell=34, radius=(2, 12), density=(0.28, 0.48), tumble=0.14),
    Tier(("boulder", "slab"), cell=13, radius=(0.2, 1.1), density=(0.2, 0.55), tumble=0.5),
)


def stage(take: Take) -> Callable[[float], Frame]:
    return flight_through(take, "rock", TIERS, take.identity.palette.tone(0.5, 0.035, 0.1))
