"""Feathers and tufts of fur: bent strips, cut to shape by their texture and coloured by their tint."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.figures.cloth import Points
from songstage.engine.actors.figures.heads.parts import (
    CENTIMETRE,
    FORWARD,
    LEFT,
    frames,
    pointed,
    shaded,
    strands,
)
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors


@cache
def plumage(eyed: bool = False) -> Material:
    """An `eyed` one has a peacock's spot, and loose barbs."""
    along, across = np.linspace(0, 1, 384)[:, None], np.abs(np.linspace(-1, 1, 96))
    barbs = 70 * along - 11 * across**0.8 + 0.37 * (np.arange(96) < 48)
    tone = Rng(0).field("barb", barbs.astype(int))
    edge = pointed(384, 0.76 if eyed else 0.62, 0.5)[:, None] * (0.97 - 0.12 * tone - 0.3 * (barbs % 1 < 0.4))
    tint = np.where(across < 0.07 * (1.1 - along), 1.6, (0.72 + 0.4 * tone) * (0.6 + 0.5 * across))
    if eyed:
        ring = np.hypot(across / (0.56 - 1.6 * (along - 0.79)).clip(0.1), (along - 0.79) / 0.12) + 0.1 * tone
        tint = np.where(
            ring < 1,
            np.interp(ring, (0.4, 0.45, 0.7, 0.75, 0.85, 0.9), (0.02, 2, 1.5, 0.25, 0.25, 1.1))
            * (0.8 + 0.3 * tone),
            0.55 * tint,
        )
    return _cut(tint, edge - across)


@cache
def fur() -> Material:
    """A tuft, whose hairs gather to a few points."""
    along, across = np.linspace(0, 1, 192)[:, None], np.linspace(-1, 1, 128)
    hair = across / (np.sin(np.pi * lerp(0.25, 0.93, along)) ** 0.8)
    tone = Rng(0).field("hair", np.floor(22 * hair))
    length = 1 - 0.4 * np.abs(hair) ** 1.5 - 0.3 * np.abs((2.5 * hair + 0.5) % 1 - 0.5) - 0.07 * tone
    return _cut(0.75 + 0.4 * tone, np.minimum(3 * (length - along), 0.95 - np.abs(hair))).but(roughness=0.9)


def _cut(tint: Points, inside: Points) -> Material:
    texture = Texture.of(tint, cover=smoothstep(-0.05, 0.05, inside))
    return Material((1, 1, 1), roughness=0.7, translucency=0.25, texture=texture, size=CENTIMETRE)


def vanes(paths: Points, width: ArrayLike, facing: ArrayLike, root: ArrayLike, tip: ArrayLike) -> Mesh:
    """A strip along each of `paths` (strip, points, 3), shaded from the colour `root` to `tip`."""
    centres, side, front = frames(paths, facing)
    across, along = np.linspace(-1, 1, 3)[:, None], np.linspace(0.005, 0.995, paths.shape[1])[:, None]
    mesh = shapes.surface(
        centres + np.reshape(width, (-1, 1, 1, 1)) * (side * across - 0.35 * front * across**2)
    )
    uv = np.tile(vectors(0.5 + 0.495 * across.T, along, 0).reshape(-1, 3)[:, :2], (len(paths), 1))
    return shaded(mesh.mapped(uv), lerp(np.asarray(root), np.asarray(tip), smoothstep(0.2, 0.85, along)), 3)


def fan(
    centre: ArrayLike,
    angles: Points,
    inner: float,
    outer: ArrayLike,
    sweep: float = 0.0,
    curl: float = 0.0,
    count: int = 8,
) -> Points:
    """Paths that radiate across the figure, at `angles` from upright. Their tips lie `sweep` further back."""
    along = np.linspace(0, 1, count)
    radius = lerp(inner, np.reshape(outer, (-1, 1)), along)
    angle = angles[:, None] * (1 + curl * along**2)
    return np.asarray(centre) + vectors(-sweep * along**2, radius * np.sin(angle), radius * np.cos(angle))


def wing(root: ArrayLike, length: float) -> Mesh:
    """A left wing of carved feathers in two rows, swept up and back."""
    order, along = np.linspace(0, 1, 7)[:, None], np.linspace(0, 1, 8)
    angle = 0.75 + 1.15 * order - 0.55 * along**2
    rows = []
    for share, out in (1, 0), (0.55, 0.6):
        reach = share * length * (1 - 0.55 * order) * along
        paths = vectors(
            out - 0.75 * reach * np.sin(angle) - order,
            out + 0.75 * reach * np.sin(angle),
            reach * np.cos(angle),
        )
        rows.append(
            strands(
                paths + np.asarray(root), 0.075 * length * pointed(8, 0.6), FORWARD + LEFT, 0.25, sharp=True
            )
        )
    return joined(rows)
