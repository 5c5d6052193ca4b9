"""Gives each song its own version of a location's vantages."""

from collections.abc import Iterable

import numpy as np

from songstage.engine.locations.place import Vantage
from songstage.engine.rng import Rng


def varied(vantages: Iterable[Vantage], rng: Rng, side: int) -> list[Vantage]:
    """Each has its y multiplied by `side`, is a little nearer or lower, and has another lens and framing."""

    def one(vantage: Vantage, rng: Rng) -> Vantage:
        nearer = rng.uniform("distance", 0.92, 1.0)
        scale = np.array([nearer, side * nearer, rng.uniform("height", 0.94, 1.0)])
        lens = vantage.lens * rng.uniform("lens", 0.92, 1.08) / nearer
        across, up = vantage.anchor
        anchor = side * across + rng.uniform("anchor", -0.15, 0.15), up
        return Vantage(
            vantage.size, scale * vantage.start, scale * vantage.end, lens, anchor, vantage.aperture
        )

    return [one(vantage, rng.fork(f"vantage {index}")) for index, vantage in enumerate(vantages)]
