"""A keyboard on a stand, which is played standing."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from songstage.engine.actors.figures.poses import SIGN, Poses, pose_of
from songstage.engine.actors.figures.skeleton import Build
from songstage.engine.actors.instruments.parts import EBONY, STEEL, VARNISH, block, keys, rod
from songstage.engine.actors.instruments.playing import Hold, Playing, hands
from songstage.engine.audio.signals import CHORD, LEAD
from songstage.engine.modelling import materials
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.spec import Triple
from songstage.engine.transforms import Matrices, placed, vectors

AHEAD, HIGH = 0.46, 1.06  # metres, to the keys
STANCE = pose_of({
    "hips": [0, 0, -0.04], "pelvis": [0, 6], "chest": [0, 8], "head": [0, 12],
    "left_foot": [0.1, 0.2], "right_foot": [-0.15, 0.2], "hands": [0, 0, 0.35, 0.2],
})  # fmt: skip


@dataclass(frozen=True)
class Keyboard:
    colour: Triple
    glow: Triple

    def poses(self, build: Build, playing: Playing) -> Poses:
        return STANCE + playing.groove(sway=0.8)

    def hold(self, build: Build, bones: Matrices, playing: Playing) -> Hold:
        """The left hand has the chords, and the right the tune."""
        heights, lifts = np.array([(playing.height(it), playing.lift(it)) for it in (CHORD, LEAD)]).T
        knuckles = vectors(AHEAD - 0.08, 0.2 * SIGN - 0.12 * heights, HIGH + 0.05 + 0.08 * lifts)
        held = hands(knuckles, vectors(1, -0.1 * SIGN, 0.25 - 0.5 * lifts), (0, 0, -1))
        case, lights, glowing = self._parts
        return Hold(held, vectors(-0.5, SIGN, -0.6), [Prop(case, VARNISH), Prop(lights, glowing)])

    @cached_property
    def _parts(self) -> tuple[Mesh, Mesh, materials.Material]:
        middle, across = AHEAD + 0.09, np.linspace(-0.42, 0.42, 9)
        feet, x = vectors(middle, 0.4 * SIGN, 0.02), vectors(0.24, 0, 0)
        case = joined([
            block((0.36, 1.1, 0.09), (middle, 0, HIGH - 0.045), self.colour, 0.015),
            block((0.15, 1.1, 0.06), (middle + 0.1, 0, HIGH + 0.02), 2 * EBONY, 0.015),
            keys(35).transformed(placed((AHEAD, 0, HIGH), heading=np.pi, pitch=np.pi / 2)),
            block((0.025, 0.025, 0.03), vectors(middle + 0.08, across, HIGH + 0.06), STEEL),
            rod(feet, vectors(middle, -0.4 * SIGN, HIGH - 0.08), 0.02, 0.3 * STEEL),
            rod(feet - x, feet + x, 0.02, 0.3 * STEEL),
        ])  # fmt: skip
        lights = block((0.01, 0.07, 0.02), vectors(middle + 0.18, across, HIGH - 0.04), 1)
        return case, lights, materials.glowing(self.glow, 2.5)
