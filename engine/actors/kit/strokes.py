"""Strokes and bases, and the functions that the kit's bases are written with."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import BODY, GLOW, TRIM

# A knot's columns: position, half width, radians off the vertical, and the material up to the next knot.
OUT, UP, WIDTH, LEAN, PAINT = range(5)
Copies = Literal["one", "pair", "ring"]


@dataclass(frozen=True, eq=False)
class Stroke:
    """Drawn as seen from the front, with `out` to the side, then swung `azimuth` degrees round the z axis."""

    knots: NDArray[np.float64]
    turned: bool  # its cross-section is the profile's polygon, as on a lathe, and not a rib's
    copies: Copies = "one"
    depth: float = 1.0  # as a ratio to its width
    lining: int | None = None  # the material of its inner side
    azimuth: float = 0.0
    straight: bool = False  # smoothing only chamfers its corners
    is_heart: bool = False  # kept at every level of detail

    def rolled(self, degrees: float, about: tuple[float, float] = (0, 0)) -> "Stroke":
        """A copy rotated outward in its own plane, and then moved by `about`, which is (out, up)."""
        knots, angle = self.knots.copy(), np.radians(degrees)
        cos, sin = np.cos(angle), np.sin(angle)
        knots[:, :2] = knots[:, :2] @ [[cos, -sin], [sin, cos]] + about
        knots[:, LEAN] += angle
        return replace(self, knots=knots)


@dataclass(frozen=True)
class Base:
    """A named shape of the kit, from z = -1 to 1 and about 0.6 in radius."""

    strokes: Sequence[Stroke]
    suits: dict[str, float]  # the personality that it fits best
    tags: tuple[str, ...]  # what it is, by which `about` asks for it or rules it out
    waist: float | None = None  # the height at which a collar or fins look right
    face: float | None = None  # a height at which it is solid enough to carve
    notched: int = 1  # how many of its first strokes take the notches
    stretch: tuple[float, float] | None = None  # where, as shares of their length; else where they show best


def turned(*stations: tuple[float, float, int], copies: Copies = "one", azimuth: float = 0.0) -> Stroke:
    """Stations are (height, radius, material), as on a lathe, with no radius at either end."""
    knots = np.array([(0, height, radius, 0, paint) for height, radius, paint in stations], np.float64)
    return Stroke(knots, turned=True, copies=copies, azimuth=azimuth)


def rib(
    *spine: tuple[float, float, float],
    copies: Copies = "one",
    paint: int = BODY,
    lining: int | None = None,
    depth: float = 1.0,
    azimuth: float = 0.0,
) -> Stroke:
    """The spine is (out, up, half width), with no width at either end. Its lining is on its left."""
    points = np.array(spine, np.float64)
    spans = np.unwrap(np.arctan2(*np.diff(points[:, :2], axis=0).T))
    lean = (np.append(spans[0], spans) + np.append(spans, spans[-1])) / 2
    knots = np.column_stack([points, lean, np.full(len(points), paint)])
    return Stroke(knots, turned=False, copies=copies, depth=depth, lining=lining, azimuth=azimuth)


def gem(
    height: float, radius: float, above: float, below: float, paint: int = TRIM, out: float = 0.0
) -> Stroke:
    return turned((-below, 0, paint), (0, radius, paint), (above, 0, paint)).rolled(0, (out, height))


def heart(height: float, radius: float, above: float, below: float, out: float = 0.0) -> Stroke:
    """The glowing gem at the centre of a base, which no level of detail removes."""
    return replace(gem(height, radius, above, below, GLOW, out), is_heart=True)
