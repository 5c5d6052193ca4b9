"""Builds an ActorSpec's meshes. Each level of detail is modelled afresh, with fewer parts and segments."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from songstage.engine.actors.archetypes import NO_FILES, plans_of
from songstage.engine.actors.body import CORNER, DETAIL_LEVELS, GLOW, Body, Piece
from songstage.engine.actors.body_plan import Mounted
from songstage.engine.actors.library.imported import FIGURE_TRIANGLES
from songstage.engine.actors.mesh.solids import materials_of, solid, unpacked
from songstage.engine.actors.mesh.surface import TOO_TANGLED, closed, reduced
from songstage.engine.actors.mesh.triangles import debris
from songstage.engine.actors.mesh.vertices import corners_of, neighbours, rounded
from songstage.engine.actors.shapes import Shapes
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.easing import lerp
from songstage.engine.errors import UserError
from songstage.engine.rng import Rng
from songstage.engine.transforms import apply, scaling, translation

WELD = 1.5e-4  # of the body's longest side: edges and heights smaller than this are collapsed
WIDE_CREASE_ANGLE = 40  # degrees: wide, so that a user's model, or a dome, shades smoothly


def bake(
    spec: ActorSpec, models: Mapping[str, bytes] = NO_FILES, own: Mapping[str, bytes] = NO_FILES
) -> Body:
    """`models` holds the user's model files by SHA-256, and `own` the files of a plugin archetype."""
    build, kit = plans_of(spec.archetype, own)[spec.plan].build, _kit(spec, models)
    leads = spec.role == "protagonist"
    levels = [build(Shapes(spec.form, Rng(spec.seed), level, kit, leads)) for level in range(DETAIL_LEVELS)]
    generated_angle = lerp(*((26, 40) if leads else (12, 27)), spec.form.profile.roundness)
    crease_angle = WIDE_CREASE_ANGLE if spec.archetype in ("imported", "building") else generated_angle
    longest = np.ptp(np.concatenate([_placed(piece) for piece in levels[0].values()]), axis=0).max()
    pieces = {}
    for name, piece in sorted(levels[0].items()):
        unit = longest / np.cbrt(np.abs(np.linalg.det(piece.mounts))).max()
        meshes = tuple(_corners(_tidied(model[name].shape, unit), crease_angle) for model in levels)
        pieces[name] = Piece(meshes, piece.mounts.reshape(-1, 4, 4), piece.morphed)
    return _normalised(pieces)


def _kit(spec: ActorSpec, models: Mapping[str, bytes]) -> str | Manifold:
    if isinstance(spec.kit, str):
        return spec.kit
    # trimesh takes seconds to import, and only a user's model needs it.
    from songstage.engine.actors.io.model_reader import read_model

    shape = reduced(closed(read_model(models[spec.kit.sha256], spec.kit.suffix)), FIGURE_TRIANGLES[0])
    if shape.is_empty():
        raise UserError(TOO_TANGLED)
    return shape


def _placed(piece: Mounted) -> NDArray[np.float64]:
    points = piece.shape.to_mesh64().vert_properties[:, :3]
    return apply(piece.mounts.reshape(-1, 1, 4, 4), points).reshape(-1, 3)


def _tidied(shape: Manifold, unit: float) -> Manifold:
    """Removes the slivers and debris of booleans. `unit` is the body's longest side in the shape's units."""
    if shape.is_empty():
        return shape
    reach = np.abs(shape.bounding_box()).max()
    shape = shape.with_precision(WELD * unit / reach).remove_degenerates()
    if shape.is_empty():
        return shape
    points, faces, materials = unpacked(shape)
    kept = ~debris(points / unit, faces, margin=1.1)
    return solid(points, faces[kept], materials[kept]) if kept.any() else Manifold()


def _normalised(pieces: dict[str, Piece]) -> Body:
    points = np.concatenate([piece.corners_at_rest() for piece in pieces.values()])
    glowing = np.concatenate(
        [np.tile(piece.meshes[0]["material"] == GLOW, len(piece.mounts)) for piece in pieces.values()]
    )
    low, high = points.min(axis=0), points.max(axis=0)
    longest = (high - low).max()
    fit = scaling(1 / longest) @ translation((0, 0, -low[2]))
    return Body(
        {
            name: Piece(piece.meshes, rounded(fit @ piece.mounts), rounded(fit @ piece.morphed))
            for name, piece in pieces.items()
        },
        size=rounded((high - low) / longest),
        pivot=rounded(fit[:3, 3]),
        lamp=rounded(apply(fit, points[glowing if glowing.any() else ...].mean(axis=0))),
    )


def _corners(shape: Manifold, crease_angle: float) -> NDArray[Any]:
    if shape.is_empty():
        return np.empty(0, CORNER)
    mesh = shape.calculate_normals(crease_angle).to_mesh64()
    properties = mesh.vert_properties[mesh.tri_verts]  # (triangle, corner, property)
    position, normal = properties[..., :3], properties[..., 3:6]
    faces = np.unique(position.reshape(-1, 3), axis=0, return_inverse=True)[1].reshape(-1, 3)
    return corners_of(position, normal, materials_of(mesh), neighbours(faces), crease_angle).ravel()
