"""A figure's pose as a vector that blends linearly, and the inverse kinematics that turns it into bones.

Angles are in degrees, and lengths in metres. A limb's channels mean the same on either side: `out` is away
from the middle.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.figures.skeleton import ANKLE, BALL, BONES, MIRRORED, SIDES, Build
from songstage.engine.actors.spec import X, Y, Z
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.transforms import Matrices, apply, normalised, rotation, translation, vectors

Poses = NDArray[np.float64]  # (..., channel)
Parts = dict[str, list[tuple[float, float, float]]]  # each channel's value at ease, its least and its most

TRUNK: Parts = {
    "turn": [(0, -np.inf, np.inf)],  # of the whole figure, to its left, feet included
    "hips": [(0, -0.6, 0.6), (0, -0.6, 0.6), (-0.02, -1, 1.1)],  # forward, left, up
    "pelvis": [(0, -70, 70), (0, -70, 75), (0, -88, 88)],  # turn to the left, bend forward, lean to the left
    "chest": [(0, -60, 60), (0, -40, 70), (0, -40, 40)],  # likewise, against the pelvis
    "head": [(0, -75, 75), (0, -55, 60), (0, -35, 35)],  # likewise, against the chest
}
LIMBS: Parts = {
    # The wrist from the shoulder, against the chest: round from ahead to out, up from level, and the share of
    # the arm's length. Then the elbow, from below that line toward out and up, and how far the wrist goes
    # from there to rest on the hip.
    "arm": [(70, -60, 150), (-76, -130, 115), (0.96, 0.3, 1), (40, -40, 170), (0, 0, 1)],
    # The wrist's bend toward the palm, and its twist. The fingers' curl, and how far the index stays out.
    "hand": [(0, -75, 75), (0, -100, 100), (0.25, 0, 1), (0.3, 0, 1)],
    # The toe's place, forward of where it is at ease and out from the middle; its lift; toes out; heel up.
    "foot": [(0, -1.2, 1), (0.12, -0.7, 1), (0, 0, 1.4), (12, -60, 90), (0, -40, 160)],
    # The roll of the foot and the knee, outward, as in lying on one side.
    "leg": [(0, -90, 90)],
    # How far the wrist goes to a point that does not move with the body, and that point: forward, out and up.
    "touch": [(0, 0, 1), (0.3, -1.2, 1.2), (0.2, -1.2, 1.2), (0.3, 0, 2.4)],
}
PARTS = TRUNK | {f"{side}_{name}": channels for name, channels in LIMBS.items() for side in SIDES}
_ENDS = np.cumsum([len(channels) for channels in PARTS.values()])
CHANNELS = {name: slice(end - len(PARTS[name]), end) for name, end in zip(PARTS, _ENDS, strict=True)}
AT_EASE, LEAST, MOST = np.concatenate(list(PARTS.values())).T
NO_CHANGE = np.zeros_like(AT_EASE)
STRAIGHTEST = 0.995  # of a limb's length, since a straight joint would snap as it bends
LOWEST_JOINT = 0.06  # a knee, an elbow or a wrist that is this high rests on the floor
SIGN = MIRRORED[:, 1]
HEEL, TOE = 0.07, BALL + 0.06  # how far the sole reaches behind the ankle, and ahead of it
# The indices of some channels. FEET is (side, channel).
TURN, HEIGHT = CHANNELS["turn"].start, CHANNELS["hips"].stop - 1
FEET = np.array([np.r_[CHANNELS[f"{side}_foot"]] for side in SIDES])


def pose_of(parts: Mapping[str, ArrayLike], base: Poses = AT_EASE) -> Poses:
    """`base` with the first channels of some parts replaced. `arms`, `hands` and `feet` set both sides."""
    pose = base.copy()
    for name, values in parts.items():
        both = {"arms": "arm", "hands": "hand", "feet": "foot"}.get(name)
        for part in [f"{side}_{both}" for side in SIDES] if both else [name]:
            pose[CHANNELS[part]][: np.size(values)] = values
    return pose


def mirrored(poses: Poses) -> Poses:
    """The same poses with left and right exchanged."""
    flipped = poses.copy()
    flipped[..., CHANNELS["turn"]] *= -1
    flipped[..., CHANNELS["hips"]] *= (1, -1, 1)
    for part in "pelvis", "chest", "head":
        flipped[..., CHANNELS[part]] *= (-1, 1, -1)
    for name in LIMBS:
        left, right = (CHANNELS[f"{side}_{name}"] for side in SIDES)
        flipped[..., left], flipped[..., right] = poses[..., right], poses[..., left]
    return flipped


def solve(build: Build, poses: Poses) -> Matrices:
    """Each bone's frame, (..., bone, 4, 4). The hips sink until the feet on the floor are reached."""
    poses, joints = np.clip(poses, LEAST, MOST), build.joints

    def limbs(name: str) -> Any:
        """Channels (channel, ..., side)."""
        return np.moveaxis(np.stack([poses[..., CHANNELS[f"{it}_{name}"]] for it in SIDES], -2), -1, 0)

    def from_parent(bone: str, parent: str) -> Matrices:
        return translation(joints[bone] - joints[parent])

    forward, out, lift, toes, heel = limbs("foot")
    foot = translation(vectors(forward + TOE, SIGN * out, lift)) @ rotation(Z, SIGN * np.radians(toes))
    heading = foot[..., :3, 0]
    edge = np.where(heel < 0, -HEEL, TOE)  # the end of the sole that it tips on, from the ankle
    foot = foot @ translation(vectors(edge - TOE, 0, 0)) @ rotation(Y, np.radians(heel))
    foot = foot @ translation(vectors(-edge, 0, ANKLE))
    roll = rotation(X, -SIGN * np.radians(limbs("leg")[0]))
    foot, instep = foot @ roll, (rotation(Z, SIGN * np.radians(toes)) @ roll)[..., :3, 2]
    ankle = foot[..., :3, 3]

    hips = translation(joints["hips"] + poses[..., CHANNELS["hips"]]) @ _turned(
        poses[..., CHANNELS["pelvis"]]
    )
    hip = apply(hips[..., None, :, :], (0, build.hips, 0) * MIRRORED)
    room = (STRAIGHTEST * build.leg) ** 2 - np.square(hip - ankle)[..., :2].sum(axis=-1)
    sink = (hip[..., 2] - ankle[..., 2] - np.sqrt(room.clip(0.1))) * smoothstep(0.3, 0.05, lift)
    sink = sink.max(axis=-1).clip(0)
    hips[..., 2, 3] -= sink
    hip[..., 2] -= sink[..., None]
    # A lifted foot that is out of reach comes in, and leaves the leg straight.
    reached = (STRAIGHTEST * build.leg / np.linalg.norm(ankle - hip, axis=-1, keepdims=True)).clip(max=1)
    foot[..., :3, 3] = ankle = lerp(hip, ankle, reached)
    ahead = ((ankle - hip) * heading).sum(axis=-1, keepdims=True)
    knee_toward = heading + 0.4 * hips[..., None, :3, 0] + 2 * ahead * instep
    upper_leg, lower_leg = two_bones(hip, ankle, build.leg, knee_toward, 1)

    bend, nod = _turned(poses[..., CHANNELS["chest"]] / 2), _turned(poses[..., CHANNELS["head"]] / 2)
    spine = hips @ from_parent("spine", "hips") @ bend
    chest = spine @ from_parent("chest", "spine") @ bend
    neck = chest @ from_parent("neck", "chest") @ nod
    head = neck @ from_parent("head", "neck") @ nod

    around, up, reach, elbow, akimbo = limbs("arm")
    aim = (
        rotation(Z, SIGN * np.radians(around))
        @ rotation(Y, -np.radians(up))
        @ rotation(X, SIGN * np.radians(elbow))
    )
    # A raised arm lifts its shoulder.
    shoulder = (joints["left_upper_arm"] - joints["chest"]) * MIRRORED + vectors(
        0, 0, 0.04 * np.sin(np.radians(up)).clip(0)
    )
    aim = chest[..., None, :, :] @ translation(shoulder) @ aim
    wrist = apply(aim, vectors(STRAIGHTEST * reach * build.arm, 0, 0))
    on_hip = apply(hips[..., None, :, :], (0.01, build.hips + 0.125, 0.14) * MIRRORED)
    wrist = lerp(wrist, on_hip, akimbo[..., None])
    wrist, elbow_toward = _touching(aim, wrist, limbs("touch"), build.arm)
    upper_arm, lower_arm = two_bones(aim[..., :3, 3], wrist, build.arm, elbow_toward, -1)

    flex, twist, curl, pointing = limbs("hand")
    hand = lower_arm @ translation((0, 0, -build.arm / 2)) @ rotation(Z, -SIGN * np.radians(twist))
    hand = hand @ rotation(X, -SIGN * np.radians(flex))
    digits = []
    for amount in curl * (1 - pointing), curl:
        curled = rotation(X, -SIGN * 1.55 * amount)
        digits.append(hand @ from_parent("left_index", "left_hand") @ curled)
        digits.append(digits[-1] @ from_parent("left_index_tip", "left_index") @ curled)

    trunk = np.stack([hips, spine, chest, neck, head], axis=-3)
    bones = np.concatenate([trunk, upper_arm, lower_arm, hand, *digits, upper_leg, lower_leg, foot], axis=-3)
    assert bones.shape[-3] == len(BONES)
    return rotation(Z, np.radians(poses[..., CHANNELS["turn"]])) @ bones


