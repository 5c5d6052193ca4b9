"""Feathers: bent strips, cut to a vane by their texture and coloured by their tint."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.figures.cloth import Points
from songstage.engine.actors.figures.heads.parts import CENTIMETRE, LEFT, frames, pointed, shaded, strands
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors


@cache
def plumage() -> Material:
    along, across = np.linspace(0, 1, 384)[:, None], np.abs(np.linspace(-1, 1, 96))
    barb = (70 * along - 11 * across**0.8 + 0.37 * (np.arange(96) < 48)).astype(int)
    tone = Rng(0).field("barb", barb)
    edge = pointed(384, 0.62, 0.55)[:, None] * (0.97 - 0.14 * tone - 0.4 * (tone > 0.93))
    quill = across < 0.07 * (1.1 - along)
    tint = np.where(quill, 1.6, (0.72 + 0.4 * tone) * (0.6 + 0.5 * across))
    texture = Texture.of(tint, cover=smoothstep(-0.05, 0.05, edge - across))
    return Material((1, 1, 1), roughness=0.6, translucency=0.25, texture=texture, size=CENTIMETRE)


def feathers(
    paths: Points, width: ArrayLike, facing: ArrayLike, root: ArrayLike, tip: ArrayLike
) -> tuple[Mesh, Material]:
    """One along each of `paths` (feather, points, 3), shaded from the colour `root` to `tip`."""
    centres, side, front = frames(paths, facing)
    across, along = np.linspace(-1, 1, 3)[:, None], np.linspace(0.005, 0.995, paths.shape[1])[:, None]
    mesh = shapes.surface(
        centres + np.reshape(width, (-1, 1, 1, 1)) * (side * across - 0.35 * front * across**2)
    )
    uv = np.tile(vectors(0.5 + 0.495 * across.T, along, 0).reshape(-1, 3)[:, :2], (len(paths), 1))
    return shaded(
        mesh.mapped(uv), lerp(np.asarray(root), np.asarray(tip), smoothstep(0.3, 1, along)), 3
    ), plumage()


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
        paths = vectors(-reach * np.sin(angle), out + 0.33 * reach - 0.5 * order, reach * np.cos(angle))
        rows.append(
            strands(paths + np.asarray(root), 0.075 * length * pointed(8, 0.6), LEFT, 0.25, sharp=True)
        )
    return joined(rows)
