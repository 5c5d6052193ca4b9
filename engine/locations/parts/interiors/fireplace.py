"""A stone chimney breast with a log fire."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors.finishes import IRON, WHITE, finish, luminous, matte, wooden
from songstage.engine.locations.parts.interiors.forms import QUARTER, ball, block
from songstage.engine.locations.parts.interiors.group import Group, animated, grouped
from songstage.engine.locations.parts.interiors.room_lamps import FLAME, flames
from songstage.engine.locations.parts.outlines import archway, rectangle
from songstage.engine.locations.place import Part
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.particles import Particles
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, vectors

MANTEL = 1.38  # metres: the height of its top

_stone = finish(lambda: materials.masonry(WHITE, 0.17).but(projected=True, bump=2.5))


def fireplace(rng: Rng, height: float, wood: ArrayLike) -> Group:
    """Its back is at x = 0, and its face at x = 0.45."""
    breast = shapes.slab([rectangle(0.85, 0, height), archway(0.52, 0.08, 1.0, 0.25)], 0.45).placed(
        (0.225, 0, 0)
    )
    index = np.arange(15)
    across = np.linspace(-0.33, 0.33, 15)
    at = vectors(0.2 + 0.2 * rng.field("depth", index), across, 0.17)
    logs = shapes.cylinder(0.055, 0.66, 8).placed((0, 0.33, 0), bank=QUARTER)
    return grouped(
        _stone(breast + block((0.85, 1.8, 0.09), (0.425, 0, 0), 0.015), (0.2, 0.18, 0.17)),
        luminous(block((0.04, 1.1, 1.05), (0.04, 0, 0)), 0.02 * FLAME),
        luminous(
            shapes.slab([archway(0.53, 0.07, 1.01, 0.25), archway(0.51, 0.095, 0.99, 0.25)], 0.4).placed(
                (0.22, 0, 0)
            ),
            0.08 * FLAME,
        ),
        wooden(block((0.64, 1.9, 0.11), (0.32, 0, MANTEL - 0.11), 0.015), wood),
        matte(
            logs.placed(
                [(0.47, 0, 0.16), (0.3, 0, 0.17), (0.42, 0.03, 0.26)],
                heading=(0.1, -0.1, 0.3),
                bank=(0, 0, 0.2),
            ),
            0.5 * IRON,
        ),
        luminous(ball(0.04, 6).placed(at + np.array([0.13, 0, -0.07])), 1.5 * FLAME),
        flames(at, (0.58 - np.abs(across)) * (0.6 + 0.5 * rng.field("height", index)), 2.2 * FLAME),
        animated(_firelight).placed((0.35, 0, 0.45)),
    )


def _firelight(cue: Cue, poses: Matrices) -> list[Part]:
    at, outward = poses[0, :3, 3], poses[0, :3, 0]
    level = 1 + 0.06 * np.sin(5.1 * cue.t) * np.sin(3.3 * cue.t) + 0.15 * cue.kick + 0.15 * cue.bass
    sparks = Particles(
        24,
        at - (0.25, 0.25, 0.2),
        at + np.array([0.25, 0.25, 0.6]),
        12 * FLAME,
        0.004,
        (0, 0, 0.5),
        0.04,
        0.04,
    )
    return [lamps(at + 0.55 * outward, level * np.array([1, 0.36, 0.08]), 1.35, scatter=0.3), sparks]
