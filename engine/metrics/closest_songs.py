"""Finds the two videos that come nearest to sharing pictures, and those pictures. Colour does not count."""

from collections.abc import Mapping
from itertools import combinations
from statistics import fmean

import numpy as np

from songstage.engine.metrics.colourless import Colourless, colourless_distances
from songstage.engine.spec import Real, Spec

MATCHES = 3  # pairs of frames by which two videos are compared

Probes = Mapping[int, Colourless]  # by frame number


class Match(Spec):
    frames: tuple[int, int]  # one of each song
    distance: Real


class ClosestSongs(Spec):
    songs: tuple[str, str] | None = None
    distance: Real | None = None  # the mean over `matches`
    matches: tuple[Match, ...] = ()  # the closest first
    reason: str | None = None


def closest_songs(videos: Mapping[str, Probes]) -> ClosestSongs:
    """Goes by each pair's most alike frames, since a mean over all would hide one shot that both have."""
    probed = sorted(name for name in videos if videos[name])
    pairs = {(a, b): _matches(videos[a], videos[b]) for a, b in combinations(probed, 2)}
    if not pairs:
        return ClosestSongs(reason="needs at least two songs")
    apart = {songs: fmean(match.distance for match in matches) for songs, matches in pairs.items()}
    songs = min(apart, key=apart.__getitem__)
    return ClosestSongs(songs=songs, distance=apart[songs], matches=tuple(pairs[songs]))


def _matches(one: Probes, other: Probes) -> list[Match]:
    """The closest pairs of frames, with no frame in two."""
    table, matches = colourless_distances(list(one.values()), list(other.values())), []
    for _ in range(min(MATCHES, *table.shape)):
        row, column = np.unravel_index(table.argmin(), table.shape)
        matches.append(Match(frames=(list(one)[row], list(other)[column]), distance=table[row, column]))
        table[row] = table[:, column] = np.inf
    return matches
