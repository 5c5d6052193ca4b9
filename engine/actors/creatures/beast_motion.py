"""How a beast performs, acts, walks and gallops."""

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.creatures.beast_anatomy import TAILS
from songstage.engine.actors.creatures.beast_shapes import BeastShape
from songstage.engine.actors.creatures.legs import Legs
from songstage.engine.actors.creatures.skeleton import Pose, Skeleton
from songstage.engine.actors.creatures.species import Cue
from songstage.engine.actors.gait import foot_offset, footfall
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.transforms import Matrices, translation, vectors

STRIDE = 0.42  # metres
# Legs are in the order fore left, fore right, hind left, hind right.
FORE = np.array([1.0, 1.0, 0.0, 0.0])
DIAGONALS = np.array([0, 0.5, 0.5, 0])  # each leg's phase in a trot
GALLOP = np.array([0.0, 0.1, 0.5, 0.6])
LANDINGS = np.array([0.5, 0.6, -0.08, 0.02])  # the same on the ground
GALLOP_STANCE = 0.25  # of a cycle
FOLD = np.array([-1.0, -1.0, 0.45, 0.45])  # a wrist folds back, and a hock forward
STANCE = vectors([0.05, -0.04, -0.1, 0.08], [0.01, -0.01, 0.025, -0.025], 0)
TAIL = np.arange(5)
TAIL_RADIUS = 0.21  # metres, with its hair


