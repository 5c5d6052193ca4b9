"""What lies on a creature's skin or grows from it: locks, feathers, fins and inlaid lines."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from songstage.engine.actors.creatures.sculpt import Mass, Points
from songstage.engine.easing import TAU, lerp
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.shapes import curve, surface
from songstage.engine.rng import Rng
from songstage.engine.transforms import normalised, vectors

# Cross-sections: across, and out of the face, in half widths.
RIDGE = np.array([(-1, 0), (0, 0.45), (1, 0)])
VANE = np.array([(-1, -0.12), (0, 0.14), (1, -0.12)])
DOME = np.array([(-1, -0.15), (-0.6, 0.3), (0, 0.45), (0.6, 0.3), (1, -0.15)])
LENS = np.array([(-1, 0), (0, 0.6), (1, 0), (0, -0.6), (-1, 0)])
# Outlines: the width at even steps from the root to the tip.
FLAME = 0.6, 1.0, 0.85, 0.45, 0.02
ALMOND = 0.02, 0.75, 1.0, 0.7, 0.02
FEATHER = 0.45, 0.8, 0.97, 1.0, 0.92, 0.68, 0.04


def graded(steps: ArrayLike, count: int) -> Points:
    """Numbers (n,) or colours (..., n, 3) at even steps, resampled smoothly to `count` steps."""
    steps = np.asarray(steps, np.float64)
    return (curve(steps[:, None], count)[:, 0] if steps.ndim == 1 else curve(steps, count)).clip(1e-3)


def blades(
    paths: Points,
    facing: ArrayLike,
    width: ArrayLike,
    outline: ArrayLike = FLAME,
    section: Points = RIDGE,
    colours: ArrayLike = ((1, 1, 1), (1, 1, 1)),
) -> Mesh:
    """A `section` swept along each of `paths` (..., point, 3), with its face toward `facing`.

    `width` (...) is each one's greatest half width, and `colours` (..., n, 3) run from root to tip.
    """
    count, along = paths.shape[-2], normalised(np.gradient(paths, axis=-2))
    across = normalised(np.cross(along, np.asarray(facing)))
    offsets = across[..., None, :] * section[:, :1] + np.cross(across, along)[..., None, :] * section[:, 1:]
    size = np.asarray(width)[..., None] * graded(outline, count)
    grid = paths[..., None, :] + size[..., None, None] * offsets
    return painted(grid, graded(colours, count)[..., None, :])


def painted(grid: Points, colours: ArrayLike) -> Mesh:
    """A `surface`, with colours that broadcast to its grid."""
    return surface(grid).tinted(np.broadcast_to(colours, grid.shape).reshape(-1, 3))


def spiral(centre: ArrayLike, radius: float, start: float, turns: float) -> Points:
    """Points in a plane of constant y that wind inward from the angle `start`."""
    share = np.linspace(0, 1, 14)
    angle, reach = start + TAU * turns * share**1.3, radius * (1 - 0.9 * share) ** 1.3
    return np.asarray(centre) + vectors(reach * np.cos(angle), 0, reach * np.sin(angle))


@dataclass(frozen=True)
class Tufts:
    """Staggered rows of locks on a mass. They lie from its first station toward its last."""

    span: tuple[float, float]  # of their roots, in shares of the mass
    rows: int
    around: int  # in a row, on one side
    length: float  # in shares of the mass
    width: float  # metres, from a lock's middle to its edge
    lift: float  # metres from the skin to a tip
    arc: tuple[float, float] = (0.0, 1.0)  # in half turns, from the top or the back
    curl: float = 0.1  # half turns that a lock wanders round the mass


class Skin:
    """The left half of a surface, on which things are laid."""

    def __init__(self, mesh: Mesh) -> None:
        self._vertices = mesh.vertices[np.unique(mesh.points @ (1.0, np.e, np.pi), return_index=True)[1]]
        self._tree = KDTree(self._vertices["position"])

    def nearest(self, points: Points) -> tuple[Points, Points, Points]:
        """The position, the normal and the colour of the surface near each of `points` (..., 3)."""
        for _ in range(2):
            distance, index = self._tree.query(points, 6)
            weight, near = (distance[..., -1:] - distance + 1e-9)[..., None], self._vertices[index]
            centre, normal, colour = (
                (near[field] * weight).sum(axis=-2) / weight.sum(axis=-2)
                for field in ("position", "normal", "tint")
            )
            normal = normalised(normal)
            points = points - normal * ((points - centre) * normal).sum(axis=-1, keepdims=True)
        return points, normal, colour

    def inlay(
        self, controls: Any, width: float, lift: float = 0.0, outline: ArrayLike = ALMOND, count: int = 12
    ) -> Mesh:
        """A raised line through the surface's points nearest to `controls` (..., n, 3)."""
        path, normal, _ = self.nearest(curve(self.nearest(np.asarray(controls, np.float64))[0], count))
        return blades(path + lift * normal, normal, width, outline, DOME if width > 0.007 else RIDGE)

    def locks(
        self,
        mass: Mass,
        tufts: Tufts,
        rng: Rng,
        tip: ArrayLike | None = None,
        outline: ArrayLike = FLAME,
        *,
        plain: bool = False,
    ) -> Mesh:
        """Each has the skin's colour at its root unless it is `plain`, and may end in the colour `tip`."""
        row, column = np.indices((tufts.rows, tufts.around))[..., None]
        share, (size, wander, shade) = np.linspace(0, 1, 6), rng.field("lock", row, column, range(3)).T
        size, wander, shade = size.T[..., None], wander.T[..., None], shade.T[..., None, None]
        along = lerp(*tufts.span, (row + 0.5 * wander) / tufts.rows) + tufts.length * share * (
            0.75 + size / 2
        )
        turn = lerp(*tufts.arc, (column + 0.2 + 0.5 * (row % 2)) / tufts.around)
        turn = np.pi * (turn + tufts.curl * (0.4 * np.sin(TAU * share) * share + (wander - 0.3) * share**2))
        path, normal, colour = self.nearest(on_mass(mass, along, turn.clip(0, np.pi)))
        path = path + normal * (tufts.lift * (0.6 + 0.8 * size) * (0.5 * share + 0.5 * share**3))[..., None]
        colour = lerp(colour[..., :1, :], 1, plain) * (0.88 + 0.24 * shade)
        end = colour if tip is None else lerp(colour, np.asarray(tip), 0.6 + 0.4 * shade)
        colours = np.concatenate([0.75 * colour, 0.7 * colour, lerp(colour, end, 0.3), end], axis=-2)
        return blades(path, normal, tufts.width * (0.85 + 0.3 * size[..., 0]), outline, colours=colours)


def on_mass(mass: Mass, along: Points, turn: Points) -> Points:
    """Points on a mass that runs backward or down, and on its straight continuation."""
    spheres = curve(mass.stations, 32)
    steps = np.gradient(spheres[:, :3], axis=0)
    table = np.column_stack([spheres, steps])
    place = 31 * along
    x, y, z, radius, *step = (np.interp(place, np.arange(32), column) for column in table.T)
    centre = vectors(x, y, z) + vectors(*step) * (place - place.clip(0, 31))[..., None]
    top = normalised(vectors(step[2], 0, -step[0]))
    around = top * np.cos(turn)[..., None] + vectors(0, mass.width * np.sin(turn), 0)
    return centre + radius[..., None] * around
