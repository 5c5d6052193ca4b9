"""From an ActorSpec to meshes. Each level of detail is modelled afresh, with fewer segments and ornaments."""

from typing import Any

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from songstage.engine.actors.archetypes import plans_of
from songstage.engine.actors.body import CORNER, DETAIL_LEVELS, GLOW, Body, Piece
from songstage.engine.actors.solids import materials_of
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.actors.workshop import Workshop
from songstage.engine.curves import lerp
from songstage.engine.rng import Rng
from songstage.engine.transforms import apply, scaling, translation

WELD = 2e-4  # features smaller than this are the crumbs of booleans


def bake(spec: ActorSpec) -> Body:
    build = plans_of(spec.archetype)[spec.plan].build
    models = [build(Workshop(spec.form, Rng(spec.seed), level, spec.kit)) for level in range(DETAIL_LEVELS)]
    crease_angle = lerp(12, 27, spec.form.profile.roundness)
    pieces = {
        name: Piece(
            tuple(_corners(model[name].shape, crease_angle) for model in models),
            models[0][name].mounts.reshape(-1, 4, 4),
            models[0][name].morphed,
        )
        for name in sorted(models[0])
    }
    return _normalised(pieces)


def _normalised(pieces: dict[str, Piece]) -> Body:
    points = np.concatenate(
        [
            apply(piece.mounts[:, None], piece.meshes[0]["position"]).reshape(-1, 3)
            for piece in pieces.values()
        ]
    )
    glowing = np.concatenate(
        [np.tile(piece.meshes[0]["material"] == GLOW, len(piece.mounts)) for piece in pieces.values()]
    )
    low, high = points.min(axis=0), points.max(axis=0)
    longest = (high - low).max()
    fit = scaling(1 / longest) @ translation((0, 0, -low[2]))
    return Body(
        {
            name: Piece(piece.meshes, _rounded(fit @ piece.mounts), _rounded(fit @ piece.morphed))
            for name, piece in pieces.items()
        },
        size=_rounded((high - low) / longest),
        pivot=_rounded(fit[:3, 3]),
        lamp=_rounded(apply(fit, points[glowing].mean(axis=0))),
    )


def _corners(shape: Manifold, crease_angle: float) -> NDArray[Any]:
    if shape.is_empty():
        return np.empty(0, CORNER)
    mesh = shape.simplify(WELD).calculate_normals(crease_angle).to_mesh64()
    properties = mesh.vert_properties[mesh.tri_verts]  # (triangle, corner, property)
    position = properties[..., :3]
    opposite = np.roll(position, -2, axis=1) - np.roll(position, -1, axis=1)
    across = np.cross(opposite[:, 0], opposite[:, 1])
    twice_area = np.linalg.norm(across, axis=1, keepdims=True)
    altitude = twice_area / np.maximum(np.linalg.norm(opposite, axis=2), 1e-12)

    corners = np.empty(position.shape[:2], CORNER)
    corners["position"] = _rounded(position)
    corners["normal"] = _rounded(properties[..., 3:6])
    corners["to_edge"] = _rounded(altitude[:, :, None] * np.eye(3))
    normal, material, beyond = (
        across / np.maximum(twice_area, 1e-12),
        materials_of(mesh),
        _neighbours(position),
    )
    sharp = np.einsum("tec,tc->te", normal[beyond], normal) < np.cos(np.radians(crease_angle))
    corners["crease"] = (sharp | (material[beyond] != material[:, None]))[:, None]
    for edge, name in enumerate(("beyond_a", "beyond_b", "beyond_c")):
        corners[name] = _rounded(normal[beyond[:, edge], None])
    corners["material"] = material[:, None]
    return corners.ravel()


def _neighbours(position: NDArray[Any]) -> NDArray[Any]:
    """For each triangle, the triangle beyond the edge opposite each corner."""
    vertex = np.unique(position.reshape(-1, 3), axis=0, return_inverse=True)[1].reshape(-1, 3)
    start, end = np.roll(vertex, -1, axis=1).ravel(), np.roll(vertex, -2, axis=1).ravel()
    forward, backward = start * vertex.size + end, end * vertex.size + start
    order = np.argsort(forward, kind="stable")
    return (order[np.searchsorted(forward, backward, sorter=order)] // 3).reshape(-1, 3)


def _rounded(values: NDArray[Any]) -> NDArray[Any]:
    return np.round(values, 6) + 0.0
