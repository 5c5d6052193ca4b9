"""Weather and dust: many small sprites that drift through a box, and wrap round at its sides."""

from dataclasses import dataclass
from typing import Literal

from numpy.typing import ArrayLike

Sprite = Literal["dot", "flake", "ring"]  # soft and round; a tumbling leaf or petal; a bubble


@dataclass(frozen=True, eq=False)
class Particles:
    count: int
    low: ArrayLike  # opposite corners of the box
    high: ArrayLike
    colour: ArrayLike  # radiance
    radius: float = 0.01
    velocity: ArrayLike = (0.0, 0.0, 0.0)  # metres a second; the same throughout a shot
    wander: float = 0.2  # metres that each strays from its line
    streak: float = 0.0  # seconds of travel that each is drawn out by, as for rain
    opacity: float = 1.0
    sprite: Sprite = "dot"
    in_key: float = 0.0  # the share of its colour that it loses in the key light's shadow
