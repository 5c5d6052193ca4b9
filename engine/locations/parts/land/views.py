"""Where the camera can be round a lead in the open."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from songstage.engine.direction.shot import Size
from songstage.engine.direction.vantage import Vantage
from songstage.engine.locations.parts.land.arrays import polar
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


FROM_THE_SIDE = View("wide", 0.42, 7.5, 0.7, 0.38, (0.3, -0.3))
# All face the key light, since the land is flat and dull with the light behind the camera.
ROUND_THE_LEAD = (
    FROM_THE_SIDE,
    View("wide", -0.35, 5.5, 0.35, 0.52, (-0.2, -0.35)),
    View("medium", 0.15, 3.2, 0.35, 0.54, (0.25, -0.12)),
    View("medium", -0.35, 4.4, 0.6, 0.36, (-0.3, -0.05)),
    View("medium", 0.0, 8.0, 0.7, 0.2, (0.0, -0.08)),
    View("close", -0.3, 2.1, 0.9, 0.4, (-0.35, -0.2)),
    View("close", 0.0, 3.2, 1.25, 0.3, (-0.15, -0.2)),
    View("close", 0.45, 2.6, 1.4, 0.3, (0.4, -0.2)),
)


def all_views(front: Sequence[View]) -> list[View]:
    return [*front, *ROUND_THE_LEAD]
