"""Measures of a figure's bones, shaped (sample, bone, 4, 4)."""

import numpy as np

from songstage.engine.actors.figures.poses import HEEL, TOE
from songstage.engine.actors.figures.skeleton import ANKLE, BALL, BONES, SIDES
from songstage.engine.transforms import apply, normalised

SOLE = np.array([(-HEEL, 0, -ANKLE), (BALL, 0, -ANKLE), (TOE, 0, -ANKLE)])


def pair(bones, name):
    """(sample, side, 4, 4)"""
    return bones[:, [BONES.index(f"{side}_{name}") for side in SIDES]]


def soles(bones):
    """(sample, side, point, 3)"""
    return apply(pair(bones, "foot")[:, :, None], SOLE)


def length(vectors):
    return np.linalg.norm(vectors, axis=-1)


def degrees_between(one, other):
    return np.degrees(np.arccos((normalised(one) * normalised(other)).sum(axis=-1).clip(-1, 1)))


def slide(points):
    """How far the stillest point of a sole moves, between two samples in which it is on the floor."""
    down = points[..., 2].min(axis=-1) < 1e-4
    return length(np.diff(points, axis=0)).min(axis=-1) * (down[1:] & down[:-1])
