"""Splits a building by the kind of face, so that each kind is drawn by a shader that does nothing else.

Software GL runs every branch of a shader for every pixel, so one shader for all would be far slower.
"""

from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import BODY, GLOW, Piece
from songstage.engine.actors.buildings.styles import SHOPFRONT, FacadeStyle
from songstage.engine.scenes.frame import Batch

Faces = Literal["SHOPS", "SIGNS", "WALLS", "FITTINGS"]  # the variants of facade.glsl
WORTH_A_CALL = 70  # triangles that the coarsest level must save, since each level is a draw call


@dataclass(frozen=True)
class FacadeBatch(Batch):
    faces: Faces = "WALLS"

    @property
    def skin(self) -> str:
        return self.faces


@dataclass(frozen=True)
class FacadePart:
    """A piece's faces of one kind, for its copies that are near the camera's path, far from it, or both."""

    piece: Piece
    faces: Faces
    copies: Literal["near", "far", "all"]

    @property
    def casts_shadow(self) -> bool:
        return (self.faces, self.copies) == ("WALLS", "near")

    @property
    def turn(self) -> int:
        """Its place in the order of drawing. Shops and signs are first, as they lie over walls."""
        return get_args(Faces).index(self.faces) + 2 * (self.copies == "far")

    def covers(self, level: NDArray[Any]) -> NDArray[np.bool_]:
        """Return which copies it is for, from their levels of detail."""
        return np.ones(len(level), bool) if self.copies == "all" else (level == 0) == (self.copies == "near")

    def drawn_at(self, level: NDArray[Any]) -> NDArray[Any]:
        """Return the index of the mesh for each copy. It is never 0, which the mirror would not coarsen."""
        _, middle, coarse = (len(mesh) // 3 for mesh in self.piece.meshes)
        return level if self.copies == "far" and middle - coarse > WORTH_A_CALL else np.ones_like(level)


def parts_of(name: str, piece: Piece, style: FacadeStyle) -> list[FacadePart]:
    """Return the parts that draw a piece. Shops and signs have so few triangles that one mesh serves all."""
    if name == SHOPFRONT:
        return [FacadePart(piece, "SHOPS", "all")]
    meshes = [_outermost_first(mesh) for mesh in piece.meshes]
    kinds = [_kinds(mesh, style).repeat(3) for mesh in meshes]
    parts = []
    for faces in get_args(Faces):
        fine, middle, coarse = (mesh[kind == faces] for mesh, kind in zip(meshes, kinds, strict=True))
        if len(fine) and faces == "SIGNS":
            parts.append(FacadePart(replace(piece, meshes=(fine, middle, middle)), faces, "all"))
        elif len(fine):
            parts.append(FacadePart(replace(piece, meshes=(fine, fine, coarse)), faces, "near"))
            parts.append(FacadePart(replace(piece, meshes=(fine, middle, coarse)), faces, "far"))
    return parts


def _kinds(mesh: NDArray[Any], style: FacadeStyle) -> NDArray[Any]:
    normals, material = np.abs(mesh["normal"]).reshape(-1, 3, 3), mesh["material"][::3]
    upright = normals[..., 2].max(axis=1) < (0.3 if style.angled_windows else 0.002)
    square = normals[..., :2].min(axis=1).max(axis=1) > 0.9999
    return np.select(
        [(material == BODY) & upright, (material == GLOW) & square], ["WALLS", "SIGNS"], "FITTINGS"
    )


def _outermost_first(mesh: NDArray[Any]) -> NDArray[Any]:
    """Sort the triangles so that the depth test rejects buried ones, and drop those flat on the ground."""
    triangles = mesh.reshape(-1, 3)
    triangles = triangles[triangles["position"][..., 2].max(axis=1) > 0.01]
    outward = (triangles["position"] * triangles["normal"]).sum(axis=(1, 2))
    return triangles[np.argsort(-outward, kind="stable")].ravel()
