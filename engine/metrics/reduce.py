"""The small copy that is taken of every frame while rendering, for the flash and sync measures."""

import math

import numpy as np
from numpy.typing import NDArray

from songstage.engine.metrics.colour import LINEAR_LIGHT, Pixels

CELLS_IN_A_NINTH = 144  # near-square cells: 48 x 27 at 16:9, 36 x 36 at 1:1
PATCHES = 4  # along a cell's side. A patch is about the finest pattern that WCAG counts as flashing.
LUMA_TAPS, CHROMA_TAPS = 4, 2  # along a patch's side

# Limited-range BT.709 to RGB, and the sRGB curve, in 16-bit fixed point.
_GAIN, _RED_CR, _GREEN_CB, _GREEN_CR, _BLUE_CB = (
    round(factor * 2**16) for factor in (1.164384, 1.792741, 0.213249, 0.532909, 2.112402)
)
_LIGHT = np.rint(LINEAR_LIGHT * 2**16).astype(np.int32)
_NEAREST_LEVEL = np.searchsorted((_LIGHT[1:] + _LIGHT[:-1]) / 2, np.arange(2**16 + 1)).astype(np.uint8)


def reduce_frame(yuv: Pixels) -> Pixels:
    """Limited-range BT.709 yuv420p planes (h * 3 // 2, w) -> RGB cells (rows, columns, 3).

    A cell is the mean of the light in it, not of the encoded levels, which would understate a bright thing
    that fills only part of it. Rows and columns are multiples of three and depend on the frame's shape alone.
    The arithmetic is all integer, so the result is the same on every CPU.
    """
    height, width = yuv.shape[0] * 2 // 3, yuv.shape[1]
    rows = 3 * max(1, round(math.sqrt(CELLS_IN_A_NINTH * height / width)))
    columns = 3 * max(1, round(math.sqrt(CELLS_IN_A_NINTH * width / height)))
    patches = (rows * PATCHES, columns * PATCHES)

    y = (_patch_means(yuv[:height], patches, LUMA_TAPS) - 16) * _GAIN + 2**15
    chroma = yuv[height:].reshape(2, height // 2, width // 2)
    cb, cr = (_patch_means(plane, patches, CHROMA_TAPS) - 128 for plane in chroma)
    channels = (y + _RED_CR * cr, y - _GREEN_CB * cb - _GREEN_CR * cr, y + _BLUE_CB * cb)
    light = [_patch_means(_LIGHT.take(c >> 16, mode="clip"), (rows, columns), PATCHES) for c in channels]
    return _NEAREST_LEVEL[np.stack(light, axis=-1)]


def _patch_means(plane: NDArray[np.integer], shape: tuple[int, int], taps: int) -> NDArray[np.int32]:
    """`plane` resized to `shape`, each value the rounded mean of `taps` x `taps` evenly spread samples."""
    for count in shape:
        centres = (2 * np.arange(count * taps) + 1) * len(plane) // (2 * count * taps)
        plane = plane[centres.reshape(count, taps).T].sum(axis=0, dtype=np.int32).T
    return (plane.astype(np.int32, copy=False) + taps**2 // 2) // taps**2
