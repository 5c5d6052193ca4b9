"""The course of a flight through space or over open ground."""

import numpy as np

from songstage.engine.direction.course import Zigzag
from songstage.engine.direction.flight import Flight, airspeed
from songstage.engine.easing import lerp
from songstage.engine.rng import Rng
from songstage.engine.scenes.take import Take

SPACE = 5000.0  # an altitude far above z = 0, where the ground would clip bodies


def open_flight(take: Take, altitude: float, *, winding: float, gives_way: bool) -> tuple[Zigzag, Flight]:
    """Return a course in long banked turns, and a flight along it. In `SPACE` it also climbs and dives."""
    shot = take.shot
    leg, slope = 1.75 * shot.phrase_seconds * airspeed(shot, take.identity), winding * np.sqrt(shot.haste)
    altitude += lerp(-2, 3, shot.framing.pitch)
    way = Zigzag(Rng(shot.place), leg, slope, 0.3 * slope * (altitude > SPACE / 2), altitude, turning=0.72)
    return way, Flight(take.rhythm, way.course, phrases_a_leg=2, gives_way=gives_way)
