"""A low flight in long banked turns over open country."""

from dataclasses import replace

from songstage.engine.direction.card import SceneCard
from songstage.engine.scenes.flights.courses import open_flight
from songstage.engine.scenes.flights.kinds import kind_of, kind_param
from songstage.engine.scenes.flights.landscapes import KINDS
from songstage.engine.scenes.flights.relief import floor_over
from songstage.engine.scenes.flights.route import Route, colossus_of, flight_through
from songstage.engine.scenes.frame import FrameAt
from songstage.engine.scenes.groups.formation import FORMATION_ROLES, Formation
from songstage.engine.scenes.take import Take

CARD = SceneCard(
    name="terrain",
    family="travel",
    about="A low flight over dunes, alps, karst towers, mesas, volcanoes or terraced hills.",
    roles=(*FORMATION_ROLES, "pylon"),
    params={"kind": kind_param(KINDS)},
    consumes=("low", "beat", "tension"),
    traits=("angular", "pace"),
    suits={"angular": 0.4, "radiant": 0.55, "electronic": 0.25},
    tags=("hills", "mountains", "lake", "sea", "island", "water", "nature", "flight", "panorama", "volcano"),
    tension=0.5,
    repertoire=0.55,
)


def stage(take: Take) -> FrameAt:
    kind = kind_of(take, CARD, KINDS)
    way, flight = open_flight(take, kind, winding=0.7, gives_way=True)
    formation = Formation(take, flight, room=0.45)
    route = Route(take, way, flight, "pylon", colossus_of(formation, 285, height=115, radius=110))
    place = kind.build(route)
    if place.relief:
        formation = replace(formation, flight=replace(flight, floor=floor_over(place.relief, way)))
    return flight_through(place, route, formation)
