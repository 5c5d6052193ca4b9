"""Lamps and spots, which light surfaces and the air. They cast no shadows."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.transforms import normalised

LIGHT = np.dtype(
    [
        ("position", "f8", 3),
        ("reach", "f8"),
        ("direction", "f8", 3),
        ("spread", "f8"),  # radians from the axis to the cone's edge; pi for a lamp
        ("colour", "f8", 3),
        ("scatter", "f8"),
        ("on_surfaces", "?"),
    ]
)
Lights = NDArray[Any]  # LIGHT (n,)
MOST_LIGHTS = 32  # on surfaces, and as many again in the air


def lamps(
    at: ArrayLike, colour: ArrayLike, reach: ArrayLike, *, scatter: ArrayLike = 1.0, on_surfaces: bool = True
) -> Lights:
    """A point light at each of `at` (..., 3). The other arguments broadcast to them.

    `colour` is what a white surface returns at `reach` metres. The light ends at four times that. `scatter`
    scales its glow in hazy air, and 0 saves that work, as `on_surfaces=False` saves the other half.
    """
    at = np.asarray(at, np.float64)
    lights = np.zeros(at.shape[:-1], LIGHT)
    lights["position"], lights["colour"], lights["reach"] = at, colour, reach
    lights["direction"], lights["spread"] = (0, 0, -1), np.pi
    lights["scatter"], lights["on_surfaces"] = scatter, on_surfaces
    return lights.ravel()


def spots(
    at: ArrayLike,
    toward: ArrayLike,
    colour: ArrayLike,
    spread: ArrayLike,
    *,
    scatter: ArrayLike = 1.0,
    on_surfaces: bool = True,
) -> Lights:
    """A cone from each of `at`, whose `colour` is that at the point `toward`. `spread` is its half angle."""
    at, toward = np.broadcast_arrays(np.asarray(at, np.float64), np.asarray(toward, np.float64))
    lights = lamps(at, colour, np.linalg.norm(toward - at, axis=-1), scatter=scatter, on_surfaces=on_surfaces)
    lights["direction"] = normalised(toward - at).reshape(-1, 3)
    lights["spread"] = np.broadcast_to(spread, at.shape[:-1]).ravel()
    return lights


def all_lights(groups: Iterable[Lights]) -> Lights:
    return np.concatenate([np.empty(0, LIGHT), *groups])
