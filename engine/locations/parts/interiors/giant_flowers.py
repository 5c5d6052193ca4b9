"""Porcelain flowers, taller than a person."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import GOLDEN_ANGLE, TAU
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors.finishes import chrome, gloss
from songstage.engine.locations.parts.interiors.forms import QUARTER, ball, rod
from songstage.engine.locations.parts.interiors.group import Group
from songstage.engine.locations.parts.interiors.paints import GOLD
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors


def petal(width: float, cup: float, taper: float = 0.35) -> Mesh:
    """Plump, 1 long along x, and facing up. A positive `taper` makes it widest near the tip."""
    along, turn = np.linspace(0.03, np.pi - 0.03, 13)[:, None], np.linspace(0, TAU, 11)
    x = (1 - np.cos(along)) / 2
    y = width / 2 * np.sin(along) * (1 - taper * np.cos(along)) * np.cos(turn)
    mesh = shapes.surface(vectors(x, y, 0.04 * np.sin(along) * np.sin(turn) + cup * (x**2 + 1.5 * y**2)))
    return mesh.tinted((0.72 + 0.28 * mesh.points[:, :1]) ** (1, 1.3, 1.3))


def bloom(petals: int, colour: ArrayLike, heart: ArrayLike) -> Group:
    """It faces up, and its radius is 1. It turns in step, and opens wider under the chords."""
    turn = TAU * np.arange(petals) / petals
    ring = petal(min(4.0 / petals, 0.8), 0.9 / petals + 0.05).placed(heading=turn, bank=0.16)
    index = np.arange(13)
    beads = ball(0.03, 6).placed(
        0.25 * vectors(np.cos(GOLDEN_ANGLE * index), np.sin(GOLDEN_ANGLE * index), 0.28)
    )
    head = (
        gloss(ring, colour)
        + gloss(ball(0.23, 24).placed((0, 0, 0.05), stretch=(1, 1, 0.55)), heart)
        + chrome(beads, GOLD)
    )

    def pose(cue: Cue, it: np.ndarray) -> Matrices:
        return placed(
            heading=0.12 * cue.step * (-1) ** it + it, scale=0.94 + 0.07 * cue.chord + 0.06 * cue.kick
        )

    return head.driven(pose)


def flower_bed(rng: Rng, heads: np.ndarray, radii: np.ndarray, head: Group, green: ArrayLike) -> Group:
    """A stem with two leaves up to each of `heads` (n, 3), which look toward the camera's side."""
    index = np.arange(len(heads))
    lean = vectors(-0.3, 0.5 * np.sign(heads[:, 1]) * (rng.field("lean", index) - 0.8), 0) * radii[:, None]
    feet = heads * (1, 1, 0) + lean
    heading, pitch = (
        0.7 * np.arctan2(-heads[:, 1], 6 - heads[:, 0]),
        0.15 + 0.45 * rng.field("nod", index) * (heads[:, 2] < 3.5),
    )
    behind = heads - 0.3 * radii[:, None] * vectors(np.cos(heading), np.sin(heading), 0.6)
    stems = rod(
        np.stack([feet, (feet + behind) / 2 + 0.5 * lean, behind, heads], axis=1),
        0.055 * radii[:, None],
        16,
        8,
    )
    leaves = petal(0.36, -0.3, -0.3).placed(
        feet[:, None],
        heading=QUARTER * SIDES - 0.4 * SIDES,
        pitch=0.9 + 0.35 * rng.field("leaf", index[:, None], SIDES),
        bank=0.7 * SIDES,
        scale=np.minimum(0.6 * heads[:, 2:], 1.7),
    )
    return gloss(stems + leaves, green) + head.placed(
        heads, heading=heading, pitch=pitch - QUARTER, scale=radii
    )
