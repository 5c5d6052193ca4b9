"""Crowns, halos and flowers."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.figures.costume import Fabrics
from songstage.engine.actors.figures.heads.feathers import fan
from songstage.engine.actors.figures.heads.parts import (
    FORWARD,
    LACQUER,
    UP,
    Pieces,
    beads,
    colour_of,
    gem,
    moved,
    shaded,
    strands,
)
from songstage.engine.easing import TAU
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors


def crown(fabrics: Fabrics, metal: Material, points: int, height: float, z: float = 16) -> Pieces:
    """A jewelled band with tall blades and short ones by turns, tallest over the brow."""
    band = shapes.lathe(
        [(8, 0), (8.6, 0), (8.6, 0.4), (8.35, 0.5), (8.6, 2), (8.9, 2.1), (8.9, 2.5), (8.2, 2.5), (8, 0)], 36
    )
    angle, along = TAU * np.arange(2 * points)[:, None] / (2 * points), np.linspace(0, 1, 7)
    tall = height * np.where(np.arange(2 * points)[:, None] % 2, 0.5, 1) * (0.8 + 0.2 * np.cos(angle))
    outward = vectors(np.cos(angle), np.sin(angle), 0)
    paths = outward * (8.5 + tall * (0.1 * along + 0.16 * along**2))[..., None] + vectors(
        0, 0, 2 + tall * along
    )
    blades = strands(
        paths, 14 / points * np.array([0.9, 0.45, 1, 0.6, 0.35, 0.17, 0]), outward, 0.4, sharp=True
    )
    stones = gem(8.6 * outward[::2, 0] + 1.25 * UP, 0.6, heading=angle[::2, 0])
    pieces: Pieces = [(band + blades, metal), (stones, fabrics.glow)]
    return moved(pieces, (0.8, 0, z - 1), stretch=(1.14, 0.94, 1), pitch=0.1)


def halo(rng: Rng, fabrics: Fabrics) -> Pieces:
    """Rings and rays behind the head."""
    centre, count = np.array([-6.5, 0, 12]), rng.pick("rays", (37, 29, 45))
    angles, order = np.linspace(-2.25, 2.25, count), np.arange(count) - count // 2
    reach = np.array([35, 25, 30, 25])[order % 4] * (0.88 + 0.12 * np.cos(angles))
    rays = strands(
        fan(centre, angles, 7, reach, count=5),
        0.85 * np.array([0.35, 0.7, 1, 0.5, 0]),
        FORWARD,
        0.5,
        sharp=True,
    )

    def ring(radius: float, thickness: float) -> Mesh:
        return shapes.tube(
            fan(centre + FORWARD * 0.5, np.linspace(-2.3, 2.3, 49), 0, radius, count=2)[:, 1], thickness, 5
        )

    between = fan(centre, (angles[1:] + angles[:-1]) / 2, 16, 21, count=2)
    return [
        (rays + ring(14.6, 0.3) + ring(17.4, 0.3), fabrics.metal),
        (
            strands(
                fan(centre - FORWARD * 0.5, np.linspace(-2.3, 2.3, 49), 0, 16, count=2)[:, 1],
                1.5,
                FORWARD,
                0.1,
            ).tinted(colour_of(fabrics.accent)),
            LACQUER,
        ),
        (beads(between[:, 0] + FORWARD * 0.3, 0.36, 6), fabrics.glow),
    ]


def flower(petals: int, colour: ArrayLike) -> Mesh:
    """Of radius 1, facing x, in three whorls that darken toward the middle. Its material needs two sides."""
    along, across = np.linspace(0, 1, 5)[:, None], np.linspace(-1, 1, 4)
    whorls = []
    for index, (size, rise) in enumerate([(1, 0.25), (0.75, 0.65), (0.45, 1.25)]):
        half = np.array([0.08, 0.3, 0.46, 0.42, 0.2])[:, None] * across
        petal = vectors(rise * np.sin(1.7 * along) * 0.6 + 0.7 * half**2, half, along * (1 - 0.1 * across**2))
        mesh = shaded(shapes.surface(size * petal), (0.25 + 0.9 * along) * np.asarray(colour), 4)
        whorls.append(mesh.placed(bank=TAU * (np.arange(petals - index) + index / 2) / (petals - index)))
    return joined(whorls)
