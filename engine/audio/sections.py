"""Cutting a song into sections, and telling which of them are repeats."""

import string

import numpy as np

from songstage.engine.audio.curve_tools import (
    Array,
    span_means,
)
from songstage.engine.audio.dynamics import Dynamics, relative_decibels
from songstage.engine.audio.onsets import Onsets
from songstage.engine.audio.score import Section
from songstage.engine.audio.signals import RATE
from songstage.engine.audio.spectra import SLOW_RATE, Spectra

_SHORTEST, _LONGEST = 3.0, 48.0  # seconds
_TIMBRE_BANDS = 10


def find_boundaries(
    spectra: Spectra, onsets: Onsets, dynamics: Dynamics, cuts: Array, *, bars: bool
) -> Array:
    """The choice among `cuts` that makes sections most alike within, with 0 and the song's end added.

    Dynamic programming over the squared error of each section about its mean, with a cost for each
    section, for lengths far from the usual, and (where `cuts` are `bars`) for incomplete phrases.
    """
    duration = spectra.duration
    times = np.concatenate([[0], cuts[(cuts > 1) & (cuts < duration - 1)], [duration]])
    if duration < 2 * _SHORTEST:
        return times[[0, -1]]
    sound = _sound(spectra, onsets, dynamics, times)
    features = np.vstack([sound, _harmony(spectra, times) * 1.5])
    # Songs that change little are cut where they change most, so scale by the song's own contrast.
    features /= np.sqrt(np.median(np.square(np.diff(features)).sum(axis=0)) + 0.3) if len(times) > 2 else 1
    weighted = features * np.diff(times)
    sums = np.pad(weighted.cumsum(axis=1), ((0, 0), (1, 0)))
    squares = np.pad((weighted * features).sum(axis=0).cumsum(), (1, 0))
    usual = np.clip(duration / 5, 6, 20)
    total, came_from = np.zeros(len(times)), np.zeros(len(times), int)
    for end in range(1, len(times)):
        starts = np.arange(min(np.searchsorted(times, times[end] - _LONGEST), end - 1), end)
        seconds = times[end] - times[starts]
        error = (
            squares[end]
            - squares[starts]
            - np.square(sums[:, end, None] - sums[:, starts]).sum(axis=0) / seconds
        )
        shape = 0.5 + 0.6 * np.square(np.log(seconds / usual)) + 100 * (seconds < _SHORTEST)
        if bars and end < len(times) - 1:
            count = end - starts
            shape += np.where(starts > 0, 0.1 * (count % 2 > 0) + 0.15 * (count % 4 > 0), 0.1)
        options = total[starts] + error + shape * usual / 4
        came_from[end], total[end] = starts[options.argmin()], options.min()
    chosen = [len(times) - 1]
    while chosen[-1]:
        chosen.append(came_from[chosen[-1]])
    return times[chosen[::-1]]


def describe_sections(
    spectra: Spectra, onsets: Onsets, dynamics: Dynamics, times: Array
) -> tuple[Section, ...]:
    labels = _labels(np.vstack([_sound(spectra, onsets, dynamics, times), _harmony(spectra, times) * 2]))
    energies = _energies(onsets, dynamics, times)
    return tuple(
        Section(start=start, end=end, label=label, energy=energy)
        for start, end, label, energy in zip(times[:-1], times[1:], labels, energies, strict=True)
    )


def _sound(spectra: Spectra, onsets: Onsets, dynamics: Dynamics, times: Array) -> Array:
    """Timbre, level and activity between `times`. A distance of 1 is about 4 dB across the spectrum."""
    bands = span_means(spectra.bands, times, RATE) / dynamics.loud
    timbre = relative_decibels(
        np.array([group.sum(axis=0) for group in np.array_split(bands, _TIMBRE_BANDS)])
    )
    activity = np.log(span_means(onsets.flux, times, RATE) + 0.03)
    return np.vstack([timbre / (4 * np.sqrt(_TIMBRE_BANDS)), activity * 1.5])


def _harmony(spectra: Spectra, times: Array) -> Array:
    chroma = np.sqrt(span_means(spectra.notes, times, SLOW_RATE)).reshape(-1, 12, len(times) - 1).sum(axis=0)
    return chroma / (np.sqrt(np.square(chroma).sum(axis=0)) + 1e-12)


def _labels(features: Array) -> list[str]:
    """Letters in order of appearance, by average-linkage clustering."""
    distance = np.sqrt([np.square(features - column[:, None]).sum(axis=0) for column in features.T])
    count = len(distance)
    alike = np.clip(0.6 * np.median(np.diag(distance, 1)), 0.4, 1.0) if count > 1 else 0
    np.fill_diagonal(distance, np.inf)
    group = np.arange(count)
    while distance.min() < alike:
        keep, merge = sorted(divmod(int(distance.argmin()), count))
        sizes = [(group == keep).sum(), (group == merge).sum()]
        distance[keep] = distance[:, keep] = np.average(distance[[keep, merge]], axis=0, weights=sizes)
        distance[merge] = distance[:, merge] = np.inf
        group[group == merge] = keep
    return [_letters(int(index)) for index in np.unique(group, return_inverse=True)[1]]


def _letters(index: int) -> str:
    """A to Z, then AA."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + string.ascii_uppercase[index % 26]


def _energies(onsets: Onsets, dynamics: Dynamics, times: Array) -> Array:
    """Loudness and force of onsets, with the strongest section at 1 and the weakest near 0.1."""
    level = relative_decibels(span_means(dynamics.power, times, RATE)).mean(axis=0)
    force = relative_decibels(np.square(span_means(onsets.punch, times, RATE)) / dynamics.loud * 100).mean(
        axis=0
    )
    amplitude = 10 ** ((level + force) / 2 / 30)
    sounding = span_means(dynamics.sounding.astype(float), times, RATE) > 0
    if not sounding.any():
        return np.zeros(len(amplitude))
    top = amplitude.max()
    # The floor keeps a song that barely changes from being stretched over the whole range.
    spread = max(top - amplitude[sounding].min(), 0.2 * top)
    return np.where(sounding, 1 - 0.9 * (top - amplitude) / spread, 0)
