"""Statistics of what is cast over many seeds, and of how far apart protagonists are. Renders nothing."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from songstage.engine.spec import Real, Spec

SEEDS = 40

SharesByKind = dict[str, dict[str, Real]]  # by kind, such as "worlds", then by name


class ActorTraits(Spec):
    """The traits of a protagonist that `identity_distances` compares."""

    choices: tuple[str, ...]
    amounts: tuple[Real, ...]  # each from 0 to 1


class Sample(Spec):
    """One song at one seed. `shares` names everything that could have appeared, with 0 if it did not."""

    seed: int
    shares: SharesByKind
    protagonist: ActorTraits


class Census(Spec):
    seeds: int = 0
    shares: SharesByKind = {}  # noqa: RUF012  (pydantic copies defaults)
    nearest: Real | None = None  # the least distance of two songs' protagonists, at their first two seeds
    nearest_pair: tuple[str, str] | None = None
    between_songs: Real | None = None
    between_seeds: Real | None = None
    reason: str | None = None


def identity_distances(protagonists: Sequence[ActorTraits]) -> NDArray[np.float64]:
    """Gower's (1971) distance, from 0 to 1, of each pair (pair,), in the order of `combinations`."""
    from scipy.spatial.distance import pdist  # slow to import, and taking a sample needs none

    choices = np.array([each.choices for each in protagonists])
    amounts = np.array([each.amounts for each in protagonists])
    codes = np.unique(choices, return_inverse=True)[1].reshape(choices.shape)
    unlike = pdist(codes, "hamming") * choices.shape[1] + pdist(amounts, "cityblock")
    return unlike / (choices.shape[1] + amounts.shape[1])


def take_census(songs: Mapping[str, Sequence[Sample]]) -> Census:
    """Summarises the samples. Every song must have the same number of them, and at least two."""
    if not songs:
        return Census(reason="needs a song")
    samples = [sample for name in sorted(songs) for sample in songs[name]]
    shares = {
        kind: {name: fmean(sample.shares[kind][name] for sample in samples) for name in names}
        for kind, names in samples[0].shares.items()
    }
    seeds, between_seeds = len(samples) // len(songs), fmean(map(_mean_distance, songs.values()))
    if len(songs) < 2:
        return Census(seeds=seeds, shares=shares, between_seeds=between_seeds, reason="needs two songs")
    leads = [(name, sample) for name in sorted(songs) for sample in songs[name][:2]]
    gaps = identity_distances([sample.protagonist for _, sample in leads])
    nearest, pair = min(
        (gap, (f"{a} at seed {first.seed}", f"{b} at seed {second.seed}"))
        for gap, ((a, first), (b, second)) in zip(gaps, combinations(leads, 2), strict=True)
        if a != b
    )
    return Census(
        seeds=seeds,
        shares=shares,
        nearest=nearest,
        nearest_pair=pair,
        between_songs=fmean(map(_mean_distance, zip(*songs.values(), strict=True))),
        between_seeds=between_seeds,
    )


def _mean_distance(samples: Sequence[Sample]) -> float:
    return float(identity_distances([sample.protagonist for sample in samples]).mean())
