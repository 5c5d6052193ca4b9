"""A shrine's gate, stone lantern, bridge and pagoda. Their colours are in their vertices."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.transforms import placed, vectors

BLACK = 0.04


def gate(width: float, height: float, paint: ArrayLike) -> Mesh:
    """A torii that faces x."""
    half, y, sides = width / 2, np.linspace(-1, 1, 15), vectors(1, [1, -1], 1)
    posts = shapes.tube([(0, half, -0.2), (0, 0.9 * half, height)], np.array([0.3, 0.24]), 16)
    shoes = shapes.lathe([(0.38, -0.1), (0.36, 0.8), (0.28, 0.86)], 16).placed((0, 0.99 * half, 0))

    def beam(reach: float, z: float, thick: float, deep: float) -> Mesh:
        under = np.column_stack([reach * y, z + 0.42 * np.abs(y) ** 2.6])
        return shapes.slab([np.concatenate([under, under[::-1] * (1.035, 1) + (0, thick)])], deep)

    tie = shapes.box((0.22, 2.6 * half, 0.36), 0.02).placed((0, 0, 0.76 * height))
    tablet = shapes.box((0.3, 0.5, 0.2 * height), 0.03).placed((0, 0, 0.8 * height))
    painted = joined([posts.placed(stretch=sides), tie, beam(1.42 * half, height - 0.2, 0.36, 0.42)])
    black = joined([shoes.placed(stretch=sides), tablet, beam(1.55 * half, height + 0.14, 0.24, 0.75)])
    return painted.tinted(paint) + black.tinted(BLACK)


def bridge_line(span: float, rise: float, count: int) -> np.ndarray:
    """Points along the floor of `bridge`."""
    y = np.linspace(-1, 1, count)
    return vectors(0, span / 2 * y, 0.3 + rise * (1 - y**2))


def bridge(span: float, rise: float, paint: ArrayLike) -> Mesh:
    """An arch along y, with a railing on each side."""
    line, sides = bridge_line(span, rise, 25), vectors(np.array([[-1.1], [1.1]]), 0, 0)
    floor = shapes.slab([np.concatenate([line[:, 1:] - (0, 0.35), line[::-1, 1:]])], 2.4)
    rails = shapes.tube(line + sides + vectors(0, 0, np.array([0.5, 0.95])[:, None, None]), 0.055, 4)
    posts = shapes.lathe([(0.07, 0), (0.07, 1.1), (0.11, 1.2), (0, 1.35)], 5).placed(line[::2] + sides)
    feet = line[[3, 7, 17, 21]] + sides
    piers = shapes.tube(np.stack([feet * (1, 1, 0), feet], axis=-2), 0.16, 6)
    return joined([floor, rails, posts, piers]).tinted(paint)


def pagoda(tiers: int, paint: ArrayLike) -> tuple[Mesh, Mesh]:
    """Returns it and its lit screens."""
    turn, out = np.linspace(0, TAU, 25), np.array([0.5, 1, 1, 0.8, 0.55, 0.1])[:, None]
    square = 1 / np.maximum(np.abs(np.cos(turn)), np.abs(np.sin(turn)))
    z = np.array([0, -0.05, 0.08, 0.25, 0.6, 1.5])[:, None] + 1.3 * out**3 * (square - 1)
    roof = shapes.surface(polar(turn, 3.7 * out * square, 2 + z)).tinted(BLACK)
    grid = np.linspace(-1.8, 1.8, 4)
    frame = shapes.box((0.3, 0.3, 2.1)).placed(vectors(grid, grid[:, None], 0)) + shapes.box((4.4, 4.4, 0.9))
    scale = 0.88 ** np.arange(tiers + 1)
    floors = placed(vectors(0, 0, 2.7 * (scale.cumsum() - scale)), scale=scale)
    spire = shapes.lathe([(0.3, -0.3), (0.08, 0.6), (0.25, 0.9), (0.06, 1.3), (0.18, 1.7), (0, 4)], 6)
    tower = (roof + frame.tinted(paint)).transformed(floors[:-1]) + spire.tinted(BLACK).transformed(
        floors[-1]
    )
    return tower, shapes.box((3.5, 3.5, 1.9)).transformed(floors[:-1]).tinted(0.4)


def stone_lantern() -> Mesh:
    post = shapes.lathe(
        [
            (0.34, -0.2),
            (0.34, 0.14),
            (0.14, 0.24),
            (0.11, 0.55),
            (0.14, 0.86),
            (0.31, 1),
            (0.31, 1.08),
            (0, 1.08),
        ],
        12,
    )
    eaves = [
        (0, 1.38),
        (0.46, 1.38),
        (0.47, 1.43),
        (0.25, 1.52),
        (0.08, 1.68),
        (0.05, 1.7),
        (0.09, 1.78),
        (0, 1.9),
    ]
    roof = shapes.lathe(eaves, 24, lambda angle: 1 + 0.06 * np.cos(6 * angle))
    return joined(
        [post, roof, shapes.box((0.06, 0.06, 0.32)).placed(polar(TAU * np.arange(6) / 6, 0.19, 1.07))]
    )
