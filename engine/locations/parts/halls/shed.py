"""A long factory shed: a steel frame, galleries, pipes, windows and clutter."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.halls import ironwork
from songstage.engine.locations.parts.halls.hall import end_walls
from songstage.engine.locations.parts.halls.ironwork import iron, lattice, pipe
from songstage.engine.locations.parts.lines import SIDES, rods
from songstage.engine.locations.parts.outlines import Outline, opening, rectangle
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors

END = 15.0  # half its length
BAY = 5.0


@dataclass(frozen=True)
class Shed:
    half: float  # of its width
    height: float
    gallery: float  # its height

    @staticmethod
    def drawn(rng: Rng) -> "Shed":
        return Shed(
            rng.uniform("width", 7.4, 8.6), rng.uniform("height", 12, 14), rng.uniform("gallery", 3.6, 4.6)
        )

    @property
    def bays(self) -> Matrices:
        """The poses of the side walls' bays, which face the middle."""
        middles = np.arange(BAY / 2 - END, END, BAY)[:, None]
        return placed(vectors(middles, self.half * SIDES, 0), heading=-SIDES * TAU / 4)

    def window(self, side: int) -> tuple[float, float, float]:
        """The middle of one that is behind the lead."""
        return -1.5 * BAY, side * self.half, self.gallery + 4.2

    def props(
        self, rng: Rng, walls: Material, frame: Material, sky: ArrayLike, end_holes: list[Outline]
    ) -> list[Prop]:
        posts, bays = np.arange(-END, END + 1, BAY)[:, None], self.bays
        sill, spring = self.gallery + 1.6, self.gallery + 5.4
        wall = shapes.slab([rectangle(BAY / 2, 0, self.height + 2), opening(1.5, sill, spring, 0)], 0.2)
        mullions = rods(vectors(0, [-0.5, 0.5], sill), vectors(0, [-0.5, 0.5], spring + 1.5), 0.13)
        transoms = shapes.box((0.12, 3, 0.25)).placed(vectors(0, 0, np.linspace(sill, spring, 4)))
        panes = shapes.slab([rectangle(1.5, sill, spring + 1.5)], 0.02)
        truss = lattice(2 * self.half, 1.3, 0.08).placed((0, self.half, self.height - 1), bank=TAU / 4)
        braces = rods(vectors(1.2, BAY / 2 * SIDES, 0), vectors(1.2, -BAY / 2 * SIDES, self.gallery), 0.05)
        rooflight = shapes.plane(2 * END, 4).flipped()
        ends = end_walls(END)
        flight = placed(vectors([-8.5, 9], (self.half - 2.1) * SIDES * rng.sign("stairs"), 0))
        return [
            Prop(wall + mullions + transoms, walls, bays, reflected=False),
            Prop(panes, ironwork.grimy_panes(sky, 1), bays, casts_shadow=False),
            Prop(shapes.slab([rectangle(self.half, 0, self.height + 2), *end_holes], 0.2), walls, ends),
            Prop(
                shapes.box((2 * END, 2 * self.half, 0.2)),
                walls,
                placed((0, 0, self.height + 1)),
                0.4,
                reflected=False,
            ),
            Prop(lattice(self.height, 0.9), frame, placed(vectors(posts, (self.half - 1.7) * SIDES, 0))),
            Prop(truss, frame, placed(vectors(posts, 0, 0)), reflected=False),
            Prop(
                ironwork.catwalk(BAY).placed((0.75, 0, self.gallery)) + braces, frame, bays, reflected=False
            ),
            Prop(ironwork.stairs(self.gallery), frame, flight, reflected=False),
            Prop(
                rooflight,
                ironwork.grimy_panes(sky, 0.7),
                placed((0, 0, self.height + 0.95)),
                casts_shadow=False,
            ),
            *self._pipes(rng),
            *self._drums(rng),
        ]

    def _pipes(self, rng: Rng) -> list[Prop]:
        """Mains along the walls, and a riser with a valve in each bay."""
        mains = joined(
            pipe([(0.5, -BAY / 2, z), (0.5, BAY / 2, z)], radius, 8)
            for z, radius in ((0.7, 0.3), (2.5, 0.16), (2.95, 0.12))
        )
        riser = pipe([(1.1, 1.2, 0), (1.1, 1.2, 1.9), (0.1, 1.2, 1.9)], 0.2, 8) + pipe(
            [(0.4, -2, 0.7), (0.4, -2, self.height)], 0.22, 8
        )
        bays = self.bays
        paint = rng.pick("pipes", ((0.2, 0.2, 0.21), (0.25, 0.11, 0.05), (0.07, 0.16, 0.15)))
        return [
            Prop(mains + riser, iron(paint), bays, reflected=False),
            Prop(
                ironwork.valve_wheel().placed((1.6, 1.2, 1.2)), iron((0.5, 0.04, 0.02)), bays, reflected=False
            ),
        ]

    def _drums(self, rng: Rng) -> list[Prop]:
        groups = vectors([4.6, 3.4, -11, -0.5], [4.3, -4.6, 4.5, 6] * np.array(rng.sign("drums")), 0)
        at = groups[:, None] + np.array([(0, 0, 0), (0.55, 0.35, 0), (-0.1, 0.66, 0), (0.2, 0.33, 0.9)])
        chance = rng.field("drum", np.arange(16))
        paint = lerp(np.array([0.3, 0.06, 0.03]), np.array([0.04, 0.13, 0.2]), chance[:, None].round())
        return [Prop(ironwork.drum(), iron((1, 1, 1)), placed(at.reshape(-1, 3), heading=9 * chance), paint)]
