"""Easing and interpolation. Every function is unitless, and works element-wise on numbers or arrays."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

TAU = 2 * np.pi
GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))  # radians


def lerp(start: Any, end: Any, share: Any) -> Any:
    return start + (end - start) * share


def ramp(start: float, end: float, value: ArrayLike) -> Any:
    """0 at `start`, 1 at `end`, linear between them and clamped outside. `start` may be the greater."""
    return np.clip((np.asarray(value) - start) / (end - start), 0.0, 1.0)


def smoothstep(start: float, end: float, value: ArrayLike) -> Any:
    """`ramp` with zero slope at both ends: the cubic Hermite curve of GLSL's `smoothstep`."""
    share = ramp(start, end, value)
    return share * share * (3 - 2 * share)


def ease_out(share: ArrayLike, power: float = 3.0) -> Any:
    return 1 - (1 - np.clip(share, 0.0, 1.0)) ** power


def ratchet(count: ArrayLike) -> Any:
    """A smooth staircase: equals `count` at whole numbers, and climbs most of each step just after one."""
    whole = np.floor(count)
    return whole + ease_out(count - whole, 4.0)


def strike(count: ArrayLike, attack: float = 0.05) -> Any:
    """A pulse that is 1 at each whole `count`. It rises over the `attack` counts before, and decays after."""
    phase = count - np.floor(count)
    return np.maximum((1 - phase) ** 4, smoothstep(1 - attack, 1.0, phase))
