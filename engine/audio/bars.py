"""Which beats start bars."""

import numpy as np
from scipy import ndimage

from songstage.engine.audio.curve_tools import (
    Array,
    best_path,
    lengths,
    shifted,
    smooth,
    span_means,
    unit,
    values_at,
)
from songstage.engine.audio.onsets import Onsets
from songstage.engine.audio.signals import LOW, RATE
from songstage.engine.audio.spectra import SILENCE, SLOW_RATE, Spectra, chroma, decibels

# The cost of a bar of another length, in standard deviations of evidence. Where the tempo is free, beats
# are sometimes miscounted; in strict time, only the composer can have meant it.
_ODD_BAR, _STRICT_ODD_BAR = 10.0, 20.0
_BACKBEAT = 0.8  # the weight of a snare, against a downbeat
_THREE_NEEDS = 0.15  # most music is in four, so three must fit this much better


def count_bars(
    spectra: Spectra, onsets: Onsets, snare: Array, beats: Array, metre: int | None
) -> tuple[int, Array]:
    """The metre, and for each beat whether it opens a bar. A metre that is given holds for every bar."""
    # The snare is seldom on the first beat.
    backbeat = _standardised(values_at(ndimage.maximum_filter1d(snare, 7), beats, RATE), 0.2)
    evidence = _downbeat_evidence(spectra, onsets, beats) - _BACKBEAT * backbeat
    if metre is not None:
        first = np.argmax([evidence[first::metre].sum() for first in range(min(metre, len(beats)))])
        return metre, np.arange(len(beats)) % metre == first
    odd_bar = _STRICT_ODD_BAR if np.abs(np.diff(beats, 2)).sum() < 1e-3 * len(beats) else _ODD_BAR
    (in_three, threes), (in_four, fours) = _count(evidence, 3, odd_bar), _count(evidence, 4, odd_bar)
    rhythm = _rhythm(onsets, beats)
    lead = in_three - in_four + _recurrence(rhythm, 3) - _recurrence(rhythm, 4)
    return (3, threes == 0) if lead > _THREE_NEEDS else (4, fours == 0)


def _downbeat_evidence(spectra: Spectra, onsets: Onsets, beats: Array) -> Array:
    """For each beat, in standard deviations: on the one, chords and timbre change and the bass strikes."""
    edges = np.append(beats, spectra.duration)
    notes = np.sqrt(span_means(spectra.notes, edges, SLOW_RATE))
    harmony = chroma(notes)
    timbre = np.cbrt(span_means(spectra.bands, edges, RATE))
    new_notes = (notes - shifted(notes, range(-3, 0)).max(axis=0)).clip(0).sum(axis=0)
    strike = values_at(ndimage.maximum_filter1d(onsets.punch[LOW], 7), beats + 0.01, RATE)
    cues = (
        _standardised(_change(harmony, 1), 0.03),
        _standardised(_change(harmony, 2), 0.03),
        _standardised(_change(timbre, 2), 0.02),
        _standardised(new_notes, 0.05 * notes.sum(axis=0).mean()),
        _standardised(strike, 0.2 * strike.mean()),
    )
    evidence = _standardised(np.sum(cues, axis=0), 1)
    evidence += _entries(spectra, edges)
    evidence[0] = 2  # nothing comes before it to compare it with, but most songs start on a downbeat
    return evidence


def _entries(spectra: Spectra, edges: Array) -> Array:
    """Up to 4 where a register comes in and stays. In loop-based music this is all that marks the bars."""
    power = span_means(spectra.register_power(), edges, RATE)
    level = decibels(power, 1e-4 * power.mean() + SILENCE)
    rise = shifted(level, range(4)).min(axis=0) - shifted(level, range(-2, 0)).max(axis=0)
    return np.interp(rise.max(axis=0), (1, 5), (0, 4))


def _count(evidence: Array, metre: int, odd_bar: float) -> tuple[float, Array]:
    """How well the best count fits, and each beat's place in its bar. An odd bar has two beats or more."""
    places = np.arange(metre)
    rewards = evidence[:, None] * np.where(places == 0, 1, -1 / (metre - 1))
    costs = np.where(places[:, None] == (places + 1) % metre, 0, np.inf)
    costs[0, 1:-1] = costs[-1, -1] = odd_bar
    path = best_path(rewards, costs)
    total = rewards[np.arange(len(path)), path].sum() - costs[path[1:], path[:-1]].sum()
    return total / len(path) * np.sqrt(metre - 1), path


def _rhythm(onsets: Onsets, beats: Array) -> Array:
    """The onsets in each sixteenth, shaped (sixteenth, beat), less what every beat has, and evened out."""
    steps = np.interp(np.arange(4 * len(beats) + 1) / 4 - 1 / 8, np.arange(len(beats)), beats)
    pattern = span_means(onsets.novelty, steps, RATE).reshape(-1, 4).T
    varying = pattern - smooth(pattern, 24)
    return varying / np.sqrt(smooth(np.square(lengths(varying)), 24).clip(0) + 0.01)


def _recurrence(rhythm: Array, metre: int) -> float:
    """The correlation of the rhythm with itself one and two bars later."""
    return float(
        np.mean([(rhythm[:, lag:] * rhythm[:, :-lag]).sum() for lag in (metre, 2 * metre)]) / rhythm.shape[1]
    )


def _change(features: Array, reach: int) -> Array:
    """The distance between the `reach` beats before each beat and the `reach` from it on, level aside."""
    before, after = (unit(shifted(features, steps).sum(axis=0)) for steps in (range(-reach, 0), range(reach)))
    return lengths(after - before)


def _standardised(cue: Array, least: float) -> Array:
    """Against the beats nearby. Differences smaller than `least` stay small."""
    centred = cue - smooth(cue, 24)
    return (centred / np.sqrt(smooth(centred**2, 48).clip(0) + least**2 + 1e-24)).clip(-3, 3)
