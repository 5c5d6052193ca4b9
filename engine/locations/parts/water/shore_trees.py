"""Trees of the waterside: far spruces, and broad trees that are hung with moss, fronds or blossom."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.land import trees
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.locations.parts.land.bark import furrowed_bark
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.land.picture import Picture, bent
from songstage.engine.locations.parts.land.trees import Limbs, Species
from songstage.engine.locations.parts.land.undergrowth import leafy, ribbons
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, aimed, vectors

CYPRESS = Species(
    10,
    0.36,
    (Limbs(7, 0.5, 4.2, 1.45, 0.1, 0.45, 0.45), Limbs(2, 0.5, 1.5, 0.8, 0.1, 0.5)),
    1.25,
    0.1,
    2.2,
    0.3,
)
WILLOW = Species(
    4.2, 0.33, (Limbs(6, 0.6, 4.6, 0.7, -0.5, 0.4), Limbs(3, 0.5, 1.8, 0.9, -0.6, 0.4)), 1.0, 0.3, 0.7, 0.6
)
CHERRY = Species(
    3.0,
    0.27,
    (Limbs(6, 0.55, 4.0, 0.9, 0.1, 0.7, 0.7), Limbs(5, 0.3, 1.8, 0.9, 0.1, 0.7)),
    1.2,
    0.4,
    0.7,
    0.6,
)


def spruces(lake: Layout, at: Points, small: float, large: float) -> list[Prop]:
    """Crossed cards that face the lead, and one card in the distance."""
    poses = aimed(at, at * (0, 0, 1), scale=draws(lake.rng, "spruces", len(at), small, large))
    tints = lake.tints("spruces", len(at), [(0.03, 0.07, 0.035), (0.05, 0.08, 0.025)])
    card = shapes.card(0.42, 1).mapped([(0.005, 0.005), (0.995, 0.005), (0.005, 0.995), (0.995, 0.995)])
    crossed = card.placed(heading=(-0.7, 0.7))
    return [
        Prop(crossed, leafy(_spruce(it), 0.15), poses[it::2], tints[it::2], coarse=card, coarse_below=0.4)
        for it in range(2)
    ]


def broad_trees(
    rng: Rng, species: Species, poses: Matrices, spray: Texture, colour: ArrayLike, drop: float = 0.0
) -> list[Prop]:
    """Strands up to `drop` metres long hang from their limbs."""
    tree = trees.tree(rng, species, 1.3)
    clumps = (poses[:, None] @ tree.clumps).reshape(-1, 4, 4)
    props = [
        Prop(tree.wood, furrowed_bark(), poses, (0.07, 0.052, 0.04), coarse=tree.coarse, coarse_below=0.6),
        Prop(trees.clump(rng, 5), leafy(spray), clumps, colour, coarse=trees.clump(rng, 3)),
    ]
    if drop:
        strands = _hanging(rng, tree.clumps[:, :3, 3], drop)
        props.append(Prop(strands, leafy(_strands()), poses, np.add(colour, 0.06), reflected=False))
    return props


def _hanging(rng: Rng, at: Points, drop: float) -> Mesh:
    along, (length, facing) = np.linspace(0, 1, 3), draws(rng, "hanging", (2, len(at), 1))
    mesh = ribbons(
        at[:, None] - vectors(0, 0, drop * (0.4 + 0.6 * length) * along), polar(TAU * facing, 0.42)
    )
    return mesh.swaying(np.tile(0.08 + 0.25 * along.repeat(2), len(at)))


@cache
def _spruce(shape: int) -> Texture:
    picture, along = Picture(f"spruce {shape}"), np.linspace(0, 1, 22)
    level, size = draws(picture.rng, "boughs", (2, 130, 1), np.array([[[0.1]], [[0.25]]]), 0.97)
    reach = (0.52 * (1 - level) ** (0.8 + 0.2 * shape) + 0.01) * size
    droop = reach * (0.38 * along - 0.24 * along**2.5)
    boughs = 0.5 + reach * along * np.resize([-1, 1], level.shape) + 1j * (level - droop)
    scatter = draws(picture.rng, "twigs", boughs.shape, -0.5, 0.5)
    twigs = -1j * np.exp(3j * scatter) * (0.008 + 0.07 * reach * (1.15 - along))
    picture.stems(bent(0.5, 0.99j, 0), 0.035, 0.3)
    picture.stems(boughs, 0.006, 0.5)
    picture.stems(bent(boughs, twigs, 0, 2), 0.01, (0.4 + along * (0.85 + 0.7 * scatter))[..., None])
    return picture.texture()


@cache
def _strands() -> Texture:
    picture, along = Picture("strands"), np.linspace(0, 1, 70)
    home = np.linspace(0.1, 0.9, 9)[:, None]
    length = (1 - np.abs(home - 0.5)) * draws(picture.rng, "length", home.shape, 0.55, 0.99)
    across = lerp(0.5, home, (0.08 + 3 * along).clip(0, 1) ** 0.6) + 0.03 * np.sin(11 * along + 40 * home)
    stems = across + 1j * length * along
    turn = draws(picture.rng, "turn", stems.shape, -1.2, 1.2)
    picture.stems(stems, 0.03, 0.6)
    picture.leaves(stems, 0.06 * np.sin(turn) + 0.03j * np.cos(turn), 0.35, picture.tones(stems.shape))
    return picture.texture()
