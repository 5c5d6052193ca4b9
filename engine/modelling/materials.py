"""Common materials. Each takes a linear colour, and `Material.but` changes the rest."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, smoothstep
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.noise import Image, fractal, gap_between_cells
from songstage.engine.rng import Rng

SIDE = 256  # texels
V, U = (np.indices((SIDE, SIDE)) + 0.5) / SIDE  # each texel's texture coordinates


@cache
def noise(name: str, lowest: float = 3, falloff: float = 1.6, stretch: float = 1.0) -> Image:
    """`fractal` at the size of a texture. `stretch` lengthens it along v."""
    return fractal(name, (SIDE, SIDE), lowest, falloff, stretch)


def polished(colour: ArrayLike = (0.9, 0.9, 0.9)) -> Material:
    return Material(colour, roughness=0.16, metal=1)


def brushed(colour: ArrayLike = (0.6, 0.6, 0.6)) -> Material:
    return Material(colour, roughness=0.4, metal=1, texture=_brushing(), size=0.8)


def porcelain(colour: ArrayLike = (0.85, 0.83, 0.8)) -> Material:
    return Material(colour, roughness=0.15)


def plaster(colour: ArrayLike = (0.6, 0.57, 0.52)) -> Material:
    return Material(colour, roughness=0.9, texture=_mottling(), size=2.5)


def stone(colour: ArrayLike = (0.35, 0.33, 0.3)) -> Material:
    return Material(colour, roughness=0.8, texture=_rock(), size=2.0)


def marble(colour: ArrayLike = (0.75, 0.73, 0.7)) -> Material:
    return Material(colour, roughness=0.2, texture=_veins(), size=2.0)


def masonry(colour: ArrayLike = (0.4, 0.36, 0.3), course: float = 0.4) -> Material:
    """Blocks in running bond, in courses `course` metres high."""
    return Material(colour, roughness=0.85, texture=_blocks(), size=8 * course)


def wood(colour: ArrayLike = (0.25, 0.13, 0.06)) -> Material:
    """The grain runs along v."""
    return Material(colour, roughness=0.45, texture=_grain(0), size=(0.8, 1.6))


def planks(colour: ArrayLike = (0.25, 0.13, 0.06), width: float = 0.18) -> Material:
    return Material(colour, roughness=0.4, texture=_grain(6), size=(6 * width, 16 * width))


def cloth(colour: ArrayLike) -> Material:
    return Material(colour, roughness=1, translucency=0.15, texture=_weave(), size=0.25)


def foliage(colour: ArrayLike = (0.08, 0.2, 0.03)) -> Material:
    return Material(colour, roughness=0.55, translucency=0.7)


def glass(colour: ArrayLike = (0.7, 0.8, 0.8)) -> Material:
    return Material(colour, roughness=0.08, opacity=0.08)


def water(colour: ArrayLike = (0.004, 0.012, 0.016)) -> Material:
    """A level surface at z = 0, where it can mirror what stands on it."""
    return Material(colour, roughness=0.08, texture=_ripples(), size=5.0, flow=(0.02, 0.013), projected=True)


def glowing(colour: ArrayLike, glow: float = 6.0) -> Material:
    """Only the colour's hue and saturation count: `glow` is the brightest channel's radiance."""
    return Material(np.asarray(colour) / max(float(np.max(colour)), 1e-6), roughness=1, glow=glow)


@cache
def _brushing() -> Texture:
    lines = noise("brushing", 20, 0.6, stretch=40)
    return Texture.of(1 + 0.06 * lines + 0.05 * noise("mottle"), roughness=1 + 0.15 * lines)


@cache
def _mottling() -> Texture:
    return Texture.of(1 + 0.08 * noise("mottle"), height=0.0002 * noise("grit", 12, 1.0))


@cache
def _rock() -> Texture:
    relief = noise("relief", 3, 1.9) - 0.6 * np.abs(noise("ledges", 4, 2.2))
    cracks = smoothstep(0.06, 0, gap_between_cells(U + 0.015 * relief, V + 0.015 * noise("mottle"), 4))
    cracks *= smoothstep(-0.3, 0.8, noise("patches", 2, 2.5))
    tint = (1.05 + 0.12 * relief + 0.1 * noise("grit", 12, 1.0)) * (1 - 0.5 * cracks)
    return Texture.of(tint, height=0.005 * (relief - cracks))


@cache
def _veins() -> Texture:
    vein = smoothstep(0.22, 0, np.abs(np.sin(TAU * (U + V) + 1.3 * noise("relief", 2, 2.1))))
    return Texture.of((1 + 0.07 * noise("mottle")) * (1 - 0.4 * vein), roughness=1 + 0.2 * noise("mottle"))


@cache
def _blocks() -> Texture:
    course = np.floor(8 * V)
    along = 4 * U + course / 2 + 0.3 * Rng(0).field("bond", course)
    joint = np.minimum(2 * np.minimum(along % 1, -along % 1), np.minimum(8 * V % 1, -8 * V % 1))
    face = smoothstep(0.01, 0.06, joint + 0.008 * noise("mottle"))
    tone = 0.78 + 0.44 * Rng(0).field("block", course, np.floor(along) % 4)
    tint = tone * (0.5 + 0.5 * face) * (1 + 0.1 * noise("mottle") + 0.06 * noise("grit", 12, 1.0))
    return Texture.of(tint, height=0.003 * face + 0.0009 * noise("relief", 3, 1.6))


@cache
def _grain(boards: int) -> Texture:
    board = np.floor(boards * U)
    rings = np.sin(TAU * (24 * U + 0.8 * noise("rings", 2, 2.6, stretch=3) + 7 * Rng(0).field("cut", board)))
    fibres = noise("fibres", 10, 0.9, stretch=14)
    tint = (1 + 0.12 * rings + 0.12 * fibres) * (0.75 + 0.5 * Rng(0).field("board", board) if boards else 1)
    if not boards:
        return Texture.of(tint, roughness=1 + 0.15 * fibres)
    ends = (V + Rng(0).field("end", board)) % 1
    face = smoothstep(0, 0.05, np.minimum(boards * U % 1, -boards * U % 1)) * smoothstep(0, 0.006, ends)
    return Texture.of(tint * (0.25 + 0.75 * face), height=0.002 * face, roughness=1 + 0.15 * fibres)


@cache
def _weave() -> Texture:
    threads = np.sin(32 * TAU * U) * np.sin(32 * TAU * V)
    slubs = noise("fibres", 10, 0.9, stretch=14)
    return Texture.of(1 + 0.1 * threads + 0.06 * (slubs + slubs.T))


@cache
def _ripples() -> Texture:
    return Texture.of(np.ones_like(U), height=0.0012 * noise("ripples", 5, 3.2))
