"""Measures how far a song's identity moves the colourless picture of each subject, such as a scene."""

from collections.abc import Mapping, Sequence
from statistics import fmean

import numpy as np

from songstage.engine.metrics.colourless import Colourless, colourless_distances
from songstage.engine.spec import Real, Spec

LEAST_MOVED = 4  # subjects to name

# One song's picture of each subject, by the subject's name. All songs must share the camera and layout seed.
Studies = Mapping[str, Colourless]


class IdentityEffect(Spec):
    """Distances run from 0, for one picture in every song, to 1."""

    subjects: dict[str, Real]  # the mean distance between two songs' pictures of each
    mean: Real | None = None
    least_moved: tuple[str, ...] = ()  # the least first
    reason: str | None = None


def identity_effect(songs: Mapping[str, Studies]) -> IdentityEffect:
    """Leaves out a subject that only one song has."""
    pictures: dict[str, list[Colourless]] = {}
    for name in sorted(songs):
        for subject, picture in songs[name].items():
            pictures.setdefault(subject, []).append(picture)
    moved = {subject: _mean_distance(group) for subject, group in sorted(pictures.items()) if len(group) > 1}
    if not moved:
        return IdentityEffect(subjects={}, reason="needs at least two songs")
    ranked = tuple(sorted(moved, key=moved.__getitem__))
    return IdentityEffect(subjects=moved, mean=fmean(moved.values()), least_moved=ranked[:LEAST_MOVED])


def _mean_distance(pictures: Sequence[Colourless]) -> float:
    return colourless_distances(pictures, pictures)[np.triu_indices(len(pictures), 1)].mean()
