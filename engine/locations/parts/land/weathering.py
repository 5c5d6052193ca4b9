"""Moss, algae and snow on the upper sides of things."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import lerp, smoothstep
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.rng import Rng

SNOW = np.array([0.8, 0.83, 0.88])
GROWTH = (0.85, 1.25, 0.6)  # the tint of moss or algae


def weathered(mesh: Mesh, colour: ArrayLike, cover: ArrayLike, share: float) -> Mesh:
    """In `colour`, with moss or snow in the colour `cover` on about a `share` of what faces up."""
    patches = smooth_noise(Rng(0), mesh.points, 0.6)
    covered = smoothstep(-0.2, 0.2, mesh.normals[:, 2] + 0.45 * patches - 1 + share)[:, None]
    return mesh.tinted(lerp(np.asarray(colour) * (1 + 0.3 * patches[:, None]), np.asarray(cover), covered))


def overgrown(mesh: Mesh) -> Mesh:
    """`weathered` in tints, for a material that has the colour."""
    return weathered(mesh, 0.85, GROWTH, 0.5)
