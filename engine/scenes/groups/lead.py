"""A figure or a creature at the head of a flight: its size, its attitude and its place in the frame."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from songstage.engine.actors.creatures.catalog import props_of
from songstage.engine.actors.creatures.species import Cue
from songstage.engine.actors.spec import FIGURE
from songstage.engine.direction.camera import Camera, Subject
from songstage.engine.direction.course import Points
from songstage.engine.direction.flight import Flight
from songstage.engine.easing import lerp
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import apply, attitude, vectors

# In radii of the flight's leader: the sphere that it fills, and the wider one that is kept in the frame.
REACH, FRAMED = 1.2, 1.5
RISE = 0.7  # of a craft's height above the camera: it is taller, and would push the horizon out of the frame
FLYING_FIGURE = Subject(vectors(0, 0, 0.61), 0.62)  # from its toes to a raised hand, in its own heights
# Radians from the course, since the camera is behind: a figure faces it, and a creature shows a flank.
FIGURE_TURN, CREATURE_TURN = 2.4, 0.9
WINGBEAT = np.linspace(0, 4, 7, endpoint=False)  # steps at which a creature is measured


@dataclass(frozen=True)
class FlyingLead:
    take: Take
    flight: Flight

    def at(self, t: float) -> list[Batch]:
        take, spec = self.take, self.take.actors["protagonist"]
        flown, (eye, centre) = self.flight.flyers(t, 0, 0, 0), self._line_of_sight(t)
        turn = take.shot.framing.side * (FIGURE_TURN if spec.archetype == FIGURE else CREATURE_TURN)
        heading = flown.heading + turn
        pitch, bank = np.cos(turn) * flown.pitch, 0.5 * np.cos(turn) * flown.bank
        if spec.archetype == FIGURE:
            # The camera is lower, so the figure leans toward it, and no skirt is seen from below.
            x, y, z = centre - eye
            lean, bearing = np.arctan2(z, np.hypot(x, y)), np.arctan2(y, x) - heading
            cos, sin = np.cos(bearing), np.sin(bearing)
            roll = bank * cos  # it banks only about the line of sight, which leaves that lean as it is
            pitch, bank = lean * cos - roll * sin, lean * sin + roll * cos
        metres = REACH * self.flight.leader_radius / self._sphere.radius
        scale = metres / spec.scale
        feet = centre - apply(attitude(heading, pitch, bank), metres * self._sphere.centre)
        feet[2] -= scale * spec.placement.hover
        batches = take.troupe(
            "protagonist", t, feet, heading=heading, pitch=pitch, bank=bank, scale=scale, action="fly"
        )
        # A flight's shadow map is too coarse for it: the ground would get a blot, and the costume acne.
        return [replace(batch, casts_shadow=False) for batch in batches]

    def framed_by(self, camera: Camera, t: float) -> Camera:
        """Return the camera with room for the lead, which a wide lens stretches near the frame's edge."""
        return replace(camera, subject=Subject(self._line_of_sight(t)[1], FRAMED * self.flight.leader_radius))

    def _line_of_sight(self, t: float) -> tuple[Points, Points]:
        eye, leader = self.flight.line_of_sight(self.flight.legs(t))
        return eye, lerp(eye, leader, vectors(1, 1, RISE))

    @cached_property
    def _sphere(self) -> Subject:
        """The sphere that holds it in flight, in its own units. A creature spreads out as it flies."""
        spec = self.take.actors["protagonist"]
        if spec.archetype == FIGURE:
            return FLYING_FIGURE
        cues = (Cue(seconds=steps / 2, steps=steps, energy=0.8, flying=True) for steps in WINGBEAT)
        props = (prop for cue in cues for prop in props_of(spec, self.take.identity, cue, 0))
        points = np.concatenate([points_of(prop) for prop in props])
        centre = (points.min(axis=0) + points.max(axis=0)) / 2
        return Subject(centre, float(np.linalg.norm(points - centre, axis=1).max()))


def points_of(prop: Prop) -> Points:
    """Return the vertices (n, 3) of a prop's copies, as they are drawn."""
    mesh = prop.mesh if prop.bones is None else prop.mesh.posed(prop.bones)
    return apply(prop.copies[:, None], mesh.points).reshape(-1, 3)
