"""A low flight along a gorge that winds gently."""

from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.course import Zigzag
from songstage.engine.direction.flight import Flight, airspeed
from songstage.engine.easing import lerp
from songstage.engine.rng import Rng
from songstage.engine.scenes.flights.gorges import KINDS
from songstage.engine.scenes.flights.kinds import kind_of, kind_param
from songstage.engine.scenes.flights.route import Route, colossus_of, flight_through
from songstage.engine.scenes.frame import FrameAt
from songstage.engine.scenes.groups.formation import FORMATION_ROLES, Formation
from songstage.engine.scenes.take import Take

CARD = SceneCard(
    name="rift",
    family="travel",
    about="A flight down a slot canyon, a basalt gorge, a crevasse, a valley of arches or a built trench.",
    roles=(*FORMATION_ROLES, "pylon"),
    params={"kind": kind_param(KINDS)},
    consumes=("low", "beat", "tension"),
    traits=("angular", "pace"),
    suits={"angular": 0.55, "solid": 0.6, "electronic": 0.35},
    tags=("canyon", "river", "mountains", "nature", "flight", "panorama"),
    tension=0.6,
    repertoire=0.42,
)


def stage(take: Take) -> FrameAt:
    shot, kind = take.shot, kind_of(take, CARD, KINDS)
    leg = 2 * shot.phrase_seconds * kind.pace * airspeed(shot, take.identity)
    altitude = kind.altitude + lerp(-2, 2, shot.framing.pitch)
    way = Zigzag(Rng(shot.place), leg, sideways=min(0.6, 125 / leg), turning=0.7, altitude=altitude)
    flight = Flight(take.rhythm, way.course, phrases_a_leg=2, leeway=0.65)
    formation = Formation(take, flight, room=0.34)  # so that no wingman meets a pylon that leans inward
    route = Route(take, way, flight, "pylon", colossus_of(formation, 220, height=104, radius=88))
    return flight_through(kind.build(route), route, formation)
