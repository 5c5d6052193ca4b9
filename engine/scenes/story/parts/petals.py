"""Flowers whose petals open, of a kind that each song chooses."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp, ramp
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.scenes.story.parts.style import Style, luminous
from songstage.engine.transforms import Matrices, placed, vectors

SHUT = 1.32  # radians above level


@dataclass(frozen=True)
class Corolla:
    """A flower of radius 1 about z."""

    whorls: tuple[int, ...]  # the number of petals in each, from the outside in
    breadth: float
    curl: float  # radians that a petal turns up along its length
    blunt: float  # over 1, it is widest near its tip
    cupped: float  # radians above level of the inner whorl, when open

    def petal(self, rows: int = 6, columns: int = 4) -> Mesh:
        """One unit along x, with v along it."""
        along, across = np.linspace(0, 1, rows + 1)[:, None] ** 0.75, np.linspace(-1, 1, columns + 1)
        half = 0.5 * self.breadth * (np.sin(np.pi * along**self.blunt).clip(0) ** 0.7 + 0.08 * (1 - along))
        rise = 0.5 * self.curl * along * (along - 0.8)
        points = vectors(along, -half * across, rise + 0.45 * half * across**2)
        return shapes.surface(points).mapped(vectors(0.5 + across / 2, along, 0)[..., :2].reshape(-1, 2))

    def poses(self, opened: ArrayLike) -> Matrices:
        """(..., petal, 4, 4) for flowers that have `opened` (...), from 0 to 1. Outer petals open first."""
        heading, inner = self._petals
        share = ramp(0, 0.7, np.asarray(opened)[..., None] - 0.3 * inner)
        pitch = lerp(SHUT, lerp(0.12, self.cupped, inner) + 0.06 * np.cos(7 * heading), share)
        stretch = vectors(1, lerp(0.65, 1, share), 1)
        return placed(
            polar(heading, 0.05),
            heading=heading,
            pitch=pitch,
            bank=0.12,
            scale=1 - 0.36 * inner,
            stretch=stretch,
        )

    @property
    def inner(self) -> Any:
        """(petal,) from 0 in the outer whorl to 1 in the inner."""
        return self._petals[1]

    @cached_property
    def _petals(self) -> tuple[Any, Any]:
        headings = [TAU * (np.arange(count) + 0.5 * index) / count for index, count in enumerate(self.whorls)]
        return np.concatenate(headings), np.repeat(np.linspace(0, 1, len(self.whorls)), self.whorls)


COROLLAS = {
    "lotus": Corolla((7, 7, 5), 0.52, 0.9, 1.1, 0.95),
    "lily": Corolla((6, 6), 0.4, -1.1, 0.85, 0.6),
    "dahlia": Corolla((9, 7, 4), 0.3, 0.35, 1.3, 0.8),
    "peony": Corolla((5, 5, 4), 0.9, 1.0, 1.7, 0.9),
}
LEAF = Corolla((1,), 0.5, -0.7, 0.8, 0)


def corolla_of(style: Style) -> Corolla:
    kind = style.rng.pick("corolla", list(COROLLAS.values()))
    return replace(kind, breadth=kind.breadth * style.rng.uniform("breadth", 0.85, 1.2))


def coloured(style: Style, petal: Mesh) -> Mesh:
    """Dark at the root and pale at the tip, or the other way."""
    along = petal.vertices["uv"][:, 1]
    pale_tips = style.rng.chance("pale tips", 0.6)
    return petal.tinted(style.heat(0.05 + 0.85 * along**1.8 if pale_tips else 1.05 - 0.85 * along))


def veined(glow: float) -> Material:
    return luminous(glow, translucency=0.4, texture=_veins())


def stamens(count: int, sides: int = 3) -> Mesh:
    """Filaments with a bead at each tip, which are brighter there."""
    index, along = np.arange(count)[:, None], np.array([0, 0.5, 0.84, 0.92, 1])
    out = np.sqrt((index + 0.5) / count)
    paths = polar(GOLDEN_ANGLE * index, out * (0.05 + 0.17 * along**2), (0.42 - 0.1 * out) * along)
    mesh = shapes.tube(paths, np.array([0.01, 0.006, 0.006, 0.026, 0]), sides)
    return mesh.tinted(0.15 + 6 * mesh.points[:, 2:] ** 2)


@cache
def _veins() -> Texture:
    out = 2 * abs(U - 0.5)
    ribs = np.cos(TAU * 4.5 * out + 0.5 * noise("ridges", 7, 2.0, stretch=6))
    fibres = noise("fibres", 10, 0.9, stretch=14)
    return Texture.of(0.72 + 0.13 * ribs * (1 - 0.5 * V) + 0.05 * fibres + 0.75 * out**8)
