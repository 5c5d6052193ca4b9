"""A violin under the chin, and the same shape as a plucked double bass."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from songstage.engine.actors.figures.poses import NO_CHANGE, Poses, pose_of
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
    rod,
    symmetric,
)
from songstage.engine.actors.instruments.playing import Hold, Playing, hands
from songstage.engine.audio.signals import BASS, LEAD
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, apply, placed, rotation, scaling, vectors

# Half the body in three curves, as (y, z) from the bridge.
BOUTS = np.array([
    [(-0.16, 0), (-0.145, 0.07), (-0.085, 0.105), (-0.02, 0.088)],
    [(-0.015, 0.09), (0.0, 0.06), (0.045, 0.055), (0.068, 0.077)],
    [(0.073, 0.075), (0.13, 0.085), (0.18, 0.055), (0.195, 0)],
])  # fmt: skip
VIOLIN_SIZE, BASS_SIZE = 1.15, 3.0  # against a real violin
BOW = 0.7  # metres
FIDDLING = pose_of({
    "chest": [8, -3, 3], "head": [30, 10, 16], "left_foot": [0.12, 0.15, 0, 28], "right_foot": [-0.06, 0.15],
    "left_hand": [0, 0, 0.7, 0.1], "right_hand": [0, 0, 0.5, 0.1],
})  # fmt: skip
CHIN_DOWN = pose_of({"head": [0.2] * 3}, NO_CHANGE + 1)  # scales the groove
PLUCKING = pose_of({
    "chest": [10, 7, 4], "head": [8, 12, 6], "left_foot": [0, 0.2, 0, 30], "right_foot": [0.05, 0.2],
    "left_hand": [0, 0, 0.65, 0.1], "right_hand": [0, 0, 0.45, 0.6],
})  # fmt: skip


@dataclass(frozen=True)
class Violin:
    def poses(self, build: Build, playing: Playing) -> Poses:
        return FIDDLING + playing.groove(nod=0.35, sway=1.4) * CHIN_DOWN

    def hold(self, build: Build, bones: Matrices, playing: Playing) -> Hold:
        collar = bones[BONES.index("chest")] @ placed((0.08, 0.06, 0.45 * build.torso + 0.035), heading=-0.9)
        pose = collar @ placed((0, 0.16 * VIOLIN_SIZE, 0), pitch=1.1)  # face up, and leaning toward the bow
        height = playing.height(LEAD)
        bow = pose @ placed((0.04, 0.03, 0)) @ rotation((0, 1, 0), 0.15 * height - 0.2)
        bow = bow @ placed((0, 0, -0.27 - 0.17 * playing.bowing(LEAD, 0.22)))
        held = hands(
            [(-0.005, 0.3 - 0.035 * height, -0.04), (0.04, -0.025, 0.02)],
            [(0.9, 0.3, -0.2), (-0.3, 0.85, 0.4)],
            [(0, -0.3, 1), (-1, -0.3, 0)],
        )
        props = [Prop(_viol(), VARNISH, pose @ scaling(VIOLIN_SIZE)), Prop(_bow(), VARNISH, bow)]
        return Hold(np.array([pose, bow]) @ held, [(0.2, 0.1, -1), (-0.2, -1, -0.5)], props)


@dataclass(frozen=True)
class DoubleBass:
    def poses(self, build: Build, playing: Playing) -> Poses:
        return PLUCKING + playing.groove(sway=0.6)

    def hold(self, build: Build, bones: Matrices, playing: Playing) -> Hold:
        # It stands on its pin, and leans after the player's shoulder.
        x, y, _ = apply(bones[BONES.index("chest")], (0.16, 0.22, 0.2)) - (pin := vectors(0.48, 0.06, 0))
        pose = placed(pin, pitch=-x / 1.6, bank=-y / 1.6) @ placed((0, 0, 0.62), heading=-0.3, bank=np.pi / 2)
        held = hands(
            [
                (0.07, 0.88 - 0.09 * playing.height(BASS), -0.06),
                (0.13, 0.46, 0.07 + 0.05 * playing.lift(BASS)),
            ],
            [(0.9, 0.1, 0.3), (0.45, -0.65, -0.6)],
            [(-0.3, 0, 1), (-0.7, 0, -0.6)],
        )
        props = [Prop(_viol(pin=True), VARNISH, pose @ scaling(BASS_SIZE))]
        return Hold(pose @ held, [(-0.3, 1, -0.7), (-0.4, -1, 0)], props)


@cache
def _viol(pin: bool = False) -> Mesh:
    outline, across = symmetric(shapes.curve(BOUTS, 8).reshape(-1, 2)), np.linspace(-1, 1, 4)
    fingerboard = np.array([(0.06, -0.02), (0.33, -0.012), (0.33, 0.012), (0.06, 0.02)])
    hole = shapes.curve(
        [(0.001, -0.04, 0.056), (0.001, -0.03, 0.042), (0.001, 0.025, 0.032), (0.001, 0.036, 0.02)], 8
    )
    turn = np.linspace(0, 9, 16)
    curl = 0.02 * (1 - turn / 11)
    scroll = vectors(0.002 - curl * np.cos(turn), 0.39 + curl * np.sin(turn), 0)
    strings = [
        vectors(x, y, z * across)
        for x, y, z in ((0.014, -0.05, 0.012), (0.032, 0, 0.017), (0.02, 0.33, 0.008))
    ]
    return joined([
        board(0.97 * outline, -0.04 - 0.015 * pin, -0.004, 0.5 * MAPLE),
        board(outline, -0.004, 0, MAPLE),
        shapes.tube([hole, hole * (1, 1, -1)], 0.003, 3).tinted(EBONY),
        board(fingerboard, 0.011, 0.017, EBONY),
        rod((-0.002, 0.18, 0), (0, 0.39, 0), 0.012, MAPLE),
        shapes.tube(scroll, 0.008, 4).tinted(MAPLE),
        rod(vectors(0, [0.345, 0.37], -0.035), vectors(0, [0.345, 0.37], 0.035), 0.004, EBONY, 4),
        block((0.031, 0.004, 0.042), (0.0155, 0, 0), SPRUCE),
        board([(-0.155, -0.005), (-0.05, -0.02), (-0.05, 0.02), (-0.155, 0.005)], 0.004, 0.014, EBONY),
        rod(strings[:-1], strings[1:], 0.0007, STEEL, 3),
        *[rod((-0.02, -0.15, 0), (0, -0.62 / BASS_SIZE, 0), 0.003, STEEL)] * pin,
    ])  # fmt: skip


@cache
def _bow() -> Mesh:
    """Along z from its frog, with its hair at x = 0."""
    stick = shapes.curve([(0.02, 0, -0.04), (0.012, 0, 0.55 * BOW), (0.018, 0, BOW), (0, 0, BOW + 0.01)], 10)
    frog = block((0.02, 0.012, 0.05), (0.01, 0, 0), EBONY)
    return shapes.tube(stick, 0.005, 4).tinted(MAPLE) + rod((0, 0, 0), (0, 0, BOW), 0.004, BONE, 3) + frog
