"""A user's rigged character after baking, skinned on the CPU as a member of a crowd."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import GLOW, Piece
from songstage.engine.actors.characters.clips import STRIDE, stance_of
from songstage.engine.actors.characters.figure import Clip, FigurePart
from songstage.engine.actors.characters.retarget import Skeleton, blended
from songstage.engine.actors.characters.skeleton import Bone
from songstage.engine.actors.mesh.vertices import area_normals, corners_of, neighbours
from songstage.engine.transforms import Matrices, normalised

TRIANGLES = (3000, 1200, 400)  # close to the camera, elsewhere, and in a reflection
PHASES = 96  # distinct poses in a clip: a multiple of every count of poses in the impostor atlas
CREASE = 75  # degrees: wide, because simplifying leaves many shallow edges that should not be drawn
POSE_CACHE_SIZE = 48  # meshes of about a megabyte at most


class Skin(NamedTuple):
    points: NDArray[Any]  # (point, xyz) at rest
    weights: NDArray[Any]  # (point, bone)
    faces: NDArray[Any]  # (triangle, 3)
    materials: NDArray[Any]  # (triangle,)


@dataclass(frozen=True)
class Character:
    """A `Figure` of height 1."""

    digest: str  # stands for the other fields in comparisons and cache keys
    skeleton: Skeleton = field(compare=False)
    skins: tuple[Skin, ...] = field(compare=False)  # finest first

    @property
    def stride(self) -> float:
        return STRIDE * self.skeleton.leg

    @property
    def lamp(self) -> NDArray[np.float64]:
        skin = self.skins[-1]
        glowing = skin.points[skin.faces[skin.materials == GLOW].ravel()]
        return glowing.mean(axis=0) if len(glowing) else self.skeleton.joints[Bone.Spine]

    def parts(self, clips: NDArray[Any], phases: NDArray[Any], close: Any = False) -> list[FigurePart]:
        """Citizens in the same pose share one mesh."""
        moments = np.round(phases * PHASES).astype(int) % PHASES * ~np.isin(clips, (Clip.SIT, Clip.LEAN))
        poses = np.column_stack(np.broadcast_arrays(clips, moments, np.logical_not(close)))
        parts = []
        for pose in np.unique(poses, axis=0):
            who = np.flatnonzero((poses == pose).all(axis=1))
            parts.append(FigurePart(_piece(self, *pose.tolist()), who, np.tile(np.eye(4), (len(who), 1, 1))))
        return parts

    @staticmethod
    def from_arrays(digest: str, arrays: Mapping[str, NDArray[Any]]) -> "Character":
        skins = (Skin(*(arrays[f"{it}-{level}"] for it in Skin._fields)) for level in range(len(TRIANGLES)))
        return Character(digest, Skeleton(arrays["joints"], arrays["toes"].item()), tuple(skins))


def arrays_of(skeleton: Skeleton, skins: list[Skin]) -> dict[str, NDArray[Any]]:
    return {"joints": skeleton.joints, "toes": np.array([skeleton.toes])} | {
        f"{name}-{level}": array for level, skin in enumerate(skins) for name, array in skin._asdict().items()
    }


@lru_cache(POSE_CACHE_SIZE)
def _piece(character: Character, clip: int, moment: int, level: int) -> Piece:
    moves = _moves(character, clip, moment)
    seen, reflected = (_skinned(character, each, moves) for each in (level, len(TRIANGLES) - 1))
    return Piece((seen, seen, reflected), np.eye(4)[None], np.empty((0, 4, 4)))


@lru_cache(32 * PHASES)
def _moves(character: Character, clip: int, moment: int) -> Matrices:
    return character.skeleton.posed(stance_of(Clip(clip), moment / PHASES))


def _skinned(character: Character, level: int, moves: Matrices) -> NDArray[Any]:
    """CORNER (3 * triangles,) in a pose. Creases stay as at rest, so no line flickers as a limb bends."""
    skin, (rest, normals, beyond) = character.skins[level], _at_rest(character, level)
    moved = blended(moves, skin.weights)[:, :3]
    points = np.einsum("pij,pj->pi", moved[..., :3], skin.points) + moved[..., 3]
    corners, position = rest.view("f4").copy().view(rest.dtype), points.take(skin.faces, axis=0)
    corners["position"] = position
    corners["normal"] = np.einsum("pij,pj->pi", moved[..., :3], normals).take(skin.faces, axis=0)
    facing = normalised(area_normals(position))
    for edge, name in enumerate(("beyond_a", "beyond_b", "beyond_c")):
        corners[name] = facing.take(beyond[:, edge], axis=0)[:, None]
    return corners.ravel()


@lru_cache(8 * len(TRIANGLES))
def _at_rest(character: Character, level: int) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Its CORNER array (triangle, 3), its normals (point, 3), and each face's neighbours (triangle, 3)."""
    points, _, faces, materials = character.skins[level]
    sums, beyond = np.zeros_like(points), neighbours(faces)
    np.add.at(sums, faces, area_normals(points[faces])[:, None])
    normals = normalised(sums + 1e-12)
    return corners_of(points[faces], normals[faces], materials, beyond, CREASE), normals, beyond
