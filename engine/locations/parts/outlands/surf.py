"""A round shore, the sea beyond it, and the waves that break on it."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.land import desert
from songstage.engine.locations.parts.land.arrays import Points, polar
from songstage.engine.locations.parts.venues.hardware import shadowless
from songstage.engine.locations.parts.venues.show import Fitting
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Colour
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.noise import gap_between_cells, smooth_noise
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import placed, vectors

FLOOR = 0.12  # the height of dry sand
WET = 3.0  # metres of wet sand above the water's edge
WAVES, PERIOD = 4, 15.0  # how many are coming in, and the seconds that each takes
# A wave's (metres seaward, height), from its back to its foot.
SWELL = np.array([(4.5, 0), (2.4, 0.25), (0.9, 0.75), (0.2, 1), (-0.25, 0.85), (-0.5, 0.35), (-1.1, 0)])


@dataclass(frozen=True)
class Shore:
    """The land is a disc, so that a wave comes in by shrinking about its centre."""

    rng: Rng
    side: int  # the sign of y toward the sea

    @cached_property
    def centre(self) -> Points:
        return polar(-self.side * self.rng.uniform("shore", 0.85, 1.05), 30)

    @property
    def radius(self) -> float:
        return 37.5

    def seaward(self, x: Any, y: Any) -> Any:
        """Metres beyond the water's edge."""
        return np.hypot(x - self.centre[0], y - self.centre[1]) - self.radius

    def height(self, x: Any, y: Any) -> Any:
        out = self.seaward(x, y)
        hummocks = smoothstep(9, 18, np.hypot(x, y)) * (
            0.6 + 0.6 * smooth_noise(self.rng, np.stack([x, y], axis=-1), 5)
        )
        return FLOOR * smoothstep(-WET, -WET - 2, out) + hummocks * smoothstep(-8, -20, out)

    def beach(self, colour: Colour) -> list[Prop]:
        """Dry sand, which darkens toward a band that is wet enough to mirror."""
        rings = self._rings(-WET - np.linspace(0, 1, 24) ** 2 * (self.radius - WET - 0.1), 120)
        dry = shapes.surface(rings + vectors(0, 0, self.height(rings[..., 0], rings[..., 1]) + 0.002))
        damp = lerp(0.3, 1, smoothstep(-WET, -WET - 1.2, self.seaward(*dry.points.T[:2])))
        wet = shapes.surface(self._rings(np.array([0, -WET - 0.1]), 120) + np.array([0, 0, 0.003]))
        sheen = materials.water(0.3 * colour).but(roughness=0.2, bump=0.35, flow=(0, 0))
        return [
            Prop(dry.tinted(damp[:, None]), desert.sand().but(bump=0.6), tint=colour, reflected=False),
            shadowless(wet, sheen, placed()),
        ]

    def surf(self, colour: Colour, size: float) -> Fitting:
        """Each wave rises, breaks into foam, and slides up the wet sand. The bass lifts them."""
        rings = self._rings(SWELL[:, 0], 220) - self.centre
        swell, lumps = (smooth_noise(self.rng.fork(f"{it}"), rings, it) for it in (9, 0.9))
        rings[..., 2] = SWELL[:, 1:] * (0.75 + 0.4 * swell)
        rings[..., :2] *= 1 + (0.02 * swell + 0.004 * lumps)[..., None]
        water = shapes.surface(rings).tinted(lerp(0.35, 1.5, SWELL[:, 1].repeat(221)[:, None] ** 2))
        rings[..., 2] *= 1 + 0.3 * lumps
        uv = vectors(np.linspace(0, 56, 221), np.array([0.01, 0.3, 0.55, 0.7, 0.8, 0.88, 0.99])[:, None], 0)
        foam = shapes.surface(rings).mapped(uv.reshape(-1, 3)[:, :2])
        clear = materials.water(colour).but(roughness=0.25, glow=0.25, translucency=0.5)
        lace = Material(lerp(colour, 0.7, 0.8), 1, translucency=0.5, glow=0.12, texture=_lace())

        def moving(cue: Cue) -> list[Part]:
            age = (cue.t / PERIOD + np.arange(WAVES) / WAVES) % 1
            reach = 1 + (24 * (1 - age / 0.85) ** 2 - 1.3 + 6 * smoothstep(0.85, 1.3, age)) / self.radius
            tall = size * (0.9 + 0.2 * cue.bass) * smoothstep(0, 0.2, age) * smoothstep(0.72, 0.2, age) + 0.01
            broken = smoothstep(0.12, 0.36, age)
            sunk = 0.03 - 0.2 * (1 - broken) - 0.06 * smoothstep(0.9, 1, age)
            under, over = (
                placed(
                    self.centre + vectors(0, 0, z),
                    heading=1.3 * np.arange(WAVES),
                    stretch=vectors(reach, reach, high),
                )
                for z, high in ((-0.04, tall), (sunk, tall * lerp(0.6, 1, broken)))
            )
            return [shadowless(water, clear, under), shadowless(foam, lace, over)]

        return moving

    def _rings(self, seaward: Any, columns: int) -> Points:
        """Circles (rings, columns + 1, 3) at z = 0."""
        return self.centre + polar(np.linspace(0, TAU, columns + 1), self.radius + seaward[:, None])


def sea(colour: Colour) -> Prop:
    water = materials.water(colour).but(metal=1, size=7.0, bump=2.6, roughness=0.12, flow=(0.03, 0.02))
    return shadowless(shapes.terrain(lambda x, y: 0 * x, 3000, 12, 8), water, placed())


@cache
def _lace() -> Texture:
    """Foam that is whole at the front of a wave, where v is near 1, and opens into a net behind."""
    bubbles = noise("bubbles", 14, 1.3)
    net = gap_between_cells((U + 0.02 * noise("mottle")) % 1, (V + 0.02 * noise("relief", 3, 1.9)) % 1, 9)
    cover = 0.5 + 1.5 * (0.62 * V**1.6 - net - 0.03) + 0.13 * bubbles
    return Texture.of(
        lerp(0.3, 1.2, smoothstep(0.45, 1.1, cover)) + 0.1 * bubbles,
        cover=cover.clip(0, 1) * smoothstep(0.99, 0.95, V + 0.012 * bubbles),
    )
