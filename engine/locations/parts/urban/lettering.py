"""An invented script and a few emblems, as lines that face x. They spell nothing."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.land.arrays import draws
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.rng import Rng
from songstage.engine.transforms import translation, vectors

# Strokes through the points of a grid, each written as its column and its row, from 0 to 8.
GLYPHS = (
    "0888 4845 0545420205 6580",
    "0848844004 2464",
    "0686 0600 3380 8583 4847",
    "1812 48888444 0080 4442",
    "044884 2363602023 0818",
    "08684484 0402428280",
    "1810 15557888 7250",
    "0868 6824 2420 4484 4060 8280",
    "0105858141 2848 6888",
    "280420 4787 4464 8780 4060",
    "07474303 6860 6484 0030",
    "1878 7875 0484 044084",
)
# The height of each letter of handwriting, and the width of its loop. Under 0, it is an arch.
_HAND = ((0.45, -0.07), (1.0, 0.2), (0.45, 0.07), (0.42, 0.26), (-0.55, 0.2), (0.8, 0.07), (0.5, -0.16))
# Indices of those. They are listed, since a random order can look like a real word.
SCRAWLS = ("416520", "420351", "546013", "450612", "506214", "146023", "360154", "041563")
_TURN = np.linspace(0, TAU, 25)
_RING = np.exp(1j * _TURN)
EMBLEMS = {  # lines of complex numbers, within about 1 of the origin
    "heart": [np.sin(_TURN) ** 3 + 1j * np.cos(np.outer(_TURN, (1, 2, 3))) @ (0.81, -0.31, -0.13) + 0.15j],
    "star": [1j * np.exp(0.1j * TAU * np.arange(11)) * np.resize((1, 0.42), 11)],
    "cocktail": [[-0.1j, -0.7 + 0.7j, 0.7 + 0.7j, -0.1j, -0.9j], [-0.4 - 0.9j, 0.4 - 0.9j], [0.3j, 0.5 + 1j]],
    "bolt": [[0.35 + 1j, -0.5 - 0.1j, -0.1j, -0.35 - 1j, 0.5 + 0.2j, 0.05 + 0.2j, 0.35 + 1j]],
    "noodles": [
        [*0.85 * _RING[12:], -0.85],
        *(x + 0.08 * np.sin(_TURN[::3]) + 1j * np.linspace(0.2, 0.9, 9) for x in (-0.4, 0, 0.4)),
    ],
    "record": [0.95 * _RING, 0.3 * _RING[::2], 0.65 * _RING[1:7], 0.65 * _RING[13:19]],
    "eye": [_RING.real + 0.55j * _RING.imag * abs(_RING.imag), 0.33 * _RING[::2]],
    "notes": [
        [-0.25 - 0.6j, -0.25 + 0.65j, 0.7 + 0.9j, 0.7 - 0.35j],
        *(0.25 * _RING[::2] + at for at in (-0.5 - 0.6j, 0.45 - 0.35j)),
    ],
}


def line(points: ArrayLike, radius: float, sides: int = 4) -> Mesh:
    """A tube through complex `points`: the real part is y, and the imaginary part z."""
    points = np.asarray(points, complex)
    return shapes.tube(vectors(0, points.real, points.imag), radius, sides)


@cache
def emblem(name: str) -> Mesh:
    return joined(line(points, 0.05) for points in EMBLEMS[name])


@lru_cache(maxsize=256)
def word(rng: Rng, letters: int, upright: bool = False) -> Mesh:
    """About the origin, with a glyph to each metre."""
    places = np.arange(letters) - (letters - 1) / 2
    chosen = np.argsort(draws(rng, "glyphs", len(GLYPHS)))
    offsets = translation(np.outer(places, (0, 0, 1) if upright else (0, 1, 0)))
    return joined(_glyph(int(glyph)).transformed(at) for glyph, at in zip(chosen, offsets, strict=False))


def scrawl(letters: str) -> np.ndarray:
    """One of `SCRAWLS`, as complex points about the origin. It is about 1 high and 2.7 long."""
    turn = np.linspace(0, 6, 61)
    tall, loop = np.array([_HAND[int(it)] for it in letters])[turn.astype(int).clip(0, 5)].T
    up = np.where(turn < 1, 1.15, tall) * (0.5 - 0.5 * np.cos(TAU * turn))
    return 0.45 * (turn - 3) + loop * np.sin(TAU * turn) + 0.25 * up + 1j * (up - 0.3)


@cache
def signature(letters: str) -> Mesh:
    """A `scrawl` as a tube."""
    return line(scrawl(letters), 0.036, 3)


@cache
def _glyph(index: int) -> Mesh:
    strokes = [np.array(list(it), float).reshape(-1, 2) @ (1, 1j) for it in GLYPHS[index].split()]
    ends = np.concatenate([np.column_stack([it[:-1], it[1:]]) for it in strokes])
    return line(0.085 * (ends - 4 - 4j), 0.045, 3)
