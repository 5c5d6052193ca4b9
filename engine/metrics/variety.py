"""Measures how videos differ from each other, and how one changes over time. Distances run from 0 to 1."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from songstage.engine.metrics.descriptor import PARTS, Descriptor, Floats, distances
from songstage.engine.spec import Real, Spec

APART = 30.0  # seconds after which a video should look different
NEIGHBOURS = 3  # probes that stand for the opening, and for the climax

# A video's probe frames outside fades, each from `descriptor.describe`, by time in seconds.
ProbeDescriptors = Mapping[float, Descriptor]


class Variety(Spec):
    """Distances over pairs of songs, seeds or frames. Without a pair there is only a `reason`."""

    mean: Real | None = None
    least: Real | None = None
    closest: tuple[str, str] | None = None  # the pair that is `least` apart
    layout: Real | None = None  # `mean` is the mean of these three
    structure: Real | None = None
    colour: Real | None = None
    reason: str | None = None


def between_songs(videos: Mapping[str, ProbeDescriptors]) -> Variety:
    """Over every pair of songs, by name."""
    return _between(videos, "needs at least two songs")


def between_seeds(videos: Mapping[int, ProbeDescriptors]) -> Variety:
    """Over every pair of one song's videos, by seed."""
    return _between({f"seed {seed}": video for seed, video in videos.items()}, "needs at least two seeds")


def along_video(video: ProbeDescriptors) -> Variety:
    """Over every pair of frames at least APART seconds apart, or half the video if that is less."""
    times = sorted(video)
    if len(times) < 2:
        return Variety(reason="needs at least two probe frames")
    gap = min(APART, (times[-1] - times[0]) / 2)
    return _over_frames(video, [(a, b) for a, b in combinations(times, 2) if b - a >= gap])


def opening_to_climax(video: ProbeDescriptors, climax: float) -> Variety:
    """From each of the first few frames to each of the first few from `climax` on, which is in seconds."""
    times = sorted(video)
    count = min(NEIGHBOURS, len(times) // 2)
    peak = [time for time in times if time >= climax][:count]
    opening = [time for time in times[:count] if time < climax]
    if not (opening and peak):
        return Variety(reason="needs a probe frame before the climax, and one in it")
    return _over_frames(video, [(a, b) for a in opening for b in peak])


def _between(videos: Mapping[str, ProbeDescriptors], too_few: str) -> Variety:
    frames = {name: list(videos[name].values()) for name in sorted(videos) if videos[name]}
    if len(frames) < 2:
        return Variety(reason=too_few)
    return _summary({(a, b): _matched(distances(frames[a], frames[b])) for a, b in combinations(frames, 2)})


def _matched(table: Floats) -> Floats:
    """The symmetric chamfer distance (part,): the mean from each frame to its nearest in the other video."""
    overall = table.mean(axis=0)
    forth = table[:, np.arange(overall.shape[0]), overall.argmin(axis=1)]
    back = table[:, overall.argmin(axis=0), np.arange(overall.shape[1])]
    return (forth.mean(axis=1) + back.mean(axis=1)) / 2


def _over_frames(video: ProbeDescriptors, pairs: list[tuple[float, float]]) -> Variety:
    return _summary(
        {(f"{a:.2f} s", f"{b:.2f} s"): distances([video[a]], [video[b]]).ravel() for a, b in pairs}
    )


def _summary(pairs: Mapping[tuple[str, str], Floats]) -> Variety:
    closest = min(pairs, key=lambda pair: pairs[pair].mean())
    layout, structure, colour = parts = np.reshape(list(pairs.values()), (-1, len(PARTS))).mean(axis=0)
    return Variety(
        mean=parts.mean(),
        least=pairs[closest].mean(),
        closest=closest,
        layout=layout,
        structure=structure,
        colour=colour,
    )
