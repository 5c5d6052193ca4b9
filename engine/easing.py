"""Easing and interpolation, for one value or an array of them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

TAU = 2 * np.pi
GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def lerp(start: Any, end: Any, share: Any) -> Any:
    return start + (end - start) * share


def ramp(start: float, end: float, value: ArrayLike) -> Any:
    """0 at `start`, 1 at `end`, straight between and flat beyond."""
    return np.clip((np.asarray(value) - start) / (end - start), 0.0, 1.0)


def smoothstep(start: float, end: float, value: ArrayLike) -> Any:
    share = ramp(start, end, value)
    return share * share * (3 - 2 * share)


def ease_out(share: ArrayLike, power: float = 3.0) -> Any:
    return 1 - (1 - np.clip(share, 0.0, 1.0)) ** power


def ratchet(count: ArrayLike) -> Any:
    """Keeps pace with `count`, but covers most of each step just after a whole number."""
    whole = np.floor(count)
    return whole + ease_out(count - whole, 4.0)


def strike(count: ArrayLike, attack: float = 0.05) -> Any:
    """1 at each whole number of `count`: wound up over `attack` before it, and eased away after."""
    phase = count - np.floor(count)
    return np.maximum((1 - phase) ** 4, smoothstep(1 - attack, 1.0, phase))
