"""Luma and linear light. Pictures are 8-bit, full-range sRGB."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Pixels = NDArray[np.uint8]

LUMA_WEIGHTS = np.array([0.2126, 0.7152, 0.0722])  # BT.709, and WCAG's for relative luminance

_ENCODED = np.arange(256) / 255
# Linear light, from 0 to 1, for each 8-bit level: the sRGB decoding curve of IEC 61966-2-1.
LINEAR_LIGHT = np.where(_ENCODED <= 0.04045, _ENCODED / 12.92, ((_ENCODED + 0.055) / 1.055) ** 2.4)


def encoded(light: ArrayLike) -> NDArray[np.float64]:
    """Linear light as sRGB, both from 0 to 1."""
    return np.interp(np.asarray(light), LINEAR_LIGHT, _ENCODED)


def luma(rgb: Pixels) -> Pixels:
    """Full-range luma (...) of `rgb` (..., 3), rounded. Integer sums make it the same on every CPU."""
    weights = np.rint(LUMA_WEIGHTS * 10_000).astype(np.int32)
    return ((rgb @ weights + 5_000) // 10_000).astype(np.uint8)
