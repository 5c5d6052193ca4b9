"""Lines of light from a formation's wing tips, which lie along the way that each has flown."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import GLOW, Piece
from songstage.engine.actors.mesh.vertices import corners_of, spans_of
from songstage.engine.direction.course import Points
from songstage.engine.easing import TAU
from songstage.engine.scenes.frame import Batch
from songstage.engine.transforms import translation, vectors

LINKS = 14  # straight lengths in a trail


def contrails(points: Points, width: NDArray[np.float64], glow: NDArray[np.float64]) -> Batch:
    """Through `points` (trail, LINKS + 1, xyz) from the newest, thinning to nothing. One width a trail."""
    along = np.diff(points, axis=1)
    level = np.cross(along, (0, 0, 1))
    sides = np.stack([np.cross(level, along), level], axis=-1)
    youth = 1 - np.arange(LINKS) / LINKS
    radius = width[:, None, None, None] * youth[:, None, None]
    matrices = translation(points[:, :-1])
    matrices[..., :3, 0] = along
    matrices[..., :3, 1:3] = radius * sides / np.linalg.norm(sides, axis=-2, keepdims=True)
    return Batch(
        _link(),
        ("glow",) * 3,
        matrices.reshape(-1, 4, 4),
        level=np.zeros(youth.size * len(points)),
        lamp=np.ones((youth.size * len(points), 4)),
        glow=np.outer(glow, 0.25 + 0.75 * youth).ravel(),
        casts_shadow=False,
    )


@cache
def _link() -> Piece:
    """An open tube of three sides, one long along x. It has no lines, which would be wider than it is."""
    angle = TAU * np.arange(3) / 3
    points = vectors(np.array([[0], [1.01]]), np.cos(angle), np.sin(angle)).reshape(-1, 3)
    here, beside = np.arange(3), np.roll(np.arange(3), -1)
    faces = np.concatenate(
        [np.stack([here, beside, beside + 3], 1), np.stack([here, beside + 3, here + 3], 1)]
    )
    spans = spans_of(points[faces])
    normal = (spans / np.linalg.norm(spans, axis=1, keepdims=True))[:, None].repeat(3, axis=1)
    itself = np.broadcast_to(np.arange(len(faces))[:, None], faces.shape)
    corners = corners_of(points[faces], normal, np.full(len(faces), GLOW), itself, 90)
    return Piece((corners.ravel(),), np.eye(4)[None], np.empty((0, 4, 4)))
