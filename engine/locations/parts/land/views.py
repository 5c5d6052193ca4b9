"""Where the camera can be round a lead in the open."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from songstage.engine.direction.shot import Size
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.locations.place import LEAD_HEIGHT, Vantage
from songstage.engine.locations.site import Site
from songstage.engine.rng import Rng

APERTURES = {"wide": 0.0, "medium": 0.3, "close": 1.0}


class View(NamedTuple):
    size: Size
    bearing: float  # from the lead, who faces 0
    distance: float
    height: float
    lens: float
    anchor: tuple[float, float]

    def vantage(self, rng: Rng, side: int, ground: Callable[[Any, Any], Any], floor: float) -> Vantage:
        """A line across the bearing, which `rng` turns, raises and draws back a little."""
        turn, back = rng.uniform("turn", -0.14, 0.14), rng.uniform("back", 0.92, 1.15)
        half, (right, up) = min(0.13, 1 / self.distance), self.anchor
        ends = polar(side * self.bearing + turn + np.array([-half, half]), back * self.distance)
        ends[:, 2] = np.maximum(ground(*ends.T[:2]), floor) + self.height * rng.uniform("lift", 0.9, 1.15)
        return Vantage(
            self.size, ends[0], ends[1], self.lens / back, (side * right, up), APERTURES[self.size]
        )


FROM_THE_SIDE = View("wide", 0.95, 8.0, 1.1, 0.4, (0.3, -0.25))
# From the ground, from above, from the side and from behind.
ROUND_THE_LEAD = (
    View("wide", -0.4, 6.5, 4.8, 0.42, (0.2, -0.45)),
    FROM_THE_SIDE,
    View("wide", 3.1, 5.8, 1.7, 0.5, (-0.15, -0.35)),
    View("medium", 0.15, 2.7, 0.3, 0.64, (0.25, -0.15)),
    View("medium", -0.45, 2.3, 4.2, 0.36, (-0.15, 0.0)),
    View("medium", -1.05, 4.4, 1.2, 0.36, (-0.35, -0.05)),
    View("medium", -3.0, 3.1, 1.0, 0.5, (-0.4, -0.1)),
    View("close", -0.3, 2.1, 0.6, 0.4, (-0.35, -0.2)),
    View("close", 0.5, 2.0, 2.9, 0.33, (-0.25, -0.2)),
    View("close", 1.2, 2.6, 1.6, 0.3, (0.4, -0.2)),
    View("close", -2.5, 2.3, 1.7, 0.36, (-0.4, -0.25)),
)


def all_views(site: Site, front: Sequence[View]) -> list[View]:
    """In a drawn world, the ground's pattern would hide a lead that is seen from above."""
    highest = LEAD_HEIGHT if site.shot.lighting.medium else np.inf
    return [*front, *(it for it in ROUND_THE_LEAD if it.height < highest)]
