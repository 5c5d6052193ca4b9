"""Checks that a baked body is finite, closed, within its triangle budget, and free of slivers and debris."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import GLOW, Body
from songstage.engine.actors.kit.massing import TRIANGLES
from songstage.engine.actors.mesh.triangles import areas_of, debris
from songstage.engine.audio.score import Summary
from songstage.engine.look.identify import identify
from songstage.engine.look.identity import Identity
from songstage.engine.rng import Rng

# The most triangles in a whole body, at each level of detail.
BUDGETS = {
    "monolith": (8000, 3000, 1200),
    "emblem": (8000, 3000, 1200),
    "geodesic": (9000, 8000, 6000),
    "walker": (3000, 1200, 600),
    "structure": (2000, 700, 200),
    "vehicle": (1500, 600, 300),
    "swarm": (40, 40, 40),
    "relic": TRIANGLES,
    "tracery": (600, 600, 600),
    "rock": (1100, 600, 500),
    "wreck": (2500, 1200, 700),
    "building": (21_000, 7000, 2500),
    "figure": (100, 100, 100),
    "creature": (100, 100, 100),
    "imported": (11_000, 2500, 500),
}
LEAD_BUDGET = 24_000  # at level 0, for whatever plays the protagonist, whose curves must stand a close-up
SLIVER = 1e-5  # of the body's longest side: a triangle lower than this over its longest edge


def random_identity(seed: int) -> Identity:
    """The identity of an imaginary song, whose traits are drawn uniformly from their whole range."""
    rng = Rng(seed)
    traits = {name: rng.uniform(name) for name in Summary.model_fields}
    return identify(Summary(**traits | {"tempo": rng.uniform("tempo", 50, 190)}), seed, "random")


def triangles_at(body: Body, level: int) -> int:
    return sum(len(piece.meshes[level]) // 3 * len(piece.mounts) for piece in body.pieces.values())


def budgets_of(archetype: str, role: str = "") -> tuple[int, ...]:
    finest, *coarser = BUDGETS[archetype]
    return LEAD_BUDGET if role == "protagonist" else finest, *coarser


def faults(body: Body, archetype: str, role: str = "") -> list[str]:
    """One line for each check that `body` fails."""
    if not all(np.isfinite(array).all() for array in body.arrays().values()):
        return ["not finite"]
    found = []
    for level, budget in enumerate(budgets_of(archetype, role)):
        for name, piece in body.pieces.items():
            mesh = piece.meshes[level]
            if len(mesh):
                scale = np.cbrt(np.abs(np.linalg.det(piece.mounts))).max()
                found += [f"{name}, level {level}: {fault}" for fault in _mesh_faults(mesh, scale)]
        if (triangles := triangles_at(body, level)) > budget:
            found.append(f"level {level}: {triangles} triangles, over {budget}")
        if not any((piece.meshes[level]["material"] == GLOW).any() for piece in body.pieces.values()):
            found.append(f"level {level}: nothing glows")
    return found


def _mesh_faults(mesh: NDArray[Any], scale: float) -> list[str]:
    points, start = np.unique(mesh["position"], axis=0, return_inverse=True)
    end = np.roll(start.reshape(-1, 3), -1, axis=1).ravel()
    corners = scale * mesh["position"].astype(np.float64).reshape(-1, 3, 3)
    longest = np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2).max(axis=1)
    checks = {
        "open": not np.array_equal(np.sort(start * len(points) + end), np.sort(end * len(points) + start)),
        "slivers": (2 * areas_of(corners) <= SLIVER * longest).any(),
        "crumbs": debris(scale * points.astype(np.float64), start.reshape(-1, 3)).any(),
        "normals not of unit length": (np.abs(np.linalg.norm(mesh["normal"], axis=1) - 1) > 1e-4).any(),
    }
    return [fault for fault, found in checks.items() if found]
