"""Where the camera and a troupe can be on any stage whose front is at x = 3."""

import numpy as np

from songstage.engine.direction.vantage import Vantage
from songstage.engine.locations.parts.varied_vantages import varied
from songstage.engine.locations.site import Site
from songstage.engine.transforms import vectors

FRONT = 3.0
PIT = -1.45  # the level of a standing audience's floor
MARKS = vectors(np.array([-1.0, -1.9, 0.6])[:, None], np.outer([1.9, 1.0, 3.0], [-1, 1]), 0).reshape(-1, 3)


VANTAGES = [  # the nearer ones are over the deck, so that no lone head shows at the frame's edge
    Vantage("wide", (9.0, -0.6, 0.6), (8.6, 0.8, 0.65), 0.35, (0, -0.2), 0.25),  # through the crowd's hands
    Vantage("wide", (3.5, -0.5, 0.25), (3.5, 0.5, 0.25), 0.66, (0, -0.3), 0.15),  # from the pit
    Vantage("wide", (6.6, 1.0, 0.6), (6.9, -0.2, 0.6), 0.46, (-0.15, -0.25), 0.25),
    Vantage("medium", (2.8, -0.5, 0.25), (2.8, 0.5, 0.25), 0.56, (0.15, -0.15), 0.3),
    Vantage("medium", (3.6, -0.7, 0.7), (3.6, 0.2, 0.7), 0.38, (-0.2, -0.05), 0.7),
    Vantage("medium", (2.9, 1.0, 0.5), (3.2, 0.3, 0.5), 0.44, (0.25, -0.1), 0.6),
    Vantage("medium", (-2.8, -1.0, 0.5), (-3.0, -0.1, 0.55), 0.46, (0.3, -0.1), 0.8),  # toward the crowd
    Vantage("close", (2.5, -0.6, 1.3), (2.7, 0.3, 1.4), 0.31, (0.3, -0.2), 1.0),
    Vantage("close", (2.0, 0.7, 1.0), (2.2, 0.1, 1.05), 0.36, (-0.25, -0.2), 0.9),
    Vantage("close", (1.9, -1.2, 1.4), (2.2, -0.6, 1.4), 0.32, (-0.3, -0.2), 1.0),
]


def stage_vantages(site: Site) -> list[Vantage]:
    return varied(VANTAGES, site.rng, -site.rng.sign("key side"))
