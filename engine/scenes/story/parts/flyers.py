"""Small luminous animals for a flock. Each faces x, and is about two units across or long."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.land.picture import Picture
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.parts.facets import flat
from songstage.engine.scenes.story.parts.style import Style, luminous
from songstage.engine.transforms import Matrices, rotation, vectors

SKIN = luminous(1.15, translucency=0.3)


@dataclass(frozen=True, eq=False)
class Flyer:
    body: Mesh
    limbs: tuple[Mesh, ...]  # that swing about the origin, each the other way to the one before
    axis: tuple[int, int, int]
    swing: tuple[float, float]  # the middle of a stroke and half its sweep, in radians
    strokes: float  # in a second
    size: float  # metres to a unit
    material: Material

    def props(self, poses: Matrices, clocks: Any, tints: Any) -> list[Prop]:
        """One at each of `poses` (n, 4, 4), at its own time (n,) and in its own colour (n, 3)."""
        angle = self.swing[0] + self.swing[1] * np.sin(TAU * self.strokes * clocks)
        parts = [(self.body, SKIN, poses)] + [
            (limb, self.material, poses @ rotation(self.axis, (-1) ** index * angle))
            for index, limb in enumerate(self.limbs)
        ]
        return [Prop(mesh, material, at, tints, casts_shadow=False) for mesh, material, at in parts]


def bird(style: Style) -> Flyer:
    span, swept = np.linspace(0, 1, 5)[:, None], style.rng.uniform("swept", 0.1, 0.55)
    leading = 0.14 + 0.16 * np.sin(np.pi * span**0.8) - swept * span**2
    chord = 0.46 * (1 - span**3) * np.array([0, 1])
    wing = shapes.surface(vectors(leading - chord, 1.15 * span, 0.16 * np.sin(2.9 * span)))
    wing = wing.tinted(np.tile([1.3, 0.4], len(span))[:, None])
    fork = style.rng.uniform("fork", -0.1, 0.4)
    tail = flat([[(-0.2, 0, 0), (-0.75 - fork, side * 0.2, 0), (-0.75, 0, 0)] for side in SIDES]).tinted(0.6)
    body = shapes.tube(vectors([-0.45, 0.05, 0.36, 0.56], 0, 0), np.array([0, 0.12, 0.075, 0]), 3)
    return Flyer(body + tail, _pair(wing), (1, 0, 0), (0.15, 0.6), 1.1, 0.29, SKIN)


def butterfly(style: Style) -> Flyer:
    wing = shapes.card(1.9, 1.35).transformed(
        np.array([[0, 1, 0, 0], [0, 0, 1, 0], [1, 0, 0, 0], [0, 0, 0, 1.0]])
    )
    body = shapes.tube(vectors([-0.45, 0.2, 0.4], 0, 0), np.array([0, 0.06, 0]), 3)
    return Flyer(body, _pair(wing), (1, 0, 0), (0.3, 0.6), 1.25, 0.18, luminous(1.2, texture=_wing(style)))


def fish(style: Style) -> Flyer:
    deep = style.rng.uniform("deep", 0.2, 0.34)
    body = shapes.tube(vectors([-0.1, 0.4, 0.85, 1.1], 0, 0), deep * np.array([0.25, 1, 0.75, 0]), 5)
    body = body.placed(stretch=(1, 0.5, 1))
    body = body.tinted(0.85 - 0.6 * body.points[:, 2:] / deep)
    fins = flat([[(0.7, 0, 0.1 * side), (0.05, 0, side * (deep + 0.18)), (0.2, 0, 0)] for side in SIDES])
    tail = flat([[(0.05, 0, 0), (-0.85, 0, 0.45 * side), (-0.45, 0, 0)] for side in SIDES])
    return Flyer(body + fins.tinted(0.5), (tail.tinted(0.8),), (0, 0, 1), (0, 0.5), 1.3, 0.24, SKIN)


FLYERS = {"bird": bird, "butterfly": butterfly, "fish": fish}


def _pair(left: Mesh) -> tuple[Mesh, Mesh]:
    return left, left.placed(stretch=(1, -1, 1))


@lru_cache(2)
def _wing(style: Style) -> Texture:
    """A hind wing and a fore wing, each with bright cells and spots in a dark border."""
    picture, root, tail = Picture("wing"), 0.5, style.rng.uniform("tail", 0.02, 0.22)
    hind = [0.52 + 0.55j, 0.36 + 0.62j, 0.2 + 0.48j, tail + 0.36j, 0.18 + 0.24j, 0.26 + 0.08j]
    fore = [0.74 + 0.24j, 0.92 + 0.65j, 0.94 + 0.96j, 0.74 + 0.86j, 0.52 + 0.7j, 0.5 + 0.35j]
    for corners in np.array([hind, fore]):
        loop = np.array([root, *corners, root])
        edge = shapes.curve(np.column_stack([loop.real, loop.imag]), 43) @ (1, 1j) - root
        picture.fill(root + edge, 1.2)
        picture.fill(root + 0.93 * edge, 0.15)
        cells = np.pad(0.7 * edge[1:].reshape(7, 6), ((0, 0), (0, 1)))
        picture.fill(root + cells, 1.5)
        picture.fill(root + 0.82 * edge[8:36:4, None] + 0.022 * np.exp(1j * TAU * np.arange(8) / 8), 2.0)
    return picture.texture()
