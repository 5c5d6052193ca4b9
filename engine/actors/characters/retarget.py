"""Retargets a Stance to any skeleton, using only the rest positions of its joints."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.characters.clips import Arm, Foot, Stance
from songstage.engine.actors.characters.skeleton import ARMS, FEET, LEGS, Bone
from songstage.engine.actors.spec import X, Y, Z
from songstage.engine.transforms import Matrices, apply, rotation, translation

Vector = NDArray[np.float64]
DOWN = np.array([0.0, 0.0, -1.0])


@dataclass(frozen=True, eq=False)
class Skeleton:
    """At rest, standing on z = 0 and facing along x."""

    joints: NDArray[np.float64]  # (bone, xyz): where each bone begins, in character heights
    toes: float  # how far the toes reach ahead of the ankles

    @cached_property
    def leg(self) -> float:
        return float(np.mean([self._lengths(hip).sum() for hip in LEGS]))

    def posed(self, stance: Stance) -> Matrices:
        """Skinning matrices (bone, 4, 4), from the rest pose to `stance`."""
        joints, moves = self.joints, np.empty((len(Bone), 4, 4))
        between_hips = joints[list(LEGS)].mean(axis=0)
        standing = np.array([0, 0, joints[FEET, 2].mean() + self.leg])
        hips = _carried(between_hips, standing + self.leg * np.array(stance.hips), _turned(*stance.pelvis))
        chest = hips @ _carried(joints[Bone.Spine], joints[Bone.Spine], _turned(*stance.chest))
        head = chest @ _carried(joints[Bone.Head], joints[Bone.Head], _turned(*stance.head))
        moves[[Bone.Hips, Bone.Spine, Bone.Head]] = hips, chest, head
        for side, shoulder, hip, arm, foot in zip((1, -1), ARMS, LEGS, stance.arms, stance.feet, strict=True):
            moves[shoulder : shoulder + 3] = chest @ self._arm(shoulder, side, arm)
            moves[hip : hip + 3] = self._leg(hip, side, foot, apply(hips, joints[hip]))
        return moves

    def _arm(self, bone: int, side: int, arm: Arm) -> Matrices:
        shoulder, elbow, wrist = self.joints[bone : bone + 3]
        raised = rotation(Y, -arm.swing) @ rotation(X, side * arm.out)
        upper = _carried(shoulder, shoulder, raised @ _arc(elbow - shoulder, DOWN))
        bent = raised @ rotation(Y, -arm.elbow) @ _arc(wrist - elbow, DOWN)
        lower = _carried(elbow, apply(upper, elbow), bent)
        return np.array([upper, lower, lower])

    def _leg(self, bone: int, side: int, foot: Foot, start: Vector) -> Matrices:
        """Two-bone IK by the law of cosines: matrices (3, 4, 4) that place the foot, knee forward."""
        hip, knee, ankle = self.joints[bone : bone + 3]
        spot = self.leg * np.array([foot.ahead, side * foot.out, foot.lift]) + (self.toes, hip[1], 0)
        sole = _carried(ankle * (1, 1, 0) + (self.toes, 0, 0), spot, rotation(Y, foot.heel))
        (thigh, shin), span = self._lengths(bone), apply(sole, ankle) - start
        reach = np.linalg.norm(span)
        along = np.clip((thigh**2 - shin**2 + reach**2) / (2 * reach), -thigh, thigh)
        bend = start + along * span / reach + np.sqrt(thigh**2 - along**2) * _unit(_cross(span, Y))
        upper = _carried(hip, start, _arc(knee - hip, bend - start))
        return np.array([upper, _carried(knee, bend, _arc(ankle - knee, start + span - bend)), sole])

    def _lengths(self, limb: int) -> NDArray[np.float64]:
        return np.linalg.norm(np.diff(self.joints[limb : limb + 3], axis=0), axis=1)


def blended(moves: Matrices, weights: NDArray[Any]) -> Matrices:
    """Linear blend skinning: a matrix (point, 4, 4) for each row of `weights` (point, bone)."""
    return (weights @ moves.reshape(len(Bone), 16)).reshape(-1, 4, 4)


def _carried(start: Vector, end: Vector, turn: Matrices) -> Matrices:
    return translation(end) @ turn @ translation(-start)


def _turned(roll: float, bend: float, turn: float) -> Matrices:
    return rotation(Z, turn) @ rotation(Y, bend) @ rotation(X, roll)


def _arc(start: Vector, end: Vector) -> Matrices:
    """The shortest-arc rotation from one direction to another."""
    axis = _cross(start, end)
    return rotation(_unit(axis), np.arctan2(np.linalg.norm(axis), start @ end))


def _cross(first: Any, second: Any) -> Vector:
    """For single vectors, on which `np.cross` would take half the time of a pose."""
    (a, b, c), (x, y, z) = first, second
    return np.array([b * z - c * y, c * x - a * z, a * y - b * x])


def _unit(vector: Vector) -> Vector:
    return vector / max(float(np.linalg.norm(vector)), 1e-30)
