"""How a bird dances, acts, walks, hovers and flies."""

from typing import Any

import numpy as np

from songstage.engine.actors.creatures.bird_shapes import BirdShape
from songstage.engine.actors.creatures.legs import Legs
from songstage.engine.actors.creatures.skeleton import Pose, Skeleton
from songstage.engine.actors.creatures.species import Cue
from songstage.engine.actors.creatures.wing import RIBS, Wing
from songstage.engine.actors.gait import foot_offset
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.transforms import Matrices, translation, vectors

FEET = np.array([0, 0.5])  # each one's phase
TAIL = np.arange(6)
RECOIL = np.array([1, 0.4, -0.7, -0.7])  # turns of the neck's links that draw the head back and keep it level


class BirdMotion:
    def __init__(self, skeleton: Skeleton, shape: BirdShape, wing: Wing) -> None:
        self._skeleton, self._shape, self._wing, self._legs = skeleton, shape, wing, Legs(skeleton, "leg")

    def __call__(self, cue: Cue) -> Matrices:
        pose = Pose(self._skeleton)
        pose.turn("jaw", pitch=-0.4 * cue.voice - 0.3 * cue.flourish(0.05) * (not cue.flying))
        if cue.flying or (cue.pace and not self._shape.stride):
            return cue.posture.tilted((0, 0, self._shape.height), 0.6, 0) @ self._fly(pose, cue)
        if cue.acting and not cue.pace:
            return self._act(pose, cue)
        return (self._walk if cue.pace else self._dance if self._shape.stride else self._hover)(pose, cue)

    def _act(self, pose: Pose, cue: Cue) -> Matrices:
        """One that never lands hovers, until it is low."""
        shape, it, hovers = self._shape, cue.posture, not self._shape.stride
        rear, bow, down = max(it.pitch, 0), max(-it.pitch, 0), max(-it.neck, 0)
        level = max(bow, 0.75 * down * (1 - it.low))
        tilt = lerp(lerp(shape.tilt, 0.1 + 0.4 * shape.disc, it.low), -0.45, level)
        pitch = lerp(tilt, 1.2, 0.7 * rear) - shape.tilt + 0.012 * cue.drift(3.4)
        pose.turn("body", pitch=pitch)
        self._crane(pose, cue, pitch)
        trailing = shape.tilt + pitch
        pose.turn("tail", 0.04 * cue.drift(5, 0.1 * TAIL), -lerp(0.3, 0.5, it.low) * trailing * (TAIL < 2))
        crouch = 0.02 + 0.3 * level * (1 - it.low) + it.low * (1 - 0.5 * it.fallen) * max(1 - 1.6 * rear, 0)
        drop = crouch * (shape.height - (1.55 if shape.wader else 1.25) * shape.girth) * (not hovers)
        flap = (1 - it.low if hovers else smoothstep(0, 0.3, it.lift + 0.2 * rear)) * cue.wave(
            2, 0.6 + 0.2 * RIBS
        )
        bones = pose.bones(translation((0, 0, 0.04 * hovers * flap[0] - drop)))
        if hovers:
            tucked = self._legs.carried(bones, (-0.04, 0, 0.1 + 0.15 * it.low))
            self._legs.place(bones, tucked, 0.8, 1 - it.low, 1 - it.low, it.low)
        else:
            lift = np.array([0.25 * shape.height * it.paw, 0])
            feet = self._legs.feet + vectors([0.05, -0.05] + 0.6 * lift, 0, lift)
            self._legs.place(
                bones, feet, 2.6 * lift / shape.height, 4 * lift, flat=0.86 * smoothstep(0, 1, crouch) ** 0.6
            )
        spread = max(it.spread, 0.9 * hovers * (1 - it.low), 0)
        bones = self._winged(
            bones,
            spread,
            0.5 + 0.4 * it.low - 0.4 * RIBS + 0.3 * flap,
            0.3,
            0.25 + (0.35 + 0.4 * it.low) * spread + 0.2 * flap[0],
        )
        return it.tilted((0, 0, shape.height - drop), 0, 1.2) @ bones

    def _crane(self, pose: Pose, cue: Cue, pitch: float) -> None:
        """It stretches its neck to the ground, or draws it in when it is low."""
        it, long = cue.posture, 1.0 if self._shape.wader else 0.4
        up, down = max(it.neck, 0), max(-it.neck, 0)
        stretch, tuck = long * down * (1 - it.low), long * down * it.low
        neck = stretch * np.array([-0.6, -0.7, -0.2, 0.5]) + tuck * np.array([1.0, -0.1, -1.0, -0.7])
        neck -= pitch / 5 * (1 - down)
        pose.turn("neck", 0.1 * cue.glance(), neck)
        nod = lerp(1.0, 0.5, self._shape.disc) * (0.9 * up - lerp(1.1, 0.7, it.low) * down)
        pose.turn("head", 0.3 * cue.glance(), nod - neck.sum() - pitch)

    def _dance(self, pose: Pose, cue: Cue) -> Matrices:
        """It treads with its wings half open, bows in a phrase's third bar, and displays in the last."""
        shape, energy, display = self._shape, cue.energy, cue.flourish()
        bow, dip = energy * cue.during(2.4, 2.9, 0.4), energy * (1 + cue.wave(1, 0.15)) / 2
        pitch, sway = (
            (1.1 - shape.tilt) * (0.2 * energy + 0.5 * display) - 0.35 * bow,
            energy * cue.wave(4, 0.1),
        )
        pose.turn("body", 0.08 * sway, pitch, 0.07 * sway)
        pose.turn("neck", pitch=0.14 * energy * cue.wave(2, 0.2) * RECOIL - pitch / 4 - 0.2 * bow)
        self._look(pose, cue, 0.75 * cue.flourish(0.08) * (not shape.disc) + 0.3 * bow)
        pose.turn(
            "tail",
            0.05 * cue.wave(4, 0.2 + 0.1 * TAIL),
            -0.05 * dip - (0.1 + 0.5 * pitch) * (TAIL < 2) * shape.tilt,
        )
        low = shape.height * (0.01 + 0.04 * dip + 0.04 * bow)
        bones = pose.bones(translation((0, 0.03 * sway, -low)))
        tread = smoothstep(0.3, 0.7, energy) * cue.during(0.25, 2.25, 0.25)
        lift = tread * foot_offset(cue.steps / 2 + FEET, 2.6 * shape.stride, travelling=False)[:, 2]
        lift[0] += 0.7 * shape.stride * min(1.0, 5 * energy) * cue.during(3, 4, 0.4)
        feet = self._legs.feet + vectors([0.05, -0.05], 0, lift)
        self._legs.place(bones, feet, (2.6 * lift + 2 * low) / shape.height, 4 * lift)
        spread = lerp(smoothstep(0.25, 0.7, energy) * (0.8 + 0.1 * cue.wave(2, 0.6)), 1, display)
        beat = 0.3 * energy * cue.wave(2, 0.55 + 0.2 * RIBS) * (1 - 0.6 * display)
        return self._winged(
            bones,
            spread,
            0.5 + 0.3 * bow - 0.45 * RIBS + beat,
            0.9 - 0.7 * shape.tilt,
            0.1 + 0.5 * display + 0.6 * beat[0],
        )

    def _walk(self, pose: Pose, cue: Cue) -> Matrices:
        shape, step = self._shape, 1 / cue.pace
        pose.turn("body", 0.05 * cue.wave(2 * step), -0.08, 0.05 * cue.wave(2 * step, 0.25))
        pose.turn("neck", pitch=0.13 * cue.wave(step, 0.6) * RECOIL)
        self._look(pose, cue, 0.08)
        if cue.acting:
            self._crane(pose, cue, 0)
        pose.turn("tail", 0.04 * cue.wave(2 * step, 0.1 * TAIL), -0.15 * shape.tilt * (TAIL < 2))
        bones = pose.bones(translation((0, 0, -shape.height * (0.025 + 0.01 * cue.wave(step, 0.1)))))
        offset = foot_offset(cue.pace * cue.steps / 2 + FEET, cue.stride * shape.stride, travelling=True)
        self._legs.place(bones, self._legs.feet + offset, 4 * offset[:, 2] / shape.height, 5 * offset[:, 2])
        return self._winged(bones, 0.0, 0.0)

    def _hover(self, pose: Pose, cue: Cue) -> Matrices:
        display, power = cue.flourish(), 0.5 + 0.5 * cue.energy
        pose.turn(
            "body", 0.15 * cue.drift(8.3), 0.06 * cue.wave(4, 0.1) + 0.15 * display, 0.08 * cue.drift(6.1)
        )
        pose.turn("neck", pitch=0.08 * cue.wave(4, 0.3) * RECOIL)
        self._look(pose, cue, 0.6 * cue.flourish(0.08))
        sweep = np.array([0.2, 0.1, -0.15, -0.35, -0.5, -0.55])
        pose.turn("tail", pitch=sweep + 0.13 * cue.wave(4, 0.14 * TAIL), bank=0.1 * cue.drift(5, 0.1 * TAIL))
        bones = pose.bones(translation((0, 0, 0.06 * power * cue.wave(4, 0.1) + 0.1 * display)))
        self._legs.place(bones, self._legs.carried(bones, (-0.04, 0, 0.1)), 0.8, 1.0, 1.0)
        beat = 0.55 * power * cue.wave(4, 0.6 + 0.2 * RIBS) * (1 - 0.7 * display)
        return self._winged(
            bones,
            0.93 + 0.07 * cue.wave(4, 0.8),
            0.35 - 0.25 * RIBS + beat,
            0.3,
            0.3 + 0.35 * display + 0.5 * beat[0],
        )

    def _fly(self, pose: Pose, cue: Cue) -> Matrices:
        """It beats its wings, and glides through each phrase's last bar and a half."""
        shape, power = self._shape, 1 - 0.9 * cue.during(2.75, 4, 0.5)
        stretch = 0.75 * shape.wader
        pose.turn("body", pitch=0.08 - shape.tilt + 0.03 * power * cue.wave(2), bank=0.1 * cue.drift(6.1))
        pose.turn("neck", pitch=stretch * np.array([-0.35, -0.7, -0.15, 0.6]) + 0.1 * shape.tilt)
        pose.turn("head", 0.15 * cue.glance(), 0.6 * stretch + 0.55 * shape.tilt)
        pose.turn("tail", 0.04 * cue.drift(3, 0.1 * TAIL), 0.07 * cue.wave(2, 0.16 * TAIL) - 0.02)
        rise = 0.25 * bool(shape.stride) + 0.04 * power * cue.wave(2, 0.1)
        bones = pose.bones(translation((0, 0, rise)))
        trail = 0.88 * shape.height if shape.stride else 0.4
        feet = self._legs.feet * (0, 0.7, 0) + vectors(-trail, 0, shape.height + rise - shape.girth)
        self._legs.place(bones, feet, 0.0, 1.3, 1.0)
        beat = 0.62 * power * cue.wave(2, 0.6 + 0.18 * RIBS)
        return self._winged(
            bones, 1 - 0.05 * power * (1 + cue.wave(2, 0.35)), 0.25 - 0.25 * RIBS + beat, 0.05
        )

    def _look(self, pose: Pose, cue: Cue, raised: float) -> None:
        pose.turn("neck", 0.08 * cue.glance())
        pose.turn(
            "head",
            0.35 * cue.glance(-0.05),
            raised + 0.15 * cue.hit + 0.2 * cue.voice,
            0.25 * cue.glance(0.15),
        )

    def _winged(
        self, bones: Matrices, spread: float, bank: Any, twist: float = 0.0, raised: float = 0.0
    ) -> Matrices:
        bones[self._skeleton["wing"]] = bones[0] @ self._wing.posed(spread, bank, twist, raised)
        return bones