def _turned(angles: NDArray[np.float64]) -> Matrices:
    turn, bend, lean = np.moveaxis(np.radians(angles), -1, 0)
    return rotation(Z, turn) @ rotation(Y, bend) @ rotation(X, -lean)


def _touching(aim: Matrices, wrist: Any, touch: Any, length: float) -> tuple[Any, Any]:
    """The wrist, as near to what it touches as it can reach, and where its elbow then points."""
    (share, forward, out, up), shoulder, elbow = touch, aim[..., :3, 3], -aim[..., :3, 2]
    moved = lerp(wrist, vectors(forward, SIGN * out, up), share[..., None])
    moved[..., 2] = moved[..., 2].clip(LOWEST_JOINT)
    before, after = normalised(wrist - shoulder), normalised(moved - shoulder)
    reach = np.linalg.norm(moved - shoulder, axis=-1, keepdims=True).clip(max=STRAIGHTEST * length)
    between = normalised(before + after)  # a mirror across this turns the elbow by the shortest arc
    elbow = elbow - before * (elbow * before).sum(axis=-1, keepdims=True)
    return shoulder + reach * after, elbow - 2 * between * (elbow * between).sum(axis=-1, keepdims=True)


def two_bones(root: Any, end: Any, length: float, toward: Any, sense: int) -> tuple[Matrices, Matrices]:
    """The frames of a limb of two equal bones, whose middle joint points `toward`: x for `sense` 1, or -x."""
    line = normalised(end - root)
    aside = normalised(toward - line * (toward * line).sum(axis=-1, keepdims=True))
    half = np.linalg.norm(end - root, axis=-1, keepdims=True) / 2
    middle = root + half * line + np.sqrt((length**2 / 4 - half**2).clip(0)) * aside
    middle[..., 2] = middle[..., 2].clip(LOWEST_JOINT)
    hinge = sense * np.cross(aside, line)

    def frame(start: Any, stop: Any) -> Matrices:
        matrices, up = translation(start), normalised(start - stop)
        front = normalised(np.cross(hinge, up))
        matrices[..., :3, :3] = np.stack([front, np.cross(up, front), up], axis=-1)
        return matrices

    return frame(root, middle), frame(middle, end)
