"""Cratered ground that is level round the lead, with mountains on its horizon."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from songstage.engine.easing import GOLDEN_ANGLE, TAU, smoothstep
from songstage.engine.locations.parts.land import rocks
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.outlands.surroundings import off_the_lane
from songstage.engine.locations.site import Colour
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors


@dataclass(frozen=True)
class Craters:
    rng: Rng
    count: int

    @cached_property
    def _basins(self) -> tuple[Points, Any]:
        """Their centres and radii, which grow with distance."""
        distance = 6 * 28 ** draws(self.rng, "crater distance", self.count)
        at = polar(GOLDEN_ANGLE * np.arange(self.count) + self.rng.uniform("craters", 0, TAU), distance)
        radii = distance * draws(self.rng, "crater size", self.count, 0.1, 0.3)
        clear = (np.abs(at[:, :2]) > np.array([13, 3.2]) + 1.3 * radii[:, None]).any(axis=1)
        return at[clear], radii[clear]

    def height(self, x: Any, y: Any) -> Any:
        (centres, radii), at, distance = self._basins, np.stack([x, y], axis=-1), np.hypot(x, y)
        out = np.hypot(x[..., None] - centres[:, 0], y[..., None] - centres[:, 1]) / radii
        basins = radii * (0.13 * np.exp(-14 * (out - 1) ** 2) - 0.2 * (1 - out**2).clip(0))
        peaks = (1 - np.abs(smooth_noise(self.rng, at, 130, 3))).clip(0) ** 2
        rise = 0.025 * (distance - 16).clip(0, 120) + self.rng.uniform("peaks", 25, 50) * peaks * smoothstep(
            110, 380, distance
        )
        return basins.sum(axis=-1) + rise

    def ground(self, colour: Colour) -> Prop:
        radii = np.append(np.geomspace(520, 2.5, 104), 0.01)[:, None]
        x, y, _ = np.moveaxis(polar(np.linspace(0, TAU, 161), radii), -1, 0)
        mesh = shapes.surface(vectors(x, y, self.height(x, y)))
        patches = 1 + 0.3 * smooth_noise(self.rng.fork("patches"), mesh.points[:, :2], 7)
        return Prop(mesh.tinted(patches[:, None]), regolith(), tint=colour)


def rubble(land: Layout, colour: Colour) -> list[Prop]:
    """Stones everywhere, and boulders off the lane."""
    stones, large = (
        land.scattered("stones", 320, 1.5, 22),
        off_the_lane(land, land.scattered("boulders", 60, 5, 50), 1.2, 1.2),
    )
    size = (0.25 + 0.04 * np.hypot(*large.T[:2])) * draws(land.rng, "boulders", len(large), 0.4, 1.3)
    stone = materials.stone(0.7 * colour)
    return [
        Prop(rocks.boulder(0, 6), stone, land.poses("stones", stones, 0.02, 0.1, 0.6)),
        Prop(rocks.boulder(2, 14), stone, land.planted("boulders", large, size, 0.5)),
    ]


@cache
def regolith() -> Material:
    """Dust that is pocked with small craters, and white, so that tints give the colour."""
    u, v, size = draws(Rng(0), "pocks", (3, 40, 1, 1))
    radii = 0.012 + 0.075 * size**3
    out = np.hypot((U - u + 0.5) % 1 - 0.5, (V - v + 0.5) % 1 - 0.5) / radii
    pocks = (radii * (0.08 * np.exp(-12 * (out - 1) ** 2) - 0.2 * (1 - out**2).clip(0))).sum(axis=0)
    grit = noise("grit", 40, 0.3)
    texture = Texture.of(
        1 + 0.07 * grit + 14 * pocks, height=pocks + 0.0002 * grit + 0.001 * noise("relief", 3, 1.9)
    )
    return Material((1, 1, 1), 1, texture=texture, size=7.0, projected=True)
