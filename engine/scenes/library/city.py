"""A flight between towers, which banks round a corner and into the sun."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.audio.signals import LOW
from songstage.engine.direction.camera import Camera
from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.course import Course, Points
from songstage.engine.direction.flight import Flight, airspeed
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.direction.shot import Shot
from songstage.engine.easing import lerp, ramp
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Frame, FrameAt, Shadowed
from songstage.engine.scenes.groups.crowd import CROWD_ROLES, Crowd
from songstage.engine.scenes.groups.formation import FORMATION_ROLES, Formation
from songstage.engine.scenes.sets.streets import BLOCK, city_light
from songstage.engine.scenes.sets.town import SIGHT, TOWN_ROLES, Town
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import vectors

CARD = SceneCard(
    name="city",
    family="travel",
    about="A flight down streets in the song's architecture, which banks round corners above a crowd.",
    roles=(*FORMATION_ROLES, *TOWN_ROLES, *CROWD_ROLES),
    suits={"pace": 0.6, "intricate": 0.6, "electronic": 0.6},
    tags=("city", "glider", "panorama"),
    tension=0.9,
    repertoire=0.42,
)

TURN_SECONDS = (6.0, 3.8)  # in a world of high contrast, where a quick pan would flash, and in a dark one
PRINTED_TURN_SECONDS = 6.0  # since a printed world has only hard edges
MEDIUM_TURN_SECONDS = 18.0  # since a medium also draws every window in full contrast
PHRASES_A_LEG = 2
SAFE_SPEED = 14.0  # metres a second, in a dark world
LONGEST_TURN = 58.0  # metres; any longer, and it would cut the corner
LEADER_RADIUS = 1.25
MOST_BODIES = 6  # few, since the camera is far above them
LARGEST_FILL = 0.56  # keeps the leader small even in a close shot, so that the city shows


def staircase(blocks: int, side: int, altitude: float, turning: float) -> Course:
    """Return a course that alternates legs of `blocks` along x and to one `side`, turning at crossings."""

    def waypoints(corner: NDArray[Any]) -> Points:
        return vectors(BLOCK * blocks * ((corner + 1) // 2), side * BLOCK * blocks * (corner // 2), altitude)

    return Course(waypoints, turning, evenness=2)  # an even turn, since a fast peak would flash


def flight_of(take: Take) -> Flight:
    """Return the shot's flight, with legs and turns timed to its phrases and slow enough not to flash."""
    shot = take.shot
    speed = 0.7 * airspeed(shot, take.identity)
    # A leg is at least a block, which in short phrases is too fast for a world of strong contrast.
    too_fast = BLOCK / (PHRASES_A_LEG * shot.phrase_seconds) > SAFE_SPEED * shot.haste**2
    phrases = PHRASES_A_LEG * (4 if shot.lighting.medium else 2 if too_fast or shot.lighting.printed else 1)
    seconds, speed = phrases * shot.phrase_seconds, speed * shot.haste
    turn = _turn_seconds(shot)
    blocks = max(1, min(round(speed * seconds / BLOCK), int(LONGEST_TURN / turn * seconds / BLOCK)))
    altitude = lerp(7, 11, min(shot.framing.pitch, 1))
    course = staircase(blocks, Rng(shot.seed).sign("side"), altitude, turn / seconds)
    # A shot that is long enough starts one phrase before the turn.
    lead_in = int(shot.end - shot.start > shot.phrase_seconds + turn + 3)
    rhythm = replace(take.rhythm, shot=shot.reframed(fill=min(shot.framing.fill, LARGEST_FILL), aperture=0))
    return Flight(rhythm, course, phrases, lead_in, LEADER_RADIUS, leeway=0.35)


def stage(take: Take) -> FrameAt:
    shot, flight = take.shot, flight_of(take)
    # The path starts early, since the camera trails the leader.
    path = flight.course.position(np.linspace(flight.planned(0) - 0.15, flight.planned(1), 13))
    town, crowd = Town(take, path, flying=True), Crowd(take, path[0, 2], MOST_BODIES)
    lighting = city_light(shot)
    # The first turn brings the sun into view, at the end of the street.
    turned = np.ceil(flight.planned(0)) + flight.course.turning
    sunward = flight.heading(turned)
    toward = vectors(np.cos(sunward), np.sin(sunward), 0)
    landmark = flight.course.position(turned) * (1, 1, 0) + 360 * toward + (0, 0, 135)
    key_azimuth = sunward + 0.03 * np.sign(shot.framing.key_bearing)
    formation = Formation(take, flight, wingmen=2, pale=not shot.lighting.printed)

    def frame(t: float) -> Frame:
        camera = _between_walls(flight.camera(t), take.rhythm, t)
        bodies, impostors = crowd.seen_by(t, camera)
        ahead = lerp(camera.position, camera.subject.centre, 35 / camera.distance)
        # A second copy of a figure or a creature would take half of the city's triangles.
        colossus = [] if formation.lead else formation.colossus(t, landmark, 66, sunward + np.pi)
        return formation.frame(
            t,
            camera,
            key_azimuth,
            bodies + town.around(t, camera) + colossus,
            take.markings("streets", BLOCK, t),
            lighting,
            sight=SIGHT,
            shadowed=Shadowed(ahead * (1, 1, 0) + (0, 0, 16), 60, 24),
            impostors=impostors,
        )

    return frame


def _turn_seconds(shot: Shot) -> float:
    if shot.lighting.medium:
        return MEDIUM_TURN_SECONDS
    return PRINTED_TURN_SECONDS if shot.lighting.printed else lerp(*TURN_SECONDS, ramp(0.6, 1, shot.haste))


def _between_walls(camera: Camera, rhythm: Rhythm, t: float) -> Camera:
    """Return the camera with the street off centre, and half the roll, which walls exaggerate.

    A turn hides the surge on each kick, so the lens also zooms briefly. In a medium that would flash.
    """
    zoom = 0.02 * rhythm.grip(t) * rhythm.shot.tension * rhythm.accent(LOW, t) ** 2
    zoom *= not rhythm.shot.lighting.medium
    anchor = camera.anchor[0] + 0.15 * rhythm.shot.framing.side, camera.anchor[1]
    return replace(camera, anchor=anchor, roll=0.5 * camera.roll, lens=camera.lens * (1 - zoom))
