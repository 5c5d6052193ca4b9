"""Where the camera and a troupe can be on any stage whose front is at x = 3."""

import numpy as np

from songstage.engine.locations.parts.varied_vantages import varied
from songstage.engine.locations.place import Vantage
from songstage.engine.locations.site import Site
from songstage.engine.transforms import vectors

FRONT = 3.0
PIT = -1.45  # the level of a standing audience's floor
MARKS = vectors(np.array([-1.0, -1.9, 0.6])[:, None], np.outer([1.9, 1.0, 3.0], [-1, 1]), 0).reshape(-1, 3)


VANTAGES = [
    Vantage("wide", (10.0, -0.4, 0.85), (9.6, 1.6, 0.95), 0.37, (0, -0.3), 0.15),  # over the crowd's heads
    Vantage("wide", (6.4, -4.6, 4.6), (7.4, -3.2, 5.0), 0.35, (0.1, -0.1)),  # from a crane
    Vantage("wide", (4.0, 5.6, 0.9), (5.0, 4.6, 0.9), 0.44, (-0.25, -0.35), 0.15),  # along the front row
    Vantage("wide", (-3.6, -0.8, 1.7), (-3.6, 0.8, 1.9), 0.56, (0.25, -0.45), 0.1),  # toward the crowd
    Vantage("wide", (6.0, 1.8, 0.7), (6.4, 0.2, 0.7), 0.52, (-0.15, -0.45), 0.15),
    Vantage("medium", (2.8, -0.7, 0.25), (2.8, 0.7, 0.25), 0.58, (0.2, -0.2), 0.3),  # from the deck
    Vantage("medium", (7.4, -1.6, 1.0), (7.6, -0.4, 1.0), 0.22, (-0.2, 0), 0.6),
    Vantage("medium", (1.6, 3.2, 1.0), (2.5, 2.6, 0.9), 0.42, (-0.35, -0.1), 0.5),  # from the wings
    Vantage("medium", (-2.6, -1.9, 1.0), (-3.0, -0.9, 1.1), 0.46, (0.35, -0.15), 0.4),
    Vantage("medium", (2.6, -2.0, 3.6), (3.2, -0.9, 3.6), 0.36, (0.1, 0), 0.2),
    Vantage("close", (2.5, -1.0, 1.3), (2.7, 0.2, 1.4), 0.31, (0.35, -0.2), 1.0),
    Vantage("close", (1.5, 1.0, 0.5), (1.8, 0.3, 0.55), 0.4, (-0.3, -0.2), 0.8),
    Vantage("close", (0.8, -2.3, 1.5), (1.5, -1.9, 1.5), 0.32, (0.35, -0.2), 1.0),
    Vantage("close", (-1.6, 1.6, 1.6), (-0.9, 2.1, 1.6), 0.36, (-0.4, -0.2), 0.8),
]


def stage_vantages(site: Site) -> list[Vantage]:
    """The high ones are on the key's side. From the other, it would glare off the deck."""
    return varied(VANTAGES, site.rng, -site.rng.sign("key side"))
