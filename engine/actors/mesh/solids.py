"""Closed solids (manifold3d) whose faces keep their material through every boolean."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from manifold3d import Manifold, Mesh64, OpType
from numpy.typing import ArrayLike, NDArray

# manifold3d tracks which original mesh each face came from; one original stands for each material.
FIRST_MATERIAL_ID = Manifold.reserve_ids(3)


def solid(points: NDArray[Any], triangles: NDArray[Any], materials: ArrayLike) -> Manifold:
    """A closed mesh of either winding as a solid. `materials` is one number, or (triangle,)."""
    materials = np.broadcast_to(materials, len(triangles))
    if np.linalg.det(points[triangles]).sum() < 0:
        triangles = triangles[:, ::-1]
    order = np.argsort(materials, kind="stable")
    used, starts = np.unique(materials[order], return_index=True)
    mesh = Mesh64(
        np.ascontiguousarray(points, np.float64),
        np.ascontiguousarray(triangles[order], np.uint64),
        run_index=3 * np.append(starts, len(triangles)).astype(np.uint64),
        run_original_id=(FIRST_MATERIAL_ID + used).astype(np.uint32),
    )
    return Manifold(mesh)


def unpacked(shape: Manifold) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """The inverse of `solid`: points, faces, and each face's material."""
    mesh = shape.to_mesh64()
    return mesh.vert_properties[:, :3], mesh.tri_verts.astype(int), materials_of(mesh)


def painted(shape: Manifold, material: int) -> Manifold:
    return solid(*unpacked(shape)[:2], material)


def materials_of(mesh: Mesh64) -> NDArray[np.int64]:
    """The material (triangle,) of each face."""
    runs = np.diff(np.array(mesh.run_index, np.int64) // 3)
    return np.repeat(np.array(mesh.run_original_id, np.int64) - FIRST_MATERIAL_ID, runs)


def skin(rings: NDArray[Any], materials: ArrayLike, *, looped: bool = False) -> Manifold:
    """Lofts a solid through `rings` (ring, side, xyz). `materials` broadcasts to (ring, side).

    If `looped`, the last ring joins the first. Otherwise each end is capped, or comes to a point where its
    ring has no size.
    """
    paint = np.broadcast_to(materials, rings.shape[:2])
    ends = rings[[0, -1]].mean(axis=1)
    end_paint = paint[[0, -2]]
    if not looped:
        pointed = np.ptp(rings[[0, -1]], axis=1).max(axis=1) < 1e-6
        kept = slice(int(pointed[0]), len(rings) - int(pointed[1]))
        rings, paint = rings[kept], paint[kept]
    here = np.arange(rings.shape[0] * rings.shape[1]).reshape(rings.shape[:2])
    beside = np.roll(here, -1, axis=1)
    above, across = np.roll(here, -1, axis=0), np.roll(beside, -1, axis=0)
    bands = slice(None if looped else -1)
    faces = [np.stack(corners, -1)[bands] for corners in ((here, beside, across), (here, across, above))]
    paints = [paint[bands]] * 2
    points = rings.reshape(-1, 3)
    if not looped:
        first, last = np.full_like(here[0], here.size), np.full_like(here[0], here.size + 1)
        faces += [np.stack((beside[0], here[0], first), -1), np.stack((here[-1], beside[-1], last), -1)]
        paints += list(end_paint)
        points = np.concatenate([points, ends])
    triangles = np.concatenate([face.reshape(-1, 3) for face in faces])
    return solid(points, triangles, np.concatenate([each.ravel() for each in paints]))


def union(shapes: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(shapes), OpType.Add)


def gathered(shapes: Iterable[Manifold]) -> Manifold:
    """Concatenates solids with no boolean, so that overlapping ones cost no extra triangles."""
    points, faces, materials = zip(*map(unpacked, shapes), strict=True)
    starts = np.cumsum([0, *map(len, points[:-1])])
    shifted = [each + start for each, start in zip(faces, starts, strict=True)]
    return solid(np.concatenate(points), np.concatenate(shifted), np.concatenate(materials))


def around(shape: Manifold, count: int) -> Manifold:
    """The union of `count` copies, rotated evenly round the z axis."""
    return union(shape.rotate((0, 0, 360 * index / count)) for index in range(count))


def extent_of(shape: Manifold) -> NDArray[np.float64]:
    """The size (3,) of the bounding box."""
    return np.ptp(np.reshape(shape.bounding_box(), (2, 3)), axis=0)


def resized(shape: Manifold, factor: float) -> Manifold:
    return shape.scale((factor, factor, factor))


def raised(shape: Manifold, height: float) -> Manifold:
    return shape.translate((0, 0, height))
