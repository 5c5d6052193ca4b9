"""The wreck of a space station: a series of broken rings that a course passes through."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.ribs import RIB_RADIUS, RIBS_IN_A_RING
from songstage.engine.actors.spec import Paint, X, Y, Z
from songstage.engine.direction.course import Points, Zigzag
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.sets import layout
from songstage.engine.scenes.sets.drift import CORRIDOR_RADIUS, accent_paint
from songstage.engine.scenes.take import Take
from songstage.engine.spec import Triple
from songstage.engine.transforms import Matrices, apply, rotation, scaling, translation, vectors

RADII = (36.0, 54.0)  # metres
SIGHT, BEHIND = 480.0, 100.0  # metres along x
LONGEST_PLATE = 4.8  # in a rib's units


@dataclass(frozen=True)
class Hulk:
    take: Take
    way: Zigzag
    paint: Triple
    accented: float  # the share of ribs that is painted in the accent colour

    def seen_from(self, eye: Points, t: float) -> list[Batch]:
        """Return two batches, the ribs and the plates, of the rings near `eye`."""
        take, rng, spacing = self.take, self.way.rng.fork("hulk"), lerp(135, 105, self.take.growth)
        rings = np.arange((eye[0] - BEHIND) // spacing, (eye[0] + SIGHT) // spacing + 1)
        ring, rib = layout.cells(rings, np.arange(RIBS_IN_A_RING))
        size, skew, spin, start, gap = rng.field("ring", ring[:, None], np.arange(5)).T
        torn, rocking, plating, length, colour = rng.field("rib", ring[:, None], rib[:, None], np.arange(5)).T
        axes, radius = self._axes(spacing * ring, skew), lerp(*RADII, size)
        scale = radius / RIB_RADIUS * smoothstep(SIGHT, 0.7 * SIGHT, spacing * ring - eye[0])

        # Each ring has one breach. The ribs beside it are torn loose, and drift outward.
        from_breach = np.abs(rib + 0.5 - RIBS_IN_A_RING / 2) - lerp(0.6, 2.6, gap)
        loose, clock = smoothstep(2.0, 0, from_breach) * lerp(0.4, 1, torn), take.shot.haste * t
        around = TAU * (rib / RIBS_IN_A_RING + start) + 0.07 * (2 * spin - 1) * clock
        tumble = loose * np.sin(0.2 * clock + TAU * rocking)
        places = axes @ rotation(X, around) @ translation(vectors(0, 0, radius * (1 + 0.3 * loose)))
        ribs = places @ rotation(X, 0.5 * tumble) @ rotation(Z, 0.9 * tumble) @ scaling(scale)
        kept = (from_breach > 0) & (scale > 1e-3)

        # Far from the breach, some ribs still carry a hull plate.
        half = LONGEST_PLATE / 2 * lerp(0.67, 1, length)
        plates = ribs @ translation(vectors(half, 0, 0.2)) @ scaling(half) @ np.diag([1, 0.85, 0.85, 1])
        plated = kept & (from_breach > 2) & (plating < 0.75) & self._room_for_plates(axes, radius)

        centres = places[:, :3, 3]
        distance = np.linalg.norm(centres - eye, axis=1)
        level = layout.detail_level(2.4 * radius, distance, 0.55)
        lamp = np.column_stack([centres, 0.1 * radius])
        glow = (0.7 if take.shot.act == "climax" else 0.3) * take.glow("wreck", t, distance / 260)
        dye = np.where(colour[:, None] < self.accented, self._accent, self.paint)
        paints: tuple[Paint | Triple, ...] = self.paint, "trim", "glow"
        pieces = take.bodies["wreck"].pieces
        return [
            Batch(pieces[name], paints, placed[own], level[own], lamp[own], glow[own], dye=dye[own])
            for name, placed, own in (("rib", ribs, kept), ("panel", plates, plated))
        ]

    @cached_property
    def _accent(self) -> Triple:
        return accent_paint(self.take)

    def _axes(self, x: NDArray[Any], skew: NDArray[Any]) -> Matrices:
        """Return the transforms of rings at `x`: centred on the course, and nearly perpendicular to it."""
        legs = self.way.legs_at(x)
        along, across, up = self.way.course.velocity(legs).T
        heading, pitch = np.arctan2(across, along), np.arctan2(up, np.hypot(along, across))
        centres = translation(self.way.course.position(legs))
        return centres @ rotation(Z, heading + 0.3 * (skew - 0.5)) @ rotation(Y, -pitch)

    def _room_for_plates(self, axes: Matrices, radius: NDArray[Any]) -> NDArray[np.bool_]:
        """Return which rings can have plates. Plates are straight, so they could block a turning course."""
        end = apply(axes, vectors(LONGEST_PLATE * radius / RIB_RADIUS, 0, 0))
        return np.linalg.norm(end - self.way.abreast(end[:, 0]), axis=1) < radius - CORRIDOR_RADIUS
