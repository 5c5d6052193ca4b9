"""The boughs of a tree, as copies of one limb, so that each generation can grow out of the one before."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.land.arrays import Points
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.scenes.story.parts.style import Style
from songstage.engine.transforms import (
    Matrices,
    aimed,
    apply,
    normalised,
    placed,
    scaling,
    translation,
    vectors,
)

RISE = 0.22  # of a limb's tip above its line, in its lengths


@dataclass(frozen=True)
class Habit:
    """How a kind of tree spreads. Angles are radians above level."""

    trunk: float  # its share of the height
    lowest: float  # the share of the trunk at which boughs start
    boughs: int
    climb: tuple[float, float]  # of the lowest bough and of the highest
    length: tuple[float, float]  # likewise
    lift: float  # how far twigs turn up
    hanging: float = 0.0  # the length of the strands of blossom that hang from them


@dataclass(frozen=True, eq=False)
class Generation:
    parent: NDArray[np.intp]  # (n,) its index in the generation before
    offset: Points  # (n, 3) of its root from its parent's
    pose: Matrices  # (n, 4, 4) about its root

    def along(self, shares: ArrayLike) -> Points:
        """Points (n, m, 3) from each limb's root, at `shares` (n or 1, m) of its length."""
        return apply(self.pose[:, None], _line(shares))


def limb(rows: int, sides: int) -> Mesh:
    along = np.linspace(0, 1, rows + 1)
    return shapes.tube(_line(along), 0.075 * (1 - along) ** 1.2 + 0.006, sides)


def generations(style: Style, habit: Habit, spine: Points) -> list[Generation]:
    """Boughs from the trunk's `spine` (n, 3), their branches, and their twigs."""
    index = np.arange(habit.boughs)
    high = index / index[-1]
    roots = spine[np.rint(lerp(habit.lowest, 0.95, high) * (len(spine) - 1)).astype(int)]
    heading = (
        np.pi / 2
        + np.pi * index
        + style.draws("bearing", len(index), -0.3, 0.3)
        + np.resize((0, 0, 1, -1, -1, 1), len(index))
    )
    length = lerp(*habit.length, high) * style.draws("length", len(index), 0.88, 1.12)
    found = [
        Generation(0 * index, roots, placed(heading=heading, pitch=lerp(*habit.climb, high), scale=length))
    ]
    for depth, count in enumerate((4, 3)):
        parents, own = found[-1], np.linspace(0.4, 0.92, count)
        shape = len(parents.pose), count
        aside = (-1) ** np.arange(count) * style.draws(f"aside {depth}", shape, 0.4, 1.0)
        ways = vectors(np.cos(aside), np.sin(aside), style.draws(f"up {depth}", shape, -0.2, 0.7))
        ways = apply(parents.pose[:, None], ways)
        length = np.linalg.norm(ways, axis=-1) * (0.72 - 0.3 * own)
        pose = aimed(0 * ways, normalised(ways) + vectors(0, 0, habit.lift), scale=length)
        offset = parents.along(own[None]).reshape(-1, 3)
        found.append(Generation(np.arange(shape[0]).repeat(count), offset, pose.reshape(-1, 4, 4)))
    return found


def grown(found: Sequence[Generation], shares: Sequence[float]) -> list[Matrices]:
    """Each generation's limbs, when it has grown to its share of its length."""
    roots, reach, poses = np.zeros((1, 3)), 1.0, []
    for generation, share in zip(found, shares, strict=True):
        roots, reach = roots[generation.parent] + reach * generation.offset, max(share, 1e-3)
        poses.append(translation(roots) @ generation.pose @ scaling(reach))
    return poses


def _line(shares: ArrayLike) -> Points:
    along = np.asarray(shares)
    return vectors(along, 0.06 * np.sin(8 * along), RISE * along**2 + 0.05 * np.sin(6 * along))
