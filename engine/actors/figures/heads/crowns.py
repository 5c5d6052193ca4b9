"""Crowns, halos and flowers."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.figures.cloth import Points
from songstage.engine.actors.figures.costume import Fabrics
from songstage.engine.actors.figures.heads.feathers import fan
from songstage.engine.actors.figures.heads.parts import (
    FORWARD,
    UP,
    Pieces,
    beads,
    gem,
    moved,
    shaded,
    strands,
)
from songstage.engine.easing import TAU
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors


def crown(fabrics: Fabrics, points: int, height: float, arched: bool) -> Pieces:
    """A jewelled band with long spikes and short ones by turns, and perhaps tracery between them."""
    band = shapes.lathe(
        [(8.6, 0), (8.6, 0.4), (8.35, 0.5), (8.5, 1.8), (8.8, 1.9), (8.7, 2.3), (8.2, 2.3), (8, 0)], 40
    )

    def rising(turns: ArrayLike, share: ArrayLike) -> Points:
        """Points at a `share` of the height, where `turns` counts the long spikes from the brow."""
        angle = TAU * np.asarray(turns) / points
        z = height * np.asarray(share) * (0.8 + 0.2 * np.cos(angle))
        radius = 8.5 + 0.1 * z + 0.008 * z**2
        return vectors(radius * np.cos(angle), radius * np.sin(angle), 2 + z)

    turns = np.arange(2 * points)[:, None] / 2
    paths = rising(turns, np.where(turns % 1, 0.55, 1) * np.array([0, 0.2, 0.21, 0.6, 1]))
    width = (5 if arched else 11) / points * np.array([0.6, 1, 1, 0.45, 0])
    metal = band + strands(paths, width, paths * (1, 1, 0), 0.6, sharp=True)
    if arched:
        along = np.sin(np.linspace(-np.pi / 2, np.pi / 2, 25))
        arches = rising(
            turns[::2] + 0.5 * along, 0.3 * np.sqrt(1 - along**2) + 0.25 * (1 - np.abs(along)) ** 2
        )
        circle = np.linspace(0, TAU, 13)
        rings = rising(turns[1::2] + 0.2 * np.cos(circle), 0.36 + 0.065 * np.sin(circle))
        metal += shapes.tube(arches, 0.2, 4) + shapes.tube(rings, 0.15, 4) + beads(paths[1::2, -1], 0.45, 6)
    heading = TAU * turns[::2, 0] / points
    stones = gem(rising(turns[::2, 0], 0) - 0.85 * UP, 0.45, heading=heading)
    return moved(
        [(metal, fabrics.metal), (stones, fabrics.glow)], (0.8, 0, 15), stretch=(1.16, 1, 1), pitch=0.1
    )


def halo(rng: Rng, fabrics: Fabrics) -> Pieces:
    """Rays behind the head, and a jewelled ring."""
    centre, count = np.array([-6.5, 0, 12]), rng.pick("rays", (41, 33, 49))
    angles, order = np.linspace(-2.25, 2.25, count), np.arange(count) - count // 2
    reach = np.array([35, 25, 30, 25])[order % 4] * (0.88 + 0.12 * np.cos(angles))
    rays = strands(
        fan(centre, angles, 7, reach, count=3), np.array([0.25, 0.85, 0]), FORWARD, 0.5, sharp=True
    )
    rims = shapes.tube([hoop(centre + 0.6 * FORWARD, it) for it in (14.6, 17.4)], 0.3, 4)
    stones = gem(hoop(centre + 0.8 * FORWARD, 16)[::2], 0.42, bank=np.linspace(2.3, -2.3, 21))
    return [
        (rays + rims, fabrics.metal),
        (strands(hoop(centre, 16), 1.5, FORWARD, 0.45).tinted(0.4), fabrics.accent),
        (stones, fabrics.glow),
    ]


def flower(petals: int, colour: ArrayLike) -> Mesh:
    """Of radius 1, facing x, in three whorls that darken toward the middle. Its material needs two sides."""
    along, across = np.array([0, 0.5, 0.82, 1])[:, None], np.linspace(-1, 1, 4)
    whorls = []
    for index, (size, rise) in enumerate([(1, 0.25), (0.75, 0.65), (0.45, 1.25)]):
        half = np.array([0.08, 0.44, 0.42, 0.2])[:, None] * across
        petal = vectors(rise * np.sin(1.7 * along) * 0.6 + 0.7 * half**2, half, along * (1 - 0.1 * across**2))
        mesh = shaded(shapes.surface(size * petal), (0.25 + 0.9 * along) * np.asarray(colour), 4)
        whorls.append(mesh.placed(bank=TAU * (np.arange(petals - index) + index / 2) / (petals - index)))
    return joined(whorls)


def hoop(centre: ArrayLike, radius: float) -> Points:
    """Most of an upright circle, which is open at the shoulders."""
    angle = np.linspace(-2.3, 2.3, 41)
    return np.asarray(centre) + radius * vectors(0, np.sin(angle), np.cos(angle))
