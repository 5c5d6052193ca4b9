"""Rasterises a caption on the CPU, at any frame size."""

import io
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.easing import smoothstep
from songstage.engine.text.caption import Caption, Edges, PlacedLogo

SCANLINES = 16  # in each row of pixels
# Channels of `Raster.cues`: veil strength, seconds from the start until lit, and each ink's coverage.
VEIL, LIT_AT, WORDS, ACCENT = range(4)

Plane = NDArray[np.float32]
Slices = tuple[slice, slice]


@dataclass(frozen=True)
class Raster:
    region: tuple[int, int, int, int]  # x, y, width and height in the frame, in pixels
    logo: Plane  # (row, column, RGBA), premultiplied
    cues: Plane  # (row, column, channel)


def rasterise(caption: Caption, size: tuple[int, int]) -> Raster:
    """The part of a frame of `size` (width, height) pixels that the caption and its veil cover."""

    def pixels(points: ArrayLike) -> NDArray[np.float64]:
        return np.asarray(points) * min(size) + np.array(size) / 2

    boxes = pixels(np.reshape(caption.veil.boxes, (len(caption.veil.boxes), 2, 2)))
    outlines = [pixels(mark.edges) for mark in caption.marks]
    feather = caption.veil.feather * min(size)
    points = np.concatenate([(boxes - feather).clip(0, size), (boxes + feather).clip(0, size), *outlines])
    if caption.badge:
        points = np.concatenate([points, pixels(np.reshape(caption.badge.box, (1, 2, 2)))])
    origin, far = _bounds(points)
    width, height = far - origin
    logo, cues = np.zeros((2, height, width, 4), np.float32)

    def lay(window: Slices, covered: Plane, ink: int, lit_at: float) -> None:
        under = cues[window]
        under[covered > under[..., ink], LIT_AT] = lit_at - caption.start
        # Added, so that no seam shows where the letters of a joined script meet.
        under[..., ink] = np.minimum(under[..., ink] + covered, 1)

    for mark, edges in zip(caption.marks, outlines, strict=True):
        low, high = _bounds(edges)
        covered = coverage(edges - low, *(high - low))
        lay(_window(low - origin, high - origin), covered, ACCENT if mark.accented else WORDS, mark.lit_at)
    if badge := caption.badge:
        corners = pixels(np.reshape(badge.box, (2, 2)))
        low, high = _bounds(corners)
        window, rgba = _window(low - origin, high - origin), _logo(badge, corners - low, high - low)
        cues[window][..., LIT_AT] = badge.lit_at - caption.start
        if badge.inked:
            cues[window][..., WORDS] = rgba[..., 3]
        else:
            logo[window] = rgba
    for box in boxes:
        np.maximum(cues[..., VEIL], _soft_box(box - origin, feather, width, height), out=cues[..., VEIL])

    low, high = origin.clip(0, size), far.clip(0, size)
    seen, (x, y), (width, height) = _window(low - origin, high - origin), low.tolist(), (high - low).tolist()
    return Raster((x, y, width, height), logo[seen], cues[seen])


def coverage(edges: Edges, width: int, height: int) -> Plane:
    """Each pixel's coverage (height, width) by `edges`, which are in pixels, under the non-zero rule.

    Exact in x, and sampled in y: each edge adds a step where it crosses a scanline, and a running sum
    gives the winding number.
    """
    (x0, y0), (x1, y1) = np.moveaxis(edges * (1, SCANLINES) - (0, 0.5), 0, -1)
    first, stop = np.ceil(np.minimum(y0, y1)).astype(int), np.ceil(np.maximum(y0, y1)).astype(int)
    counts = stop - first
    edge = np.repeat(np.arange(len(edges)), counts)
    line = np.arange(len(edge)) + (first - (np.cumsum(counts) - counts))[edge]
    x = (x0[edge] + (line - y0[edge]) * (x1 - x0)[edge] / (y1 - y0)[edge]).clip(0, width)
    column, direction = x.astype(int), np.sign(y1 - y0)[edge]
    steps = np.zeros((height * SCANLINES, width + 2), np.float32)
    np.add.at(steps, (line, column), direction * (column + 1 - x))
    np.add.at(steps, (line, column + 1), direction * (x - column))
    inside = np.abs(steps[:, :width].cumsum(axis=1)).clip(max=1)
    return inside.reshape(height, SCANLINES, width).mean(axis=1)


def _bounds(points: NDArray[np.float64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The low and high corners (x, y) of the whole pixels that contain `points`."""
    flat = np.floor(points.reshape(-1, 2)).astype(np.int64)
    return flat.min(axis=0), flat.max(axis=0) + 1


def _window(low: NDArray[np.int64], high: NDArray[np.int64]) -> Slices:
    return slice(low[1], high[1]), slice(low[0], high[0])


def _soft_box(box: NDArray[np.float64], feather: float, width: int, height: int) -> Plane:
    across, down = (
        smoothstep(feather + 0.5, -0.5, np.maximum(low - centres, centres - high)).astype(np.float32)
        for (low, high), centres in zip(box.T, (np.arange(width) + 0.5, np.arange(height) + 0.5), strict=True)
    )
    return (down[:, None] * across) ** (2 if feather else 1)  # squaring hides where the feather ends


def _logo(badge: PlacedLogo, corners: NDArray[np.float64], size: NDArray[np.int64]) -> Plane:
    """The logo as premultiplied RGBA (row, column, 4), resampled to its sub-pixel position."""
    from PIL import Image, ImageOps

    image = Image.open(io.BytesIO(badge.png)).convert("RGBA")
    scale = np.array(image.size) / (corners[1] - corners[0])
    border = math.ceil(scale.max()) + 1
    source = border + (np.array([(0, 0), size]) - corners[0]) * scale
    resized = ImageOps.expand(image, border).convert("RGBa")
    resized = resized.resize(tuple(size.tolist()), Image.Resampling.HAMMING, tuple(source.ravel().tolist()))
    return np.asarray(resized, np.float32) / np.float32(255)
