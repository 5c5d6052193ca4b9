"""Capitals bent from tube, as on neon signs."""

from functools import cache

import numpy as np

from songstage.engine.locations.parts import outlines
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.transforms import vectors

# Each stroke is a run of points, whose two digits are across (0 to 4) and up (0 to 6).
STROKES = {
    "A": "00 26 40, 12 32",
    "C": "45 36 06 00 30 41",
    "D": "00 06, 06 46 40 00",
    "E": "46 06 00 40, 03 33",
    "F": "46 06 00, 03 33",
    "G": "45 36 06 00 40 43 23",
    "H": "00 06, 40 46, 03 43",
    "I": "20 26, 10 30, 16 36",
    "K": "00 06, 46 02, 13 40",
    "L": "06 00 40",
    "M": "00 06, 06 22 46, 46 40",
    "N": "00 06, 06 40, 40 46",
    "O": "26 06 00 40 46 26",
    "P": "00 06, 06 46 43 03",
    "R": "00 06, 06 46 43 03, 23 40",
    "S": "45 36 06 03 43 40 10 01",
    "T": "06 46, 20 26",
    "U": "06 00 40 46",
    "V": "06 20 46",
    "Y": "06 23 46, 23 20",
}
ADVANCE, LEADING = 0.95, 1.3  # from one letter to the next, across and down


@cache
def lettering(word: str, stacked: bool = False) -> Mesh:
    """A metre high to a letter, about the origin, and read from x."""
    step = vectors(0, 0, -LEADING) if stacked else vectors(0, ADVANCE, 0)
    return joined(_letter(it).placed(step * (index - (len(word) - 1) / 2)) for index, it in enumerate(word))


@cache
def _letter(letter: str) -> Mesh:
    def bent_tube(stroke: str) -> Mesh:
        corners = np.array([(int(point[0]) - 2, int(point[1]) - 3) for point in stroke.split()]) / 6
        y, z = outlines.rounded(corners, 0.11 if letter in "AEFLMVY" else 0.115 + 0.1 * (letter in "DOPRU")).T
        return shapes.tube(vectors(0, y, z), 0.07, 4)

    return joined(map(bent_tube, STROKES[letter].split(",")))
