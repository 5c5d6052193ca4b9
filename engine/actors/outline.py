"""The few vertices of a skinned mesh that tell how far it reaches, in any pose."""

from collections.abc import Iterable

import numpy as np

from songstage.engine.modelling.mesh import Mesh, joined

DIRECTIONS = np.indices((3, 3, 3), np.float32).reshape(3, -1) - 1  # to a cube's faces, edges and corners


def extremes(meshes: Iterable[Mesh]) -> Mesh:
    """Of the vertices that each bone holds most, the furthest in each direction. It has no faces."""
    whole = joined(meshes)
    skin = whole.vertices["skin"]
    bones = (skin / 2 + 0.01).astype(int)
    owners = np.take_along_axis(bones, (skin - 2 * bones).argmax(axis=1)[:, None], axis=1)[:, 0]
    owned = [np.flatnonzero(owners == bone) for bone in np.unique(owners)]
    chosen = np.unique([own[(whole.points[own] @ DIRECTIONS).argmax(axis=0)] for own in owned])
    return Mesh(whole.vertices[chosen], whole.faces[:0])
