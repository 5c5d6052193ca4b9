"""Coarse copies of meshes, by collapsing edges under a quadric error (Garland and Heckbert, 1997).

A vertex only ever moves onto a neighbour, so normals, tints and skins stay as they were. Each pass collapses
many edges that share no triangle.
"""

from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.modelling.mesh import Mesh
from songstage.engine.rng import Rng
from songstage.engine.transforms import normalised

PASSES = 16
WELD = 4e-4  # metres within which vertices are one, as along a seam
BORDER = 3.0  # the weight of an open edge, against a square of surface on it
BLUR = 0.16  # metres of error for each metre that a vertex moves, where the tint or the skin changes fully
UPRIGHT = 0.6  # the least cosine of the angle by which one move turns a triangle
ORDERS = np.array([*permutations(range(3))])

Indices = NDArray[np.intp]


def simplified(mesh: Mesh, error: float) -> Mesh:
    """The mesh with fewer triangles, within about `error` metres of itself. Thinner details may vanish."""
    cells = np.rint(mesh.points / WELD).astype(np.int64) @ (1, 2**20, 2**40)
    _, first, place = np.unique(cells, return_index=True, return_inverse=True)
    points = np.column_stack([mesh.points[first], np.ones(len(first))])
    faces = _whole(mesh.faces.astype(np.intp), place)
    quadrics, weights = _quadrics(points, place[faces])
    blur = BLUR * _changes(mesh, faces, place)
    squares = (points[:, :, None] * points[:, None]).reshape(-1, 16)
    for index in range(PASSES):
        corners = place[faces]
        start, end = _edges(corners)
        lengths = np.square(points[start] - points[end]).sum(axis=1)
        costs = np.einsum("ij,ij->i", quadrics[start], squares[end]) / weights[start]
        costs += blur[start] ** 2 * lengths
        cheap = np.flatnonzero(costs < error**2)
        cheap = cheap[np.argsort(-lengths[cheap], kind="stable")]
        target = np.arange(len(points))
        target[start[cheap]] = end[cheap]  # the last, which is the shortest
        target = _apart(target, corners, Rng(index).field("turn", np.arange(len(points))))
        target = _unfolded(target, corners, points[:, :3])

        moved = np.flatnonzero(target != np.arange(len(points)))
        np.add.at(quadrics, target[moved], quadrics[moved])
        np.add.at(weights, target[moved], weights[moved])
        np.maximum.at(blur, target[moved], blur[moved])
        # A vertex becomes its neighbour on the same side of a seam. One that has none only moves.
        start, end = _edges(faces)
        along, becomes = target[place[start]] == place[end], np.arange(len(place))
        becomes[start[along]] = end[along]
        place = target[place]
        faces = _whole(becomes[faces], place)
    vertices = mesh.vertices.copy()
    vertices["position"] = points[place, :3]
    return _cornered(vertices, faces)


def _edges(faces: Indices) -> tuple[Indices, Indices]:
    """The starts and the ends of every triangle's edges, both ways."""
    return faces[:, [0, 1, 2, 0, 1, 2]].ravel(), faces[:, [1, 2, 0, 2, 0, 1]].ravel()


def _whole(faces: Indices, place: Indices) -> Indices:
    a, b, c = place[faces].T
    return faces[(a != b) & (b != c) & (c != a)]


def _spans(triangles: NDArray[Any]) -> NDArray[np.float64]:
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


def _quadrics(points: NDArray[np.float64], corners: Indices) -> tuple[NDArray[Any], NDArray[Any]]:
    """For each point, the weighted sum (16,) of its planes' outer products, and the sum of the weights."""
    spans = _spans(points[corners, :3]).repeat(3, axis=0)
    start, end = corners.ravel(), corners[:, [1, 2, 0]].ravel()
    is_open = ~np.isin(start * len(points) + end, end * len(points) + start)
    borders = (points[end] - points[start])[is_open, :3]
    across = (
        BORDER
        * np.linalg.norm(borders, axis=1, keepdims=True)
        * np.cross(borders, normalised(spans[is_open]))
    )
    owner, normals = np.concatenate([start, start[is_open], end[is_open]]), np.vstack([spans, across, across])
    weight, normals = np.linalg.norm(normals, axis=1) + 1e-12, normalised(normals)
    planes = np.vstack([normals.T, -(normals * points[owner, :3]).sum(axis=1)])
    sums = [np.bincount(owner, weight * one * other, len(points)) for one in planes for other in planes]
    return np.column_stack(sums), np.bincount(owner, weight, len(points))


def _changes(mesh: Mesh, faces: Indices, place: Indices) -> NDArray[np.float64]:
    """How much the tint or the bones' weights differ round each point, from 0 to about 1."""
    bone, weight = np.divmod(mesh.vertices["skin"] + 0.02, 2)
    # Neighbouring bones have neighbouring indices, and a sine tells those apart.
    skin = [((weight - 0.02) * wave(bone)).sum(axis=1) for wave in (np.sin, np.cos)]
    traits = np.column_stack([*skin, np.sqrt(mesh.vertices["tint"].clip(0).mean(axis=1))])
    start, end = _edges(faces)
    changes = np.zeros(place.max() + 1)
    np.maximum.at(changes, place[start], np.abs(traits[start] - traits[end]).sum(axis=1, dtype=np.float64))
    return np.sqrt(changes.clip(max=1))


def _apart(target: Indices, corners: Indices, turns: NDArray[np.float64]) -> Indices:
    """Keeps moves of which no two are in one triangle, by two rounds of Luby's algorithm."""
    own = np.arange(len(target))
    waiting, chosen = target != own, np.zeros(len(target), bool)
    for _ in range(2):
        turn = np.where(waiting, turns, -1)[corners]
        beaten = np.zeros(len(target), bool)
        beaten[corners[turn < np.maximum(np.maximum(turn[:, :1], turn[:, 1:2]), turn[:, 2:])]] = True
        chosen |= waiting & ~beaten
        waiting[corners[chosen[corners].any(axis=1)]] = False
    return np.where(chosen, target, own)


def _unfolded(target: Indices, corners: Indices, points: NDArray[np.float64]) -> Indices:
    """Without the moves that would turn a triangle too far."""
    corners = corners[(target[corners] != corners).any(axis=1)]
    before, after = _spans(points[corners]), _spans(points[target[corners]])
    folded = corners[after.any(axis=1) & ((normalised(before) * normalised(after)).sum(axis=1) < UPRIGHT)]
    target[folded] = folded
    return target


def _cornered(vertices: NDArray[Any], faces: Indices) -> Mesh:
    """Drops unused vertices, and repeats those that need another `corner` in some triangle."""
    kept = (vertices["corner"][faces][:, None] == ORDERS).sum(axis=2).argmax(axis=1)
    keys, faces = np.unique(3 * faces + ORDERS[kept], return_inverse=True)
    vertices = vertices[keys // 3]
    vertices["corner"] = keys % 3
    return Mesh(vertices, faces.reshape(-1, 3).astype(np.uint32))
