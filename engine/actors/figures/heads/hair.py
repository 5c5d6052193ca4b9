"""Hair: combed over the scalp, and hanging as cloth."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.figures.heads.face import SCALP
from songstage.engine.actors.figures.heads.parts import (
    CENTIMETRE,
    FORWARD,
    Pieces,
    both,
    frames,
    pointed,
    strands,
    trailing,
)
from songstage.engine.easing import TAU, smoothstep
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors


@cache
def _texture() -> Texture:
    down, across = np.linspace(0, 1, 128)[:, None], np.arange(256)
    fibre = materials.noise("hair", 14, 0.7, stretch=30)[::2]
    lock = across // 16
    ends = (
        0.98
        - 0.22 * Rng(0).field("lock", lock)
        - 0.3 * np.abs(across % 16 / 7.5 - 1) ** 1.5
        + 0.03 * fibre[0]
    )
    tint = (1 + 0.28 * fibre) * (1.15 - 0.55 * np.abs(across % 16 / 7.5 - 1) ** 2)
    return Texture.of(tint, height=0.0012 * fibre, cover=smoothstep(-0.02, 0.02, ends - down))


def hair_material(colour: ArrayLike, length: float) -> Material:
    """It thins to separate locks, which end `length` from their roots."""
    return Material(colour, roughness=0.5, texture=_texture(), size=(0.3, CENTIMETRE * length))


def long_hair(colour: ArrayLike, length: float, parted: float = 62) -> Pieces:
    """Two layers, that hang from the crown round the back, to within `parted` degrees of the nose."""
    layers: Pieces = []
    for share, out in (1.0, 0.0), (0.68, 0.9):
        around = np.radians(np.linspace(parted + 9 * out, 360 - parted - 9 * out, 49))
        outline = shapes.curve(
            [
                (0.3, 21.6),
                (5.4, 20.3),
                (8.6, 15.5),
                (9.6, 8),
                (10.6, -2),
                (13, (17 - share * length) / 2 - 4),
                (15, 14 - share * length),
            ],
            22,
        )
        radius, z = outline.T[..., None]
        fall = smoothstep(16, -12, z)
        radius = (
            radius
            + out * (0.4 + fall)
            + (0.2 + 0.8 * fall) * np.sin(15 * around + 2 * out + 1.3 * np.sin(z / 5))
        )
        behind = 7 * smoothstep(4, -14, z) * (1 + np.cos(around)) + 3 * fall
        points = vectors(
            0.7 + 1.13 * radius * np.cos(around) - behind, radius * np.sin(around), z + 0.4 * out
        )
        reach = np.linalg.norm(np.diff(points, axis=0), axis=-1).mean(axis=1).sum()
        layers.append(trailing(points, hair_material(colour, 1.01 * reach), lag=0.3 * share, wind=0.04))
    return layers


def combed() -> Mesh:
    """Sculpted waves from a centre parting, drawn back over the ears."""
    start = np.linspace(0, 1, 9)[:, None, None]
    front = [(0, 16.6), (30, 15.2), (62, 11.5), (88, 6.8), (130, 4.5), (176, 7)]
    back = [(176, 20.4), (160, 20), (150, 18.5), (155, 16), (168, 14), (178, 12)]
    middle = [(0, 20.6), (70, 19.8), (105, 17), (125, 13), (150, 10), (178, 10)]
    places = shapes.curve(np.stack([front, middle, back], axis=1), len(start)).swapaxes(0, 1)
    paths = SCALP.on(shapes.curve(places, 16), 0.35)
    return both(strands(paths, 1.25 * pointed(16, 0.4, 0.3), paths - (0, 0, 9), 0.7))


def braid(controls: ArrayLike, radius: float, turns: int) -> Mesh:
    count = 7 * turns
    centres, side, front = (it[:, 0] for it in frames(shapes.curve(controls, count), FORWARD))
    phase = TAU * (np.linspace(0, turns / 1.5, count) + np.arange(3)[:, None] / 3)[..., None]
    return shapes.tube(
        centres + radius * (0.62 * side * np.sin(phase) + 0.35 * front * np.sin(2 * phase)), 0.52 * radius, 5
    )


def ponytail(root: ArrayLike, colour: ArrayLike, length: float) -> Pieces:
    down, around = np.linspace(0, 1, 16)[:, None], np.linspace(0, TAU, 21)
    radius = (1.3 + 3.2 * np.sin(2.2 * down)) * (1 + 0.2 * np.sin(5 * around + 3 * down))
    points = vectors(
        radius * np.cos(around) - 8 * np.sin(1.8 * down), radius * np.sin(around), -length * down
    )
    return [trailing(points + np.asarray(root), hair_material(colour, 1.06 * length), lag=0.32, wind=0.1)]
