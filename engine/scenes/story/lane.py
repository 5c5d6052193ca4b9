"""Finds a clear way through a place's mark, and fits a gait to its length."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from songstage.engine.locations.free_space import CELL, FreeSpace
from songstage.engine.scenes.timing import Manner
from songstage.engine.transforms import vectors

TURNS = np.array([0, 0.2, -0.2, 0.45, -0.45, 0.8, -0.8, 1.2, -1.2])  # radians from the heading that is asked
TURN_COST = 0.3  # a radian's turn is worth this share of the lane that is wanted
FURTHEST = 8.0  # metres from the mark, where the location's lights are
OFF_CENTRE = 1.5  # metres that the lane's middle may be from the mark
CLEARANCE = 0.6  # metres kept from each end
SHORTEST_STRIDE = 0.55  # the share of its length below which a step is slowed instead
EVENING = np.array([1, 2, 3, 2, 1]) / 9  # smooths the floor's heights


@dataclass(frozen=True, eq=False)
class Lane:
    """A straight line over the floor. Distances are from its middle."""

    middle: NDArray[np.float64]
    heading: float
    length: float = 0.0
    distances: Sequence[float] = (0.0,)
    rises: Sequence[float] = (0.0,)  # of the floor, at each of `distances`

    def at(self, distance: float) -> NDArray[np.float64]:
        rise = np.interp(distance, self.distances, self.rises)
        return self.middle + np.array(
            [distance * np.cos(self.heading), distance * np.sin(self.heading), rise]
        )


def lane_in(space: FreeSpace, heading: float, wanted: float) -> Lane:
    """The way near `heading` that best allows `wanted` metres."""
    wanted, best, worth = min(wanted, 2 * FURTHEST), None, -np.inf
    square = (np.pi / 2 * np.arange(2) - heading + np.pi / 2) % np.pi - np.pi / 2  # aisles and jetties lie so
    for turn in sorted([*TURNS, *square], key=abs):
        if 1 - TURN_COST * abs(turn) <= worth:
            break
        lane = _through_mark(space, heading + turn, wanted)
        if (score := lane.length / wanted - TURN_COST * abs(turn)) > worth:
            best, worth = lane, score
    assert best
    return best


def slowed(manner: Manner, share: float) -> Manner:
    """A manner that covers `share` of the ground, and keeps to the beat."""
    slowness = 2 if share < SHORTEST_STRIDE else 1
    return replace(manner, slowness=slowness, stride=min(1.0, slowness * share))


def _through_mark(space: FreeSpace, heading: float, wanted: float) -> Lane:
    mark, reach = np.asarray(space.place.mark, np.float64), wanted / 2 + OFF_CENTRE + CLEARANCE + CELL
    behind, ahead = space.walk(mark, heading + np.pi, reach), space.walk(mark, heading, reach)
    distances = CELL * np.arange(1 - len(behind), len(ahead))
    rises = np.concatenate([behind[:0:-1, 2], ahead[:, 2]]) - mark[2]
    rises = np.convolve(np.pad(rises, len(EVENING) // 2, mode="edge"), EVENING, "valid")
    first, last = min(distances[0] + CLEARANCE, 0), max(distances[-1] - CLEARANCE, 0)
    length = min(wanted, last - first, 2 * (min(-first, last) + OFF_CENTRE))
    shift = np.clip(0, first + length / 2, last - length / 2)
    middle = mark + shift * vectors(np.cos(heading), np.sin(heading), 0)
    return Lane(middle, heading, float(length), (distances - shift).tolist(), rises.tolist())
