"""Animates the crowd round a camera: meshes near it, impostors further away, and nothing beyond those."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import Body
from songstage.engine.actors.characters.figure import Clip, Figure, WalkerFigure
from songstage.engine.direction.camera import Camera
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.groups.bodies import bodies_of
from songstage.engine.scenes.groups.citizens import Citizens, Pastime, citizen_positions, citizens_of
from songstage.engine.scenes.groups.impostors import HEADINGS, POSES_OF, Impostors, Posed
from songstage.engine.scenes.sets import layout
from songstage.engine.scenes.sets.streets import BLOCK, at_height, daylight
from songstage.engine.scenes.take import Take

CROWD_ROLES = ("walker", "citizen")
MOST_BODIES = 12
BODIES_WITHIN, FADING_FROM, SEEN_WITHIN = 25.0, 56.0, 70.0  # metres
MOST_CLOSE, CLOSE_WITHIN = 2, 12.0  # how many bodies get finer meshes, and within how many metres
ROAMING = 18.0  # the farthest that a citizen goes from its cell
GREETING = (22.0, 14.0)  # metres from the camera at which a shopkeeper begins and finishes turning to it
CLIPS = np.array([Clip.WALK, Clip.BOW, Clip.BOW, Clip.DANCE, Clip.SIT, Clip.LEAN, Clip.IDLE])  # by pastime


def figures_of(take: Take) -> tuple[Figure, ...]:
    """Return the figures that citizens are drawn as: the user's characters, or else the song's walkers."""
    return take.characters or tuple(
        WalkerFigure(take.actors[role], _never_coarsest(take.bodies[role])) for role in CROWD_ROLES
    )


def _never_coarsest(body: Body) -> Body:
    """Keep the middle meshes in reflections too: impostors are baked from them, and must match there."""
    pieces = {name: replace(it, meshes=(*it.meshes[:2], it.meshes[1])) for name, it in body.pieces.items()}
    return replace(body, pieces=pieces)


class Crowd:
    """One shot's pedestrians, for a camera at about `eye_height`."""

    def __init__(self, take: Take, eye_height: float, most_bodies: int = MOST_BODIES) -> None:
        self._take, self._most_bodies, self.figures = take, most_bodies, figures_of(take)
        # The atlas is baked for the distance at which impostors replace meshes, where a mismatch would show.
        self._elevation = round(float(np.arcsin((eye_height - 1.2) / BODIES_WITHIN)), 1) + 0.0
        self._cached_citizens = lru_cache(2)(self._citizens_near)
        lighting, palette = take.shot.lighting, take.identity.palette
        body, trim = lighting.body_colour, lighting.trim_colour
        self._dyes = np.array([body, body, trim, palette.accent_tone(0.6, 0.17), palette.tone(0.36, 0.09, 0)])

    def about(self, t: float, eye: NDArray[np.float64]) -> Posed:
        """Return the poses of everyone within sight of `eye`."""
        take, citizens = self._take, self._cached_citizens(*eye[:2] // (BLOCK / 2))
        figure = (citizens.body * len(self.figures)).astype(int)
        count = float(take.rhythm.count(t)) * (1 if take.shot.liveliness == 1 else 0.5)
        steps = count * citizens.pace + (citizens.colour * 100 % 1 < 0.5)  # half lead with the other foot
        strides = citizens.height * np.array([each.stride for each in self.figures])[figure]
        place, heading = citizen_positions(citizens, steps * strides)
        feet = at_height(place)
        distance = np.linalg.norm(feet - eye, axis=1)

        keeps, pastime = citizens.pastime == Pastime.KEEP_SHOP, citizens.pastime
        to_camera = np.arctan2(*(eye - feet).T[1::-1])
        turn = (to_camera - heading + np.pi) % TAU - np.pi
        heading = heading + keeps * smoothstep(*GREETING, distance) * turn
        phase = np.select(
            [keeps, pastime == Pastime.TALK, pastime == Pastime.LOOK_ROUND],
            [
                smoothstep(GREETING[1] + 3, GREETING[1] - 4, distance),
                0.11 * (1 + np.cos(TAU * steps / 2)) * smoothstep(-0.4, 0.4, np.sin(0.9 * t + heading * 2.5)),
                0.17 * t + citizens.phase,
            ],
            steps / 2,
        )
        dye = self._dyes[(citizens.colour * len(self._dyes)).astype(int)]
        glow = take.glow(CROWD_ROLES[0], t, distance / 200)
        everyone = Posed(figure, feet, heading, citizens.height, CLIPS[pastime], phase % 1, dye, glow)
        return everyone[distance < SEEN_WITHIN]

    def seen_by(self, t: float, camera: Camera) -> tuple[list[Batch], Impostors]:
        """Return mesh batches for the nearest citizens, and impostors for the rest."""
        posed = self.about(t, camera.position)
        offset = posed.feet - camera.position
        distance = np.linalg.norm(offset, axis=1)
        # Citizens outside the frame show only as shadows, so they are the last to get meshes.
        ahead = offset @ (camera.subject.centre - camera.position) / camera.distance
        rank = distance + 2 * np.maximum(0.5 * distance - ahead, 0) ** 1.5
        reach = np.sort(rank)[self._most_bodies :].min(initial=BODIES_WITHIN)
        near = rank < reach
        bodies = snapped_to_atlas(posed[near], camera.position, smoothstep(0.8 * reach, reach, rank[near]))
        solidity = smoothstep(SEEN_WITHIN, FADING_FROM, distance[~near])
        close = rank[near] < np.sort(rank)[MOST_CLOSE:].min(initial=CLOSE_WITHIN)
        impostors = Impostors(self.figures, self._elevation, posed[~near], solidity)
        return bodies_of(self.figures, bodies, close), impostors

    def _citizens_near(self, *half_block: float) -> Citizens:
        middle = BLOCK / 2 * (np.array(half_block) + 0.5)
        cells = layout.cells_around(middle, SEEN_WITHIN + ROAMING + 0.36 * BLOCK, BLOCK)
        return citizens_of(Rng(self._take.shot.place), cells, daylight(self._take.shot))


def snapped_to_atlas(posed: Posed, eye: NDArray[np.float64], share: Any) -> Posed:
    """Blend poses and headings by `share` to the nearest in the atlas, to hide the switch to an impostor."""
    bearing = np.arctan2(*(posed.feet - eye).T[1::-1])
    heading = bearing + np.round((posed.heading - bearing) / TAU * HEADINGS) * TAU / HEADINGS
    phase = np.round(posed.phase * POSES_OF[posed.clip]) / POSES_OF[posed.clip]
    return replace(posed, heading=lerp(posed.heading, heading, share), phase=lerp(posed.phase, phase, share))
