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
from songstage.engine.audio.spectra import SLOW_RATE, Spectra, chroma

_ODD_BAR = 10.0  # the cost of a bar of another length, in standard deviations of evidence
_THREE_NEEDS = 0.15  # most music is in four, so three must fit this much better


def count_bars(spectra: Spectra, onsets: Onsets, beats: Array, metre: int | None) -> tuple[int, Array]:
    """The metre, and for each beat whether it opens a bar. A metre that is given holds for every bar."""
    evidence = _downbeat_evidence(spectra, onsets, beats)
    if metre is not None:
        first = np.argmax([evidence[first::metre].sum() for first in range(min(metre, len(beats)))])
        return metre, np.arange(len(beats)) % metre == first
    (in_three, threes), (in_four, fours) = _count(evidence, 3), _count(evidence, 4)
    rhythm = _rhythm(onsets, beats)
    lead = in_three - in_four + 2 * (_recurrence(rhythm, 3) - _recurrence(rhythm, 4))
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
    evidence[0] = 2  # nothing comes before it to compare it with, but most songs start on a downbeat
    return evidence


def _count(evidence: Array, metre: int) -> tuple[float, Array]:
    """How well the best count fits, and each beat's place in its bar. A bar may be short, or a beat long."""
    places = np.arange(metre)
    rewards = evidence[:, None] * np.where(places == 0, 1, -1 / (metre - 1))
    costs = np.where(places[:, None] == (places + 1) % metre, 0, np.inf)
    costs[0, :-1] = costs[-1, -1] = _ODD_BAR
    path = best_path(rewards, costs)
    total = rewards[np.arange(len(path)), path].sum() - costs[path[1:], path[:-1]].sum()
    return total / len(path) * np.sqrt(metre - 1), path


def _rhythm(onsets: Onsets, beats: Array) -> Array:
    """The onsets in each sixteenth of each beat, shaped (feature, beat), less what every beat has."""
    steps = np.interp(np.arange(4 * len(beats) + 1) / 4 - 1 / 8, np.arange(len(beats)), beats)
    flux = span_means(onsets.flux, steps, RATE).reshape(-1, len(beats), 4)
    pattern = flux.transpose(0, 2, 1).reshape(-1, len(beats)) / (flux.mean() + 1e-12)
    return pattern - smooth(pattern, 24)


def _recurrence(rhythm: Array, metre: int) -> float:
    """The correlation of the rhythm with itself one and two bars later."""
    products = [(rhythm[:, lag:] * rhythm[:, :-lag]).sum() for lag in (metre, 2 * metre)]
    return float(np.mean(products) / (np.square(rhythm).sum() + 0.1 * rhythm.size))


def _change(features: Array, reach: int) -> Array:
    """The distance between the `reach` beats before each beat and the `reach` from it on, level aside."""
    before, after = (unit(shifted(features, steps).sum(axis=0)) for steps in (range(-reach, 0), range(reach)))
    return lengths(after - before)


def _standardised(cue: Array, least: float) -> Array:
    """Against the beats nearby. Differences smaller than `least` stay small."""
    centred = cue - smooth(cue, 24)
    return (centred / np.sqrt(smooth(centred**2, 48).clip(0) + least**2 + 1e-24)).clip(-3, 3)
