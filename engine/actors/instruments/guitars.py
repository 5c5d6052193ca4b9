"""What hangs on a strap: guitars, a bass and a keytar."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from songstage.engine.actors.figures.poses import Poses, pose_of
from songstage.engine.actors.figures.skeleton import BONES, Build
from songstage.engine.actors.instruments.parts import (
    BONE,
    EBONY,
    MAPLE,
    SPRUCE,
    STEEL,
    VARNISH,
    block,
    board,
    keys,
    rod,
    rounded,
    symmetric,
)
from songstage.engine.actors.instruments.playing import Hold, Playing, hands
from songstage.engine.audio.signals import BASS, CHORD, LEAD, MID
from songstage.engine.easing import TAU, lerp
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.spec import Triple
from songstage.engine.transforms import Matrices, placed, vectors

# Bodies, as (y, z) from where they are strummed.
HORNED = rounded([
    (-0.29, 0), (-0.27, 0.13), (-0.16, 0.18), (-0.02, 0.12), (0.1, 0.15), (0.23, 0.11), (0.13, 0.06),
    (0.12, -0.04), (0.17, -0.11), (0.07, -0.15), (-0.04, -0.125), (-0.17, -0.18), (-0.27, -0.13),
])  # fmt: skip
POINTED = symmetric([(-0.18, 0), (-0.42, 0.2), (-0.38, 0.25), (0.16, 0.05), (0.16, 0)])
WAISTED = rounded(
    symmetric([(-0.33, 0), (-0.3, 0.14), (-0.18, 0.2), (-0.02, 0.13), (0.09, 0.15), (0.17, 0.1), (0.19, 0)])
)
WEDGE = np.array([(-0.42, -0.11), (0.26, -0.11), (0.34, 0.0), (0.7, 0.02), (0.74, 0.1), (-0.32, 0.13)])
STANCE = pose_of({
    "hips": [0.02, 0, -0.05], "pelvis": [-8], "chest": [4, 2], "head": [18, 12, 4],
    "left_foot": [0.16, 0.24, 0, 22], "right_foot": [-0.12, 0.24, 0, 26],
    "left_hand": [0, 0, 0.72, 0.15], "right_hand": [0, 0, 0.6, 0.2],
})  # fmt: skip
LUNGE = pose_of({"hips": [0.04, 0, -0.12], "left_foot": [0.3, 0.33], "right_foot": [-0.22, 0.33]}, STANCE)


@dataclass(frozen=True)
class Guitar:
    kind: str  # acoustic, electric, pointed, bass or keytar
    colour: Triple
    glow: Triple

    def poses(self, build: Build, playing: Playing) -> Poses:
        heavy = self.kind == "pointed"
        return (LUNGE if heavy else STANCE) + playing.groove(nod=1.8 if heavy else 1)

    def hold(self, build: Build, bones: Matrices, playing: Playing) -> Hold:
        part = {"bass": BASS, "keytar": LEAD}.get(self.kind, CHORD)
        tilt = 0.42 + 0.14 * playing.energy * np.sin(TAU * (playing.beats[0] / 8 + playing.manner))
        front = 0.25 if self.kind == "acoustic" else 0.21
        pose = bones[BONES.index("spine")] @ placed((front, -0.07, -0.01), heading=-0.22, bank=tilt)
        if part == CHORD:  # down through the strings on the beat, and up between
            sounding = playing.signals.presence(MID, playing.t)
            strum = -np.sin(TAU * playing.beats[0]) * lerp(0.03, 0.085, sounding * playing.energy)
            right = (0.075, -0.03, 0.04 + strum)
        else:
            right = (
                0.05 + 0.04 * playing.lift(part),
                -0.06 + 0.1 * playing.height(part) * (part == LEAD),
                0.07,
            )
        fret = 0.5 if part == LEAD else self._nut - 0.2 - 0.1 * playing.height(part)
        held = hands(
            [(0.02, fret, 0.0 if part == LEAD else -0.05), right],
            [(0.7, 0.15, 0.7), (-0.1, 0.7, -0.7)],
            [(-0.7, 0, 0.7), (-1, 0, 0)],
        )
        body, trim = self._meshes
        props = [Prop(body, VARNISH, pose), Prop(trim, self._trim, pose, casts_shadow=False)]
        return Hold(pose @ held, [(-0.3, 0.5, -1), (-0.2, -1, 0.1)], props)

    @property
    def _nut(self) -> float:
        return 0.72 if self.kind == "bass" else 0.6

    @cached_property
    def _trim(self) -> materials.Material:
        return VARNISH.but(colour=BONE) if self.kind == "acoustic" else materials.glowing(self.glow, 2)

    @cached_property
    def _meshes(self) -> tuple[Mesh, Mesh]:
        """The instrument, and the binding round its face."""
        outline = {"acoustic": WAISTED, "pointed": POINTED, "keytar": WEDGE}.get(self.kind, HORNED)
        binding = vectors(0, *np.vstack([outline, outline[:1]]).T)
        if self.kind == "acoustic":
            hole = shapes.arc(0.05, 0, TAU, 14)[:-1, :2] + (0.04, 0)
            face = board(outline, -0.004, 0, SPRUCE) + board(hole, 0, 0.002, EBONY)
            parts = [board(outline, -0.1, -0.004, MAPLE), face, self._neck()]
        elif self.kind == "keytar":
            knobs = block((0.02, 0.025, 0.025), vectors(0, np.linspace(-0.25, 0.2, 7), 0.09), STEEL)
            parts = [board(outline, -0.05, 0, self.colour), keys(20).placed((0, -0.06, -0.02)), knobs]
        else:
            guard = board(
                0.62 * outline + (0.01, -0.02), 0, 0.003, BONE if self.kind == "electric" else EBONY
            )
            pickups = block((0.016, 0.035, 0.08), vectors(0.004, [-0.08, 0.04], 0), 0.4 * STEEL)
            parts = [board(outline, -0.045, 0, self.colour), guard, pickups, self._neck()]
        return joined(parts), rod(binding[:-1], binding[1:], 0.005, 1, 3)

    def _neck(self) -> Mesh:
        nut, count = self._nut, 4 if self.kind == "bass" else 6
        neck = np.array([(0.1, -0.032), (nut, -0.025), (nut, 0.025), (0.1, 0.032)])
        head = np.array([(0, -0.025), (0.04, -0.045), (0.18, -0.03), (0.19, 0.03), (0.03, 0.042), (0, 0.025)])
        frets, across = nut - (nut + 0.17) * (1 - 2 ** (-np.arange(0, 18, 2) / 12)), np.linspace(-1, 1, count)
        return joined([
            board(neck, -0.018, 0.006, SPRUCE),
            board(neck, 0.006, 0.012, 3 * EBONY),
            board(np.add(head, (nut, 0)), -0.014, 0.004, MAPLE if self.kind == "acoustic" else self.colour),
            shapes.card(0.005, 0.052).placed(vectors(0.013, frets, -0.026)).tinted(STEEL),
            block((0.012, 0.014, 0.03), vectors(-0.005, nut + 0.11 + 0.06 * across, 0.05), STEEL),
            block((0.02, 0.03, 0.12), (0.005, -0.17, 0), EBONY),
            rod(vectors(0.017, -0.17, 0.026 * across), vectors(0.015, nut, 0.02 * across), 0.0012, STEEL, 3),
        ])  # fmt: skip
