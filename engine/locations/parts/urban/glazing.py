"""Pictures of what is behind glass: rooms, shops, and the floors of far towers."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.interiors.group import Group
from songstage.engine.locations.parts.urban.finishes import COOL, LAMP, WARM, shining
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices

PICTURES = 8  # side by side in a texture
_V, _ALONG = (np.indices((128, 128 * PICTURES)) + 0.5) / 128
_PICTURE, _U = np.divmod(_ALONG, 1)
_CARD = shapes.card(1, 1)


def panes(rng: Rng, poses: Matrices, light: ArrayLike, material: Material) -> Group:
    """A unit card at each of `poses` (n, 4, 4), with any one picture. `light` is (n, 3) or (3,)."""
    count = len(poses)
    picture = np.floor(PICTURES * rng.field("picture", np.arange(count)))
    uv = 0.01 + 0.98 * _CARD.vertices["uv"] + np.outer(picture, (1, 0))[:, None]
    mesh = _CARD.transformed(poses).mapped(uv.reshape(-1, 2) / (PICTURES, 1))
    return shining(mesh.tinted(np.broadcast_to(light, (count, 3)).repeat(4, axis=0)), 1.0, None, material)


@cache
def rooms() -> Material:
    """Sash windows with curtains, blinds and plants."""
    lamp, blind, drawn, plant = (Rng(1).field(it, _PICTURE) for it in ("lamp", "blind", "drawn", "plant"))
    light = 0.35 + 1.1 * np.exp(-((_U - lamp) ** 2 + (_V - 0.65) ** 2) / 0.18)
    curtain = abs(_U - 0.5) > 0.42 - 0.4 * drawn * smoothstep(0.2, 1, _V)
    light *= np.where(curtain & (_PICTURE % 2 == 0), 0.4 + 0.12 * np.sin(60 * _U), 1)
    light *= np.where((0.8 * blind < _V) & (_PICTURE % 2 == 1), 0.5 + 0.25 * np.sin(14 * TAU * _V), 1)
    leaf = _U - 0.3 - 0.4 * lamp + 1.5j * (_V - 0.1)
    light *= np.where((abs(leaf) < 0.2 + 0.12 * np.sin(13 * np.angle(leaf))) & (plant < 0.45), 0.05, 1)
    bars = (
        (abs(_U - 0.5) > 0.45) | (abs(_V - 0.5) > 0.465) | (abs(_V - 0.5) < 0.018) | (abs(_U - 0.5) < 0.015)
    )
    return LAMP.but(roughness=0.3, metal=0, texture=Texture.of(np.where(bars, 0.01, light)))


@cache
def shops() -> Material:
    """Shelves of goods under a lit ceiling, or a counter with lamps and bottles."""
    rng, shelf = Rng(2), np.floor(6.5 * _V)
    along = _ALONG * (14 + 12 * rng.field("pitch", shelf, _PICTURE))
    tall, tone = (rng.field(name, along, shelf) for name in ("tall", "tone"))
    goods = (0.35 + 0.5 * tall > 6.5 * _V % 1) & (along % 1 < 0.75) & (_V < 0.76) & (tall > 0.15)
    dyes = 0.2 + 0.17 * np.cos(TAU * (rng.field("hue", along / 3, shelf)[..., None] + (0, 0.12, 0.3)))
    wall = (0.3 + 1.0 * _V**1.5) * np.where((6.5 * _V % 1 < 0.12) & (_V < 0.76), 0.1, 1)
    light = np.where(goods[..., None], dyes * (0.3 + 1.3 * tone[..., None]), wall[..., None])
    bar, globe = _PICTURE % 2 == 1, np.hypot((3 * _U % 1 - 0.5) / 3, _V - 0.82)
    stools = (abs(4 * _U % 1 - 0.5) < np.where(_V > 0.2, 0.25, 0.04)) & (_V < 0.24)
    light *= np.where(bar, np.where(_V < 0.36, 0.12, 0.55), 1)[..., None]
    light = np.where((bar & (_V < 0.31))[..., None], np.where(stools, 0.01, 0.7 * _V)[..., None], light)
    light += (bar * 2 * smoothstep(0.05, 0.035, globe))[..., None]
    frame = (abs(_U - 0.5) > 0.48) | (abs(_V - 0.5) > 0.485) | (abs(_U - 0.5) < 0.008)
    return LAMP.but(roughness=0.3, metal=0, texture=Texture.of(np.where(frame[..., None], 0.01, light)))


@cache
def floors(pattern: int, day: bool) -> Material:
    """A tower's wall, with punched windows (0), ribbons (1) or piers (2)."""
    rng, column, storey = Rng(pattern), np.floor(32 * U), np.floor(32 * V)
    wide, tall = ((0.5, 0.5), (0.9, 0.4), (0.5, 0.78))[pattern]
    glass = (wide > 32 * U % 1) & (tall > 32 * V % 1)
    busy = rng.field("room", column // (1 + 2 * (pattern == 1)), storey) * rng.field("floor", storey) ** 0.35
    light = smoothstep(0.3, 0.9, busy)[..., None] * np.where(
        rng.field("hue", column // 4, storey)[..., None] < (0.85, 0.3, 0.65)[pattern], WARM, COOL
    )
    if day:
        texture = Texture.of(np.where(glass[..., None], 0.25 + 1.7 * light**2, 0.8))
        return Material((0.3, 0.3, 0.3), 0.6, glow=0.1, texture=texture, size=(48, 70), projected=True)
    texture = Texture.of(np.where(glass[..., None], lerp(0.002, 2.0, light), 0.012))
    return Material((0.5, 0.5, 0.5), 0.8, glow=1.8, texture=texture, size=(48, 70), projected=True)
