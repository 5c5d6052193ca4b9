"""Reduces a video frame to what the metrics read: a small copy, and point samples for the flash check."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from songstage.engine.colour import LINEAR_LIGHT, Pixels

CELLS_IN_A_NINTH = 144  # near-square cells: 48 x 27 at 16:9, 36 x 36 at 1:1
PATCHES = 4  # along a cell's side
LUMA_TAPS, CHROMA_TAPS = 4, 2  # along a patch's side

SCREEN = (1920, 1080)  # a frame is judged as it would fill this, turned upright for a portrait
PITCH = 20  # pixels of that screen from one sample to the next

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

    chroma = yuv[height:].reshape(2, height // 2, width // 2)
    cb, cr = (_patch_means(plane, patches, CHROMA_TAPS) for plane in chroma)
    channels = _rgb(_patch_means(yuv[:height], patches, LUMA_TAPS), cb, cr)
    light = [_patch_means(_LIGHT.take(c, mode="clip"), (rows, columns), PATCHES) for c in channels]
    return _NEAREST_LEVEL[np.stack(light, axis=-1)]


def sample_frame(yuv: Pixels) -> Pixels:
    """The RGB (rows, columns, 3) of the pixels at `sample_places`, from planes as for `reduce_frame`.

    Flashes are judged on these. A mean would weaken the edges of a faint flash, and so understate its area.
    """
    height, width = yuv.shape[0] * 2 // 3, yuv.shape[1]
    rows, columns = sample_places(height, width)
    cb, cr = yuv[height:].reshape(2, height // 2, width // 2)[:, rows // 2, columns // 2].astype(np.int32)
    return np.stack(_rgb(yuv[rows, columns].astype(np.int32), cb, cr), axis=-1).clip(0, 255).astype(np.uint8)


@lru_cache(4)
def sample_places(height: int, width: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The pixel row and column, each (54, 96) at 16:9, of one sample in each square of PITCH.

    The offset within the square varies, so that no regular pattern of lines can miss them all.
    """
    high, wide = (max(1, round(side * screen_scale(height, width) / PITCH)) for side in (height, width))
    row, column = np.mgrid[:high, :wide]
    # Steps that share no factor with PITCH: any PITCH samples in a line take each offset once.
    down, across = (7 * column) % PITCH, (7 * row) % PITCH
    return (
        (2 * (row * PITCH + down) + 1) * height // (2 * high * PITCH),
        (2 * (column * PITCH + across) + 1) * width // (2 * wide * PITCH),
    )


def screen_scale(*sides: int) -> float:
    """Screen pixels for each pixel of a picture with these sides, when it is scaled to fit SCREEN."""
    return min(SCREEN[0] / max(sides), SCREEN[1] / min(sides))


def _rgb(y: NDArray[np.int32], cb: NDArray[np.int32], cr: NDArray[np.int32]) -> list[NDArray[np.int32]]:
    """Red, green and blue planes from limited-range BT.709, not yet clipped to 0..255."""
    y, cb, cr = (y - 16) * _GAIN + 2**15, cb - 128, cr - 128
    return [c >> 16 for c in (y + _RED_CR * cr, y - _GREEN_CB * cb - _GREEN_CR * cr, y + _BLUE_CB * cb)]


def _patch_means(plane: NDArray[np.integer], shape: tuple[int, int], taps: int) -> NDArray[np.int32]:
    """`plane` resized to `shape`, each value the rounded mean of `taps` x `taps` evenly spread samples."""
    for count in shape:
        centres = (2 * np.arange(count * taps) + 1) * len(plane) // (2 * count * taps)
        plane = plane[centres.reshape(count, taps).T].sum(axis=0, dtype=np.int32).T
    return (plane.astype(np.int32, copy=False) + taps**2 // 2) // taps**2
