"""A flight through what is left of a station."""

from collections.abc import Callable

from songstage.engine.direction.card import SceneCard
from songstage.engine.scenes.drift import Tier, flight_through
from songstage.engine.scenes.formation import FORMATION_ROLES
from songstage.engine.scenes.frame import Frame
from songstage.engine.scenes.take import Take

CARD = SceneCard(
    name="wreckage",
    family="travel",
    about="A flight through the tumbling panels, struts and rings of a broken station.",
    roles=(*FORMATION_ROLES, "wreck"),
    consumes=("low", "beat", "tension"),
    traits=("pace",),
    suits={"angular": 0.7},
    tension=0.9,
    also_at=0.05,
    dark=True,
    resembles="void",
    repertoire=0.3,
)

ACCENTED = 0.3
TIERS = (
    Tier(("ring", "module"), cell=125, radius=(40, 85), density=(0.18, 0.28), tumble=0.05, accented=ACCENTED),
    Tier(
        ("panel", "strut", "module"),
        cell=33,
        radius=(5, 15),
        density=(0.16, 0.26),
        tumble=0.2,
        accented=ACCENTED,
    ),
    Tier(("shard",), cell=13, radius=(0.5, 1.9), density=(0.2, 0.42), tumble=0.7, accented=ACCENTED),
)


def stage(take: Take) -> Callable[[float], Frame]:
    return flight_through(take, "wreck", TIERS, take.identity.palette.tone(0.68, 0.025, 0.1))
