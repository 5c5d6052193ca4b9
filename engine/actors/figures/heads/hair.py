"""Hair: combed over the scalp, and hanging as cloth."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.figures.heads.face import SCALP
from songstage.engine.actors.figures.heads.parts import (
    CENTIMETRE,
    ENLARGED,
    FORWARD,
    Pieces,
    both,
    frames,
    trailing,
)
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors


@cache
def _texture(loose: bool) -> Texture:
    down, across = np.linspace(0, 1, 128)[:, None], np.arange(256)
    fibre = materials.noise("hair", 30, 0.7, stretch=40)[::2]
    aside = np.abs(across % 16 / 7.5 - 1)
    ends = 0.98 - 0.22 * Rng(0).field("lock", across // 16) - 0.3 * aside**1.5 + 0.03 * fibre[0]
    cover = smoothstep(-0.02, 0.02, ends - down) if loose else None
    return Texture.of((1 + 0.28 * fibre) * (1.15 - 0.55 * aside**2), height=0.0008 * fibre, cover=cover)


def hair_material(colour: ArrayLike, length: float = 0.0) -> Material:
    """Given a `length`, it thins to separate locks that end that far from their roots."""
    size = (0.3, ENLARGED * CENTIMETRE * length) if length else (0.16, 0.3)
    return Material(colour, roughness=0.42, texture=_texture(length > 0), size=size)


def long_hair(colour: ArrayLike, length: float, top: float = 22) -> Pieces:
    """Two layers that hang round the sides and the back, from the crown or from a hat at the height `top`."""
    layers: Pieces = []
    for share, out in (1.0, 0.0), (0.7, 0.9):
        around, end = np.radians(np.linspace(62 + 9 * out, 298 - 9 * out, 46)), 14 - share * length
        outline = shapes.curve(
            [(0.3, 21.6), (5.4, 20.3), (8.4, 15.5), (9.6, 8), (11.4, -2), (15, end / 2 - 2), (18, end)], 25
        )
        radius, z = outline[outline[:, 1] < top].T[..., None]
        fall = smoothstep(16, -12, z)
        radius = (
            radius
            + out * (0.4 + fall)
            + (0.2 + 0.8 * fall) * np.sin(13 * around + 2 * out + 1.3 * np.sin(z / 5))
        )
        behind = 3 * smoothstep(4, -14, z) * (1 + np.cos(around)) + 2 * fall
        points = vectors(
            0.7 + 1.13 * radius * np.cos(around) - behind, radius * np.sin(around), z + 0.4 * out
        )
        reach = np.linalg.norm(np.diff(points, axis=0), axis=-1).mean(axis=1).sum()
        layers.append(trailing(points, hair_material(colour, 1.01 * reach), lag=0.3 * share, wind=0.04))
    return layers


def combed(colour: ArrayLike, height: float = 1.0) -> tuple[Mesh, Material]:
    """Waves from a centre parting, drawn back over the ears to the nape. Under a hat, `height` is less."""
    front = [(0, 16), (30, 14.9), (60, 11), (80, 5.5), (110, 0.5), (180, -1.5)]
    middle = [(0, 20.9), (88, 19.6), (105, 16.5), (125, 12), (150, 8), (180, 6)]
    back = [(180, 20.9), (180, 20), (180, 18), (180, 15), (180, 12), (180, 9)]
    guides = shapes.curve([front, middle, back], 20)
    places = np.concatenate(
        [np.linspace(guides[0], guides[1], 21, axis=1), np.linspace(guides[1], guides[2], 7, axis=1)[:, 1:]],
        axis=1,
    )
    along, across = np.linspace(0, 1, 20)[:, None], np.arange(27)
    wave = np.abs(np.sin(np.pi * across / 4))
    body = (
        smoothstep(-0.02, 0.12, along)
        * smoothstep(0, 1.5, across)
        * (0.75 + 0.45 * wave + 0.15 * np.sin(14 * along + across / 4))
    )
    lift = 0.03 + body * lerp(1, height, smoothstep(11, 14, places[..., 1]))
    mesh = shapes.surface(SCALP.on(places, lift)).flipped().tinted(np.tile(0.6 + 0.6 * wave, 20)[:, None])
    return both(mesh), hair_material(colour)


def braid(controls: ArrayLike, radius: float, turns: int) -> Mesh:
    count = 5 * turns
    centres, side, front = (it[:, 0] for it in frames(shapes.curve(controls, count), FORWARD))
    phase = TAU * (np.linspace(0, turns / 1.5, count) + np.arange(3)[:, None] / 3)[..., None]
    return shapes.tube(
        centres + radius * (0.62 * side * np.sin(phase) + 0.35 * front * np.sin(2 * phase)),
        0.52 * radius * np.linspace(1, 0.7, count),
        5,
    )


def ponytail(root: ArrayLike, colour: ArrayLike, length: float) -> Pieces:
    down, around = np.linspace(0, 1, 16)[:, None], np.linspace(0, TAU, 21)
    radius = (1.3 + 3.2 * np.sin(2.2 * down)) * (1 + 0.2 * np.sin(5 * around + 3 * down))
    points = vectors(
        radius * np.cos(around) - 8 * np.sin(1.8 * down), radius * np.sin(around), -length * down
    )
    return [trailing(points + np.asarray(root), hair_material(colour, 1.06 * length), lag=0.32, wind=0.1)]
