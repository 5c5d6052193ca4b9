"""Physically based materials, in the metal and roughness model, and their textures."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

BRIGHTEST_TINT = 2.0  # as in material.glsl


@dataclass(frozen=True, eq=False)
class Texture:
    """A tiling image, whose first row is at v = 0. Make one with `of`."""

    tint: NDArray[np.uint8]  # (v, u, 4): the square root of the tint, then the cover or the roughness factor
    slopes: NDArray[np.uint8] | None  # (v, u, 4): along u and v, with level at 128
    cutout: bool

    @staticmethod
    def of(
        tint: ArrayLike,
        *,
        height: ArrayLike | None = None,
        roughness: ArrayLike = 1.0,
        cover: ArrayLike | None = None,
    ) -> "Texture":
        """Images are shaped (v, u), and `tint` may be (v, u, 3).

        `tint` and `roughness` multiply the material's, by 0 to 2. `height` is in widths of the image. Where
        `cover` is under a half, the surface is cut away.
        """
        tint = np.atleast_3d(np.asarray(tint, np.float64))
        texels = np.empty((*tint.shape[:2], 4))
        texels[..., :3] = np.sqrt(tint.clip(0) / BRIGHTEST_TINT)
        texels[..., 3] = np.asarray(roughness) / 2 if cover is None else cover
        slopes = None
        if height is not None:
            height = np.asarray(height)
            u, v = ((np.roll(height, -1, it) - np.roll(height, 1, it)) * height.shape[1] / 2 for it in (1, 0))
            slopes = _bytes(128 / 255 + np.stack([u, v, u, v], axis=-1) / 4)
        return Texture(_bytes(texels), slopes, cover is not None)


@dataclass(frozen=True, eq=False)
class Material:
    """Colours are linear. Shares run from 0 to 1."""

    colour: ArrayLike = (0.5, 0.5, 0.5)  # the albedo, a metal's reflectance, or the colour of its glow
    roughness: float = 0.7
    metal: float = 0.0
    translucency: float = 0.0  # light from behind that shines through, as through a leaf or a curtain
    glow: float = 0.0  # emission, in multiples of its colour; from about 2 it blooms
    opacity: float = 1.0  # under 1 it is glass: blended, reflecting, and without a shadow
    texture: Texture | None = None
    size: float | tuple[float, float] = 1.0  # of one tile of the texture, in the mesh's texture coordinates
    bump: float = 1.0  # scales the texture's relief
    flow: tuple[float, float] = (0.0, 0.0)  # tiles a second. Flowing relief crosses itself, as waves do
    projected: bool = False  # textured along the world's axes, so that stretched copies match

    def but(self, **changes: Any) -> "Material":
        return replace(self, **changes)

    @property
    def two_sided(self) -> bool:
        return self.translucency > 0 or self.opacity < 1 or bool(self.texture and self.texture.cutout)


def _bytes(shares: NDArray[np.float64]) -> NDArray[np.uint8]:
    return np.rint(255 * shares.clip(0, 1)).astype(np.uint8, order="C")
