"""The ribs of a dead station: broken rings, one after another, that a course threads."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.library.wreck import RIB_RADIUS, RIBS_IN_A_RING
from songstage.engine.actors.spec import X, Y, Z
from songstage.engine.curves import TAU, lerp, smoothstep
from songstage.engine.direction.course import Points, Wandering
from songstage.engine.scenes import layout
from songstage.engine.scenes.drift import accent_paint
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.take import Take
from songstage.engine.spec import Triple
from songstage.engine.transforms import rotation, scaling, translation, vectors

RADII = (30.0, 46.0)  # metres
SIGHT = 520.0
BEHIND = 60.0


@dataclass(frozen=True)
class Hulk:
    take: Take
    way: Wandering
    paint: Triple
    accented: float  # the share of ribs that is painted in the accent colour

    def seen_from(self, eye: Points, t: float) -> list[Batch]:
        take, rng = self.take, self.way.rng.fork("hulk")
        spacing, blaze = lerp(100, 70, take.growth), 0.7 if take.shot.act == "climax" else 0.3
        rings = np.arange((eye[0] - BEHIND) // spacing, (eye[0] + SIGHT) // spacing + 1)
        ring, rib = layout.cells(rings, np.arange(RIBS_IN_A_RING))
        size, skew, spin, start, gap = rng.field("ring", ring[:, None], np.arange(5)).T
        # Each ring has one breach. The ribs beside it are torn loose, and drift outward.
        from_breach = np.abs(rib + 0.5 - RIBS_IN_A_RING / 2) - lerp(0.6, 2.6, gap)
        loose = smoothstep(2.0, 0, from_breach) * lerp(0.4, 1, rng.field("loose", ring, rib))
        clock = take.shot.haste * t
        around = TAU * (rib / RIBS_IN_A_RING + start) + 0.07 * (2 * spin - 1) * clock
        tumble = loose * np.sin(0.2 * clock + TAU * rng.field("tumble", ring, rib))

        axes, radius = self._axes(spacing * ring, skew), lerp(*RADII, size)
        places = axes @ rotation(X, around) @ translation(vectors(0, 0, radius * (1 + 0.3 * loose)))
        centres = places[:, :3, 3]
        distance = np.linalg.norm(centres - eye, axis=1)
        scale = radius / RIB_RADIUS * smoothstep(SIGHT, 0.7 * SIGHT, spacing * ring - eye[0])
        matrices = places @ rotation(X, 0.5 * tumble) @ rotation(Z, 0.9 * tumble) @ scaling(scale)
        kept = (from_breach > 0) & (scale > 1e-3)
        # Far from the breach, some of the hull's plating still hangs from the ribs.
        plated = kept & (from_breach > 2) & (rng.field("plated", ring, rib) < 0.75)
        trailing = lerp(1.6, 2.4, rng.field("plate", ring, rib))
        plates = (
            matrices
            @ translation(vectors(trailing, 0, 0.2))
            @ np.diag([1.2, 1, 1, 1])
            @ scaling(trailing * 0.85)
        )
        accented = rng.field("accented", ring, rib)[:, None] < self.accented
        dye = np.where(accented, accent_paint(take), self.paint)
        level = layout.detail_level(2.4 * radius, distance, 0.55)
        lamp, glow = (
            np.column_stack([centres, 0.1 * radius]),
            blaze * take.glow("wreck", t, distance / 260),
        )
        pieces, paints = take.bodies["wreck"].pieces, (self.paint, "trim", "glow")
        return [
            Batch(pieces[name], paints, placed[own], level[own], lamp[own], glow[own], dye=dye[own])
            for name, placed, own in (("rib", matrices, kept), ("panel", plates, plated))
        ]

    def _axes(self, x: NDArray[Any], skew: NDArray[Any]) -> NDArray[np.float64]:
        """On the course and nearly square to it."""
        legs = self.way.legs_at(x)
        along, across, up = self.way.course.velocity(legs).T
        heading, pitch = np.arctan2(across, along), np.arctan2(up, np.hypot(along, across))
        centres = translation(self.way.course.position(legs))
        return centres @ rotation(Z, heading + 0.5 * (skew - 0.5)) @ rotation(Y, -pitch)
