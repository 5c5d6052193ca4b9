"""Cut-out textures of plants, drawn as strokes, and the ribbons that carry them."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw

from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.mesh import Mesh

OVERSAMPLING = 2
Strokes = tuple[ArrayLike, ArrayLike, ArrayLike]  # lines (..., points, 2) of (u, v), their widths, and tints


def stroked(layers: Iterable[Strokes], side: int = 512) -> Texture:
    size = side * OVERSAMPLING
    image = Image.new("LA", (size, size), (110, 0))
    pen = ImageDraw.Draw(image)
    for lines, widths, tints in layers:
        pixels = size * np.asarray(lines)
        widths, tints = (np.broadcast_to(it, pixels.shape[:-2]).ravel() for it in (widths, tints))
        for line, width, tint in zip(pixels.reshape(len(widths), -1), widths, tints, strict=True):
            pen.line(line.tolist(), (int(127 * tint), 255), max(round(size * width), 1))
    texels = np.asarray(image).reshape(side, OVERSAMPLING, side, OVERSAMPLING, 2).mean(axis=(1, 3))
    return Texture.of(texels[..., 0] / 127, cover=texels[..., 1] / 255)


def ribbons(paths: ArrayLike, across: ArrayLike) -> Mesh:
    """Strips along `paths` (..., n, 3), reaching `across` to each side. Each shows a whole texture."""
    grids = np.asarray(paths)[..., None, :] + np.asarray(across)[..., None, :] * np.array([[-1], [1]])
    u, v = np.meshgrid([0.005, 0.995], np.linspace(0.005, 0.995, grids.shape[-3]))
    uv = np.broadcast_to(np.stack([u, v], axis=-1), (*grids.shape[:-1], 2))
    return shapes.surface(grids).mapped(uv.reshape(-1, 2))


def heading_of(angle: ArrayLike) -> NDArray[np.float64]:
    """The unit step (..., 2) in a texture, at an angle from the v axis."""
    return np.stack([np.sin(angle), np.cos(angle)], axis=-1)
