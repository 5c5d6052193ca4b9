"""A serene human face with closed eyes."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.figures.cloth import Points
from songstage.engine.actors.figures.heads.paint import Paint
from songstage.engine.actors.figures.heads.parts import INK, both, profile, spaced
from songstage.engine.actors.figures.heads.shell import Shell, bump
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh

SECTIONS = (
    *((-3.7, 7.9, 7.9, 0), (-3, 9.7, 3.6, 2.4), (-1.3, 10.3, -0.8, 4.3), (1.2, 10.6, -4.4, 5.9)),
    *((6, 10.7, -7.6, 7.35), (10.5, 10.9, -9, 7.7), (14, 10.4, -8.8, 7.55), (17.5, 8.3, -6.7, 6.2)),
    *((20, 4.8, -3.4, 3.6), (21, 0.7, 0.7, 0)),
)
SCALP = Shell(SECTIONS, 2.35)
# Drawings of the left side, in (y, z).
LASHES = np.array([(1.6, 8.15), (2.4, 7.72), (3.5, 7.55), (4.6, 7.85), (5.5, 8.6)])
CREASE = np.array([(1.6, 8.2), (2.3, 9.05), (3.5, 9.4), (4.7, 9.15), (5.5, 8.6)])
BROW = np.array([(1.2, 9.9), (2.4, 10.55), (4.1, 10.95), (5.4, 10.7), (6.4, 9.9)])
MOUTH = np.array([(-0.6, 1.3), (0, 1.2), (0.6, 1.3), (1.4, 1.24), (2.3, 1.42)])
UPPER_LIP = np.array([(-0.55, 2.1), (0, 1.92), (0.55, 2.1), (1.4, 1.8), (2.3, 1.42)])
LOWER_LIP = np.array([(-0.7, 0.25), (0, 0.18), (0.7, 0.25), (1.55, 0.65), (2.3, 1.42)])


def _features(y: Points, z: Points) -> Points:
    ridge = profile(
        z, (2.7, 3.2, 3.7, 4.3, 5.1, 6.6, 8.4, 9.6, 11.5), (0, 0.25, 1.25, 2.05, 1.95, 1.25, 0.45, 0.15, 0)
    )
    breadth = profile(z, (3, 4.4, 6, 8.4, 10.5), (0.7, 1, 0.9, 0.8, 1.3))
    nose = ridge * np.exp(-((y / breadth) ** 2.4)) + 0.7 * bump(y, z, (1.2, 4), (0.55, 0.6), 0.2, 1.3)
    above = z - profile(y, *LASHES.T)
    lid = bump(y, z, (3.4, 8.15), (1.55, 0.95), 0.08) * (0.6 + 0.3 * smoothstep(-0.25, 0.15, above))
    eyes = (
        lid - 0.85 * bump(y, z, (2.9, 8.55), (2.1, 1.45), 0.1, 1.3) + 0.12 * bump(y, z, (3.8, 10.6), (2, 0.7))
    )
    parting = z - profile(y, *MOUTH.T)
    lips = 0.42 * bump(y, parting, (0.3, 0.45), (1.55, 0.4), -0.12, 1.2) + 0.55 * bump(
        y, parting, (0, -0.55), (1.5, 0.45), 0, 1.2
    )
    mouth = (
        lips
        + 0.55 * bump(y, z, (0, 1.6), (2.3, 1.7))
        - 0.22 * bump(y, z, (2.45, 1.45), (0.55, 0.55))
        - 0.1 * bump(y, z, (0, 2.5), (0.3, 0.5))
    )
    cheeks = 0.5 * bump(y, z, (4.4, 5.3), (2, 1.8), 0.3) - 0.2 * bump(y, z, (4.8, 2), (1.4, 1.8))
    return nose + eyes + mouth + cheeks + 0.65 * bump(y, z, (0, -1.9), (1.8, 1.15))


FACE = Shell(SECTIONS, 2.35, _features)


@cache
def face() -> Mesh:
    """The whole head, but coarse behind the ears, where hair or a cap covers it."""
    left = spaced((0, 14, 45, 100, 180), (1.8, 2.6, 5, 16, 45))
    heights = spaced(
        (-3.7, -2.5, -0.3, 0.4, 4.4, 6, 7.4, 9.5, 12, 19, 21),
        (0.12, 0.5, 0.45, 0.2, 0.23, 0.6, 0.26, 0.42, 1.3, 1.4, 0.6),
    )
    return FACE.sculpted(left, heights)


def made_up(skin: ArrayLike, lips: ArrayLike, lids: ArrayLike) -> Paint:
    skin, lips = np.asarray(skin), np.asarray(lips)
    paint = Paint(skin)
    # Shadows that model the face under flat light.
    for path, width in (
        ([(7.6, 6), (6.2, 2.6), (3.6, -1)], 2),
        ([(2.2, 9.8), (1.3, 8.2), (1.1, 5)], 0.8),
        ([(-1.4, -0.2), (0, -0.35), (1.4, -0.2)], 0.6),
    ):
        paint.stroke(path, width, skin * (0.5, 0.4, 0.4), blur=0.35 * width, opacity=0.55)
    paint.spot((5, 4.9), (1.7, 1.3), lips, blur=0.9, opacity=0.25)
    paint.between(LASHES, lerp(CREASE, BROW, 0.45), lids, blur=0.35, opacity=0.8)
    paint.stroke([(3.6, 7.6), (5.2, 8.6), (6.4, 9.9)], 0.9, lids, blur=0.2, opacity=0.7)
    paint.between(LASHES, lerp(LASHES, CREASE, 0.75), skin, blur=0.2, opacity=0.55)
    paint.stroke(CREASE, 0.25, 0.3 * np.asarray(lids), blur=0.1, opacity=0.6)
    paint.stroke(LASHES, 0.36, INK, widest=0.65)
    for share, root in enumerate(shapes.curve(LASHES, 16)[4:-1]):
        paint.stroke(
            root
            + np.array([(0, 0.1), (0.02, -0.25), (0.06, -0.45)])
            + np.outer((0, 0.015, 0.05), (share, 0.3 * share)),
            0.09,
            INK,
        )
    paint.spot((0.75, 3.5), (0.32, 0.11), 0.25 * skin, blur=0.07)
    paint.between(LOWER_LIP, UPPER_LIP, lips)
    paint.between(MOUTH, UPPER_LIP, 0.6 * lips)
    paint.stroke(np.vstack([MOUTH[:2:-1] * (-1, 1), MOUTH]), 0.13, 0.06 * lips, widest=0.5)
    return paint


def cap() -> Mesh:
    """A close covering of the head behind the face, from the hairline back."""
    return both(SCALP.plate(HAIRLINE, [(0, 20.98), (180, 20.98)], 0.3, 22, 10))


HAIRLINE = np.array([(0, 17), (35, 16), (65, 12.5), (82, 6), (100, 0), (140, -2), (180, -2)])
