"""A ball court's floor, hoop and fence."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.interiors.group import Group, grouped
from songstage.engine.locations.parts.lines import SIDES, rods
from songstage.engine.locations.parts.urban import city
from songstage.engine.locations.parts.urban import street_furniture as furniture
from songstage.engine.locations.parts.urban.finishes import (
    CREAM,
    IRON,
    asphalt,
    boxes,
    by_day,
    painted,
)
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling import shapes
from songstage.engine.transforms import placed, vectors

COURT = (10.5, 6.5)  # half its length and width


def painted_floor(site: Site, colours: Colour) -> Group:
    (length, width), floor = COURT, asphalt(wet=not by_day(site))
    paints = 0.22 * colours + 0.03

    def stripe(path: ArrayLike) -> Group:
        mesh = shapes.tube(path, 0.055, 4).placed((0, 0, 0.016), stretch=(1, 1, 0.01)).with_normals((0, 0, 1))
        return painted(mesh, CREAM, placed(heading=(0, np.pi)), floor)

    box = vectors([length, length - 5, length - 5, length], [-1.8, -1.8, 1.8, 1.8], 0)
    edge = vectors([0, 0, length, length], [0, width - 0.5, width - 0.5, 0.5 - width], 0)
    edge = np.concatenate([edge, edge[1:2] * -1])
    circles = [
        shapes.arc(radius, TAU / 4, 3 * TAU / 4, 20) + np.array([x, 0, 0])
        for radius, x in ((1.8, 0), (1.8, length - 5), (5.6, length - 1.2))
    ]
    return grouped(
        city.paving((-length, 0.5 - width), (length, width - 0.5), 0.004, floor, paints[2]),
        (city.paving(sign * box[0, :2], sign * box[2, :2], 0.01, floor, paints[1]) for sign in SIDES),
        painted(shapes.lathe([(1.8, 0.01), (0.9, 0.01), (0, 0.01)], 40), paints[0], None, floor),
        (stripe(np.stack([it[:-1], it[1:]], axis=1)) for it in (box, edge)),
        stripe(circles),
    )


def hoop(colour: Colour) -> Group:
    rim = shapes.arc(0.27, 0, TAU, 10) + np.array([1.25, 0, 3.4])
    low = (rim - (1.25, 0, 0)) * (0.55, 0.55, 1) + (1.25, 0, -0.5)
    post = shapes.tube(
        shapes.curve([(-0.5, 0, 0), (-0.5, 0, 2.6), (-0.1, 0, 3.6), (0.9, 0, 3.8)], 10), 0.075, 6
    )
    return (
        painted(post, IRON)
        + boxes(
            [(0.05, 2.0, 1.25), (0.07, 0.75, 0.55), (0.09, 0.6, 0.41)],
            vectors(0.93, 0, [3.2, 3.4, 3.47]),
            [CREAM, 0.5 * colour, CREAM],
        )
        + painted(shapes.tube(rim, 0.025, 4), furniture.ORANGE)
        + painted(rods([rim[1:], rim[:-1]], [low[:-1], low[1:]], 0.009, 3), CREAM)
    )


def fence(start: np.ndarray, end: np.ndarray, height: float = 3.6) -> Group:
    """Chain link between posts."""
    length, up = float(np.linalg.norm(end - start)), np.array([0, 0, height])
    posts = np.linspace(start, end, round(length / 3) + 1)
    # Each wire runs at 45 degrees, and is cut off at the fence's ends.
    first = np.arange(0.1 - height, length, 0.3)[:, None]
    along = (first + np.array([0, height])).clip(0, length)
    wires = [
        lerp(a, b, along[..., None] / length) + vectors(0, 0, along - first)
        for a, b in ((start, end), (end, start))
    ]
    frame = rods(posts, posts + up, 0.045, 5) + rods(start + up, end + up, 0.035)
    return painted(frame + shapes.tube(wires, 0.009, 3), 0.3)
