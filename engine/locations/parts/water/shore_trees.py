"""Trees of the waterside: spruces, and broad trees that are hung with moss, fronds or blossom."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp
from songstage.engine.locations.parts.water.clearing import draws, polar
from songstage.engine.locations.parts.water.cutouts import heading_of, ribbons, stroked
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, normalised, vectors


@dataclass(frozen=True)
class Habit:
    """How a broad tree grows, in metres."""

    trunk: float
    flare: float  # of its foot
    reach: float  # of its limbs
    rise: float
    sprays: int  # of leaves, on each limb
    strands: int  # hanging from each limb
    drop: float  # their length


CYPRESS = Habit(8.0, 1.0, 4.8, 1.2, 4, 4, 3.8)
WILLOW = Habit(3.6, 0.25, 4.4, 3.2, 3, 10, 6.0)
CHERRY = Habit(2.6, 0.2, 4.8, 2.6, 15, 0, 0)


def spruces(poses: Matrices, tints: ArrayLike) -> list[Prop]:
    """Of unit height. They are crossed cards, and one card in the distance."""
    card = shapes.card(0.42, 1).mapped([(0.005, 0.005), (0.995, 0.005), (0.005, 0.995), (0.995, 0.995)])
    crossed = card.placed(heading=(-0.7, 0.7))
    needles = Material((1, 1, 1), roughness=1, translucency=0.15)
    return [
        Prop(
            crossed,
            needles.but(texture=_spruce(it)),
            poses[it::2],
            np.asarray(tints)[it::2],
            coarse=card,
            coarse_below=0.4,
        )
        for it in range(2)
    ]


def broad_trees(
    habit: Habit, poses: Matrices, leaves: ArrayLike, strands: ArrayLike = (0, 0, 0)
) -> list[Prop]:
    """`leaves` and `strands` are their colours."""
    bark = materials.wood((0.06, 0.045, 0.035)).but(roughness=0.95, size=(1.5, 3))
    props = [
        Prop(_wood(habit, 20), bark, poses, coarse=_wood(habit, 8), coarse_below=0.6),
        Prop(_crown(habit), materials.foliage(leaves).but(roughness=1, texture=_spray()), poses),
    ]
    if habit.strands:
        props.append(
            Prop(
                _hanging(habit),
                materials.foliage(strands).but(roughness=1, texture=_strands()),
                poses,
                reflected=False,
            )
        )
    return props


@cache
def _limbs(habit: Habit) -> np.ndarray:
    """Paths (limbs, 9, 3)."""
    rng, count, along = Rng(0).fork("limbs"), 9, np.linspace(0, 1, 9)
    level = np.linspace(0, 1, count)[:, None]
    bearing = GOLDEN_ANGLE * np.arange(count)[:, None] + 0.2 * np.sin(7 * along + 9 * level)
    reach = habit.reach * (1 - 0.5 * level) * draws(rng, "reach", count, 0.8, 1.15)[:, None]
    z = habit.trunk * (0.58 + 0.4 * level) + habit.rise * (0.7 + 0.5 * level) * np.sin(1.8 * along)
    return polar(bearing, reach * along**1.2, z + 0.13 * np.sin(11 * along + 20 * level))


@cache
def _wood(habit: Habit, sides: int) -> Mesh:
    z, turn = habit.trunk * np.linspace(0, 1, 11)[:, None] ** 1.8 - 0.2, np.linspace(0, TAU, sides + 1)
    foot = habit.flare * np.exp(-z / 0.8) * (0.7 + 0.2 * np.cos(5 * turn + z))
    trunk = shapes.surface(polar(turn, 0.36 - 0.22 * z / habit.trunk + foot, z) + polar(0.9 * z, 0.07))
    return trunk + shapes.tube(_limbs(habit), np.linspace(0.14, 0.02, 9), max(sides // 4, 3))


def _on_limbs(habit: Habit, each: int, name: str) -> np.ndarray:
    rng, limbs = Rng(0).fork(name), _limbs(habit)
    count = each * len(limbs)
    at = limbs[np.arange(count) // each, draws(rng, "along", count, 3.5, 9).astype(int)]
    return at + polar(draws(rng, "bearing", count, 0, TAU), draws(rng, "out", count, 0, 0.7))


@cache
def _crown(habit: Habit) -> Mesh:
    rng, at = Rng(0).fork("crown"), _on_limbs(habit, habit.sprays, "sprays")
    way = polar(draws(rng, "way", len(at), 0, TAU), 1, draws(rng, "lift", len(at), -0.2, 0.7))
    across = normalised(np.cross(way, polar(draws(rng, "roll", len(at), 0, TAU), 1, 0.6)))
    mesh = ribbons(at[:, None] + way[:, None] * np.array([[-0.6], [1.0]]), 0.85 * across[:, None])
    return mesh.swaying(0.08).tinted(draws(rng, "tone", len(at), 0.6, 1.3).repeat(4)[:, None])


@cache
def _hanging(habit: Habit) -> Mesh:
    rng, at, along = Rng(0).fork("hanging"), _on_limbs(habit, habit.strands, "strands"), np.linspace(0, 1, 3)
    drop = habit.drop * draws(rng, "drop", len(at), 0.4, 1.1)[:, None]
    across = polar(draws(rng, "facing", len(at), 0, TAU), 0.36)[:, None]
    mesh = ribbons(at[:, None] + vectors(0, 0, 0.2 - drop * along), across)
    return mesh.swaying(np.tile(0.08 + 0.25 * along.repeat(2), len(at)))


@cache
def _spruce(shape: int) -> Texture:
    rng, count, along = Rng(shape).fork("spruce"), 130, np.linspace(0, 1, 22)
    level = draws(rng, "level", count, 0.1, 0.97)[:, None]
    reach = (0.52 * (1 - level) ** (0.8 + 0.2 * shape) + 0.01) * draws(rng, "reach", count, 0.25, 1)[:, None]
    u = 0.5 + reach * along * np.resize([-1, 1], (count, 1))
    boughs = np.stack([u, level - reach * (0.38 * along - 0.24 * along**2.5)], axis=-1)
    scatter = rng.field("twig", *np.indices(u.shape))
    hang = heading_of(np.pi + 3 * (scatter - 0.5)) * (0.008 + 0.07 * reach * (1.15 - along))[..., None]
    twigs = np.stack([boughs, boughs + hang], axis=-2)
    trunk = [[(0.5, 0), (0.5, 0.5)], [(0.5, 0.5), (0.5, 0.99)]]
    return stroked(
        [
            (trunk, (0.03, 0.01), 0.3),
            (boughs, 0.004, 0.5),
            (twigs, 0.006, 0.4 + along * (0.5 + 0.7 * scatter)),
        ]
    )


@cache
def _spray() -> Texture:
    rng, along = Rng(0).fork("spray"), np.linspace(0.15, 1, 30)
    angle = np.linspace(-1, 1, 11)[:, None]
    length = (0.88 - 0.42 * np.abs(angle)) * draws(rng, "length", 11, 0.7, 1)[:, None]
    twigs = (0.5, 0.03) + heading_of(angle * (0.5 + 0.5 * along)) * (length * along)[..., None]
    turn, tone, off = (rng.field(name, *np.indices(twigs.shape[:2])) for name in ("turn", "tone", "off"))
    start = twigs + 0.035 * off[..., None] * heading_of(TAU * turn)
    step = 0.012 * heading_of(TAU * turn)
    blades = [
        (np.stack([start - it * step, start + it * step], axis=-2), width, 0.6 + 0.8 * tone)
        for it, width in ((1.8, 0.008), (1.2, 0.016), (0.6, 0.022))
    ]
    return stroked([(twigs, 0.005, 0.15), *blades], 256)


@cache
def _strands() -> Texture:
    rng, count, along = Rng(0).fork("strands"), 9, np.linspace(0, 1, 70)
    home = np.linspace(0.1, 0.9, count)[:, None]
    length = (1 - np.abs(home - 0.5)) * draws(rng, "length", count, 0.55, 0.99)[:, None]
    u = lerp(0.5, home, (0.08 + 3 * along).clip(0, 1) ** 0.6) + 0.03 * np.sin(11 * along + 40 * home)
    stems = np.stack([u, length * along], axis=-1)
    turn = rng.field("turn", *np.indices(u.shape))
    leaves = np.stack([stems, stems + heading_of(2.4 * (turn - 0.5)) * (0.05, 0.025)], axis=-2)
    return stroked([(stems, 0.022, 0.6), (leaves, 0.016 - 0.008 * along, 0.6 + 0.8 * turn)])
