"""Trees: a trunk with roots, limbs that fork level by level, and clumps of leaves on the last limbs."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, normalised, placed, vectors


@dataclass(frozen=True)
class Limbs:
    """One level of branching."""

    count: int  # on each parent
    start: float  # the share of the parent's length below the first
    length: float  # metres
    angle: float  # radians from the parent
    rise: float  # how far each turns up along its length; negative droops
    crook: float
    girth: float = 0.6  # against the parent's


@dataclass(frozen=True)
class Species:
    height: float
    radius: float
    limbs: tuple[Limbs, ...]
    clump: float  # the radius of a clump of leaves
    crook: float = 0.1
    flare: float = 0.8  # how far the roots widen the foot, in radii
    tip: float = 0.2  # the radius at the top, against that at the foot


@dataclass(frozen=True, eq=False)
class Tree:
    wood: Mesh
    coarse: Mesh
    clumps: Matrices  # (n, 4, 4)
    boughs: Points  # (limbs, points, 3): the first level
    bowed: bool = False  # toward x


BIRCH = Species(
    12, 0.13, (Limbs(9, 0.3, 2.8, 0.7, -0.3, 0.25, 0.45), Limbs(2, 0.4, 1.3, 0.8, -1.6, 0.2)), 1.0, 0.12, 0.6
)
REDWOOD = Species(
    34,
    0.95,
    (Limbs(14, 0.22, 3.8, 1.6, -0.5, 0.2, 0.09), Limbs(2, 0.3, 1.4, 0.9, -0.8, 0.2)),
    1.4,
    0.02,
    0.9,
    0.4,
)
OAK = Species(
    6.0,
    0.48,
    (Limbs(6, 0.58, 6.0, 0.95, 0.3, 0.85, 0.72), Limbs(4, 0.35, 2.6, 0.9, 0.3, 0.8)),
    1.55,
    0.35,
    1.2,
    0.55,
)
MAPLE = Species(
    2.4,
    0.1,
    (Limbs(5, 0.4, 2.3, 0.8, -0.3, 0.6, 0.8), Limbs(4, 0.3, 1.1, 0.9, -0.1, 0.6)),
    0.8,
    0.4,
    0.7,
    0.5,
)


def tree(rng: Rng, species: Species, detail: float = 1.0) -> Tree:
    """`detail` scales the number of sides and rings."""
    along = np.linspace(0, 1, round(14 * detail)) ** 2
    spine = _paths(
        rng, np.array([(0, 0, -0.4)]), np.array([(0, 0, 1.0)]), species.height, 0.5, species.crook, along
    )
    girth = species.radius * lerp(1, species.tip, along)
    fine, coarse = ([_trunk(rng, species, spine[0], girth, sides)] for sides in (round(15 * detail), 5))
    even = np.linspace(0, 1, 12)
    paths, radii = _at(spine, np.sqrt(even)[None]), _at(girth[None, :, None], np.sqrt(even)[None])[..., 0]
    levels = []
    for level, limbs in enumerate(species.limbs):
        points = max(round(8 * detail / (1 + level)), 4)
        paths, radii = _branched(rng.fork(f"level {level}"), paths, radii, limbs, points)
        fine.append(shapes.tube(paths, radii, max(round(5 * detail / (1 + level)), 3)))
        levels.append(paths)
        if not level:
            few = np.linspace(0, points - 1, 4).round().astype(int)
            coarse.append(shapes.tube(paths[:, few], radii[:, few], 3))
    tips = np.concatenate([it[:, -1] for it in levels[-2:]])
    return Tree(joined(fine), joined(coarse), _clumps(rng, tips, species.clump), levels[0])


def bamboo(rng: Rng, height: float = 11.0, culms: int = 8) -> Tree:
    """A stand whose culms bow toward x."""
    feet = polar(GOLDEN_ANGLE * np.arange(culms), 0.4 * np.sqrt(np.arange(culms) + 0.3), -0.3)
    along = np.linspace(0, 1, 9)
    tall = height * draws(rng, "tall", (culms, 1), 0.6, 1.1)
    bow = 0.9 * feet + polar(draws(rng, "bow", culms, -1.2, 1.2), 2.2)
    paths = feet[:, None] + vectors(0, 0, tall * along) + bow[:, None] * (0.25 * along + along**3)[:, None]
    radii = 0.0058 * tall * (1 - 0.85 * along**2)
    tone = draws(rng, "tone", (culms, 1), 0.55, 1.2) * lerp(
        1, np.array([1.5, 1.1, 0.7]), draws(rng, "age", (culms, 1)) ** 3
    )
    # The nodes are in the texture, so each culm starts at another place in it.
    meshes = []
    for step, sides in (1, 7), (2, 3):
        mesh = shapes.tube(paths[:, ::step], radii[:, ::step], sides)
        each = np.repeat(np.arange(culms), len(mesh.vertices) // culms)
        meshes.append(mesh.mapped(mesh.vertices["uv"] * (11 / tall[each]) + tall[each]).tinted(tone[each]))
    tips = _at(paths, draws(rng, "leaves", (culms, 2), 0.45, 1.0)).reshape(-1, 3)
    return Tree(meshes[0], meshes[1], _clumps(rng, tips, 1.0), paths, bowed=True)


def cypress(rng: Rng, height: float = 9.0, cards: int = 90) -> Mesh:
    """A spindle of upright sprays."""
    share, turn = np.linspace(0, 1, cards), GOLDEN_ANGLE * np.arange(cards)
    girth = np.sin(np.pi * (0.1 + 0.88 * share) ** 0.7)
    at = polar(turn, 0.45 * girth * draws(rng, "out", cards, 0.3, 1.1), (height - 1) * share)
    mesh = shapes.card(1.2, 1.9).placed(at, heading=turn, pitch=-0.25 * girth, scale=0.5 + 0.5 * girth)
    return mesh.swaying(0.003 * mesh.points[:, 2] ** 2)


def clump(rng: Rng, cards: int, flat: float = 0.6) -> Mesh:
    """Sprays that spread from the origin to about a metre. The lower they point, the darker they are."""
    index = np.arange(cards)
    pitch = np.pi / 2 + flat * np.linspace(-1.6, 1.3, cards)
    # A spray narrows toward its tip, and a card that does too has fewer pixels to cut away.
    uv = np.array([[(0, 0), (1, 0)], [(0.2, 1), (0.8, 1)]])
    card = shapes.surface(1.15 * vectors(0, uv[..., 0] - 0.5, uv[..., 1] - 0.1)).mapped(uv.reshape(-1, 2))
    poses = placed(draws(rng, "root", (cards, 3), -0.2, 0.2), heading=GOLDEN_ANGLE * index, pitch=pitch)
    mesh = card.transformed(poses @ placed(heading=draws(rng, "twist", cards, -1, 1)))
    return mesh.tinted(0.85 + 0.3 * mesh.points[:, 2:].clip(-1, 1)).swaying(
        0.09 * np.linalg.norm(mesh.points, axis=1)
    )


def _trunk(rng: Rng, species: Species, spine: Points, girth: Any, sides: int) -> Mesh:
    angle = np.linspace(0, TAU, sides + 1)
    lobes = (0.5 + 0.5 * np.cos(5 * angle + 1.3 * np.sin(2 * angle + rng.uniform("roots", 0, TAU)))) ** 1.5
    foot = np.exp(-(spine[:, 2:] + 0.2) / (1.3 * species.radius + 0.15))
    rings = polar(
        angle + species.crook * spine[:, 2:] / 2,
        girth[:, None] * (1 + species.flare * foot * (0.3 + lobes) + 0.1 * lobes),
    )
    rings[-1] *= 0.3
    rings *= (
        1
        + (0.05 + 0.4 * species.crook)
        * smooth_noise(rng, spine[:, None] + rings, 1.6 * species.radius)[..., None]
    )
    mesh = shapes.surface(spine[:, None] + rings)
    uv = mesh.vertices["uv"]
    # A whole number of tiles round it hides the seam.
    return mesh.mapped(uv * (max(round(TAU * species.radius * 0.8), 0.8) / uv[:, 0].max(), 1))


def _paths(
    rng: Rng, roots: Points, toward: Points, length: Any, rise: float, crook: float, along: Any
) -> Points:
    """Crooked paths (n, points, 3), at the shares `along` of their lengths."""
    turns = shapes.curve(draws(rng, "crook", (len(roots), 7, 3), -1, 1), 32)[:, (31 * along).astype(int)]
    heading = normalised(
        toward[:, None] + crook * turns * (0.3 + along[:, None]) + vectors(0, 0, rise * along)
    )
    if rise > 0:  # it never sinks, so there is room beneath it
        heading[..., 2] = np.maximum(heading[..., 2], 0.02)
    return roots[:, None] + np.cumsum(heading * (length * np.diff(along, prepend=0))[..., None], axis=1)


def _at(paths: Any, shares: Any) -> Any:
    """The points of `paths` (n, points, axes) at `shares` (n, m) of their indices."""
    place = shares * (paths.shape[1] - 1.001)
    index, rows = place.astype(int), np.arange(len(paths))[:, None]
    return lerp(paths[rows, index], paths[rows, index + 1], (place - index)[..., None])


def _branched(rng: Rng, parents: Points, radii: Any, limbs: Limbs, points: int) -> tuple[Points, Any]:
    shape, index = (len(parents), limbs.count), np.arange(limbs.count)
    shares = lerp(limbs.start, 0.97, (index + draws(rng, "start", shape, 0.3, 1)) / limbs.count)
    ahead = normalised(_at(np.gradient(parents, axis=1), shares))
    across = normalised(np.cross(ahead, (0.9, 0.4, 0.1)))
    turn = (GOLDEN_ANGLE * index + draws(rng, "turn", (len(parents), 1), 0, TAU))[..., None]
    angle = (limbs.angle * draws(rng, "angle", shape, 0.85, 1.15) * np.linspace(1.25, 0.65, limbs.count))[
        ..., None
    ]
    toward = ahead * np.cos(angle) + np.sin(angle) * (
        across * np.cos(turn) + np.cross(ahead, across) * np.sin(turn)
    )
    length = limbs.length * draws(rng, "length", shape, 0.75, 1.2) * np.linspace(1.15, 0.75, limbs.count)
    along = np.linspace(0, 1, points)
    roots = _at(parents, shares).reshape(-1, 3)
    paths = _paths(rng, roots, toward.reshape(-1, 3), length.reshape(-1, 1), limbs.rise, limbs.crook, along)
    return paths, limbs.girth * _at(radii[..., None], shares).reshape(-1, 1) * (
        0.1 + 0.9 * (1 - along) ** 1.1
    )


def _clumps(rng: Rng, tips: Points, radius: float) -> Matrices:
    turn, size = draws(rng, "clumps", (2, len(tips)))
    return placed(tips, heading=TAU * turn, scale=radius * (0.75 + 0.5 * size))
