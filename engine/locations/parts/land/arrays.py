"""Arrays of random numbers and of points."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.easing import lerp
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

Points = NDArray[np.float64]  # (..., 3)


def draws(rng: Rng, name: str, shape: int | tuple[int, ...], low: Any = 0.0, high: Any = 1.0) -> Any:
    """An array of uniform draws."""
    return lerp(
        np.asarray(low), np.asarray(high), rng.field(name, *np.indices(np.atleast_1d(shape).tolist()))
    )


def polar(bearing: ArrayLike, distance: ArrayLike, z: ArrayLike = 0.0) -> Points:
    return vectors(np.cos(bearing) * distance, np.sin(bearing) * distance, z)
