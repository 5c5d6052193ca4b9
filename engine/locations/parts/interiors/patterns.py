"""The patterned finishes of a studio set."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.interiors.finishes import GLOSS, WHITE, finish
from songstage.engine.modelling import materials
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.noise import gap_between_cells
from songstage.engine.rng import Rng

BLACK = 0.015


def _two_tone(wave: np.ndarray) -> Texture:
    """White where `wave` is above 0, and black below."""
    return Texture.of(lerp(BLACK, 1, smoothstep(-0.04, 0.04, wave)))


def _terrazzo() -> Texture:
    tint = np.ones((*U.shape, 3))
    chips = np.array(
        [(0.7, 0.2, 0.1), (0.04, 0.04, 0.05), (0.9, 0.55, 0.15), (0.1, 0.3, 0.3), (0.6, 0.55, 0.5)]
    )
    sides = TAU * np.arange(5)[:, None, None] / 5
    for cells in (17, 7):
        rng, cell = Rng(cells), (np.floor(cells * U), np.floor(cells * V))
        x, y = (cells * it % 1 - 0.3 - 0.4 * rng.field(axis, *cell) for axis, it in (("x", U), ("y", V)))
        angle = sides + 1.2 * rng.field("angle", *cell, 5 * sides)
        inside = (x * np.cos(angle) + y * np.sin(angle)).max(axis=0) < 0.25 * rng.field("size", *cell)
        tint[inside] = chips[(5 * rng.field("colour", *cell)).astype(int)][inside]
    return Texture.of(tint)


def _tiles() -> Texture:
    """Glazed by hand, so each has its own tone and tilt."""
    face = smoothstep(0.5, 0.44, np.maximum(np.abs(8 * U % 1 - 0.5), np.abs(8 * V % 1 - 0.5)))
    tone = 0.82 + 0.26 * Rng(0).field("tone", np.floor(8 * U), np.floor(8 * V))
    return Texture.of(lerp(0.55, tone, face), height=0.0012 * face + 0.0004 * noise("ripples", 5, 3.2))


def _dashes() -> Texture:
    rng, cell = Rng(0), (np.floor(4 * U), np.floor(4 * V))
    turned = ((4 * U % 1 - 0.5) + 1j * (4 * V % 1 - 0.5)) * np.exp(1j * TAU * rng.field("turn", *cell))
    curl = turned.imag - 0.08 * np.sin(12 * turned.real)
    return _two_tone(4 * (np.hypot((np.abs(turned.real) - 0.28).clip(0), curl) - 0.075))


# Rings round a lathe or a tube, and level bands on a slab.
striped = finish(lambda: GLOSS.but(texture=_two_tone(np.sin(TAU * V)), size=0.42))
chequered = finish(lambda: GLOSS.but(texture=_two_tone(np.sin(TAU * U) * np.sin(TAU * V)), size=1.3))
gridded = finish(
    lambda: GLOSS.but(
        texture=_two_tone(0.98 - np.maximum(np.cos(TAU * U), np.cos(TAU * V))), size=0.42, roughness=0.9
    )
)
dashed = finish(lambda: GLOSS.but(texture=_dashes(), size=1.5, roughness=0.9))
terrazzo = finish(lambda: GLOSS.but(texture=_terrazzo(), size=1.5, projected=True))
tiled = finish(lambda: GLOSS.but(texture=_tiles(), size=1.8, roughness=0.25, projected=True))
stucco = finish(lambda: Material(WHITE, roughness=0.85))


def pool_water(colour: ArrayLike) -> Material:
    """Opaque, with a net of caustics painted on it."""
    return materials.water(colour).but(texture=_caustics(), size=3.5, flow=(0.03, 0.018))


@cache
def _caustics() -> Texture:
    gap = gap_between_cells(U + 0.025 * noise("ripples", 5, 3.2), V + 0.025 * noise("swell", 5, 3.2), 6)
    net = np.exp(-gap / 0.09)[..., None]
    return Texture.of(
        lerp(np.array([0.35, 0.75, 0.85]), 2.0, net * (1, 0.6, 0.45)),
        height=0.0006 * noise("ripples", 5, 3.2),
    )
