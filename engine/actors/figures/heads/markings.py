"""Patterns for an animal's mask. Each paints the left side, and returns curls (n, points, 2) to gild."""

import numpy as np

from songstage.engine.actors.figures.cloth import Points
from songstage.engine.actors.figures.heads.paint import Paint, scroll


def _flames(paint: Paint, colour: Points) -> Points:
    paint.stroke([(0, 10.4), (0, 14), (0, 19)], 1.7, colour, widest=0.5)
    paint.stroke([(1, 11.2), (2.1, 13.6), (1.9, 17)], 0.8, colour, widest=0.6)
    paint.stroke([(2.2, 11.6), (3.5, 13.6), (4, 16.4)], 0.7, colour, widest=0.65)
    _cheek_strokes(paint, colour, 0.7)
    return np.array([scroll((5.4, 13.4), 1.6, -2.2, 1.4)])


def _stripes(paint: Paint, colour: Points) -> Points:
    for z, reach in (14, 4.4), (15.6, 3.8), (17.1, 2.8):
        paint.stroke([(-0.2, z - 0.6), (reach / 2, z + 0.3), (reach, z + 1.6)], 0.75, colour, widest=0.25)
    paint.stroke([(0, 5), (0, 9), (0, 12.4)], 0.8, colour, widest=0.75)
    _cheek_strokes(paint, colour, 1)
    return np.array([scroll((3.4, 12.8), 2.4, -2.5, 1.4), scroll((6, 13.2), 1.3, -2.2, 1.3)])


def _spots(paint: Paint, colour: Points) -> Points:
    for share in np.linspace(0, 1, 6):
        paint.spot((3.6 + 3.6 * share, 6.4 + 2.6 * share**1.6), 0.3 - 0.12 * share, colour)
        paint.spot((0, 11.4 - 5 * share), 0.3 - 0.14 * share, colour)
    for angle in 0, 0.55, 1.1:
        petal = np.outer((0.9, 5 - 1.6 * angle), (np.sin(angle), np.cos(angle)))
        paint.stroke(petal + np.array([0, 13]), 1, colour, widest=0.65)
    return np.array([scroll((4.6, 13.2), 2.2, -2.6, 1.5), scroll((5.6, 4.6), 1.7, 2.6, -1.4)])


def _cheek_strokes(paint: Paint, colour: Points, width: float) -> None:
    top, step = (
        np.array([(4.4, 5.8), (6.4, 6.6), (9, 8.2)]),
        np.array([(0.15, 1.05), (0.45, 1.5), (0.9, 1.9)]),
    )
    for index in range(3):
        paint.stroke(top - index * step, width, colour, widest=0.7)


MARKINGS = {"flames": _flames, "stripes": _stripes, "spots": _spots}
