"""A grand piano and a double bass."""

from functools import cache

import numpy as np

from songstage.engine.locations.parts.lines import rods
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.transforms import vectors


@cache
def grand_piano() -> Mesh:
    """Its keys are toward -y, and its lid opens toward x."""
    bent = shapes.curve(
        [(1.45, 0), (1.45, 0.5), (1.1, 0.95), (0.85, 1.6), (0.5, 2.0), (0.1, 1.92), (0, 1.6)], 24
    )
    outline = np.concatenate([[(0, 0)], bent])

    def level(outline: np.ndarray, thickness: float) -> Mesh:
        return shapes.slab([outline], thickness).placed(heading=-np.pi / 2, pitch=np.pi / 2)

    leg = shapes.lathe([(0.03, 0), (0.04, 0.08), (0.07, 0.6), (0.1, 0.66)], 8)
    case = joined([
        level(outline, 0.32).placed((0, 0, 0.81)),
        level(outline, 0.025).placed((0, 0, 0.99), pitch=0.6),
        leg.placed([(0.12, 0.05, 0), (1.33, 0.05, 0), (0.4, 1.75, 0)]),
        shapes.box((1.45, 0.26, 0.09), 0.015).placed((0.725, -0.12, 0.64)),
        shapes.box((0.8, 0.35, 0.1), 0.03).placed((0.725, -0.7, 0.42)),
        leg.placed(vectors([0.4, 1.05], [[-0.8], [-0.6]], 0), scale=0.65),
        rods((1.33, 0.55, 0.97), (1.1, 0.55, 1.74), 0.014),
    ])  # fmt: skip
    sharps = np.flatnonzero(np.resize([1, 0, 1, 1, 0, 1, 1], 51))
    keys = shapes.box((1.3, 0.17, 0.025)).placed((0.725, -0.15, 0.73)).tinted(0.8)
    black_keys = shapes.box((0.013, 0.1, 0.012)).placed(vectors(0.1 + 0.025 * sharps, -0.11, 0.755))
    frame = level(0.9 * outline + 0.07, 0.01).placed((0, 0, 0.972)).tinted((0.6, 0.4, 0.12))
    return (case + black_keys).tinted(0.012) + keys + frame


@cache
def double_bass() -> Mesh:
    """Upright on its pin, facing x."""
    edge = [
        (0.02, 0.15), (0.24, 0.19), (0.35, 0.4), (0.29, 0.64), (0.19, 0.74), (0.2, 0.88), (0.26, 0.97),
        (0.21, 1.15), (0.04, 1.3),
    ]  # fmt: skip
    half = shapes.curve(edge, 26)
    width, z = half.T[..., None]
    across = np.linspace(-1, 1, 7)
    belly = shapes.surface(vectors(0.1 + 0.15 * width * (1 - across**2), width * across, z))
    ribs = shapes.slab([np.concatenate([half, half[::-1] * (-1, 1)])], 0.2)
    scroll = shapes.tube(
        shapes.curve([(0.1, 0, 1.25), (0.08, 0, 1.78), (0.03, 0, 1.95), (0.1, 0, 2.0), (0.11, 0, 1.93)], 12),
        0.033,
        6,
    )
    board = shapes.box((0.025, 0.07, 0.95)).placed((0.19, 0, 0.86), pitch=0.08) + shapes.box(
        (0.02, 0.09, 0.3)
    ).placed((0.17, 0, 0.22))
    holes = shapes.tube(
        vectors(0.135, np.outer([-1, 1], [0.2, 0.15, 0.13, 0.09]), [0.55, 0.58, 0.78, 0.82]), 0.012, 4
    )
    strings = rods(
        vectors(0.21, np.linspace(-0.035, 0.035, 4), 0.5),
        vectors(0.14, np.linspace(-0.02, 0.02, 4), 1.8),
        0.003,
        3,
    )
    ebony = board + holes + rods((0, 0, 0), (0, 0, 0.2), 0.012)
    return (belly + ribs + scroll).tinted((0.36, 0.11, 0.025)) + ebony.tinted(0.012) + strings.tinted(0.6)
