"""Signs of neon and lit boxes. Each is about the origin, and is read from x and from -x."""

import numpy as np

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.interiors.group import Group
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.urban.finishes import (
    CUBE,
    IRON,
    NEON,
    boxes,
    painted,
    shining,
    spill,
)
from songstage.engine.locations.parts.urban.lettering import EMBLEMS, SCRAWLS, emblem, line, signature, word
from songstage.engine.locations.site import Colour
from songstage.engine.modelling import shapes
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, scaling, vectors

TUBE = 3.8  # the radiance of neon
_RING = line(np.exp(1j * np.linspace(0, TAU, 33)), 0.03)
_FLOURISH = line(shapes.curve([[-1.3, -0.77], [0, -0.55], [1.3, -0.53]], 9) @ np.array([1, 1j]), 0.025)
_FACES = placed(vectors(0.1 * SIDES, 0, 0), heading=(np.pi, 0))
_DISC = shapes.cylinder(1, 0.14, 20).placed((-0.07, 0, 0), pitch=-np.pi / 2)


def lettered(rng: Rng, colours: Colour, letters: int, size: float, upright: bool) -> Group:
    """Glyphs `size` metres high, in neon or on a lit box. `colours` (2, 3) are theirs and the border's."""
    width, height = (1.25 * size, (letters + 0.4) * size)[:: 1 if upright else -1]
    glyphs, part = word(rng, letters, upright), NEON[rng.pick("part", list(NEON))]
    sign = boxes((0.14, width + 0.1, height + 0.1), (0, 0, -height / 2 - 0.05), 0.5 * IRON)
    if rng.chance("box", 0.35):
        face = placed((0, 0, -height / 2), stretch=(0.17, width, height))
        sign += shining(CUBE, 1.1 * lerp(colours[0], 1, 0.08), face) + painted(glyphs, 0.01, _faces(size))
    else:
        sides = vectors(0, [-width / 2, width / 2, 0, 0], height / 2 * np.array([-1, -1, -1, 1]))
        border = placed(sides, stretch=2 * [(0.2, 0.035, height)] + 2 * [(0.2, width, 0.035)])
        sign += shining(glyphs, TUBE * lerp(colours[0], 1, 0.04), _faces(size), part)
        sign += shining(CUBE, 0.25 * TUBE * colours[1], border)
    return sign + spill((0, 0, 0), 1.3 * colours[0], 0.9 + 0.35 * max(width, height))


def roundel(rng: Rng, colours: Colour, radius: float) -> Group:
    """An emblem in a ring."""
    figure = emblem(rng.pick("emblem", list(EMBLEMS)))
    return (
        painted(_DISC, 0.5 * IRON, placed(stretch=(1, 1.06 * radius, 1.06 * radius)))
        + shining(figure, TUBE * colours[0], _faces(0.72 * radius), NEON["lead"])
        + shining(_RING, 0.5 * TUBE * colours[1], _faces(radius), NEON["kick"])
        + spill((0, 0, 0), 1.3 * colours[0], 1.0 + radius)
    )


def handwritten(rng: Rng, colours: Colour, size: float) -> Group:
    """A line of script with a flourish under it, and no board."""
    return (
        shining(signature(rng.pick("scrawl", SCRAWLS)), TUBE * colours[0], placed(scale=size), NEON["chord"])
        + shining(_FLOURISH, TUBE * colours[1], placed(scale=size), NEON["snare"])
        + spill((0.4, 0, 0), 1.2 * colours[0], 1.0 + size)
    )


def hanging(rng: Rng, colours: Colour) -> Group:
    """Any sign, on brackets from a wall at x = 0. It is read along the wall, and its foot is at z = 0."""
    form = rng.weighted("form", {"upright": 3, "level": 1.3, "round": 1.5})
    size, letters = rng.uniform("size", 0.6, 0.9), rng.pick("letters", (2, 3, 3, 4, 5))
    if form == "round":
        sign, width, height = roundel(rng, colours, size), 2 * size, 2 * size
    elif form == "level":
        sign, width, height = lettered(rng, colours, 3, 0.8 * size, False), 2.7 * size, size
    else:
        sign, width, height = lettered(rng, colours, letters, size, True), 1.25 * size, (letters + 0.4) * size
    out, levels = 0.35 + width / 2, height * np.array([0.25, 0.75])
    brackets = boxes((out, 0.05, 0.05), vectors(out / 2, 0, levels), IRON)
    return sign.placed((out, 0, height / 2), heading=np.pi / 2) + brackets


def _faces(scale: float) -> Matrices:
    return _FACES @ scaling(scale)
