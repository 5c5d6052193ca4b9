"""A drummer's sticks and feet. The figure's origin is under the stool."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.figures.poses import FEET, HEIGHT, NO_CHANGE, SIGN, Poses, pose_of
from songstage.engine.actors.figures.skeleton import Build
from songstage.engine.actors.instruments.parts import BONE, VARNISH, rod
from songstage.engine.actors.instruments.playing import Hold, Playing, hands
from songstage.engine.audio.signals import CRASH, HAT, KICK, SNARE, TOM
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, normalised, placed, vectors

STICK = 0.36  # metres from the fist to the tip
CROSSING = 0.13  # seconds in which the right hand goes to another drum
SEAT = 0.1  # metres from the stool up to the hip joints
ON_THE_STOOL = pose_of({"hips": [0] * 3}, NO_CHANGE + 1)  # scales the groove
SEATED = pose_of({
    "pelvis": [-6, 8], "chest": [-4, 4], "head": [6, -2],
    "left_foot": [0.22, 0.14, 0, 10, 12], "right_foot": [0.42, 0.08, 0, 4, 0], "hands": [0, 0, 0.9, 0.1],
})  # fmt: skip


@dataclass(frozen=True, eq=False)
class Drums:
    """The left hand has the snare. The right keeps time, and leaves that for a tom or a crash."""

    stool: float  # metres high
    heads: dict[int, NDArray[np.float64]]  # where each of SNARE, HAT, TOM and CRASH is struck

    def poses(self, build: Build, playing: Playing) -> Poses:
        poses = SEATED + playing.groove(nod=1.3, sway=0.5) * ON_THE_STOOL
        poses[:, HEIGHT] = self.stool + SEAT - build.height_of("hips")
        poses[:, FEET[1, [2, 4]]] = playing.lift(KICK) * np.array([0.06, 28])
        return poses

    def hold(self, build: Build, bones: Matrices, playing: Playing) -> Hold:
        right = self.heads[HAT]
        for part in TOM, CRASH:
            right = lerp(right, self.heads[part], smoothstep(CROSSING, 0.01, min(playing.strokes(part))))
        tips = np.array([self.heads[SNARE], right])
        lift = lerp(0.5, 1.2, playing.energy) * np.array([playing.lift(SNARE), playing.lift(HAT, TOM, CRASH)])
        # Each stick lies on the line from beside the waist to its drum, and rises from the wrist.
        way = normalised(tips - vectors(-0.1, 0.25 * SIGN, self.stool + 0.4))
        fists = tips - STICK * way + vectors(0.03, 0, [0.42, 0.16]) * lift[:, None]
        pitch = lerp(np.arcsin(way[:, 2]), 1.25, 0.8 * lift)
        sticks = placed(fists, heading=np.arctan2(way[:, 1], way[:, 0]), pitch=pitch)
        held = hands(
            vectors(0.03, 0.03 * SIGN, 0.012), vectors(0.8, 0.45 * SIGN, -0.1), vectors(0, -0.6 * SIGN, -0.8)
        )
        return Hold(sticks @ held, vectors(-0.5, SIGN, -0.5), [Prop(_stick(), VARNISH, sticks)])


@cache
def _stick() -> Mesh:
    return rod((-0.09, 0, 0), (STICK, 0, 0), (0.012, 0.008), BONE)
