"""Where a beast's bones and masses of muscle are."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from songstage.engine.actors.creatures.beast_head import EAR_ROOT, JAW_HINGE, skull
from songstage.engine.actors.creatures.beast_shapes import BeastShape
from songstage.engine.actors.creatures.sculpt import Mass, Points
from songstage.engine.actors.creatures.skeleton import Bone, Skeleton, chain
from songstage.engine.easing import lerp
from songstage.engine.transforms import Matrices, apply, placed, vectors

TRUNK = "hips", "back", "neck", "head"
# Each kind of tail: radians below level at even steps along it, and its radii.
TAILS = {
    "brush": ((0.5, 0.95, 0.8, 0.3, -0.2), (0.04, 0.06, 0.095, 0.105, 0.075, 0.025)),
    "hair": ((-0.45, 0.45, 1.15, 1.3, 0.9), (0.035, 0.035, 0.035, 0.035, 0.035, 0.035)),
    "whip": ((0.6, 1.0, 0.6, -0.3, -1.2), (0.045, 0.034, 0.031, 0.03, 0.03, 0.032)),
    "scut": ((-0.1, 0.0, 0.2, 0.4, 0.6), (0.035, 0.04, 0.045, 0.045, 0.035, 0.025)),
}


@dataclass(frozen=True)
class Anatomy:
    """Rows of stations, each (x, y, z, radius)."""

    shape: BeastShape

    @cached_property
    def torso(self) -> Points:
        it, x = self.shape, self.shape.length / 2
        rump = 0.5 * it.waist + 0.078
        rows = (x + 0.03, 0.96, 0.82 * it.chest), (0.5 * x, 0.98, it.chest), (-0.35 * x, 0.96, it.waist)
        return np.array([(at, 0, top - r, r) for at, top, r in (*rows, (-x, 0.985, rump))])

    @cached_property
    def neck(self) -> Points:
        """From the head down."""
        it, root = self.shape, self.torso[0, :3] + vectors(-0.03, 0, 0.02)
        along, crest = (vectors(np.cos(a), 0, np.sin(a)) for a in (it.carriage, it.carriage + np.pi / 2))
        centres = (
            root + np.outer((1, 0.55, 0), it.neck * along) + np.outer((0, 0.07 * it.mane - 0.015, 0), crest)
        )
        base = 0.8 * it.chest
        return np.column_stack([centres, (it.throat, lerp(it.throat, base, 0.35), base)])

    @cached_property
    def head(self) -> Matrices:
        it = self.shape.head
        return placed(self.neck[0, :3] + it.size * vectors(0.1, 0, 0.06), pitch=-it.nod, scale=it.size)

    @cached_property
    def fore(self) -> Points:
        """The shoulder, the elbow, the wrist, the ankle and the toe."""
        it = self.shape
        x, y, wrist = it.length / 2, 0.5 * it.chest, 0.31 if it.hoofed else 0.19
        joints = (x + 0.06, y, 0.76), (x - 0.04, y + 0.01, 0.56), (x - 0.005, y - 0.012, wrist)
        return self._leg(joints, x, (0.085, 0.056, 0.029))

    @cached_property
    def hind(self) -> Points:
        it = self.shape
        x, y = -it.length / 2, 0.4 * it.waist + 0.04
        joints = (
            (x - 0.01, y - 0.01, 0.81),
            (x + 0.08, y + 0.02, it.hock / 2 + 0.4),
            (x - 0.14, y + 0.01, it.hock),
        )
        return self._leg(joints, x - 0.12, (0.135, 0.072, 0.031))

    @cached_property
    def tail(self) -> Points:
        droop, radii = TAILS[self.shape.tail]
        steps = -self.shape.tail_length / 5 * vectors(np.cos(droop), 0, np.sin(droop))
        root = self.torso[-1, :3] + self.torso[-1, 3] * vectors(-0.75, 0, 0.5)
        return np.column_stack([root + np.vstack([np.zeros(3), steps.cumsum(axis=0)]), radii])

    def skeleton(self) -> Skeleton:
        ear, nose = apply(self.head, [EAR_ROOT, (0.7, 0, -0.1)])
        return Skeleton(
            [
                *chain("hips", None, self.torso[[3, 2]]),
                *chain("back", "hips", self.torso[[2, 1, 0]]),
                *chain("neck", "back", self.neck[::-1]),
                Bone("head", "neck", self.neck[0, :3], nose, 0.3 * self.shape.head.size),
                Bone("jaw", "head", apply(self.head, JAW_HINGE), nose),
                Bone("ear", "head", ear, nose, paired=True),
                *chain("tail", "hips", self.tail),
                *chain("fore", "back", self.fore, paired=True),
                *chain("hind", "hips", self.hind, paired=True),
            ]
        )

    def masses(self) -> list[Mass]:
        it, fore, hind, x = self.shape, self.fore, self.hind, self.shape.length / 2
        blade = (x - 0.06, 0.25 * it.chest, 0.91 + it.hump / 2, 0.075)
        heel = hind[2] + (-0.022, 0, 0.035, -0.012)
        masses = [
            Mass(self.torso, width=0.82),
            Mass(
                [(x - 0.05, 0, 0.87, 0.12 + it.hump), (-it.hump, 0, 0.87, 0.08)],
                0.05,
                0.7,
            ),
            Mass(self.neck, 0.04, 0.74 if it.hoofed else 0.88),
            Mass([blade, fore[0], fore[1]], 0.025, 0.75),
            Mass(
                [hind[0], lerp(hind[0], hind[1], 0.55) + vectors(-0.015, 0.005, 0) @ np.eye(3, 4), hind[1]],
                0.025,
                0.66,
            ),
            Mass(
                [hind[0] + (-0.06, 0, -0.08, -0.055), lerp(hind[1], heel, 0.6) * (1, 1, 1, 0.6), heel],
                0.03,
                0.8,
            ),
        ]
        for leg in fore, hind:
            belly, shank = lerp(leg[1], leg[2], 0.3), lerp(leg[2], leg[3], 0.5) * (1, 1, 1, 0.8)
            wrist = lerp(leg[1], leg[2], 0.8) * (1, 1, 1, 0.86)
            masses += [
                Mass([leg[1], belly, wrist, leg[2]], 0.015, 0.85),
                Mass([leg[2], shank, leg[3]], 0.006),
            ]
            masses.append(Mass(leg[3:], 0.006, 1 if it.hoofed else 1.15))
        dock = self.tail[:2] if it.tail == "hair" else self.tail
        return [*masses, Mass(dock, 0.02), *(mass.moved(self.head) for mass in skull(it.head))]

    def _leg(self, joints: tuple[tuple[float, ...], ...], x: float, radii: tuple[float, ...]) -> Points:
        it, y = self.shape, joints[-1][1]
        girth = np.array([*radii, 0.028, 0.026]) * it.limb ** np.array([0.3, 0.6, 0.9, 0.85, 0.8])
        foot = (0.1, 0.025, 0.045) if it.hoofed else (girth[3] + 0.025, 0.055, girth[4] + 0.002)
        return np.column_stack([[*joints, (x, y, foot[0]), (x + foot[1], y, foot[2])], girth])
