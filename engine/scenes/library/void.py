"""A flight among things that float, with no ground below."""

from songstage.engine.direction.card import SceneCard
from songstage.engine.scenes.flights.courses import open_flight
from songstage.engine.scenes.flights.fields import KINDS
from songstage.engine.scenes.flights.kinds import kind_of, kind_param
from songstage.engine.scenes.flights.route import Route, colossus_of, flight_through
from songstage.engine.scenes.frame import FrameAt
from songstage.engine.scenes.groups.formation import FORMATION_ROLES, Formation
from songstage.engine.scenes.take import Take

CARD = SceneCard(
    name="void",
    family="travel",
    about="A night flight among asteroids, ice, floating islands, monoliths or lanterns.",
    roles=(*FORMATION_ROLES, "rock"),
    params={"kind": kind_param(KINDS)},
    consumes=("low", "beat", "tension"),
    traits=("pace",),
    suits={"solid": 0.4, "electronic": 1, "space": 0.5},
    tags=("space", "sci-fi", "glider", "panorama"),
    tension=0.05,
    also_at=0.9,
    dark=True,
    repertoire=0.3,
)


def stage(take: Take) -> FrameAt:
    kind = kind_of(take, CARD, KINDS)
    way, flight = open_flight(take, kind, winding=0.7, gives_way=True)
    formation = Formation(take, flight, wingmen=0, pale=True)
    route = Route(take, way, flight, "rock", colossus_of(formation, 280, height=75, radius=120))
    return flight_through(kind.build(route), route, formation)
