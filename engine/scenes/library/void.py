"""A flight through a field of rocks, with no ground below."""

from dataclasses import replace

import numpy as np

from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.course import Points
from songstage.engine.look.lighting import Lighting
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch, FrameAt
from songstage.engine.scenes.groups.formation import FORMATION_ROLES, Formation
from songstage.engine.scenes.sets.drift import Tier, debris_field, space_flight, space_lighting
from songstage.engine.scenes.take import Take

CARD = SceneCard(
    name="void",
    family="travel",
    about="A flight through drifting rocks, some split by crystals of the song's own form.",
    roles=(*FORMATION_ROLES, "rock"),
    consumes=("low", "beat", "tension"),
    traits=("pace",),
    suits={"solid": 0.4, "electronic": 1, "space": 0.5},
    tags=("space", "sci-fi", "glider", "panorama"),
    tension=0.05,
    also_at=0.9,
    dark=True,
    repertoire=0.3,
)

LARGE = ("slab", "splinter", "splinter", "seam")
MEDIUM = ("boulder", "slab", "splinter", "splinter", "geode")
TIERS = (
    Tier(LARGE, cell=190, radius=(45, 130), density=(0.14, 0.2), tumble=0.02),
    Tier(MEDIUM, cell=48, radius=(3, 20), density=(0.36, 0.52), tumble=0.12),
    Tier(("splinter", "slab"), cell=13, radius=(0.2, 1.1), density=(0.3, 0.55), tumble=0.5),
)
CLIMAX_TIERS = replace(TIERS[1], cell=32, radius=(1.5, 6)), TIERS[2]  # none hides the colossus


def stage(take: Take) -> FrameAt:
    way, flight = space_flight(take, gives_way=True)
    formation = Formation(take, flight, wingmen=0, pale=True)
    beyond = formation.landmark(280, apart=0.55) + np.array([0, 0, 75])

    def colossus(eye: Points, t: float) -> list[Batch]:
        return formation.colossus(t, beyond, 120, flight.heading(flight.planned(0.5)) + np.pi)

    paint = take.identity.palette.tone(0.62 if take.shot.lighting.printed else 0.54, 0.06, 0)
    tiers = CLIMAX_TIERS if take.shot.act == "climax" else TIERS
    return debris_field(formation, way, "rock", tiers, paint, _night(take), colossus)


def _night(take: Take) -> Lighting:
    """Return a night sky for any world. Only the planet's atmosphere keeps the world's colours."""
    lighting, tone = take.shot.lighting, take.identity.palette.tone
    glow = np.array(lighting.glow_colour)
    lit = {"glow_colour": tuple(glow * max(1, 2.5 / glow.max())), "bloom_power": 0.45}
    ringed = take.shot.act != "climax"  # the colossus has only a horizon behind it
    return space_lighting(
        lighting,
        planet_radius=Rng(take.shot.place).uniform("planet", 0.28, 0.38) if ringed else 1.1,
        ringed=ringed,
        halo_colour=tuple(0.6 * np.array(lighting.halo_colour)),
        fill_colour=tuple(1.3 * np.array(lighting.fill_colour)),
        cloud_cover=0.42,
        fog_start=110,
        fog_density=0.0004 if lighting.printed else 0.0016,
        zenith_colour=tone(0.17, 0.05, 0),
        sky_colour=tone(0.36, 0.09, 0.05),
        star_power=1.6,
        **({} if lighting.printed else lit),
    )
