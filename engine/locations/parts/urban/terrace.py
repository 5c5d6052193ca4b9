"""A row of joined buildings. It is made facing x and running along y, and then stood on its line."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.interiors.forms import block
from songstage.engine.locations.parts.interiors.group import Group
from songstage.engine.locations.parts.lines import SIDES, rods
from songstage.engine.locations.parts.urban import glazing
from songstage.engine.locations.parts.urban.finishes import (
    COOL,
    IRON,
    STONE,
    WARM,
    boxes,
    brick,
    concrete,
    painted,
)
from songstage.engine.locations.parts.venues.hardware import disc
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.rng import Rng
from songstage.engine.transforms import placed, vectors

GROUND_FLOOR, STOREY, BAY, DEPTH = 4.1, 3.0, 2.4, 7.0  # metres
BRICKS = np.array(
    [(0.3, 0.1, 0.06), (0.2, 0.1, 0.07), (0.36, 0.24, 0.15), (0.34, 0.14, 0.07), (0.2, 0.19, 0.2)]
)


@dataclass(frozen=True, eq=False)
class Terrace:
    """It stands between two `ends` of (x, y), and faces the side that the mark is on."""

    rng: Rng
    ends: ArrayLike
    storeys: tuple[int, int] = (2, 4)  # the fewest and the most above the ground floor

    @cached_property
    def length(self) -> float:
        return float(np.linalg.norm(np.diff(self.ends, axis=0)))

    @cached_property
    def y(self) -> NDArray[np.float64]:
        """The middle of each bay."""
        count = round(self.length / BAY)
        return (np.arange(count) + 0.5) * self.length / count

    @property
    def bay(self) -> float:
        return 2 * self.y[0]

    @cached_property
    def house(self) -> NDArray[np.intp]:
        """The number of each bay's building."""
        number = np.arange(len(self.y))
        return number.repeat((2 + 2.6 * self.rng.field("bays", number)).astype(int))[: len(number)]

    @cached_property
    def first(self) -> NDArray[np.bool_]:
        """Whether each bay starts a building."""
        return np.diff(self.house, prepend=-1) > 0

    @cached_property
    def floors(self) -> NDArray[np.intp]:
        return lerp(self.storeys[0], self.storeys[1] + 1, self.by_house("floors")).astype(int)

    def by_house(self, name: str) -> NDArray[np.float64]:
        """A draw for each bay, which is the same throughout a building."""
        return self.rng.field(name, self.house)

    def by_bay(self, name: str) -> NDArray[np.float64]:
        return self.rng.field(name, np.arange(len(self.y)))

    def stood(self, group: Group) -> Group:
        """Moves what was made along y to the terrace's line."""
        start, end = np.asarray(self.ends) @ np.array([1, 1j])
        if (start * np.conj(end - start)).imag < 0:
            start, end = end, start
        return group.placed((start.real, start.imag, 0), heading=np.angle(end - start) - np.pi / 2)

    def shell(self, lit: float) -> Group:
        """Walls, cornices and upper windows, of which the share `lit` have their lamps on."""
        heights = GROUND_FLOOR + STOREY * self.floors + 0.4 + 0.8 * self.by_house("parapet")
        colours = BRICKS[(len(BRICKS) * self.by_house("brick")).astype(int)]
        trim = np.where(self.by_house("trim")[:, None] < 0.6, 1.3 * STONE, 2 * IRON)
        y, bay, edges = self.y, self.bay, self.y[self.first] - self.bay / 2 + 0.15
        fronts = placed(vectors(0, y, 0), stretch=vectors(1, bay, heights))
        behind = vectors(-DEPTH / 2 - 0.05, y.clip(bay / 2 + 0.05, y[-1] - 0.05), 0)
        brackets = vectors(0.14, y[:, None] + bay * np.array([-0.25, 0.25]), heights[:, None] - 0.75)
        return (
            painted(wall_grid(3, 12), colours, fronts, brick())
            + boxes(vectors(DEPTH, bay, heights - 0.1), behind, colours, brick())
            + boxes((1.1, bay, 0.28), vectors(0, y, heights - 0.25), trim)
            + boxes((0.3, 0.2, 0.5), brackets, trim[:, None])
            + boxes((0.24, bay, 0.2), vectors(0, y, GROUND_FLOOR - 0.1), trim, concrete())
            + painted(rods((0.1, 0, 0), vectors(0.1, 0, 1), 0.06), IRON, _upright(edges, heights[self.first]))
            + self._windows(lit, trim)
        )

    def fire_escapes(self, share: float) -> Group:
        """On that share of the buildings."""
        chosen = self.first & (self.by_house("escape") < share) & (self.y < self.y[-1])
        bay, storey = np.nonzero(chosen[:, None] & (np.arange(self.storeys[1]) < self.floors[:, None]))
        at = vectors(0, self.y[bay] + self.bay / 2, GROUND_FLOOR + STOREY * storey + 0.35)
        top = storey == self.floors[bay] - 1
        return painted(_landing(), IRON, placed(at)) + painted(_flight(), IRON, placed(at[~top]))

    def _windows(self, lit: float, trim: NDArray[np.float64]) -> Group:
        bay, storey = np.nonzero(np.arange(self.storeys[1]) < self.floors[:, None])
        at = vectors(0.03, self.y[bay], GROUND_FLOOR + STOREY * storey + 0.7)
        size = vectors(1, lerp(1.0, 1.5, self.by_house("window")[bay]), 1.75)
        on, hue, cooled = (self.rng.field(name, bay, storey) for name in ("on", "hue", "cooled"))
        lamps = np.where(hue[:, None] < 0.8, WARM, 0.6 * COOL) * (0.4 + hue[:, None])
        light = np.where(on[:, None] < lit, lamps, 0.03 * COOL)
        return (
            glazing.panes(self.rng, placed(at, stretch=size), light, glazing.rooms())
            + painted(surround(), trim[bay], placed(at, stretch=size))
            + painted(cooler(), 0.4, placed(at[(cooled < 0.2) & (storey < 3)] - (0, 0, 0.45)))
        )


