"""Small luminous animals for a flock. Each faces x, and is about two units across or long."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V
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
    return Flyer(body + tail, _pair(wing), (1, 0, 0), (0.15, 0.6), 1.4, 0.29, SKIN)


def butterfly(style: Style) -> Flyer:
    wing = shapes.card(2, 1.15).transformed(
        np.array([[0, 1, 0, 0], [0, 0, 1, 0], [1, 0, 0, 0], [0, 0, 0, 1.0]])
    )
    body = shapes.tube(vectors([-0.45, 0.2, 0.4], 0, 0), np.array([0, 0.06, 0]), 3)
    return Flyer(body, _pair(wing), (1, 0, 0), (0.3, 0.6), 1.7, 0.19, luminous(1.2, texture=_wing(style)))


def fish(style: Style) -> Flyer:
    deep = style.rng.uniform("deep", 0.2, 0.34)
    body = shapes.tube(vectors([-0.1, 0.4, 0.85, 1.1], 0, 0), deep * np.array([0.25, 1, 0.75, 0]), 5)
    body = body.placed(stretch=(1, 0.5, 1))
    body = body.tinted(0.85 - 0.6 * body.points[:, 2:] / deep)
    fins = flat([[(0.7, 0, 0.1 * side), (0.05, 0, side * (deep + 0.18)), (0.2, 0, 0)] for side in SIDES])
    tail = flat([[(0.05, 0, 0), (-0.85, 0, 0.45 * side), (-0.45, 0, 0)] for side in SIDES])
    return Flyer(body + fins.tinted(0.5), (tail.tinted(0.8),), (0, 0, 1), (0, 0.5), 1.6, 0.24, SKIN)


FLYERS = {"bird": bird, "butterfly": butterfly, "fish": fish}


def _pair(left: Mesh) -> tuple[Mesh, Mesh]:
    return left, left.placed(stretch=(1, -1, 1))


@lru_cache(2)
def _wing(style: Style) -> Texture:
    """Two lobes, with veins and a dark border in which there are pale spots."""
    along, out = 2 * U - 1, 1.15 * V
    angle, distance = np.arctan2(along, out), np.hypot(along, out)
    fore = 1.2 * np.cos((1.65 * (angle - 0.62)).clip(-np.pi / 2, np.pi / 2)) ** 0.45
    hind = (
        style.rng.uniform("hind", 0.72, 0.9)
        * np.cos((1.7 * (angle + 0.68)).clip(-np.pi / 2, np.pi / 2)) ** 0.4
    )
    share = distance / (np.maximum(fore, hind) + 1e-3)
    cells = np.cos(style.rng.pick("cells", (14, 20)) * angle)
    dots = smoothstep(0.07, 0.04, abs(share - 0.8)) * (cells < -0.2)
    border = smoothstep(0.6, 0.68, share) * smoothstep(0.95, 0.9, share)
    tint = lerp(1.6 - 0.6 * smoothstep(0.7, 1, cells), 0.12, border) + 1.7 * dots
    return Texture.of(tint.clip(0.1), cover=smoothstep(1.03, 0.97, share))
