"""Where the camera and a troupe can be on any stage whose front is at x = 3."""

import numpy as np

from songstage.engine.locations.place import Vantage
from songstage.engine.locations.site import Site
from songstage.engine.transforms import vectors

FRONT = 3.0
PIT = -1.45  # the level of a standing audience's floor
MARKS = vectors(np.array([-1.0, -1.9, 0.6])[:, None], np.outer([1.9, 1.0, 3.0], [-1, 1]), 0).reshape(-1, 3)


def stage_vantages(site: Site, far: float = 10.0) -> list[Vantage]:
    """`far` is how deep the camera goes into the audience."""
    side, aside = site.rng.sign("camera side"), site.rng.uniform("camera aside", 0.2, 1.4)
    return [
        Vantage(
            "wide",
            (far, side * (aside - 1), 0.8),
            (far - 0.4, side * (aside + 1), 0.9),
            0.39,
            (0, -0.3),
            0.15,
        ),
        Vantage(
            "wide", (far - 1.4, -2.4 * side, 2.5), (far - 1.0, -0.6 * side, 2.9), 0.48, (0.1 * side, -0.15)
        ),
        Vantage("wide", (6.0, 1.8 * side, 0.65), (6.4, 0.2 * side, 0.65), 0.52, (-0.15 * side, -0.45), 0.15),
        Vantage("wide", (-3.4, -0.8 * side, 1.6), (-3.4, 0.8 * side, 1.8), 0.56, (0.25 * side, -0.45), 0.1),
        Vantage("medium", (2.9, -0.7, 0.5), (2.9, 0.7, 0.5), 0.55, (0.2 * side, -0.1), 0.3),
        Vantage("medium", (7.4, -1.6 * side, 0.95), (7.6, -0.4 * side, 0.95), 0.24, (-0.2 * side, 0), 0.6),
        Vantage("medium", (2.8, 1.7 * side, 1.2), (3.2, 0.7 * side, 1.0), 0.48, (-0.3 * side, -0.1), 0.5),
        Vantage("close", (2.5, -1.0 * side, 1.1), (2.7, 0.2 * side, 1.2), 0.33, (0.35 * side, -0.2), 1.0),
        Vantage("close", (2.0, 1.3 * side, 0.8), (2.3, 0.5 * side, 0.9), 0.36, (-0.3 * side, -0.2), 1.0),
    ]
