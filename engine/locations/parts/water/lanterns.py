"""A bulb, and lanterns of paper and of iron."""

from functools import cache

import numpy as np

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh, joined

# The vertices' tints shade the paper and black out frames.
LIT = Material((0.25, 0.25, 0.25), roughness=1, glow=8)
FRAME = 0.002


@cache
def bulb() -> Mesh:
    """Hangs from the origin."""
    glass = shapes.sphere(0.04, 6).placed((0, 0, -0.09)).tinted(3.5)
    return glass + shapes.lathe([(0.02, -0.06), (0.015, 0)], 3).tinted(FRAME)


@cache
def floating_lantern() -> Mesh:
    """A paper box on a raft, brightest by its candle."""
    paper = shapes.lathe([(0.15, 0.03), (0.15, 0.12), (0.15, 0.28)], 4)
    paper = paper.tinted(np.repeat([[0.7, 0.55, 0.4], [1.7, 1.8, 1.9], [0.3, 0.16, 0.08]], 5, axis=0))
    raft = shapes.lathe([(0.21, -0.01), (0.21, 0.035), (0, 0.035)], 4).tinted(FRAME)
    sticks = shapes.tube(polar(TAU * np.arange(4)[:, None] / 4, 0.152, [0, 0.3]), 0.009, 3).tinted(FRAME)
    return joined([paper, paper.flipped(), raft, sticks])


@cache
def sky_lantern() -> Mesh:
    paper = shapes.lathe([(0.13, 0), (0.2, 0.2), (0.25, 0.45), (0.19, 0.6), (0, 0.66)], 7)
    return paper.tinted((0.25 + 2.2 * np.exp(-paper.points[:, 2:] / 0.14)) ** np.array([0.8, 1, 1.2]))


@cache
def storm_lantern() -> Mesh:
    """Stands on z = 0, with its flame at 0.17 m."""
    glass = shapes.lathe([(0.05, 0.07), (0.075, 0.16), (0.05, 0.27)], 10).tinted(3)
    tank = shapes.lathe([(0.09, 0), (0.09, 0.05), (0.04, 0.08)], 10)
    hood = shapes.lathe([(0.1, 0.26), (0.04, 0.32), (0.035, 0.36), (0, 0.37)], 10)
    handle = shapes.torus(0.07, 0.006, 10, 3).placed((0, 0, 0.38), pitch=np.pi / 2)
    guards = shapes.tube(polar(TAU * np.arange(4)[:, None] / 4, 0.085, [0.04, 0.27]), 0.007, 3)
    return glass + joined([tank, hood, handle, guards]).tinted(FRAME)
