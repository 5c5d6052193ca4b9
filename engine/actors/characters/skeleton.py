"""The bones that our clips move, and how they are known among a character's own by Mixamo's names."""

import re
from enum import IntEnum


class Bone(IntEnum):
    """Each comes after its parent, and a limb's three are in a row. Any other moves with its nearest here."""

    Hips, Spine, Head = range(3)
    LeftArm, LeftForeArm, LeftHand, RightArm, RightForeArm, RightHand = range(3, 9)
    LeftUpLeg, LeftLeg, LeftFoot, RightUpLeg, RightLeg, RightFoot = range(9, 15)


ARMS, LEGS = (Bone.LeftArm, Bone.RightArm), (Bone.LeftUpLeg, Bone.RightUpLeg)
FEET = [Bone.LeftFoot, Bone.RightFoot]


def bone_called(name: str) -> Bone | None:
    """Whatever its prefix, case and separators, and whatever number an exporter has put after it."""
    plain = re.sub(r"([._]\d+)+$|[\W_]", "", name).lower()
    return next((bone for bone in Bone if plain.endswith(bone.name.lower())), None)
