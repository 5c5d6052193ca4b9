"""A feathered wing, which opens like a fan. Its frame has the shoulder at the origin and y along the span."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from songstage.engine.actors.creatures.coat import FEATHER, RIDGE, VANE, blades, graded
from songstage.engine.actors.creatures.hides import PLUMAGE
from songstage.engine.actors.creatures.sculpt import Points
from songstage.engine.actors.creatures.skeleton import Bone
from songstage.engine.actors.creatures.species import Colour, Creature, Livery
from songstage.engine.easing import lerp
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.shapes import curve, tube
from songstage.engine.transforms import Matrices, apply, attitude, rotation, translation, vectors

# For each rib, in spans: its root on the leading edge, its feather's length, and radians out from backward.
ROOTS = vectors([0, 0.015, 0.07, 0.12, 0.115, 0.08], [0, 0.12, 0.24, 0.35, 0.45, 0.54], 0)
LENGTHS = 0.36, 0.42, 0.43, 0.47, 0.55, 0.5
SPLAY = np.array([-0.1, 0.05, 0.22, 0.55, 1.0, 1.52])
RIBS = np.linspace(0, 1, len(ROOTS))
FOLDED_SPLAY = -0.02 - 0.2 * RIBS
FOLDED_BANK = -0.6 - 1.05 * RIBS
MIRROR = np.diag([1.0, -1, 1, 1])


@dataclass(frozen=True, eq=False)
class Wing:
    frame: Matrices  # to the bird's
    span: float
    flank: float  # the height that it covers when folded

    def bones(self) -> list[Bone]:
        return [
            Bone("wing", "body", root, root, paired=True) for root in apply(self.frame, self.span * ROOTS)
        ]

    def grow(self, creature: Creature, livery: Livery, coat: Colour, tip: Colour, flick: float) -> None:
        """`flick` curls the feathers' tips outward, and draws them to points."""
        outline = FEATHER if flick < 0.2 else (0.5, 0.9, 1, 0.9, 0.6, 0.3, 0.02)
        middle = lerp(coat, livery.accent, 0.8)
        paths = self._feathers(21, 1, flick, 0)
        colours = [0.4 * coat, 0.5 * coat, 0.8 * coat, lerp(coat, tip, 0.92), tip]
        self._add(creature, PLUMAGE, blades(paths, (0, 0.2, 1), 0.034 * self.span, outline, VANE, colours))
        self._add(creature, livery.metal, tube(paths[:, :-1], self.span * np.linspace(0.008, 0.0045, 6), 3))
        for side in (1, -1):
            for count, length, material, colours in (
                (18, 0.58, PLUMAGE, [0.5 * coat, coat, middle]),
                (17, 0.36, livery.metal, [np.full(3, 0.6), np.ones(3)]),
                (19, 0.2, PLUMAGE, [coat, coat]),
            ):
                paths = self._feathers(count, length, flick, side * 0.05 * (1 - length))[:, ::2]
                row = blades(
                    curve(paths, 5),
                    (0, 0.2, side),
                    0.026 * self.span,
                    (0.7, 1, 1, 0.75, 0.05),
                    RIDGE * (1, 0.8),
                    colours,
                )
                self._add(creature, material, row)
        edge = tube(
            self.span * curve(ROOTS, 12), self.span * graded((0.035, 0.03, 0.026, 0.018, 0.003), 12), 6
        )
        self._add(creature, PLUMAGE, edge.tinted(coat))

    def posed(self, spread: float, bank: Any, twist: float = 0.0, raised: float = 0.0) -> Matrices:
        """The bones (rib, side, 4, 4) against the body.

        `bank` lifts each rib, `twist` lifts the leading edge, and `raised` swings the wing toward the head.
        """
        banks = lerp(FOLDED_BANK, bank, spread**2)
        turns = rotation((0, 1, 0), -twist * spread) @ attitude(-raised * spread, 0, banks)
        links = lerp(vectors(-0.01, self.flank / 5, 0), self.span * np.diff(ROOTS, axis=0), spread)
        roots = np.vstack([np.zeros(3), apply(turns[:-1], links).cumsum(axis=0)])
        fan = rotation((0, 0, 1), (1 - spread) * (SPLAY - FOLDED_SPLAY))
        left = translation(roots) @ turns @ fan @ translation(-self.span * ROOTS)
        left = self.frame @ left @ np.linalg.inv(self.frame)
        return np.stack([left, MIRROR @ left @ MIRROR], axis=1)

    def _feathers(self, count: int, length: float, flick: float, height: float) -> Points:
        share, place = np.linspace(0, 1, 7), np.linspace(0, 1, count)[:, None]
        reach = length * np.interp(place, RIBS, LENGTHS) * share
        angle = np.interp(place, RIBS, SPLAY) + flick * length * share**2
        lift = height * (1 - 0.45 * share) + 0.03 * np.sin(np.pi * length * share)
        return self.span * (
            curve(ROOTS, count)[:, None] + vectors(-reach * np.cos(angle), reach * np.sin(angle), lift)
        )

    def _add(self, creature: Creature, material: Material, mesh: Mesh) -> None:
        """The mesh's vertices run evenly from the first rib to the last."""
        link = np.linspace(0, len(ROOTS) - 1, len(mesh.points))
        creature.add(material, creature.skeleton.strung(mesh.transformed(self.frame), "wing", link))