class BeastMotion:
    def __init__(self, skeleton: Skeleton, shape: BeastShape) -> None:
        self._skeleton, self._shape, self._legs = skeleton, shape, Legs(skeleton, "fore", "hind")

    def __call__(self, cue: Cue) -> Matrices:
        pose = Pose(self._skeleton)
        pose.turn("jaw", pitch=-0.4 * cue.voice)
        pose.turn("ear", heading=0.2 * cue.drift(3.1), bank=-0.25 * cue.hit)
        if cue.flying or cue.running:
            return (self._fly if cue.flying else self._gallop)(pose, cue)
        return (self._walk if cue.pace else self._act if cue.acting else self._perform)(pose, cue)

    def _act(self, pose: Pose, cue: Cue) -> Matrices:
        """It lies like a sphinx. Raising its front from there, it sits; from standing, it rears."""
        shape, legs, it = self._shape, self._legs, cue.posture
        low, rear, bow = it.low * (1 - 0.6 * it.fallen), max(it.pitch, 0), max(-it.pitch, 0)
        pitch = (
            lerp(0.85, 1.25, low) * rear
            - 0.76 * (1 - 2 * shape.chest) * bow * (1 - low)
            + 0.008 * cue.drift(3.4)
        )
        drop = 0.015 + low * (0.925 - 2 * shape.chest) + (0.1 * rear + 0.04 * bow) * (1 - low)
        pose.turn("hips", pitch=pitch)
        pose.turn("back", 0.05 * cue.glance(), -0.006 * cue.drift(3.4))
        self._crane(pose, cue, pitch, drop)
        swish = 0.25 * low * it.turn + 0.1 * (1 - low) * cue.drift(2.9, 0.09 * TAIL)
        pose.turn("tail", swish, self._trailing(pitch, drop, (0.3 * rear + 0.25 * bow) * (1 - low)))
        bones = pose.bones(translation((0.05 * rear, 0, -drop)))

        # Each end folds as it nears the floor. Its feet step forward one after the other.
        sitting = smoothstep(0.2, 0.6, low)
        down = FORE * np.clip(low * (1 - 2 * rear) + 0.75 * bow * (1 - low), 0, 1) + (1 - FORE) * low
        stepped = smoothstep(0, 1, (down - [0.2, 0.3, 0.2, 0.3]) / 0.4)
        reach = 0.3 * stepped
        feet = (
            legs.feet
            + STANCE
            + vectors(reach, 0.04 * stepped * [0, 0, 1, -1], 0.05 * np.sin(np.pi * stepped))
        )
        airborne = FORE * smoothstep(0, 0.4, rear) * (1 - sitting)
        airborne[0] = max(airborne[0], min(1.0, 2.5 * it.paw))
        held = vectors(0.08 + 0.06 * cue.drift(1.7, DIAGONALS), 0, 0.26)
        held[0] += (0.3 * it.paw**2, 0, 0.06 * it.paw)
        feet = lerp(feet, legs.carried(bones, held), airborne[:, None])
        bend = 1.5 * airborne * (1 - 0.7 * it.paw**2 * (np.arange(4) == 0))
        flat = smoothstep(0.25, 1, down) * (1 - airborne)
        legs.place(bones, feet, FOLD * bend + 2.2 * drop * (1 - FORE), 0.4 * bend, airborne, flat)
        return it.tilted((0, 0, 0.75 - drop), 0, 1.4) @ bones

    def _trailing(self, pitch: float, drop: float, raised: float) -> NDArray[np.float64]:
        """The turns of the tail's links that raise it, and lay what would be under the floor along it."""
        rest, link = np.array(TAILS[self._shape.tail][0]), self._shape.tail_length / len(TAIL)
        droops = rest + pitch - np.cumsum(raised / (1 + TAIL))
        room = (
            self._skeleton.joints[self._skeleton["tail"][0, 0], 2] - drop - 0.15 * np.sin(pitch) - TAIL_RADIUS
        )
        fallen = np.minimum(np.cumsum(np.sin(droops)), room / link)
        return np.diff(np.arcsin(np.diff(fallen, prepend=0).clip(-1, 1)) - rest - pitch, prepend=0)

    def _crane(self, pose: Pose, cue: Cue, pitch: float, drop: float) -> None:
        """Turns the neck and the head. At their lowest the mouth is just clear of the floor."""
        shape, it = self._shape, cue.posture
        up, down = max(it.neck, 0), max(-it.neck, 0)
        root = 1 - 0.85 * shape.chest - drop + shape.length * np.sin(pitch)
        poll = shape.head.size * lerp(0.95, 0.55, it.low)
        lowest = np.arcsin(np.clip((poll - root) / shape.neck, -0.75, 0.6))
        turn = (
            down * (lowest - shape.carriage - pitch) + up * (1.25 - shape.carriage) - 0.5 * pitch * (1 - down)
        )
        pose.turn("neck", 0.2 * cue.glance(), turn * np.array([0.8, 0.2]))
        nod = down * (lerp(-1.05, -0.3, it.low) + shape.head.nod) + 0.85 * up + 0.3 * pitch * (1 - down)
        pose.turn("head", 0.25 * cue.glance(), nod - turn - pitch, 0.7 * it.roll)

    def _perform(self, pose: Pose, cue: Cue) -> Matrices:
        """It prances through a phrase's first two bars, paws in the third, and rears or howls in the last."""
        shape, legs, energy = self._shape, self._legs, cue.energy
        flourish, late = cue.flourish(), cue.flourish(0.08)
        rear, howl, crouch = (
            flourish * shape.rears,
            late * (not shape.rears),
            cue.daring * cue.during(2.6, 2.85),
        )
        dip, sway, look = energy * (1 + cue.wave(1, 0.15)) / 2, energy * cue.wave(4, 0.1), cue.glance()
        pose.turn("hips", 0.05 * sway, 0.8 * rear + 0.12 * howl - 0.06 * crouch - 0.015 * dip, 0.04 * sway)
        pose.turn("back", 0.07 * look - 0.05 * sway, 0.05 * rear + 0.01 * cue.drift(3.7))
        toss = energy * (0.07 * cue.wave(2, 0.6) + 0.03 * cue.wave(1, 0.8)) - 0.15 * crouch
        lifted = howl * (1.2 - shape.carriage) / 2 - 0.2 * late * shape.rears
        pose.turn("neck", 0.2 * look * (1 - late), toss + lifted)
        nod = 0.12 * energy * cue.wave(2, 0.75) + 0.12 * cue.hit + 0.2 * cue.voice
        pose.turn("head", 0.3 * cue.glance(-0.05), nod + 0.5 * howl, 0.15 * cue.glance(0.15))
        pose.turn("jaw", pitch=-0.35 * howl - 0.15 * rear)
        swish = (0.08 + 0.16 * energy) * cue.wave(4, 0.25 + 0.09 * TAIL)
        pose.turn(
            "tail",
            swish,
            0.04 * cue.wave(2, 0.12 * TAIL) - 0.24 * flourish * (0.4 + shape.rears) / (1 + TAIL / 3),
        )
        low = 0.015 + 0.035 * dip + 0.1 * rear + 0.09 * howl + 0.04 * crouch
        bones = pose.bones(translation((0.02 * cue.drift(5.3) + 0.05 * rear, 0.035 * sway, -low)))

        prance = smoothstep(0.35, 0.8, energy) * cue.during(0.25, 2.25, 0.25) * (0.6 + 0.4 * shape.hoofed)
        lift = (
            prance * foot_offset(cue.steps / 2 + DIAGONALS, 1, travelling=False)[:, 2] * (0.55 + 0.5 * FORE)
        )
        lift[0] += (
            cue.during(2.25, 2.9, 0.25) * (0.2 + 0.06 * energy * cue.wave(1, 0.5)) * (1 - cue.daring / 2)
        )
        feet = legs.feet + STANCE + vectors(0.25 * lift * FORE, 0, lift)
        paddle = cue.wave(2, DIAGONALS)
        airborne = FORE * smoothstep(0, 0.45, rear)
        feet = lerp(
            feet,
            legs.carried(bones, vectors(0.06 + 0.08 * paddle, 0, 0.27 + 0.04 * paddle)),
            airborne[:, None],
        )
        bend = lerp(5.5 * lift, 1.55, airborne)
        legs.place(
            bones, feet, FOLD * bend + 2.2 * low * (1 - FORE), 0.7 * bend * (1 - 0.5 * airborne), airborne
        )
        return bones

    def _walk(self, pose: Pose, cue: Cue) -> Matrices:
        stride, step = 2 / cue.pace, 1 / cue.pace
        pose.turn("hips", 0.05 * cue.wave(stride), 0.012 * cue.wave(step, 0.3), 0.04 * cue.wave(stride, 0.25))
        pose.turn("back", -0.05 * cue.wave(stride), bank=-0.035 * cue.wave(stride, 0.25))
        if cue.acting:
            self._crane(pose, cue, 0, 0)
        pose.turn("neck", 0.08 * cue.glance(), -0.07 - 0.03 * cue.wave(step, 0.25))
        pose.turn("head", 0.1 * cue.glance(), 0.1 + 0.05 * cue.wave(step, 0.4))
        pose.turn("tail", 0.12 * cue.wave(stride, 0.1 * TAIL), 0.04 * cue.wave(step, 0.12 * TAIL) - 0.05)
        bones = pose.bones(translation((0, 0, -0.025 - 0.012 * cue.wave(step, 0.1))))
        offset = foot_offset(cue.pace * cue.steps / 2 + DIAGONALS, cue.stride * STRIDE, travelling=True)
        bend = 6.5 * offset[:, 2]
        self._legs.place(
            bones, self._legs.feet + offset + vectors(0.06 * (1 - FORE), 0, 0), FOLD * bend, 0.8 * bend
        )
        return bones

    def _gallop(self, pose: Pose, cue: Cue) -> Matrices:
        """The hind feet land on one step and the forefeet on the next. Between them it is stretched out."""
        it = cue.posture
        pitch = 0.1 * cue.wave(2, 0.15) + 0.8 * it.pitch
        pose.turn("hips", pitch=pitch - 0.04 * cue.wave(2, 0.4))
        pose.turn("back", pitch=0.05 * cue.wave(2, 0.4))
        pose.turn("neck", pitch=-0.18 * self._shape.carriage - 0.1 * cue.wave(2, 0.2))
        pose.turn("head", pitch=0.3 * self._shape.carriage + 0.08 * cue.wave(2, 0.35))
        pose.turn(
            "tail", 0.06 * cue.wave(4, 0.1 * TAIL), 0.14 * cue.wave(2, 0.13 * TAIL) - 0.5 / (1 + TAIL**2)
        )
        rise = -0.07 + 0.025 * cue.wave(1, 0.8) - 0.5 * self._shape.length * np.sin(pitch)
        bones = pose.bones(translation((0, 0, rise)))
        ahead, swing = footfall(cue.steps / 2 - LANDINGS, GALLOP_STANCE)
        tuck = np.sin(np.pi * swing) ** 1.5
        forward = 2 * cue.stride * STRIDE * ahead - 0.12 * np.sin(TAU * swing) * tuck**0.3
        feet = self._legs.feet + vectors(forward + 0.05 * (1 - FORE), 0, (0.2 + 0.08 * FORE) * tuck)
        leap = max(it.spread, 0)
        feet = lerp(
            feet, self._legs.carried(bones, vectors(np.where(FORE, 0.42, -0.45), 0, 0.24 + 0.1 * FORE)), leap
        )
        bend = tuck * (1 - 0.8 * leap)
        self._legs.place(bones, feet, 1.4 * FOLD * bend, 0.7 * bend, np.maximum(tuck, leap))
        return bones

    def _fly(self, pose: Pose, cue: Cue) -> Matrices:
        pose.turn("hips", pitch=0.14 * cue.wave(2, 0.85) + 0.04)
        pose.turn("back", pitch=0.07 * cue.wave(2, 0.05))
        pose.turn("neck", pitch=-0.16 - 0.1 * cue.wave(2, 0.95))
        pose.turn("head", pitch=0.3 + 0.08 * cue.wave(2, 0.2))
        pose.turn(
            "tail", 0.06 * cue.wave(4, 0.1 * TAIL), 0.16 * cue.wave(2, 0.13 * TAIL) - 0.5 / (1 + TAIL**2)
        )
        bones = pose.bones(translation((0, 0, 0.2 + 0.06 * cue.wave(2, 0.05))))
        angle = TAU * (cue.steps / 2 - GALLOP)
        ahead, tuck = 0.36 * np.cos(angle), smoothstep(-0.4, 1, -np.sin(angle))
        offset = vectors(ahead + 0.1 * FORE - 0.05, 0, 0.02 + 0.8 * ahead**2 + 0.2 * tuck)
        self._legs.place(bones, self._legs.carried(bones, offset), 1.4 * FOLD * tuck, 0.4 + 0.4 * tuck, 1.0)
        return bones
