"""Cuts a song into sections, and finds which of them are repeats."""

import string
from dataclasses import dataclass

import numpy as np

from songstage.engine.audio.curve_tools import Array, lengths, span_means, unit
from songstage.engine.audio.dynamics import Dynamics, bass_arrives, relative_decibels
from songstage.engine.audio.grid import Grid
from songstage.engine.audio.onsets import Onsets
from songstage.engine.audio.score import Section
from songstage.engine.audio.signals import RATE
from songstage.engine.audio.spectra import SLOW_RATE, Spectra, chroma
from songstage.engine.errors import UserError

_LONGEST = 42.0  # seconds
_LEAST = 1.0  # seconds that any section lasts, even one that the user asks for
_TIMBRE_BANDS = 10


@dataclass(frozen=True, eq=False)
class Sound:
    """Features for comparing parts of a song. Each method describes the spans between `times`."""

    spectra: Spectra
    onsets: Onsets
    dynamics: Dynamics

    def features(self, times: Array) -> Array:
        """Timbre, activity and harmony, shaped (feature, span). A distance of 1 is 4 dB in every band."""
        bands = span_means(self.spectra.bands, times, RATE) / self.dynamics.loud
        timbre = relative_decibels(
            np.array([part.sum(axis=0) for part in np.array_split(bands, _TIMBRE_BANDS)])
        )
        activity = np.log(span_means(self.onsets.flux, times, RATE) + 0.03)
        harmony = unit(chroma(np.sqrt(span_means(self.spectra.notes, times, SLOW_RATE))))
        return np.vstack([timbre / (4 * np.sqrt(_TIMBRE_BANDS)), 1.5 * activity, 1.75 * harmony])

    def strength(self, times: Array) -> Array:
        """Loudness and the force of onsets together, in decibels. Each register counts alike."""
        level = span_means(self.dynamics.power, times, RATE)
        force = np.square(10 * span_means(self.onsets.punch, times, RATE)) / self.dynamics.loud
        return relative_decibels(np.vstack([level, force])).mean(axis=0)

    def audible(self, times: Array) -> Array:
        return span_means(self.dynamics.sounding.astype(np.float32), times, RATE) > 0


def find_boundaries(sound: Sound, grid: Grid, swells: Array) -> Array:
    """The bar lines, or else swells, that make sections most alike within; with 0 and the song's end.

    Dynamic programming over each section's squared error about its mean, with a cost for each section,
    for lengths far from the usual, and for incomplete phrases.
    """
    duration = sound.spectra.duration
    usual, shortest = np.clip(duration / 4, 6, 20), np.clip(duration / 6.5, 3, 5)
    times = _possible_cuts(grid.downbeats if grid.bpm else swells, sound)
    if duration < 2 * shortest or len(times) == 2:
        return times[[0, -1]]
    features = sound.features(times)
    # What changes from bar to bar anyway is no reason to cut.
    features /= np.sqrt(np.median(np.square(lengths(np.diff(features)))) + 0.3)
    weights = np.diff(times)
    if grid.bpm:
        # A short lead-in, or the ringing of the last chord, is unlike anything but is no section.
        outside = (times[1:] <= grid.downbeats[0]) | (times[:-1] >= grid.downbeats[-1])
        weights[outside & (weights < shortest)] *= 0.02
    weight, first, second = (
        np.cumsum(np.insert(moment, 0, 0, axis=-1), axis=-1)
        for moment in (weights, weights * features, weights * np.square(lengths(features)))
    )
    entries = _entries(sound.dynamics, times)
    total, came_from = np.zeros(len(times)), np.zeros(len(times), int)
    for end in range(1, len(times)):
        starts = np.arange(min(np.searchsorted(times, times[end] - _LONGEST), end - 1), end)
        sums = lengths(first[:, end, None] - first[:, starts])
        error = second[end] - second[starts] - np.square(sums) / (weight[end] - weight[starts])
        seconds = times[end] - times[starts]
        shape = 0.7 + 0.6 * np.square(np.log(seconds / usual)) + 1000 * (seconds < shortest)
        if grid.bpm:
            bars = np.searchsorted(grid.downbeats, times[end]) - np.searchsorted(
                grid.downbeats, times[starts]
            )
            shape += (0.15 * (bars % 2 > 0) + 0.15 * (bars % 4 > 0)) * (end < len(times) - 1)
        options = total[starts] + error + (shape - entries[starts]) * usual / 4
        came_from[end], total[end] = starts[options.argmin()], options.min()
    chosen = [len(times) - 1]
    while chosen[-1]:
        chosen.append(came_from[chosen[-1]])
    return times[chosen[::-1]]


