"""Bakes a rigged GLB to a character's arrays: upright, 1 unit tall, closed and simplified."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from songstage.engine.actors.characters.character import TRIANGLES, Skin, arrays_of
from songstage.engine.actors.characters.clips import CROUCHING
from songstage.engine.actors.characters.retarget import Skeleton, blended
from songstage.engine.actors.characters.skeleton import ARMS, FEET, LEGS, Bone
from songstage.engine.actors.io.character_reader import read_character
from songstage.engine.actors.io.model_files import NO_TRIANGLES
from songstage.engine.actors.mesh.solids import unpacked
from songstage.engine.actors.mesh.surface import TOO_TANGLED, closed, reduced, welded
from songstage.engine.actors.mesh.vertices import rounded
from songstage.engine.errors import UserError
from songstage.engine.transforms import apply

SHORTEST_BONE = 0.005  # of the character's height
FARTHEST = 1.0  # heights from the character's middle: the limit of `welded`


def bake_character(data: bytes) -> dict[str, NDArray[Any]]:
    """The arrays that `Character.from_arrays` reads."""
    skeleton, skin = _upright(*read_character(data))
    return arrays_of(skeleton, _levels(skeleton, skin))


def _upright(joints: NDArray[Any], skin: Skin) -> tuple[Skeleton, Skin]:
    """Stands the character up at a height of 1. Its skeleton tells which way is up, and which forward."""
    with np.errstate(all="ignore"):
        rising = joints[Bone.Head] - joints[FEET].mean(axis=0)
        up = np.sign(rising) * (np.arange(3) == np.argmax(np.abs(rising)))
        forward = np.cross(joints[Bone.LeftUpLeg] - joints[Bone.RightUpLeg], up)
        forward /= np.linalg.norm(forward)
        axes = np.array([forward, np.cross(up, forward), up])
        points, joints = skin.points @ axes.T, joints @ axes.T
        origin = np.append(joints[list(LEGS), :2].mean(axis=0), points[:, 2].min())
        points, joints = (rounded((it - origin) / np.ptp(points[:, 2])) for it in (points, joints))
    limbs = np.array([np.diff(joints[limb : limb + 3], axis=0) for limb in (*ARMS, *LEGS)])
    if not (np.linalg.norm(limbs, axis=2).min() > SHORTEST_BONE and np.abs(joints).max() < 1.5):
        raise UserError("the skeleton does not fit the mesh: apply its transforms, and export it at rest")
    reaches = [points[skin.weights[:, foot] > 0.5, 0] - joints[foot, 0] for foot in FEET]
    return Skeleton(joints, float(np.concatenate(reaches).max(initial=0))), skin._replace(points=points)


def _levels(skeleton: Skeleton, skin: Skin) -> list[Skin]:
    """Each level of detail. It is simplified in a crouch, or straight limbs would lose their joints."""
    moves = skeleton.posed(CROUCHING)
    moves[:, 2, 3] -= 0.5
    moves[:, :3] *= 2  # to the size that `welded` and `reduced` are tuned for
    bent = apply(blended(moves, skin.weights), skin.points)
    if np.abs(bent).max() > 2 * FARTHEST:
        raise UserError("the model reaches farther from its hips than it is tall: export the character alone")
    surface = welded(bent[skin.faces], skin.materials)
    if not len(surface.faces):
        raise UserError(NO_TRIANGLES)
    shape, tree = closed(surface), KDTree(bent)
    levels: list[Skin] = []
    for triangles in TRIANGLES:
        shape = reduced(shape, triangles)
        if shape.is_empty() and not levels:
            raise UserError(TOO_TANGLED)
        if shape.is_empty():
            levels.append(levels[-1])
            continue
        points, faces, materials = unpacked(shape)
        nearest = tree.query(points)[1]
        weights = skin.weights[nearest]
        unbent = np.linalg.pinv(blended(moves, weights)[:, :3, :3], 0.2)
        rest = skin.points[nearest] + np.einsum("pij,pj->pi", unbent, points - bent[nearest])
        rest[:, 2] = rest[:, 2].clip(0, 1)
        levels.append(Skin(rounded(rest), rounded(weights), faces, materials))
    return levels
