"""Outlines of (y, z) for arches, windows and their stone tracery."""

import numpy as np

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.outlines import Outline, circle, opening
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import vectors


def foil(radius: float, lobes: int) -> Outline:
    """A ring of round lobes, such as a quatrefoil."""
    angle = np.arange(5 * lobes) * TAU / (5 * lobes)
    reach = radius * lerp(0.6, 1, np.abs(np.cos(lobes * angle / 2)) ** 0.7)
    return reach[:, None] * np.column_stack([-np.sin(angle), np.cos(angle)])


def moulding(outline: Outline, radius: float, x: float = 0.0, sides: int = 5) -> Mesh:
    """A roll of stone along an outline."""
    return shapes.tube(vectors(x, *outline.T), radius, sides)


def lancet_tracery(half: float, sill: float, spring: float, lights: int) -> Mesh:
    """The stone in a pointed window: `lights` lancets under foils."""
    pitch = 2 * half / lights
    lancet = opening(pitch / 2 - 0.06, sill + 0.1, spring - 0.55 * pitch, 0.8, 4)
    holes = [lancet + np.array([y, 0]) for y in pitch * (np.arange(lights) + 0.5) - half]
    holes.append(foil(0.56 * half, 2 + 2 * (lights // 2) + lights % 2) + np.array([0, spring + 0.72 * half]))
    return shapes.slab([opening(half + 0.03, sill, spring), *holes], 0.08)


def rose_tracery(radius: float, spokes: int) -> Mesh:
    """The stone in a rose window about the origin: two rings of petals, and one of foils."""
    holes = [foil(0.15, spokes // 2)]
    petal = opening(1, 0, 4, 0.8, 4) / (1, 4 + np.sqrt(2.6))
    for count, inner, outer in (spokes, 0.19, 0.5), (2 * spokes, 0.52, 0.83):
        out = lerp(inner, outer, petal[:, 1])
        turn = petal[:, 0] * (np.pi / count - 0.013 / out) + TAU * np.arange(count)[:, None] / count
        holes += list(np.stack([out * np.sin(turn), out * np.cos(turn)], axis=-1))
    turn = TAU * (np.arange(2 * spokes) + 0.5) / (2 * spokes)
    holes += [foil(0.088, 4) + 0.885 * np.array([np.sin(it), np.cos(it)]) for it in turn]
    return shapes.slab([radius * it for it in (circle(1.02), *holes)], 0.1)
