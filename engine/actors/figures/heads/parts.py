"""What all heads share. They are modelled in centimetres from the head joint, until they are `worn`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.figures.cloth import Cloth, Points
from songstage.engine.actors.figures.costume import Costume, bound
from songstage.engine.actors.figures.skeleton import Build
from songstage.engine.easing import TAU
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import apply, normalised, placed, vectors

CENTIMETRE = 0.01
ENLARGED = 1.1  # a head that is a little large reads better
Pieces = list[tuple[Mesh, Material] | Cloth]

LACQUER = Material((1, 1, 1), roughness=0.28)  # coloured by each mesh's tint
VOID = Material((0, 0, 0), roughness=1, metal=1)  # reflects nothing, as an opening would
IVORY, INK = np.array([0.56, 0.51, 0.44]), np.array([0.008, 0.008, 0.011])
FORWARD, LEFT, UP = np.eye(3)


def worn(pieces: Pieces, build: Build) -> Costume:
    """The pieces in metres, on the head bone."""
    pose = placed(build.joints["head"], scale=ENLARGED * CENTIMETRE)
    parts, cloths = [], []
    for piece in pieces:
        if isinstance(piece, Cloth):
            cloths.append(replace(piece, points=apply(pose, piece.points)))
        else:
            mesh, material = piece
            mesh = mesh.transformed(pose).mapped(CENTIMETRE * mesh.vertices["uv"])
            parts.append((bound(mesh, build, "head"), material))
    return Costume(build, parts, cloths)


def moved(pieces: Pieces, at: ArrayLike = (0, 0, 0), **pose: ArrayLike) -> Pieces:
    """The arguments are those of `transforms.placed`."""
    matrix = placed(at, **pose)
    return [
        replace(it, points=apply(matrix, it.points))
        if isinstance(it, Cloth)
        else (it[0].transformed(matrix), it[1])
        for it in pieces
    ]


def both(left: Mesh) -> Mesh:
    return left + left.placed(stretch=(1, -1, 1))


def colour_of(material: Material) -> Points:
    return np.asarray(material.colour, np.float64)


def profile(at: ArrayLike, keys: ArrayLike, values: ArrayLike) -> Any:
    """A smooth function through `values` at ascending `keys`, and constant beyond them."""
    return np.interp(
        np.asarray(at), *shapes.curve(np.column_stack([np.asarray(keys), np.asarray(values)]), 256).T
    )


def spaced(keys: Sequence[float], steps: Sequence[float]) -> Points:
    """Values from the first key to the last, about `steps` apart at each key."""
    fine = np.linspace(keys[0], keys[-1], 512)
    count = np.cumsum((fine[1] - fine[0]) / np.interp(fine, keys, steps))
    return np.interp(np.linspace(count[0], count[-1], round(count[-1]) + 1), count, fine)


def pointed(count: int, widest: float = 0.5, fullness: float = 0.8) -> Points:
    """The widths of a leaf: 0 at both ends, and 1 at the share `widest` of its length."""
    return np.sin(np.pi * np.linspace(0, 1, count) ** (np.log(0.5) / np.log(widest))).clip(1e-3) ** fullness


def strands(
    paths: ArrayLike, width: ArrayLike, facing: ArrayLike, depth: float = 0.35, sharp: bool = False
) -> Mesh:
    """Locks, petals or blades along `paths` (..., points, 3), with their broad side toward `facing`.

    `width` is from the middle to an edge, and `depth` a share of it. A `sharp` one has a diamond's section.
    """
    centres, side, front = frames(paths, facing)
    angle = (np.linspace(0, TAU, 5).repeat(2)[1:-1] if sharp else np.linspace(0, TAU, 7))[:, None]
    section = side * np.cos(angle) + depth * front * np.sin(angle)
    return shapes.surface(centres + np.maximum(width, 1e-3)[..., None, None] * section)


def frames(paths: ArrayLike, facing: ArrayLike) -> tuple[Points, Points, Points]:
    """The points of paths, with unit vectors to their side and to their front, all (..., points, 1, 3)."""
    centres = np.asarray(paths, np.float64)
    along = normalised(np.gradient(centres, axis=-2))
    side = normalised(np.cross(np.asarray(facing), along))
    return centres[..., None, :], side[..., None, :], np.cross(along, side)[..., None, :]


def beads(points: ArrayLike, radius: ArrayLike, segments: int = 8) -> Mesh:
    return shapes.sphere(1, segments).placed(points, scale=radius)


def gem(at: ArrayLike, size: ArrayLike, **pose: ArrayLike) -> Mesh:
    """A cut stone that faces x, taller than it is wide."""
    angle = np.linspace(0, TAU, 5).repeat(2)[1:-1]
    x, radius = np.array([(-0.3, 0.01), (0, 1), (0, 1), (0.5, 0.4), (0.5, 0.4), (0.55, 0.01)]).T[..., None]
    stone = shapes.surface(vectors(x, radius * np.cos(angle), 1.6 * radius * np.sin(angle)))
    return stone.placed(at, scale=size, **pose)


def turned(outline: ArrayLike, segments: int = 32) -> Mesh:
    """A lathe about y, for the left ear."""
    return shapes.lathe(outline, segments).placed(bank=-np.pi / 2)


def shaded(mesh: Mesh, rows: ArrayLike, columns: int = 7) -> Mesh:
    """Tints a mesh of grids by a colour, or a number, for each row: (..., rows, 3 or 1)."""
    tints = np.asarray(rows).repeat(columns, axis=-2)
    tints = tints.reshape(-1, tints.shape[-1])
    return mesh.tinted(np.tile(tints, (len(mesh.vertices) // len(tints), 1)))


def trailing(points: ArrayLike, material: Material, lag: float = 0.25, wind: float = 0.08) -> Cloth:
    """Cloth from the head, which is seen from both sides whatever its material."""
    return Cloth(np.asarray(points), "head", material.but(translucency=0.15), lag, wind, flutter=0.4 * wind)


def ribbons(root: ArrayLike, length: float, material: Material) -> Pieces:
    """Two, from a knot at the back of the head."""
    down, across = np.linspace(0, 1, 18)[:, None], np.linspace(-1, 1, 3)
    half = across * (0.7 + 1.3 * np.sqrt(down))
    twist = 0.4 + 3 * down
    left = vectors(
        -9 * np.sqrt(down) + half * np.sin(twist),
        15 * down + half * np.cos(twist),
        -down * (length + 2 * half),
    )
    return [
        trailing(np.asarray(root) + left * (1, side, share), material, lag=0.36 * share, wind=0.16)
        for side, share in ((1, 1), (-1, 0.85))
    ]
