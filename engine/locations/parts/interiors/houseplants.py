"""Plants in pots."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import GOLDEN_ANGLE, smoothstep
from songstage.engine.locations.parts.interiors.finishes import CREAM, IRON, gloss, leafy, matte
from songstage.engine.locations.parts.interiors.forms import blade, rod
from songstage.engine.locations.parts.interiors.group import Group
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

GREEN = np.array([0.06, 0.2, 0.045])
CLAY = np.array([0.45, 0.16, 0.07])


def pot(radius: float, colour: ArrayLike) -> Group:
    """It is 1.6 radii high."""
    outline = [(0.62, 0), (0.85, 0.5), (0.95, 1.3), (1.05, 1.32), (1.05, 1.6), (0.9, 1.6), (0.9, 1.4)]
    soil = shapes.lathe([(0.9, 1.4), (0, 1.45)], 16)
    return (gloss(shapes.lathe(outline, 20), colour) + matte(soil, IRON)).placed(scale=radius)


def broadleaf(rng: Rng, height: float, green: ArrayLike = GREEN, count: int = 13) -> Group:
    """Split leaves on long stalks."""
    index = np.arange(count)
    turn, rise = GOLDEN_ANGLE * index + rng.uniform("turn", 0, 6), 0.35 + 0.65 * (index + 1) / count
    outward = vectors(np.cos(turn), np.sin(turn), 0) * (0.1 + 0.2 * rng.field("reach", index))[:, None]
    tips = outward + vectors(0, 0, rise)
    stalks = rod(np.stack([0.1 * outward, tips * (0.4, 0.4, 0.7), tips], axis=1), 0.005, 6, 4)
    pitch, bank = -0.3 - 0.7 * rng.field("pitch", index), rng.field("bank", index) - 0.5
    leaves = _split_leaf().placed(tips, heading=turn, pitch=pitch, bank=bank, scale=0.22 + 0.1 * rise)
    return leafy(_swaying(stalks + leaves, 0.012), green).placed(scale=height)


def palm(rng: Rng, height: float, green: ArrayLike = GREEN, count: int = 9) -> Group:
    index = np.arange(count)
    turn, pitch = GOLDEN_ANGLE * index + rng.uniform("turn", 0, 6), 1.0 + 0.55 * index / count
    fronds = _frond().placed(heading=turn, pitch=pitch, scale=0.7 + 0.35 * rng.field("length", index))
    return leafy(_swaying(fronds, 0.02), green).placed(scale=height)


def floor_plant(rng: Rng, height: float) -> Group:
    plant = rng.pick("species", [broadleaf, palm])(rng, height - 0.25)
    return pot(0.19, rng.pick("pot", [CLAY, CREAM])) + plant.placed((0, 0, 0.25))


def small_plant(rng: Rng) -> Group:
    index = np.arange(14)
    leaves = blade(rng.uniform("width", 0.15, 0.45), 0.35).placed(
        (0, 0, 0.1), heading=GOLDEN_ANGLE * index, pitch=0.6 + 0.07 * index, scale=0.17 + 0.012 * index
    )
    return pot(0.07, rng.pick("pot", [CLAY, CREAM])) + leafy(leaves, 1.3 * GREEN)


def ivy(rng: Rng, drop: float) -> Group:
    """It trails `drop` below its pot."""
    vine, leaf = np.indices((8, 13))
    along, turn = leaf / 12, GOLDEN_ANGLE * vine
    radius = 0.05 + 0.1 * smoothstep(0, 0.25, along) + 0.015 * np.sin(9 * along + vine)
    fall = (drop + 0.2) * (0.3 + 0.7 * rng.field("length", vine)) * along**1.5
    points = vectors(radius * np.cos(turn), radius * np.sin(turn), 0.2 - fall)
    heading = turn + 3 * (rng.field("turn", vine, leaf) - 0.5)
    leaves = blade(0.8, 0.3, rows=5).placed(points, heading=heading, pitch=-0.9 * along**0.3, scale=0.095)
    return pot(0.1, CREAM) + leafy(_swaying(leaves + rod(points, 0.002, sides=3), 0.02), 1.4 * GREEN)


def hanging_ivy(rng: Rng, cord: float) -> Group:
    """It hangs from the origin."""
    rim = shapes.arc(0.105, 0, 4.19, 2) - (0, 0, cord - 0.15)
    return matte(rod(np.stack([0 * rim, rim], axis=1), 0.003, sides=3), CREAM) + ivy(rng, 0.6).placed(
        (0, 0, -cord)
    )


def _swaying(mesh: Mesh, metres: float) -> Mesh:
    return mesh.swaying(metres * np.abs(mesh.points[:, 2]))


@cache
def _split_leaf() -> Mesh:
    """Lobes that fan out from the midrib and overlap near it."""
    along = np.linspace(0, 1, 6)[:, None]
    lobes = blade(0.36, 0.2, 0.0, 0.9).placed(
        vectors(0.1 + 0.45 * along, 0, 0),
        heading=SIDES * (2.0 - 1.75 * along**0.8),
        scale=0.42 + 0.1 * np.sin(3 * along),
    )
    return lobes + blade(0.5, 0.05, 0.0).placed((0, 0, 0.004), scale=0.9)


@cache
def _frond() -> Mesh:
    along = np.linspace(0, 1, 20)
    rib = vectors(along - 0.12 * along**3, 0, -0.3 * along**2.5)
    out = along[6:, None]
    leaflets = blade(0.13, 0.3, rows=4).placed(
        rib[6:, None],
        heading=SIDES * (1.2 - 0.9 * out**2),
        pitch=0.2 - 0.9 * out**2,
        scale=0.1 + 0.17 * np.sin(2.7 * out),
    )
    return leaflets + rod(rib[::3], 0.004, sides=3)
