"""Glowing trails that follow the paths of a formation's wing tips."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import GLOW, Piece
from songstage.engine.actors.mesh.vertices import area_normals, corners_of
from songstage.engine.direction.course import Points
from songstage.engine.easing import TAU
from songstage.engine.scenes.frame import Batch
from songstage.engine.transforms import translation, vectors

LINKS = 14  # straight segments in a trail


def contrails(points: Points, width: NDArray[np.float64], glow: NDArray[np.float64]) -> Batch:
    """Return n tapering tubes through `points` (n, LINKS + 1, 3), newest first. The rest are shaped (n,)."""
    along = np.diff(points, axis=1)
    level = np.cross(along, (0, 0, 1))
    sides = np.stack([np.cross(level, along), level], axis=-1)
    taper = 1 - np.arange(LINKS) / LINKS
    radius = width[:, None, None, None] * taper[:, None, None]
    matrices = translation(points[:, :-1])
    matrices[..., :3, 0] = along
    matrices[..., :3, 1:3] = radius * sides / np.linalg.norm(sides, axis=-2, keepdims=True)
    return Batch(
        _link(),
        ("glow",) * 3,
        matrices.reshape(-1, 4, 4),
        level=np.zeros(taper.size * len(points)),
        lamp=np.ones((taper.size * len(points), 4)),
        glow=np.outer(glow, 0.25 + 0.75 * taper).ravel(),
        casts_shadow=False,
    )


@cache
def _link() -> Piece:
    """Return an open three-sided tube of unit length along x. It has no edge lines, which would hide it."""
    angle = TAU * np.arange(3) / 3
    points = vectors(np.array([[0], [1.01]]), np.cos(angle), np.sin(angle)).reshape(-1, 3)
    here, beside = np.arange(3), np.roll(np.arange(3), -1)
    faces = np.concatenate(
        [np.stack([here, beside, beside + 3], 1), np.stack([here, beside + 3, here + 3], 1)]
    )
    spans = area_normals(points[faces])
    normal = (spans / np.linalg.norm(spans, axis=1, keepdims=True))[:, None].repeat(3, axis=1)
    itself = np.broadcast_to(np.arange(len(faces))[:, None], faces.shape)
    corners = corners_of(points[faces], normal, np.full(len(faces), GLOW), itself, 90)
    return Piece((corners.ravel(),), np.eye(4)[None], np.empty((0, 4, 4)))
