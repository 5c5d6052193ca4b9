"""A baked actor: rigid pieces, each with a mesh for every level of detail."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.transforms import apply

DETAIL_LEVELS = 3
BODY, TRIM, GLOW = 0, 1, 2  # the materials

# The vertex format. No vertex is shared, as each holds its triangle's edges: shaders/geometry/gbuffer.glsl.
CORNER = np.dtype(
    [
        ("position", "f4", 3),
        ("normal", "f4", 3),
        ("to_edge", "f4", 3),  # distance to each edge of the triangle
        ("crease", "f4", 3),  # 1 where that edge is sharp, or lies between two materials
        ("beyond_a", "f4", 3),  # normal of the neighbouring face across each edge
        ("beyond_b", "f4", 3),
        ("beyond_c", "f4", 3),
        ("material", "f4"),
    ]
)


@dataclass(frozen=True, eq=False)
class Piece:
    meshes: tuple[NDArray[Any], ...]  # CORNER (3 * triangles,) for each level, finest first; may be empty
    mounts: NDArray[np.float64]  # (copies, 4, 4): from the piece's frame to the body's
    morphed: NDArray[np.float64]  # the mounts at the end of a morph; (0, 4, 4) for most pieces

    def corners_at_rest(self) -> NDArray[np.float64]:
        """The finest mesh's positions in the body's frame: (copies * triangles * 3, xyz)."""
        return apply(self.mounts[:, None], self.meshes[0]["position"]).reshape(-1, 3)

    @cached_property
    def radius(self) -> float:
        return float(np.linalg.norm(self.meshes[0]["position"], axis=1).max(initial=0))


@dataclass(frozen=True, eq=False)
class Body:
    """At rest it stands on z = 0, around the z axis, and its longest side is 1."""

    pieces: dict[str, Piece]
    size: NDArray[np.float64]  # (3,) of its bounding box
    pivot: NDArray[np.float64]  # (3,) the centre of `orbit` joints
    lamp: NDArray[np.float64]  # (3,) the mean of its glowing vertices, where its point light goes

    @property
    def triangles(self) -> int:
        return sum(len(piece.meshes[0]) // 3 * len(piece.mounts) for piece in self.pieces.values())

    def arrays(self) -> dict[str, NDArray[Any]]:
        arrays: dict[str, NDArray[Any]] = {"size": self.size, "pivot": self.pivot, "lamp": self.lamp}
        for name, piece in self.pieces.items():
            arrays[f"{name}-mounts"] = piece.mounts
            arrays[f"{name}-morphed"] = piece.morphed
            for level, mesh in enumerate(piece.meshes):
                arrays[f"{name}-level{level}"] = mesh.view("f4")
        return arrays

    @staticmethod
    def from_arrays(arrays: Mapping[str, NDArray[Any]]) -> "Body":
        names = sorted(key.removesuffix("-mounts") for key in arrays if key.endswith("-mounts"))
        pieces = {
            name: Piece(
                tuple(arrays[f"{name}-level{level}"].view(CORNER) for level in range(DETAIL_LEVELS)),
                arrays[f"{name}-mounts"],
                arrays[f"{name}-morphed"],
            )
            for name in names
        }
        return Body(pieces, arrays["size"], arrays["pivot"], arrays["lamp"])
