"""The bones that clips move, and how they are recognised in a character by their Mixamo names."""

import re
from enum import IntEnum


class Bone(IntEnum):
    """Parents come first, and a limb's three are consecutive. Other bones follow their nearest ancestor."""

    Hips, Spine, Head = range(3)
    LeftArm, LeftForeArm, LeftHand, RightArm, RightForeArm, RightHand = range(3, 9)
    LeftUpLeg, LeftLeg, LeftFoot, RightUpLeg, RightLeg, RightFoot = range(9, 15)


ARMS, LEGS = (Bone.LeftArm, Bone.RightArm), (Bone.LeftUpLeg, Bone.RightUpLeg)
FEET = [Bone.LeftFoot, Bone.RightFoot]


def bone_called(name: str) -> Bone | None:
    """The Bone that `name` means, ignoring its prefix, case, separators and any trailing number."""
    plain = re.sub(r"([._]\d+)+$|[\W_]", "", name).lower()
    return next((bone for bone in Bone if plain.endswith(bone.name.lower())), None)
