"""Draws stems and leaves into a texture.

Points are complex numbers in the unit square, so that a product turns and scales.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFilter

from songstage.engine.locations.parts.land.arrays import draws
from songstage.engine.modelling.material import Texture
from songstage.engine.rng import Rng

SIDE = 1024  # pixels drawn, for a texture half as wide
ALONG = np.linspace(0, 1, 9)


class Picture:
    def __init__(self, name: str, background: ArrayLike = 0.7) -> None:
        """`background` is the colour that bleeds into edges from afar."""
        self.rng = Rng(0).fork(name)
        self._colour = Image.new("RGB", (SIDE, SIDE), tuple(_encoded(np.broadcast_to(background, 3))))
        self._cover = Image.new("L", (SIDE, SIDE))

    def fill(self, outlines: Any, colours: ArrayLike) -> None:
        """Polygons (..., corners), whose colours broadcast to (..., 3)."""
        inks = _encoded(np.broadcast_to(colours, (*outlines.shape[:-1], 3)).reshape(-1, 3))
        corners = SIDE * np.stack([outlines.real, outlines.imag], axis=-1).reshape(len(inks), -1)
        colour, cover = ImageDraw.Draw(self._colour), ImageDraw.Draw(self._cover)
        for polygon, ink in zip(corners.tolist(), inks, strict=True):
            colour.polygon(polygon, tuple(ink))
            cover.polygon(polygon, 255)

    def stems(self, paths: Any, width: ArrayLike, colours: ArrayLike) -> None:
        """Lines (..., points) that taper."""
        along = np.gradient(paths, axis=-1)
        aside = 0.5j * along / np.abs(along) * width * np.linspace(1, 0.25, paths.shape[-1])
        self.fill(np.concatenate([paths + aside, (paths - aside)[..., ::-1]], axis=-1), colours)

    def leaves(
        self, roots: Any, reaches: Any, breadth: float, colours: ArrayLike, blunt: float = 0.8
    ) -> None:
        """A leaf from each root along its reach, with one half darker. `blunt` over 1 makes a petal."""
        half = ALONG + 0.5j * breadth * np.sin(np.pi * ALONG**blunt).clip(0) ** 0.8
        halves = np.asarray(roots)[..., None, None] + reaches[..., None, None] * np.stack([half, half.conj()])
        self.fill(halves, np.atleast_1d(colours)[..., None, :] * np.array([[1], [0.8]]))

    def tones(self, shape: tuple[int, ...], darkest: float = 0.5) -> Any:
        """Greys (*shape, 3), some warmer and some cooler."""
        warmth = draws(self.rng, "warmth", (*shape, 1), -1, 1) * (0.2, 0, -0.15)
        return draws(self.rng, "tone", (*shape, 1), darkest, 1.2) * (1 + warmth)

    def texture(self) -> Texture:

        # A soft outline lets the renderer smooth the edge, and a generous one keeps it from vanishing afar.
        cover = np.asarray(self._cover.reduce(2).filter(ImageFilter.BoxBlur(0.7))) / 255
        return Texture.of(self._tint(), cover=(1.1 * cover).clip(0, 1))

    def relief(self) -> Texture:
        """Whole, and raised where it is light."""
        return Texture.of(self._tint(), height=0.002 * self._tint()[..., 1])

    def _tint(self) -> Any:
        return 2 * (np.asarray(self._colour.reduce(2)) / 255) ** 2


def _encoded(colours: Any) -> Any:
    return np.rint(255 * np.sqrt(colours / 2).clip(0, 1)).astype(int).tolist()


def bent(roots: Any, reaches: Any, bend: Any, points: int = 9) -> Any:
    """Curves (..., points) that turn left by about `bend` radians."""
    along = np.linspace(0, 1, points)
    roots, reaches, bend = (np.asarray(it)[..., None] for it in (roots, reaches, bend))
    return roots + reaches * along * np.exp(0.5j * bend * along)
