"""A feather, with its shaft and its barbs."""

from functools import cache

import numpy as np

from songstage.engine.easing import TAU, ramp, smoothstep
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

V, U = (np.indices((512, 256)) + 0.5) / np.array([512, 256])[:, None, None]


def feather(width: float, sweep: float = 0.1, rows: int = 6) -> Mesh:
    """One unit along x and facing z. Its tip curves toward y by `sweep`."""
    along, across = np.linspace(0, 1, rows + 1)[:, None], np.linspace(-0.5, 0.5, 3)
    points = vectors(along, width * across + sweep * along**2, -0.25 * width * abs(across) - 0.06 * along**2)
    return shapes.surface(points).mapped(vectors(0.5 + across, along, 0)[..., :2].reshape(-1, 2))


@cache
def vane(pointed: bool) -> Texture:
    out, side = 2 * abs(U - 0.5), U > 0.5
    root = V - 0.13 * out**1.4  # where the barb through each texel leaves the shaft
    tip = (1 - V) ** 0.75 * 2.1 if pointed else np.sqrt(1 - ramp(0.62, 1, V) ** 2)
    edge = 0.96 * np.minimum(tip, 1) * smoothstep(0.04, 0.24, root) ** 0.6
    tuft, within = np.divmod(13 * root + 0.4 * side, 1)
    chance = Rng(0).field("tufts", tuft, side)
    split = smoothstep(0.16, 0.04, within / (out + 0.05)) * (chance > 0.55) * smoothstep(0.25, 0.5, out)
    barbs, shaft = np.sin(TAU * 70 * root), smoothstep(0.03, 0, out - 0.06 * (1 - V)) * (V < 0.97)
    cover = smoothstep(0, 0.05, edge * (1 - 0.08 * chance * within) - out + 0.015 * barbs) * (1 - split)
    tint = (0.62 + 0.16 * barbs + 0.2 * chance + 0.5 * (out / (edge + 0.02)).clip(0, 1) ** 4) * (
        1 - 0.2 * side
    )
    return Texture.of(np.maximum(tint, 1.7 * shaft), cover=np.maximum(cover, shaft))
