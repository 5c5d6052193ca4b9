"""Two rows of pylons along a course, which show the flight's scale and each bend ahead."""

from dataclasses import dataclass

import numpy as np

from songstage.engine.direction.course import Points, Zigzag
from songstage.engine.direction.flight import Flight
from songstage.engine.easing import lerp
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.sets import layout
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import vectors

SCALE = 0.62  # low enough for the formation to pass above them
BEHIND = 40.0  # metres kept behind the camera, from where a low sun still casts shadows into view


@dataclass(frozen=True)
class Avenue:
    take: Take
    way: Zigzag
    flight: Flight
    half_width: float  # from the course to each row
    sight: float

    def seen_from(self, eye: Points, t: float) -> list[Batch]:
        """Return the pylons from just behind `eye` to `sight` ahead of it along x."""
        spacing = lerp(48, 20, self.take.growth)
        posts = np.arange((eye[0] - BEHIND) // spacing, (eye[0] + self.sight) // spacing + 1)
        post, side = layout.cells(posts, (-1, 1))
        legs = self.way.legs_at(spacing * (post + 0.25 * side))
        heading = self.flight.heading(legs)
        outward = side[:, None] * vectors(-np.sin(heading), np.cos(heading), 0)
        x, y, _ = (self.way.course.position(legs) + self.half_width * outward).T
        feet = vectors(x, y, 0)
        distance = np.linalg.norm(feet - eye, axis=1)
        level = layout.detail_level(self.take.size("pylon")[2] * SCALE, distance, self.flight.lens)
        return self.take.troupe(
            "pylon", t, feet, heading=heading + np.pi, scale=SCALE, level=level, glow=0.75, lag=distance / 400
        )
