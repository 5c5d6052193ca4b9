"""A head-shaped surface, and the lines and plates that lie on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.figures.cloth import Points
from songstage.engine.actors.figures.heads.parts import both
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import normalised, vectors

Relief = Callable[[Points, Points], Points]


def _no_relief(y: Points, z: Points) -> Points:
    return np.zeros_like(y)


@dataclass(frozen=True, eq=False)
class Shell:
    """Level sections from the chin up. A place on it is (degrees to the left of the nose, z)."""

    sections: Sequence[tuple[float, float, float, float]]  # z, x of the front and of the back, half width
    squareness: float = 2.0  # the exponent of a section's front: 2 is an ellipse, and less has a keel
    relief: Relief = _no_relief  # how far the front stands forward at (|y|, z)

    @cached_property
    def _table(self) -> Points:
        """Radii are splined as squares, so that the ends are domes rather than cones."""
        z, front, back, width = np.array(self.sections).T
        fine = np.linspace(z[0], z[-1], 1024)
        columns = (front + back) / 2, ((front - back) / 2) ** 2, width**2
        middle, depth, width = (_spline(fine, z, it) for it in columns)
        return np.array([fine, middle, np.sqrt(depth.clip(1e-4)), np.sqrt(width.clip(1e-4))])

    def at(self, degrees: ArrayLike, z: ArrayLike, lift: ArrayLike = 0.0) -> Points:
        """Points on it, or `lift` above it."""
        angle, z = np.broadcast_arrays(np.radians(degrees), np.asarray(z, np.float64))
        points = self._points(angle, z)
        if not np.any(lift):
            return points
        around = self._points(angle + 0.01, z) - self._points(angle - 0.01, z)
        upward = self._points(angle, z + 0.05) - self._points(angle, z - 0.05)
        return points + np.asarray(lift)[..., None] * normalised(np.cross(around, upward))

    def seen(self, drawing: ArrayLike) -> Points:
        """The places (..., 2) that are at (y, z) in a drawing from the front."""
        y, z = np.moveaxis(np.asarray(drawing, np.float64), -1, 0)
        share = y / np.interp(z, self._table[0], self._table[3])
        return np.stack([np.degrees(np.arcsin(share.clip(-1, 1))), z], axis=-1)

    def on(self, places: ArrayLike, lift: ArrayLike = 0.0) -> Points:
        degrees, z = np.moveaxis(np.asarray(places), -1, 0)
        return self.at(degrees, z, lift)

    def heights(self, count: int, low: float | None = None) -> Points:
        """Up to the top, and closer together at the ends."""
        return lerp(
            self.sections[0][0] if low is None else low,
            self.sections[-1][0],
            (1 - np.cos(np.linspace(0, np.pi, count))) / 2,
        )

    def mesh(self, columns: int = 40, rows: int = 24, lift: float = 0.0) -> Mesh:
        return shapes.surface(self.at(np.linspace(-180, 180, columns + 1), self.heights(rows)[:, None], lift))

    def sculpted(self, left: Points, heights: Points) -> Mesh:
        """A grid at the angles `left`, and its mirror image. Exact normals hide the seam."""
        points = self.at(left, heights[:, None])
        normals = self.at(left, heights[:, None], 1) - points
        return both(shapes.surface(points).with_normals(normals.reshape(-1, 3)))

    def line(self, places: ArrayLike, radius: ArrayLike, lift: float = 0.0, count: int = 24) -> Mesh:
        """A wire along the spline through `places` (..., n, 2)."""
        return shapes.tube(self.on(shapes.curve(places, count), lift), radius, 5)

    def plate(
        self, lower: ArrayLike, upper: ArrayLike, lift: float, columns: int = 24, rows: int = 6
    ) -> Mesh:
        """A raised plate with bevelled edges, between two splines of places that run to the figure's left."""
        share = (1 - np.cos(np.linspace(0, np.pi, rows)))[:, None, None] / 2
        # The gap keeps a normal where the two splines meet.
        places = lerp(shapes.curve(lower, columns) - (0, 0.01), shapes.curve(upper, columns), share)
        rim = ((2, 2), (2, 2), (0, 0))
        lifts = np.pad(np.full((rows + 2, columns + 2), lift), 1, constant_values=-0.1)
        return shapes.surface(self.on(np.pad(places, rim, "edge"), lifts))

    def _points(self, angle: Points, z: Points) -> Points:
        middle, depth, width = (np.interp(z, self._table[0], it) for it in self._table[1:])
        sin, cos = np.sin(angle), np.cos(angle)
        forward = np.where(cos > 0, (1 - np.abs(sin) ** self.squareness) ** (1 / self.squareness), cos)
        x, y = middle + depth * forward, width * sin
        return vectors(x + smoothstep(0, 0.45, cos) * self.relief(np.abs(y), z), y, z)


def bump(
    y: Points,
    z: Points,
    centre: tuple[float, float],
    size: tuple[float, float],
    slant: float = 0.0,
    edge: float = 1.0,
) -> Points:
    """A Gaussian of height 1, which rises by `slant` for each unit of y. `edge` steepens its sides."""
    across = y - centre[0]
    return np.exp(-(((across / size[0]) ** 2 + ((z - centre[1] - slant * across) / size[1]) ** 2) ** edge))


def _spline(at: Points, keys: Points, values: Points) -> Points:
    """The cubic Hermite spline through unevenly spaced keys."""
    slopes = np.gradient(values, keys)
    first = (np.searchsorted(keys, at) - 1).clip(0)
    span, rise = np.diff(keys)[first], np.diff(values)[first]
    s = (at - keys[first]) / span
    bend = (1 - s) * (span * slopes[first] - rise) - s * (span * slopes[first + 1] - rise)
    return values[first] + s * rise + s * (1 - s) * bend


def depth_in(outline: ArrayLike, y: Points, z: Points) -> Points:
    """How far each point is inside a polygon (n, 2). Negative outside it."""
    corners = np.asarray(outline) @ np.array([1, 1j])
    offsets, edges = (y + 1j * z)[..., None] - corners, np.roll(corners, -1) - corners + 1e-9
    distance = np.abs(offsets - (offsets / edges).real.clip(0, 1) * edges).min(axis=-1)
    winding = np.angle(np.roll(offsets, -1, axis=-1) * offsets.conj()).sum(axis=-1)
    return np.where(np.abs(winding) > np.pi, distance, -distance)


def loop(controls: ArrayLike, count: int = 25) -> Points:
    """A closed spline through `controls` (n, 2)."""
    controls = np.asarray(controls)
    steps = max(count // len(controls), 2)
    wrapped = np.vstack([controls[-1:], controls, controls[:2]])
    return shapes.curve(wrapped, steps * (len(wrapped) - 1) + 1)[steps:-steps]
