"""An indexed triangle mesh, and the operations that place, colour and join meshes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.transforms import Matrices, apply, normalised, placed

VERTEX = np.dtype(
    [
        ("position", "f4", 3),
        ("normal", "f4", 3),
        ("uv", "f4", 2),
        ("tint", "f4", 3),  # multiplies the material's colour
        ("sway", "f4"),  # metres that the wind moves it
        # 0, 1 or 2, and different at each corner of a triangle. The shader finds the edges by it.
        ("corner", "f4"),
        ("skin", "f4", 4),  # of up to four bones: twice the index, plus the weight
    ]
)


@dataclass(frozen=True, eq=False)
class Mesh:
    """Every method returns a new mesh. Faces are anticlockwise from outside."""

    vertices: NDArray[Any]  # VERTEX (n,)
    faces: NDArray[np.uint32]  # (triangles, 3)

    @staticmethod
    def of(
        position: ArrayLike, normal: ArrayLike, uv: ArrayLike, corner: ArrayLike, faces: ArrayLike
    ) -> "Mesh":
        vertices = np.zeros(len(np.asarray(position)), VERTEX)
        vertices["position"], vertices["normal"], vertices["uv"] = position, normal, uv
        vertices["tint"], vertices["corner"] = 1, corner
        return Mesh(vertices, np.asarray(faces, np.uint32))

    @property
    def points(self) -> NDArray[np.float32]:
        """The vertices' positions, (n, 3)."""
        return self.vertices["position"]

    @property
    def normals(self) -> NDArray[np.float32]:
        return self.vertices["normal"]

    @cached_property
    def sphere(self) -> tuple[NDArray[np.float64], float]:
        """The centre and the radius of a sphere that holds it, in any wind."""
        centre = (self.points.min(axis=0) + self.points.max(axis=0)).astype(np.float64) / 2
        return centre, float((np.linalg.norm(self.points - centre, axis=1) + self.vertices["sway"]).max())

    def __add__(self, other: "Mesh") -> "Mesh":
        return joined([self, other])

    def placed(self, at: ArrayLike = (0, 0, 0), **pose: ArrayLike) -> "Mesh":
        """One copy for each pose, merged. The arguments are those of `transforms.placed`."""
        return self.transformed(placed(at, **pose))

    def transformed(self, matrices: Matrices) -> "Mesh":
        """One copy for each of `matrices` (..., 4, 4), merged. A matrix may stretch or mirror."""
        matrices = matrices.reshape(-1, 4, 4)
        linear = matrices[:, :3, :3]
        vertices = np.tile(self.vertices, (len(matrices), 1))
        vertices["position"] = self.points @ linear.transpose(0, 2, 1) + matrices[:, None, :3, 3]
        vertices["normal"] = normalised(self.normals @ np.linalg.inv(linear))
        faces = np.where(np.linalg.det(linear)[:, None, None] < 0, self.faces[:, ::-1], self.faces)
        faces = faces + len(self.vertices) * np.arange(len(matrices))[:, None, None]
        return Mesh(vertices.ravel(), faces.reshape(-1, 3).astype(np.uint32))

    def tinted(self, tint: ArrayLike) -> "Mesh":
        """Multiplies its colour by a number, a colour (3,), or one of either for each vertex (n, 1 or 3)."""
        return self._with(tint=self.vertices["tint"] * tint)

    def swaying(self, metres: ArrayLike) -> "Mesh":
        """Sets how far the wind moves each vertex, (n,)."""
        return self._with(sway=metres)

    def skinned(self, bones: ArrayLike, weights: NDArray[Any]) -> "Mesh":
        """Binds it to the indices `bones`, by `weights` (n, up to 4) that sum to 1 for each vertex."""
        return self._with(skin=np.pad(2 * np.asarray(bones) + weights, ((0, 0), (0, 4 - weights.shape[1]))))

    def posed(self, bones: Matrices) -> "Mesh":
        """A skinned mesh moved by `bones` (bone, 4, 4), as the vertex shader moves it."""
        index = (self.vertices["skin"] / 2 + 0.01).astype(int)
        blended = np.einsum("vk,vkij->vij", self.vertices["skin"] - 2 * index, bones[index])
        normals = np.einsum("vij,vj->vi", blended[:, :3, :3], self.normals)
        return self._with(position=apply(blended, self.points), normal=normalised(normals))

    def mapped(self, uv: ArrayLike) -> "Mesh":
        """Sets each vertex's texture coordinates, (n, 2)."""
        return self._with(uv=uv)

    def with_normals(self, normals: ArrayLike) -> "Mesh":
        """Sets the normals, as for leaves that should be lit as one round crown."""
        return self._with(normal=normalised(np.asarray(normals, np.float64)))

    def flipped(self) -> "Mesh":
        """Inside out, as for a room."""
        return replace(self._with(normal=-self.normals), faces=self.faces[:, ::-1].copy())

    def _with(self, **fields: ArrayLike) -> "Mesh":
        vertices = self.vertices.copy()
        for name, values in fields.items():
            vertices[name] = values
        return replace(self, vertices=vertices)


def joined(meshes: Iterable[Mesh]) -> Mesh:
    meshes = list(meshes)
    starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes[:-1])])
    faces = np.concatenate([mesh.faces + start for mesh, start in zip(meshes, starts, strict=True)])
    return Mesh(np.concatenate([mesh.vertices for mesh in meshes]), faces.astype(np.uint32))
