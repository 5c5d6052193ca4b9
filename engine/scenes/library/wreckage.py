"""A flight through the remains of something huge."""

from songstage.engine.direction.card import SceneCard
from songstage.engine.scenes.flights.courses import open_flight
from songstage.engine.scenes.flights.kinds import kind_of, kind_param
from songstage.engine.scenes.flights.route import Route, flight_through
from songstage.engine.scenes.flights.wrecks import KINDS
from songstage.engine.scenes.frame import FrameAt
from songstage.engine.scenes.groups.formation import FORMATION_ROLES, Formation
from songstage.engine.scenes.take import Take

CARD = SceneCard(
    name="wreckage",
    family="travel",
    about="A flight through a broken station, girders, a drifting cathedral, wrecked ships or a skeleton.",
    roles=(*FORMATION_ROLES, "wreck"),
    params={"kind": kind_param(KINDS)},
    consumes=("low", "beat", "tension"),
    traits=("pace",),
    suits={"angular": 0.7, "electronic": 1, "harshness": 0.5},
    tags=("space", "spaceship", "sci-fi", "machine", "glider", "panorama"),
    tension=0.9,
    also_at=0.05,
    resembles="void",
    repertoire=0.3,
)


def stage(take: Take) -> FrameAt:
    kind = kind_of(take, CARD, KINDS)
    way, flight = open_flight(take, kind, winding=0.55, gives_way=False)
    route = Route(take, way, flight, "wreck")
    return flight_through(kind.build(route), route, Formation(take, flight, wingmen=0))