@cache
def wall_grid(columns: int, rows: int) -> Mesh:
    """A unit wall that faces x, with vertices for spills to show on. They are closer and darker low down."""
    z = np.linspace(0, 1, rows + 1)[:, None] ** 1.4
    wall = shapes.surface(vectors(0, np.linspace(-0.5, 0.5, columns + 1), z))
    return wall.tinted(0.55 + 0.45 * np.tanh(12 * wall.points[:, 2:]))


@cache
def surround() -> Mesh:
    """The sill and the lintel of a unit window."""
    return block([(0.26, 1.2, 0.06), (0.14, 1.16, 0.13)], vectors(0.02, 0, [-0.06, 1]))


@cache
def cooler() -> Mesh:
    """An air conditioner on a wall."""
    return block((0.45, 0.8, 0.55), (0.2, 0, 0)) + disc(0.21, 0.435, 10).placed((0, 0.1, 0.28)).tinted(0.1)


def _upright(y: ArrayLike, heights: ArrayLike) -> np.ndarray:
    return placed(vectors(0, y, 0), stretch=vectors(1, 1, heights))


@cache
def _landing() -> Mesh:
    corners = vectors([0, 1, 1, 0], [-1.9, -1.9, 1.9, 1.9], 0)
    rails = corners + vectors(0, 0, [[0.5], [1.0]])
    feet = np.concatenate([vectors(1, np.linspace(-1.9, 1.9, 11), 0), vectors(0.5, 1.9 * SIDES, 0)])
    struts = rods(vectors(0, 1.8 * SIDES, -0.7), vectors(0.95, 1.8 * SIDES, 0), 0.025, 3)
    railing = rods(rails[:, :-1], rails[:, 1:], 0.024, 3) + rods(feet, feet + np.array([0, 0, 1]), 0.016, 3)
    return block((1, 3.8, 0.07), (0.5, 0, -0.07)) + railing + struts


@cache
def _flight() -> Mesh:
    x, share = np.array([0.35, 0.9]), np.linspace(0.1, 0.9, 8)
    up = np.array([[0], [0.8]])
    strings = rods(vectors(x, -1.2, up), vectors(x, 1.2, STOREY + up), 0.03, 3)
    inner, outer = vectors(x[:, None], 2.4 * share - 1.2, STOREY * share)
    return strings + rods(inner, outer, 0.04, 3)
