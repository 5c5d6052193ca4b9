"""Gives each song its own version of a location's vantages."""

from collections.abc import Iterable

import numpy as np

from songstage.engine.direction.vantage import Vantage
from songstage.engine.rng import Rng
from songstage.engine.transforms import apply, placed


def varied(vantages: Iterable[Vantage], rng: Rng, side: int) -> list[Vantage]:
    """Each has its y multiplied by `side`, is moved a little, and has another lens and framing."""

    def one(vantage: Vantage, rng: Rng) -> Vantage:
        nearer = rng.uniform("distance", 0.92, 1.0)
        scale = np.array([nearer, side * nearer, rng.uniform("height", 0.94, 1.0)])
        ends = scale * np.array([vantage.start, vantage.end])
        freedom = 1.0 if vantage.size == "wide" else 0.4
        start, end = apply(placed(heading=freedom * rng.uniform("bearing", -0.07, 0.07)), ends)
        lens = vantage.lens * (1 + freedom * rng.uniform("lens", -0.2, 0.05)) / nearer
        across, up = vantage.anchor
        anchor = side * across + freedom * rng.uniform("anchor", -0.15, 0.15), up
        return Vantage(vantage.size, start, end, lens, anchor, vantage.aperture)

    return [one(vantage, rng.fork(f"vantage {index}")) for index, vantage in enumerate(vantages)]
