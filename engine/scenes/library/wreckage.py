"""A flight through the wreck of a space station."""

from functools import partial

from songstage.engine.direction.card import SceneCard
from songstage.engine.scenes.frame import FrameAt
from songstage.engine.scenes.groups.formation import FORMATION_ROLES, Formation
from songstage.engine.scenes.sets.drift import Tier, debris_field, space_flight, space_lighting
from songstage.engine.scenes.sets.hulk import Hulk
from songstage.engine.scenes.take import Take

CARD = SceneCard(
    name="wreckage",
    family="travel",
    about="A flight through the tumbling panels, struts and rings of a broken station.",
    roles=(*FORMATION_ROLES, "wreck"),
    consumes=("low", "beat", "tension"),
    traits=("pace",),
    suits={"angular": 0.7, "electronic": 1, "harshness": 0.5},
    tags=("space", "spaceship", "sci-fi", "machine", "glider", "panorama"),
    tension=0.9,
    also_at=0.05,
    resembles="void",
    repertoire=0.3,
)

ACCENTED = 0.3
_tier = partial(Tier, accented=ACCENTED)
TIERS = (
    _tier(("panel", "strut", "module"), cell=130, radius=(22, 48), density=(0.07, 0.1), tumble=0.05),
    _tier(("panel", "strut", "panel"), cell=36, radius=(2.5, 9), density=(0.11, 0.16), tumble=0.2),
    _tier(("shard",), cell=13, radius=(0.3, 1.3), density=(0.18, 0.3), tumble=0.7),
)


def stage(take: Take) -> FrameAt:
    world = take.shot.lighting
    way, flight = space_flight(take, gives_way=False)
    # Pale against a dark sky, and dark against a pale one.
    paint = take.identity.palette.tone(0.6 if max(world.sky_colour) < 0.1 else 0.3, 0.04, 0.1)
    # Low over the planet, where the air still glows and each ring is paler than the one before it.
    fog = 0.0014 if world.printed else 0.0036
    air = space_lighting(
        world, planet_radius=1.3, fog_start=65, fog_density=fog, cloud_cover=0.5, key_aside=1.6
    )
    hulk = Hulk(take, way, paint, ACCENTED)
    return debris_field(Formation(take, flight, wingmen=0), way, "wreck", TIERS, paint, air, hulk.seen_from)
