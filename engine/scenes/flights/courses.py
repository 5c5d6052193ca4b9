"""The course of a flight through space or over open ground."""

import numpy as np

from songstage.engine.direction.course import Zigzag
from songstage.engine.direction.flight import Flight, airspeed
from songstage.engine.easing import lerp
from songstage.engine.rng import Rng
from songstage.engine.scenes.flights.kinds import SPACE, FlightKind
from songstage.engine.scenes.take import Take


def open_flight(take: Take, kind: FlightKind, *, winding: float, gives_way: bool) -> tuple[Zigzag, Flight]:
    """Return a course in long banked turns, and a flight along it. In `SPACE` it also climbs and dives."""
    shot, in_space = take.shot, kind.altitude == SPACE
    leg = 1.75 * shot.phrase_seconds * kind.pace * airspeed(shot, take.identity)
    slope = winding * np.sqrt(shot.haste)
    altitude = kind.altitude * Rng(take.identity.seed).uniform("altitude", 1, 1.45) + lerp(
        -2, 2, shot.framing.pitch
    )
    way = Zigzag(Rng(shot.place), leg, slope, 0.3 * slope * in_space, altitude, turning=0.72)
    return way, Flight(take.rhythm, way.course, phrases_a_leg=2, gives_way=gives_way)
