"""Worn rugs: knotted, flat-woven or braided."""

from functools import cache

import numpy as np

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.interiors.finishes import DYES
from songstage.engine.locations.parts.interiors.forms import QUARTER
from songstage.engine.locations.parts.interiors.group import Group, still
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import noise
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng

SIDE = 512  # texels
COLOURWAYS = [(0, 1, 2, 3), (1, 0, 2, 3), (0, 5, 3, 2), (2, 0, 1, 3)]  # of `DYES`: field, border and two more


def rug(rng: Rng, length: float, width: float) -> Group:
    """It is longest along y."""
    mesh = shapes.card(length, width).placed((width / 2, 0, 0.008), pitch=QUARTER)
    weave = rng.pick("weave", ["medallion", "medallion", "kilim", "braided"])
    return still(Prop(mesh, _material(weave, rng.pick("colourway", COLOURWAYS))))


@cache
def _material(weave: str, colourway: tuple[int, ...]) -> Material:
    v, u = np.abs((np.indices((SIDE, SIDE)) + 0.5) / SIDE - 0.5)
    dyes = DYES[list(colourway)]
    if weave == "braided":
        radius = np.hypot(u, v)
        pattern, cover = (4 * Rng(0).field("braid", 90 * radius) ** 2).astype(int), radius < 0.49
    else:
        pattern = _kilim(u, v) if weave == "kilim" else _medallion(u, v)
        cover = (u < 0.48) | (np.sin(700 * v) > -0.3)  # the fringe
        pattern[u > 0.48] = 2
    wear = np.tile(1 + 0.14 * noise("mottle") + 0.14 * noise("grit", 12, 1.0), (2, 2))[..., None]
    # Faded toward the field's colour, so that the pattern does not compete with the lead.
    image = (lerp(dyes[pattern], dyes[0], 0.3) + 0.02) * wear
    return Material((0.55, 0.55, 0.55), roughness=1, texture=Texture.of(image, cover=cover))


def _medallion(u: np.ndarray, v: np.ndarray) -> np.ndarray:
    """The dye of each texel, from its distances to the middle."""
    edge = np.minimum(1.2 * (0.48 - u), 0.5 - v)
    vine = np.cos(70 * u + 1.5 * np.sin(56 * v)) * np.cos(56 * v + 1.5 * np.sin(70 * u))
    rings = np.floor(60 * np.hypot(1.1 * u, 1.2 * v) + 0.9 * np.cos(12 * np.arctan2(u, v))).astype(int)
    ground = np.where((rings < 13) & (rings % 6 > 1) | (edge < 0.12) | (u + v > 0.6), 1, 0)
    lines = (
        (np.abs(np.abs(edge - 0.075) - 0.045) < 0.005)
        | (rings == 13)
        | (np.abs(u + v - 0.6) < 0.006) & (edge > 0.12)
    )
    return np.select([lines, vine > 0.8, vine < -0.9], [3, 2, 3], ground)


def _kilim(u: np.ndarray, v: np.ndarray) -> np.ndarray:
    band, across = np.divmod(9 * u + 0.5, 1)
    diamonds = np.floor(10 * np.abs(across - 0.5)) + np.floor(8 * np.abs(9 * v % 1 - 0.5))
    return np.where(
        np.abs(across - 0.5) > 0.4, 3, np.where(band % 2, diamonds // 2 % 3, diamonds < 2)
    ).astype(int)
