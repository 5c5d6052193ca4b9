"""Checks that a frame depends only on its time: that it is the same when drawn again, and at any size."""

import hashlib
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from songstage.engine.colour import Pixels
from songstage.engine.spec import Real, Spec

# In pixels of the smaller frame. Two ways of smoothing an edge disagree only within about a pixel of it.
EDGE_BLUR = 1.5


class Repeat(Spec):
    compared: int
    differing: tuple[int, ...]  # frame numbers


class SizeMatch(Spec):
    """How far a frame is from the same frame drawn twice as large. Both are 0 for a perfect match."""

    difference: Real  # mean 8-bit levels, in the worst window a third of the frame wide and high
    shift: Real  # pixels of the smaller frame by which the whole picture has moved


def frame_hash(frame: Pixels) -> str:
    """A hash of a frame's shape and pixels, RGB or YUV, however they lie in memory."""
    digest = hashlib.sha256(repr(frame.shape).encode())
    digest.update(np.ascontiguousarray(frame).data)
    return digest.hexdigest()


def compare_hashes(first: Mapping[int, str], again: Mapping[int, str]) -> Repeat:
    """Checks every frame that was drawn `again` against its `first` hash, both by frame number."""
    differing = tuple(number for number in sorted(again) if first[number] != again[number])
    return Repeat(compared=len(again), differing=differing)


def compare_sizes(small: Pixels, large: Pixels) -> SizeMatch:
    """Compares RGB `small` (h, w, 3) with `large` (2h, 2w, 3) scaled down.

    A slight blur hides anti-aliasing and dither, but not a glow, line or pattern that is sized in pixels.
    """
    from scipy.ndimage import gaussian_filter, uniform_filter  # slow, and render workers do not need it

    height, width, _ = small.shape
    halved = large.reshape(height, 2, width, 2, 3).mean(axis=(1, 3), dtype=np.float32)
    one, other = (gaussian_filter(p, EDGE_BLUR, axes=(0, 1)) for p in (small.astype(np.float32), halved))
    error = one - other
    windows = uniform_filter(np.abs(error).mean(axis=2), (max(1, height // 3), max(1, width // 3)))
    return SizeMatch(difference=windows.max(), shift=_shift((one + other) / 2, error))


def _shift(picture: NDArray[np.float32], error: NDArray[np.float32]) -> float:
    """The shift in pixels that best explains `error`, by least squares (Lucas and Kanade, 1981).

    It is accurate up to about two pixels. Larger shifts show in the difference.
    """
    slopes = np.array(np.gradient(picture, axis=(0, 1)), np.float64).reshape(2, -1)
    # The small diagonal term answers "no shift" along a direction in which the picture is flat.
    moments = slopes @ slopes.T / error.size + 0.01 * np.eye(2)
    return float(np.hypot(*np.linalg.solve(moments, slopes @ error.ravel() / error.size)))
