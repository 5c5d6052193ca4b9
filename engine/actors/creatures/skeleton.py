"""A creature's bones: binding meshes to them, and forward kinematics."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.easing import smoothstep
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import Matrices, apply, attitude

LEFT = np.array([1.0, -1.0])  # the sign of y on each side
MIDLINE = 0.04  # metres from the plane of symmetry within which a paired bone loses its hold


@dataclass(frozen=True, eq=False)
class Bone:
    """It turns about `start`. One that is `paired` is given on the left, and has a mirror image."""

    name: str
    parent: str | None
    start: ArrayLike
    end: ArrayLike
    radius: float = 0.1  # of the flesh round it
    paired: bool = False
    link: int = -1  # which of the bones so far with the parent's name carries it


def chain(name: str, parent: str | None, stations: ArrayLike, *, paired: bool = False) -> list[Bone]:
    """Bones of one name, each carrying the next, between `stations` of (x, y, z, radius)."""
    return [
        Bone(name, name if index else parent, start[:3], end[:3], (start[3] + end[3]) / 2, paired)
        for index, (start, end) in enumerate(pairwise(np.asarray(stations, np.float64)))
    ]


class Skeleton:
    def __init__(self, bones: Sequence[Bone]) -> None:
        rows: dict[str, list[list[int]]] = {}
        flat: list[Bone] = []
        self.parents: list[int] = []
        for bone in bones:
            above = rows[bone.parent][bone.link] if bone.parent else [-1]
            rows.setdefault(bone.name, []).append([len(flat) + side for side in range(1 + bone.paired)])
            self.parents += [above[0], above[-1]][: 1 + bone.paired]
            flat += [bone, replace(bone, start=np.multiply(bone.start, (1, -1, 1)))][: 1 + bone.paired]
        self._rows, self._bones = {name: np.array(row) for name, row in rows.items()}, flat
        self.joints = np.array([bone.start for bone in flat], np.float64)
        self.ends = np.array([bone.end for bone in flat], np.float64)  # of the left, for a pair
        self._paired = np.array([bone.paired for bone in flat])

    def __getitem__(self, name: str) -> NDArray[np.intp]:
        """The indices of the bones of one name, shaped (link, side)."""
        return self._rows[name]

    def bound(self, mesh: Mesh, *names: str) -> Mesh:
        """Binds a mesh of the left or the middle to the nearest of the named bones."""
        index = np.concatenate([self[name][:, 0] for name in names])
        start = self.joints[index]
        axis = np.array([self._bones[it].end for it in index]) - start
        offset = mesh.points[:, None] - start
        along = (np.einsum("vbk,bk->vb", offset, axis) / (axis**2).sum(axis=1)).clip(0, 1)
        offset -= along[..., None] * axis
        radius = np.array([self._bones[it].radius for it in index])
        hold = (radius**2 / (np.einsum("vbk,vbk->vb", offset, offset) + 0.05 * radius**2)) ** 4
        hold *= np.where(self._paired[index], 1e-9 + smoothstep(0, MIDLINE, mesh.points[:, 1:2]), 1)
        ranked = np.argsort(-hold, axis=1)[:, :5]
        weights = np.take_along_axis(hold, ranked, axis=1)
        # Less the fifth, so that a bone's weight is 0 where it drops out of the four.
        weights = weights[:, :4] - 0.999 * weights[:, 4:].sum(axis=1, keepdims=True)
        return mesh.skinned(index[ranked[:, :4]], weights / weights.sum(axis=1, keepdims=True))

    def strung(self, mesh: Mesh, name: str, link: ArrayLike) -> Mesh:
        """Binds each vertex to a chain at `link`, of which a fraction lies between two bones."""
        index = self[name][:, 0]
        link = np.broadcast_to(link, len(mesh.points)).clip(0, len(index) - 1 - 1e-6)
        first, share = link.astype(int), link % 1
        return mesh.skinned(index[first[:, None] + np.arange(2)], np.column_stack([1 - share, share]))

    def mirrored(self, left: Mesh) -> Mesh:
        """A bound mesh together with its mirror image."""
        right, skin = left.placed(stretch=(1, -1, 1)), left.vertices["skin"]
        index = (skin / 2 + 0.01).astype(int)
        return left + right.skinned(index + self._paired[index], skin - 2 * index)


class Pose:
    """Each bone's turn against its parent, in radians about the bind pose's axes."""

    def __init__(self, skeleton: Skeleton) -> None:
        self.skeleton, self._angles = skeleton, np.zeros((3, len(skeleton.joints)))

    def turn(self, name: str, heading: Any = 0.0, pitch: Any = 0.0, bank: Any = 0.0) -> None:
        """Each angle is one number, or one for each link. The right side mirrors the left."""
        for side, index in zip(LEFT, self.skeleton[name].T, strict=False):
            for angles, angle in zip(self._angles, (side * heading, pitch, side * bank), strict=True):
                angles[index] += angle

    def bones(self, roots: Matrices) -> Matrices:
        """The skinning matrices. `roots` (n, 4, 4) moves each of the n bones that have no parent."""
        bones, joints = attitude(*self._angles), self.skeleton.joints
        bones[:, :3, 3] = joints - apply(bones, joints)
        placements = iter(roots.reshape(-1, 4, 4))
        for index, parent in enumerate(self.skeleton.parents):
            bones[index] = (next(placements) if parent < 0 else bones[parent]) @ bones[index]
        return bones
