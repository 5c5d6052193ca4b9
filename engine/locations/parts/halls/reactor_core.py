"""Two kinds of reactor core, a ring and a column, with their coils and ducts."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, smoothstep
from songstage.engine.locations.parts.halls.ironwork import pipe
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.materials import noise
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.transforms import Matrices, placed, vectors

CORE = np.array([-8.0, 0.0, 3.5])


def ring_coils() -> tuple[Matrices, int]:
    return placed(CORE, bank=TAU * np.arange(16) / 16) @ placed((0, 0, 3.4)), 16


def column_coils() -> tuple[Matrices, int]:
    tiers = placed(CORE + vectors(0, 0, [[0.8], [3.4]]), heading=TAU * np.arange(18) / 18)
    return (tiers @ placed((2.7, 0, 0), pitch=-TAU / 4, scale=0.72)).reshape(-1, 4, 4), 36


@cache
def coil() -> Mesh:
    """Windings round y, between dark cheeks."""
    turns = shapes.lathe(np.column_stack([0.6 + 0.03 * np.resize(SIDES, 9), np.linspace(-0.28, 0.28, 9)]), 14)
    cheeks = shapes.cylinder(0.74, 0.08, 8).placed(vectors(0, 0, [-0.36, 0.28])).tinted((0.1, 0.25, 0.6))
    return (turns + cheeks).placed(bank=TAU / 4)


@cache
def coil_lamp() -> Mesh:
    return shapes.lathe([(0.66, -0.035), (0.66, 0.035)], 14).placed(bank=TAU / 4)


def ring_frame() -> Mesh:
    rings = shapes.torus(3.4, 0.42, 48, 8) + shapes.lathe(
        [(4.1, -0.4), (4.6, -0.5), (4.6, 0.5), (4.1, 0.4), (4.1, -0.4)], 48
    )
    emitter = shapes.lathe([(0, 2.3), (0.08, 2.35), (0.2, 2.75), (0.14, 3.1)], 8).placed(
        bank=TAU * (np.arange(8) + 0.25) / 8
    )
    clamps = shapes.box((1.3, 0.6, 0.9), 0.06).placed((0, 0, 4)).placed(bank=TAU * (np.arange(8) + 0.5) / 8)
    feet = shapes.slab(
        [[(5.4, -4.5), (4.5, -0.8), (2.6, -3.6), (-2.6, -3.6), (-4.5, -0.8), (-5.4, -4.5)]], 1.4
    )
    return rings.placed(pitch=TAU / 4) + emitter + clamps + feet + pipe([(0, 0, 4.4), (0, 0, 12)], 0.6)


def column_frame() -> Mesh:
    foot = [(3.0, -3.5), (3.0, -3.3), (2.2, -3.1), (1.5, -3.05), (1.3, -2.9), (0, -2.9)]
    head = [(0, 4), (1.3, 4), (1.7, 4.3), (1.9, 5), (3, 5.6), (3, 6.3), (2, 6.8), (2, 12)]
    stays = shapes.tube(
        shapes.curve([(2.9, 0, -3.4), (2.0, 0, -1.3), (2.4, 0, 0.8), (2.4, 0, 3.4), (2.8, 0, 5.6)], 13),
        0.13,
        4,
    )
    rings = shapes.torus(2.7, 0.26, 36, 6).placed(vectors(0, 0, [0.8, 3.4])) + shapes.torus(
        1.2, 0.07, 24, 4
    ).placed(vectors(0, 0, np.linspace(0.2, 3.4, 5)))
    return (
        shapes.lathe(foot, 32)
        + shapes.lathe(head, 32)
        + stays.placed(heading=TAU * (np.arange(6) + 0.5) / 6)
        + rings
    )


def ducts() -> Mesh:
    """The pipes on one side of the core."""
    runs: list[tuple[ArrayLike, float]] = [
        ([(-0.6, 2, -2.8), (-0.6, 6.4, -2.8), (-0.6, 6.4, 2.6), (-0.6, 11, 2.6)], 0.45),
        ([(-1, 1, 5), (-1, 3.9, 5), (-1, 3.9, 12)], 0.4),
        ([(1, 2.6, -3.1), (1, 5.4, -3.1), (1, 5.4, -0.9), (3, 7.4, -0.9), (3, 7.4, -4.6)], 0.26),
    ]
    return joined(pipe(*it, 12) for it in runs)


@cache
def filaments() -> Texture:
    bright = smoothstep(0.45, 0, np.abs(noise("filaments", 3, 2.3)))
    return Texture.of(
        0.45 + 0.7 * bright**2 + 0.08 * noise("mottle"), height=0.0005 * noise("ripples", 5, 3.2)
    )
