"""The surface of a trunk, an arm or a leg. Whatever is cut from one bends with it, so layers never part.

A place on it is a level, from 0 at the hip, wrist or ankle to 1 at the neck, shoulder or hip, and an angle in
degrees, from the front toward the left. Arms and legs are described on the left, and mirrored.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.figures.costume import bound, paired
from songstage.engine.actors.figures.skeleton import Build
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import aimed, normalised, vectors

Relief = Callable[[Any, Any], Any]  # metres outward, at a level and an angle
ROUND = (-180.0, 180.0)


@dataclass(frozen=True, eq=False)
class Limb:
    build: Build
    bones: tuple[str, ...]
    origin: NDArray[np.float64]  # the middle at level 0
    length: float
    sections: NDArray[np.float64]  # (n, 4), rising: level, metres forward, half depth and half width
    columns: int  # round a whole shell
    blend: float = 0.06
    sides: tuple[str, ...] = ()  # none for the trunk

    def on(self, side: str) -> "Limb":
        return replace(self, sides=(side,))

    def bind(self, mesh: Mesh) -> Mesh:
        if self.sides:
            return paired(mesh, self.build, *self.bones, blend=self.blend, sides=self.sides)
        return bound(mesh, self.build, *self.bones, blend=self.blend)

    def eased(self, ease: float | dict[float, float]) -> "Limb":
        """Fuller by some metres, everywhere or at rising levels, as a garment is."""
        level, _, _, width = self.sections.T
        metres = np.interp(level, [*ease], [*ease.values()]) if isinstance(ease, dict) else ease + 0 * level
        metres = np.convolve(np.pad(metres, 2, "edge"), np.array([1, 2, 3, 2, 1]) / 9, "valid")
        out, up = normalised(np.column_stack([self.length * np.gradient(level), -np.gradient(width)])).T
        sections = self.sections + metres[:, None] * np.column_stack([up / self.length, 0 * up, out, out])
        sections[:, 0] = np.maximum.accumulate(sections[:, 0]) + 1e-5 * np.arange(len(level))
        return replace(self, sections=sections)

    def at(self, level: ArrayLike, angle: ArrayLike, out: ArrayLike = 0.0) -> NDArray[np.float64]:
        """Points (..., 3) that are `out` metres above the surface."""
        level, angle = np.clip(level, *self.sections[[0, -1], 0]), np.radians(angle)
        around = self._on(level, angle + 0.01) - self._on(level, angle - 0.01)
        up = self._on(level + 0.02, angle) - self._on(level - 0.02, angle)
        return self._on(level, angle) + np.asarray(out)[..., None] * normalised(np.cross(around, up))

    def shell(
        self,
        low: ArrayLike = -1.0,
        high: ArrayLike = 2.0,
        relief: Relief | None = None,
        rows: int = 0,
        span: tuple[float, float] = ROUND,
        columns: int = 0,
    ) -> Mesh:
        """The surface between two levels, which may be given for each column. Its hollows are darker."""
        knots = np.arange(len(self.sections))  # rows are as close together as the sections
        first, last = (np.interp(np.asarray(it, float), self.sections[:, 0], knots) for it in (low, high))
        shares = np.linspace(0, 1, rows or 3 + int(0.36 * np.max(last - first)))[:, None]
        level = np.interp(first + shares * (last - first), knots, self.sections[:, 0])
        level, angle = np.broadcast_arrays(level, np.linspace(*span, (columns or self.columns) + 1))
        out = relief(level, angle) + 0 * level if relief else 0 * level
        shade = 1 - (35 * (out.max() - out)).clip(max=0.4)
        return self.bind(shapes.surface(self.at(level, angle, out)).tinted(shade.reshape(-1, 1)))

    def panel(self, level: ArrayLike, angle: ArrayLike, out: ArrayLike = 0.006) -> Mesh:
        """A raised piece over a grid of places, with rows upward and columns leftward, and walls round it."""
        level, angle, out = np.broadcast_arrays(level, angle, out)
        face, foot = (
            np.pad(self.at(level, angle, it), ((1, 1), (1, 1), (0, 0)), "edge") for it in (out, -0.002)
        )
        foot[1:-1, 1:-1] = face[1:-1, 1:-1]
        normals = shapes.surface(face[1:-1, 1:-1]).normals.reshape(*level.shape, 3)
        mesh = shapes.surface(foot)
        smooth = mesh.normals.reshape(foot.shape).copy()
        smooth[1:-1, 1:-1] = normals
        return self.bind(mesh.with_normals(smooth.reshape(-1, 3)))

    def band(self, low: float, high: float, out: float = 0.006, flare: float = 0.0, dip: float = 0.0) -> Mesh:
        """A belt or a cuff. Its top stands out by `flare` more, or its bottom if that is negative.

        The front is lower than the back by twice `dip` levels.
        """
        angle = np.linspace(*ROUND, self.columns + 1)
        share = np.array([0, 0, *np.linspace(0, 1, 2 + int((high - low) / 0.1)), 1, 1])[:, None]
        out = out + abs(flare) * (share if flare > 0 else 1 - share) ** 2
        out[[0, -1]] = -0.002
        level = low + share * (high - low) - dip * np.cos(np.radians(angle))
        return self.bind(shapes.surface(self.at(level, angle, out)))

    def piping(self, places: ArrayLike, radius: float = 0.004, out: float = 0.0, count: int = 14) -> Mesh:
        """A cord through each list of `places` (..., n, 2) of level and angle."""
        level, angle = np.moveaxis(shapes.curve(places, count), -1, 0)
        return self.bind(shapes.tube(self.at(level, angle, out + radius / 2), radius, 4))

    def ring(self, level: float, radius: float = 0.004, out: float = 0.0) -> Mesh:
        return self.piping([(level, it) for it in ROUND], radius, out, self.columns + 1)

    def studded(self, stud: Mesh, level: ArrayLike, angle: ArrayLike, out: float = 0.0) -> Mesh:
        """Copies of `stud`, each with its x axis pointing out of the surface."""
        return self.bind(stud.transformed(aimed(self.at(level, angle, out), self.at(level, angle, out + 1))))

    def _on(self, level: Any, angle: Any) -> NDArray[np.float64]:
        levels, *rest = self.sections.T
        forward, depth, width = (np.interp(level, levels, it) for it in rest)
        square = 1 + 0.06 * (not self.sides) * np.sin(2 * angle) ** 2  # a trunk is squarer than an ellipse
        x, y = forward + square * depth * np.cos(angle), square * width * np.sin(angle)
        return self.origin + vectors(x, y, self.length * level.clip(levels[0], levels[-1]))


def both(places: ArrayLike) -> NDArray[np.float64]:
    """Places (n, 2) on the left of the trunk and their mirror images, (2, n, 2)."""
    return np.asarray(places) * np.array([[(1.0, 1)], [(1, -1)]])


def creased(depth: float, waves: float = 5.0) -> Relief:
    """Slanting folds, about `waves` to a level."""

    def relief(level: Any, angle: Any) -> Any:
        turn = np.radians(angle)
        phase = 2 * np.pi * waves * level + 2.2 * np.sin(turn + 9 * level) + np.sin(2 * turn - 5 * level)
        return depth * np.sin(phase) * (0.65 + 0.35 * np.cos(4 * np.pi * level))

    return relief


def quilted(depth: float, pitch: float) -> Relief:
    """Padded rings, with a seam at each multiple of `pitch` levels."""
    return lambda level, _: depth * np.abs(np.sin(np.pi * level / pitch)) ** 0.7


def gathered(depth: float, count: int) -> Relief:
    """Folds that run lengthwise."""
    return lambda level, angle: depth * np.cos(np.radians(count * angle) + 1.5 * np.sin(5 * level))
