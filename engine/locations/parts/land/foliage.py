"""Cut-out pictures of leaves, fronds and grasses. Each grows up from the middle of its bottom edge."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.land.arrays import draws
from songstage.engine.locations.parts.land.picture import Picture, bent
from songstage.engine.modelling.material import Texture

TILES = np.array([0, -1, -1j, -1 - 1j])  # where to draw a thing again, so that the picture tiles
BLOSSOM = (0.45, 0.13, 0.22), (0.52, 0.33, 0.38)  # the extremes of its colour
STALK = (0.16, 0.3, 0.07)


def _twigs(picture: Picture, pairs: int, points: int, colour: ArrayLike = 0.12) -> Any:
    """Draws a stem with side shoots, and returns the shoots (shoots, points)."""
    share = np.linspace(0.08, 1, 2 * pairs + 1)
    sides = (-1) ** np.arange(len(share)) * (share < 1)
    length = (0.47 - 0.15 * share) * draws(picture.rng, "length", len(share), 0.6, 1)
    reaches = length * 1j * np.exp(1j * sides * (1.2 - 0.65 * share))
    shoots = bent(0.5 + 0.58j * share, reaches, -0.5 * sides, points)
    picture.stems(bent(0.5, 0.62j, 0), 0.016, colour)
    picture.stems(shoots, 0.009, colour)
    return shoots


@cache
def leaf_spray(length: float = 0.09, breadth: float = 0.6) -> Texture:
    picture = Picture("leaves")
    shoots = _twigs(picture, 4, 8)
    along, roots = np.diff(shoots), shoots[:, 1:]
    turn = (-1) ** np.arange(roots.shape[1]) * draws(picture.rng, "turn", roots.shape, 0.3, 1.3)
    size = length * draws(picture.rng, "size", roots.shape, 0.65, 1.1)
    picture.leaves(roots, size * np.exp(1j * (np.angle(along) + turn)), breadth, picture.tones(roots.shape))
    return picture.texture()


@cache
def needle_spray() -> Texture:
    picture = Picture("needles")
    shoots = _twigs(picture, 5, 8)
    along, roots = np.diff(shoots), shoots[:, 1:]
    turn = (-1) ** np.arange(7) * draws(picture.rng, "turn", roots.shape, 0.3, 0.8)
    sprigs = bent(roots, 0.1 * np.exp(1j * (np.angle(along) + turn)), -turn, 8)
    needles = 0.024 * np.exp(1j * (np.angle(np.diff(sprigs))[..., None] + (-0.8, 0.8)))
    picture.leaves(sprigs[..., 1:, None], needles, 0.36, picture.tones((*roots.shape, 1, 1)))
    return picture.texture()


@cache
def bamboo_spray() -> Texture:
    picture = Picture("bamboo")
    shoots = 0.5 + 0.78 * (_twigs(picture, 3, 3, 0.4) - 0.5)
    fan = np.linspace(-0.75, 0.75, 3) + draws(picture.rng, "fan", (len(shoots), 2, 3), -0.25, 0.25)
    reaches = draws(picture.rng, "size", fan.shape, 0.15, 0.23) * np.exp(
        1j * (np.angle(np.diff(shoots))[..., None] + fan)
    )
    picture.leaves(shoots[:, 1:, None], reaches, 0.15, picture.tones(fan.shape))
    return picture.texture()


@cache
def blossom_spray() -> Texture:
    picture = Picture("blossom", 0.9)
    stalks = _twigs(picture, 4, 7, 0.03)[:, 1:, None]
    shape = (*stalks.shape[:2], 2)
    centres = stalks + draws(picture.rng, "out", shape, 0.02, 0.075) * np.exp(
        1j * draws(picture.rng, "turn", shape, 0, TAU)
    )
    petals = 0.026 * np.exp(1j * (TAU * np.arange(5) / 5 + 40 * centres.real[..., None]))
    tones = lerp(np.array([0.85, 0.55, 0.65]), 1.25, draws(picture.rng, "tone", (*shape, 1, 1)))
    picture.leaves(centres[..., None], petals, 0.9, tones, blunt=1.5)
    picture.fill(centres[..., None] + 0.22 * petals, (0.7, 0.2, 0.25))
    return picture.texture()


@cache
def frosted_spray() -> Texture:
    picture = Picture("frost", 0.9)
    shoots = _twigs(picture, 5, 8, 0.3)
    along, roots = np.diff(shoots), shoots[:, 1:]
    turn = (-1) ** np.arange(7) * draws(picture.rng, "turn", roots.shape, 0.4, 0.9)
    picture.stems(bent(roots, 2.2 * along * np.exp(1j * turn), -turn, 4), 0.012, 1.0)
    picture.stems(shoots + 0.005j, 0.014, 1.1)
    return picture.texture()


@cache
def frond(pairs: int = 17, teeth: int = 11, snowy: bool = False) -> Texture:
    """A fern's frond or a conifer's bough. A snowy one has its own colours."""
    green = np.array((0.02, 0.055, 0.04) if snowy else (1, 1, 1))
    picture = Picture("frond", 0.35 if snowy else 0.7)
    share = np.linspace(0.08, 0.95, pairs)[:, None]
    length = 0.47 * np.sin(np.pi * share**0.62) ** 0.85 * draws(picture.rng, "length", (pairs, 2), 0.82, 1)
    sides = np.array([1, -1])
    ribs = bent(0.5 + 1j * share, length * 1j * np.exp(1.4j * sides), -0.35 * sides, teeth + 1)
    tones = green * picture.tones(ribs.shape[:2], 0.7) * (0.65 + 0.5 * share[..., None])
    reaches = (
        np.exp(1j * (np.angle(np.diff(ribs))[..., None] + sides))
        * np.linspace(0.5, 0.14, teeth)[:, None]
        / pairs
    )
    picture.leaves(ribs[..., :-1, None], reaches, 0.9, tones[:, :, None, None])
    picture.stems(ribs, 0.42 / pairs, tones)
    picture.stems(bent(0.5, 0.98j, 0), 0.025, 0.45 * green)
    if snowy:
        lumps = ribs[1:-1, :, : round(0.6 * teeth)]
        radius = (
            draws(picture.rng, "lump", (*lumps.shape, 1), 0.3, 1)
            * np.linspace(0.09, 0.03, lumps.shape[-1])[:, None]
        )
        picture.fill(lumps[..., None] + radius * np.exp(1j * np.linspace(0, TAU, 12)), (0.8, 0.83, 0.88))
    return picture.texture()


def _blades(
    picture: Picture,
    count: int,
    tallest: float,
    width: float,
    colour: ArrayLike,
    bend: float,
    foot: float = 0.3,
) -> Any:
    """Draws a tuft, and returns its blades (count, points)."""
    across, length, curl = draws(picture.rng, f"blades {count}", (3, count), -1, 1)
    reaches = tallest * (0.78 + 0.22 * length - 0.12 * across**2) * 1j * np.exp(-1j * (0.4 - foot) * across)
    blades = bent(
        0.5 + foot * across, reaches, bend * (curl - 0.3 * across * curl**2) * (1 - 0.6 * across**2)
    )
    picture.stems(blades, width, picture.tones((count,)) * colour)
    return blades


@cache
def grass() -> Texture:
    picture = Picture("grass")
    _blades(picture, 46, 1.0, 0.02, 1.0, 0.65)
    _blades(picture, 30, 0.55, 0.022, 0.8, 1.3)
    return picture.texture()


@cache
def ears() -> Texture:
    """Stalks that end in ears of grain."""
    picture = Picture("ears")
    _blades(picture, 36, 0.6, 0.016, 0.6, 1.0)
    _spikes(picture, _blades(picture, 24, 0.84, 0.008, 0.8, 0.45), 0.11, 1.25, bristles=True)
    return picture.texture()


@cache
def spires(colour: tuple[float, float, float]) -> Texture:
    """Spikes of small flowers, as lavender and lupins have, in their own colours."""
    picture = Picture("spires", colour)
    _blades(picture, 40, 0.5, 0.02, STALK, 1.0)
    _spikes(picture, _blades(picture, 30, 0.76, 0.009, STALK, 0.45), 0.19, colour, bristles=False)
    return picture.texture()


def _spikes(picture: Picture, stalks: Any, length: float, colour: ArrayLike, bristles: bool) -> None:
    along = np.exp(1j * np.angle(stalks[:, -1] - stalks[:, -2]))
    grains = bent(stalks[:, -1], length * along, 0, 10)[..., None]
    reaches = (
        along[:, None, None]
        * np.exp(0.6j * np.array([-1, 1]))
        * np.linspace(0.16, 0.09, 10)[:, None]
        * length
    )
    if bristles:
        picture.stems(bent(grains, 1.6 * reaches + 0.035j, 0, 3), 0.002, colour)
    picture.leaves(grains, reaches, 0.6, picture.tones(reaches.shape, 0.7) * colour)


@cache
def litter() -> Texture:
    """Fallen leaves, which tile."""
    picture = Picture("litter", 0.3)
    x, y, turn, size = draws(picture.rng, "leaves", (4, 1500, 1))

    reaches = (0.03 + 0.03 * size) * np.exp(1j * TAU * turn) + 0 * TILES
    depth = np.linspace(0.45, 1.5, len(x))[:, None, None]
    picture.leaves(x + 1j * y + 0.06 + 0.06j + TILES, reaches, 0.6, picture.tones(x.shape) * depth)
    return picture.relief()


@cache
def thatch() -> Texture:
    """Trodden straw or grass, which tiles."""
    picture = Picture("thatch", 0.4)
    x, y, turn = draws(picture.rng, "straws", (3, 2200, 1))
    straws = bent(x + 1j * y + 0.12 + 0.12j + TILES, 0.12 * np.exp(1j * TAU * turn), 0.5, 3)
    picture.stems(straws, 0.008, picture.tones(x.shape) * np.linspace(0.6, 1.6, len(x))[:, None, None])
    return picture.relief()


@cache
def palm_frond() -> Texture:
    picture = Picture("palm")
    share, sides = np.linspace(0.1, 0.88, 30)[:, None], np.array([1, -1])
    length = (0.3 + 0.2 * np.sin(np.pi * share)) * draws(picture.rng, "length", (30, 2), 0.85, 1)
    picture.leaves(
        0.5 + 1j * share, length * (sides * (1 - share**8) + 0.36j), 0.05, picture.tones(length.shape)
    )
    picture.stems(bent(0.5, 0.98j, 0), 0.04, 0.8)
    return picture.texture()


@cache
def sedge() -> Texture:
    """A few thin blades."""
    picture = Picture("sedge")
    _blades(picture, 20, 1.0, 0.022, 1.0, 0.8, foot=0.06)
    return picture.texture()


@cache
def distant_tree() -> Texture:
    picture = Picture("tree")
    index = np.arange(34)
    boughs = (
        0.5
        + 0.52j
        + 0.37 * np.sqrt(index / 34) * np.exp(2.4j * index) * draws(picture.rng, "out", 34, 0.8, 1.05)
    )
    boughs = boughs.real + 1j * np.maximum(boughs.imag, 0.3)
    picture.stems(bent(0.5, 0.5j, 0.1), 0.07, 0.25)
    picture.stems(bent(0.5 + 0.16j, boughs - 0.5 - 0.16j, 0.3), 0.015, 0.25)
    out, turn, lie = draws(picture.rng, "leaves", (3, 34, 70))
    offsets = np.sqrt(out) * (np.cos(TAU * turn) + 0.7j * np.sin(TAU * turn))
    picture.leaves(
        boughs[:, None] + 0.085 * offsets,
        0.024 * np.exp(1j * TAU * lie),
        0.7,
        0.8 + offsets.imag[..., None] * (1, 0.8, 0.4),
    )
    return picture.texture()
