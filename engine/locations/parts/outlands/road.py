"""A road along x that runs to the horizon, the ground beside it, and the poles that follow it."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.interiors.forms import block
from songstage.engine.locations.parts.land import farm
from songstage.engine.locations.parts.land.arrays import Points, draws
from songstage.engine.locations.parts.lines import SIDES, rods, slung
from songstage.engine.locations.parts.outlands import signs
from songstage.engine.locations.parts.outlands.surroundings import CREAM
from songstage.engine.locations.parts.venues.hardware import shadowless
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.noise import gap_between_cells, smooth_noise
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import apply, placed, vectors

HALF_WIDTH = 3.7
LEVEL = 48.0  # metres each way for which it is straight and level
ROWS = np.sinh(np.linspace(-4.6, 4.6, 91)) * 16  # the x of the rows that the road and the ground share
YELLOW = np.array([0.8, 0.45, 0.03])


@dataclass(frozen=True)
class Road:
    rng: Rng
    hills: float  # metres that the land rises toward the horizon

    def centre(self, x: Any) -> Any:
        """The y of the middle line."""
        beyond = (np.abs(x) - LEVEL).clip(0)
        bend = self.rng.sign("bend") * self.rng.uniform("bends", 3, 20)
        return bend * smoothstep(0, 120, beyond) * np.sin(beyond / self.rng.uniform("winding", 55, 90))

    def height(self, x: Any, y: Any) -> Any:
        """The ground's, which is just under the asphalt."""
        beyond, aside = (np.abs(x) - LEVEL).clip(0), np.abs(y - self.centre(x))
        rise = self.hills * smoothstep(0, 520, beyond) * (1 + 0.2 * np.sin(beyond / 26))
        rough = smooth_noise(self.rng, np.stack([x, y], axis=-1), 45) + 0.6
        return rise + 0.22 * self.hills * rough * smoothstep(26, 110, aside) - 0.03

    def beside(self, x: ArrayLike, aside: ArrayLike, lift: ArrayLike = 0.0) -> Points:
        """Points `aside` metres from the middle line, and `lift` above the ground."""
        x, y = np.broadcast_arrays(x, self.centre(np.asarray(x)) + aside)
        return vectors(x, y, self.height(x, y) + lift)

    def ground(self) -> Mesh:
        aside = np.sinh(np.linspace(-5.3, 5.3, 41)) * 8
        return shapes.surface(self.beside(ROWS, aside[:, None]))

    def paving(self, wet: bool) -> list[Prop]:
        """Asphalt that is darker in the wheel tracks, and its lines."""
        aside = np.linspace(-1, 1, 17)[:, None] * HALF_WIDTH
        tracks = np.broadcast_to(1 + 0.2 * np.cos(TAU * aside / 1.85), (17, len(ROWS))).reshape(-1, 1)
        dashes = np.arange(-70, 70, 4.6)[:, None, None] + np.array([1.2, 3.4])
        middle = (
            self._strip(dashes, 0.09 * SIDES[:, None], 2)
            if self.rng.chance("dashed", 0.6)
            else self._strip(ROWS, (0.14 * SIDES[:, None] + 0.06 * SIDES)[..., None], 2)
        )
        edges = self._strip(ROWS, (3.3 * SIDES[:, None] + 0.07 * SIDES)[..., None], 2)
        lines = middle.tinted(YELLOW) + edges.tinted(CREAM)
        return [
            Prop(
                self._strip(ROWS, aside, 1).tinted(tracks), asphalt(wet), casts_shadow=False, reflected=False
            ),
            shadowless(lines, asphalt(False).but(colour=(1, 1, 1), glow=0.25), placed()),
        ]

    def poles(self, side: int) -> list[Prop]:
        """Telegraph poles down one side, and the wires between them."""
        spacing, arms = self.rng.uniform("span", 18, 21), self.rng.pick("arms", (1, 2, 2, 3))
        feet = self.beside(spacing * np.arange(-17, 11) - 14.5, 5.9 * side)
        z = 7.4 - 0.65 * np.arange(arms)
        pins = vectors(0, np.array([-1.0, -0.45, 0.45, 1.0]), z[:, None] + 0.1).reshape(-1, 3)
        pole = shapes.lathe([(0.15, -0.3), (0.1, 8), (0, 8)], 7) + block((0.1, 2.3, 0.12), vectors(0.1, 0, z))
        pole += rods((0.1, 0, z[-1] - 0.7), vectors(0.1, 0.7 * SIDES, z[-1]), 0.02, 3)
        poses = placed(feet, bank=draws(self.rng, "lean", len(feet), -0.05, 0.05))
        held = apply(poses[12:23, None], pins[:: 1 + (arms > 1)] + vectors(0.1, 0, 0.14))
        insulators = shapes.lathe([(0.05, 0), (0.03, 0.17)], 4).placed(pins + np.array([0.1, 0, 0]))
        return [
            Prop(pole + insulators.tinted(5), materials.wood(0.6 * np.array(farm.TIMBER)), poses),
            signs.wires(slung(held[:-1], held[1:], 0.75, 8), 0.016),
        ]

    def _strip(self, x: Any, aside: Any, layer: int) -> Mesh:
        # Layers part with distance, where depth is less exact.
        return shapes.surface(
            self.beside(x, aside, 0.027 + layer * (0.003 + 2e-4 * (np.abs(x) - LEVEL).clip(0)))
        )


@cache
def asphalt(wet: bool) -> Material:
    """Cracked and sealed with tar. When wet, it has puddles."""
    grit, patches = noise("grit", 40, 0.3), noise("patches", 2, 2.5)
    cracks = gap_between_cells(U + 0.012 * noise("relief", 3, 1.9), V + 0.012 * noise("mottle"), 3)
    tar = smoothstep(0.035, 0.01, cracks) * smoothstep(-0.8, 0.2, patches)
    dry = smoothstep(-0.5, 0.6, noise("puddles", 2, 2.2)) if wet else np.ones_like(U)
    texture = Texture.of(
        (1 + 0.13 * grit + 0.1 * patches) * (1 - 0.65 * tar) * lerp(0.6, 1, dry),
        height=0.00016 * grit * dry - 0.0006 * tar,
        roughness=lerp(0.2, 1, dry),
    )
    return Material((0.05, 0.048, 0.052), 0.5 if wet else 0.85, texture=texture, size=6.0, projected=True)
