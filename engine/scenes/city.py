"""A flight between towers, which banks round a corner and into the sun."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.curves import lerp
from songstage.engine.direction.course import Course, Points
from songstage.engine.direction.flight import Flight, airspeed
from songstage.engine.direction.shot import SceneCard
from songstage.engine.rng import Rng
from songstage.engine.scenes.crowd import CROWD_ROLES, Crowd
from songstage.engine.scenes.formation import FORMATION_ROLES, colossus, formation, leaders_lamp
from songstage.engine.scenes.frame import Frame, Shadowed
from songstage.engine.scenes.streets import BLOCK, city_light
from songstage.engine.scenes.take import Take
from songstage.engine.scenes.town import SIGHT, TOWN_ROLES, Town
from songstage.engine.transforms import vectors

CARD = SceneCard(
    name="city",
    family="travel",
    about="A flight down streets of the song's towers, which banks round corners above a crowd.",
    roles=(*FORMATION_ROLES, *TOWN_ROLES, *CROWD_ROLES),
    suits={"pace": 0.6, "intricate": 0.6},
    tension=0.9,
    repertoire=0.55,
)

TURN_SECONDS = 3.5
PHRASES_A_LEG = 2
FASTEST = 19.0  # metres a second; any faster, and the turn would cut the corner
LEADER_RADIUS = 1.25


def staircase(blocks: int, side: int, altitude: float, turning: float) -> Course:
    """Along x and then to one `side`, by turns. Every waypoint is over a crossing."""

    def waypoints(corner: NDArray[Any]) -> Points:
        return vectors(BLOCK * blocks * ((corner + 1) // 2), side * BLOCK * blocks * (corner // 2), altitude)

    return Course(waypoints, turning)


def flight_of(take: Take) -> Flight:
    shot = take.shot
    seconds = PHRASES_A_LEG * shot.phrase_seconds
    speed = 0.7 * airspeed(shot, take.identity.personality.temperament.pace)
    blocks = max(1, min(round(speed * seconds / BLOCK), int(FASTEST * seconds / BLOCK)))
    altitude = lerp(7.5, 13, min(shot.framing.pitch, 1))
    course = staircase(blocks, Rng(shot.seed).sign("side"), altitude, TURN_SECONDS / seconds)
    # A shot with time for it shows the approach as well.
    lead_in = int(shot.end - shot.start > shot.phrase_seconds + TURN_SECONDS + 3)
    return Flight(take.rhythm, course, PHRASES_A_LEG, lead_in, LEADER_RADIUS)


def stage(take: Take) -> Callable[[float], Frame]:
    shot, flight = take.shot, flight_of(take)
    path = flight.course.position(flight.planned(np.linspace(0, 1, 9)))
    town, crowd, lighting = Town(take, path), Crowd(take, path[0, 2]), city_light(shot)
    # The first turn brings the sun into view, at the end of the street.
    turned = np.ceil(flight.planned(0)) + flight.course.turning
    sunward = flight.heading(turned)
    toward = vectors(np.cos(sunward), np.sin(sunward), 0)
    landmark = flight.course.position(turned) * (1, 1, 0) + 400 * toward + (0, 0, 150)

    def frame(t: float) -> Frame:
        camera = flight.camera(t)
        # Looking up at the towers, and with less bank than in the open, since walls show every degree of it.
        camera = replace(camera, anchor=(0.6 * camera.anchor[0], -0.66), roll=0.62 * camera.roll)
        bodies, impostors = crowd.seen_by(t, camera)
        return Frame(
            camera,
            sunward + 0.03 * np.sign(shot.framing.key_bearing),
            [
                *formation(take, flight, t, wingmen=round(2.4 * take.growth)),
                *bodies,
                *town.around(t, camera.position),
                *colossus(take, t, landmark, 62, sunward + np.pi),
            ],
            leaders_lamp(take, flight, t),
            take.markings("streets", BLOCK, t),
            lighting=lighting,
            sight=SIGHT,
            shadowed=Shadowed(camera.position * (1, 1, 0) + 50 * toward + (0, 0, 25), 110, 45),
            impostors=impostors,
        )

    return frame