def given_boundaries(section_times: tuple[float, ...], grid: Grid, duration: float) -> Array:
    """The user's times, each moved onto a bar line if there is one within half a beat."""
    starts = {0.0}
    for time in section_times:
        if time >= duration:
            raise UserError(f"section_times has {time:g} s, but the song ends at {duration:.1f} s")
        near = grid.downbeats[np.abs(grid.downbeats - time) * grid.bpm < 30]
        starts.add(float(near[0]) if time and len(near) else time)
    times = np.array([*sorted(starts), duration])
    if len(times) > 2 and np.diff(times).min() < _LEAST:
        at = times[np.diff(times).argmin()]
        raise UserError(f"section_times makes a section shorter than {_LEAST:g} s, at {at:.1f} s")
    return times


def describe_sections(sound: Sound, times: Array) -> tuple[Section, ...]:
    """The sections between `times`, which start with 0 and end with the song, with labels and energies."""
    # The last chord's ringing, and silence at either end, say nothing about a section.
    first, last = (
        np.flatnonzero(sound.dynamics.sounding).take([0, -1]) / RATE if sound.audible(times).any() else (0, 0)
    )
    played = times.copy()
    played[0] = min(first, (times[0] + times[1]) / 2)
    played[-1] = max(last - 2, (times[-2] + times[-1]) / 2, played[-2])
    labels = _labels(sound.features(played), np.diff(times))
    energies = _energies(sound.strength(played), sound.audible(times))
    return tuple(
        Section(start=start, end=end, label=label, energy=energy)
        for start, end, label, energy in zip(times[:-1], times[1:], labels, energies, strict=True)
    )


def _possible_cuts(marks: Array, sound: Sound) -> Array:
    """The marks, with 0 and the end. A drone has none, so it may be cut anywhere."""
    duration = sound.spectra.duration
    times = np.concatenate([[0], marks[(marks > _LEAST / 4) & (marks < duration - _LEAST / 4)], [duration]])
    gaps = np.flatnonzero((np.diff(times) > _LONGEST) & sound.audible(times))
    return np.sort(
        np.concatenate([times, *(np.arange(times[gap] + 4, times[gap + 1] - 4, 4) for gap in gaps)])
    )


def _entries(dynamics: Dynamics, times: Array) -> Array:
    """A reward for starting a section at each time: sections start where something comes in."""
    levels = relative_decibels(span_means(dynamics.power, times, RATE))
    rise = np.diff(levels, prepend=levels[:, :1]).max(axis=0)
    return np.maximum(np.interp(rise, (2, 8), (0, 0.4)), 0.8 * bass_arrives(dynamics, times))


def _labels(features: Array, seconds: Array) -> list[str]:
    """Letters in order of appearance, by average-linkage clustering."""
    if len(seconds) == 1:
        return [_letters(0)]
    distance = np.array([lengths(features - column[:, None]) for column in features.T])
    # Neighbours are unlike by construction, so they show how far apart this song's sections lie.
    weights = np.minimum(seconds[1:], seconds[:-1])
    apart = np.quantile(np.diag(distance, 1), 0.5, weights=weights, method="inverted_cdf")
    alike = np.clip(0.7 * apart, 0.12, 1.1)
    np.fill_diagonal(distance, np.inf)
    group = np.arange(len(distance))
    while distance.min() < alike:
        keep, merge = sorted(divmod(int(distance.argmin()), len(distance)))
        sizes = [(group == keep).sum(), (group == merge).sum()]
        distance[keep] = distance[:, keep] = np.average(distance[[keep, merge]], axis=0, weights=sizes)
        distance[merge] = distance[:, merge] = np.inf
        group[group == merge] = keep
    return [_letters(int(index)) for index in np.unique(group, return_inverse=True)[1]]


def _letters(index: int) -> str:
    """A to Z, then AA."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + string.ascii_uppercase[index % 26]


def _energies(strength: Array, audible: Array) -> Array:
    """1 for the strongest section, about 0.1 for the weakest, and 0 for silence.

    Part of it is rank, so that verse and chorus differ even where a quiet opening sets the range.
    Sections within a decibel of each other stay close, as do all those of a song that never changes.
    """
    if not audible.any():
        return np.zeros(len(strength))
    loudness = 2 ** ((strength - strength[audible].max()) / 10)
    rank = np.tanh(strength[:, None] - strength[audible]).mean(axis=1) / 2
    merit = loudness + 0.5 * rank
    top, bottom = merit[audible].max(), merit[audible].min()
    return np.where(audible, 1 - 0.9 * (top - merit) / max(top - bottom, 0.45), 0)
