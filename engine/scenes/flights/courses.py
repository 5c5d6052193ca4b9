"""The courses that the flights take through space and over open ground."""

import numpy as np

from songstage.engine.direction.course import Zigzag
from songstage.engine.direction.flight import Flight, airspeed
from songstage.engine.easing import lerp
from songstage.engine.rng import Rng
from songstage.engine.scenes.take import Take

ALTITUDE = 5000.0  # far above z = 0, where the ground would clip bodies


def through_space(take: Take, *, gives_way: bool, winding: float = 1.0) -> tuple[Zigzag, Flight]:
    """Return a course that winds in three dimensions high above the ground, and a flight along it."""
    shot = take.shot
    leg, slope = 1.8 * shot.phrase_seconds * airspeed(shot, take.identity), winding * shot.haste
    way = Zigzag(Rng(shot.place), leg, 0.95 * slope, 0.3 * slope, ALTITUDE, turning=0.65)
    return way, Flight(take.rhythm, way.course, phrases_a_leg=2, gives_way=gives_way)


def over_land(take: Take, *, gives_way: bool, winding: float = 1.0) -> tuple[Zigzag, Flight]:
    """Return a low, level course in long banked turns, and a flight along it."""
    shot = take.shot
    leg, slope = 1.7 * shot.phrase_seconds * airspeed(shot, take.identity), winding * np.sqrt(shot.haste)
    way = Zigzag(Rng(shot.place), leg, slope, altitude=lerp(7, 12, shot.framing.pitch), turning=0.75)
    return way, Flight(take.rhythm, way.course, phrases_a_leg=2, gives_way=gives_way)
