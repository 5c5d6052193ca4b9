"""Which beats start bars."""

import numpy as np

from songstage.engine.audio.onsets import Onsets
from songstage.engine.audio.signals import LOW, RATE
from songstage.engine.audio.spectra import SLOW_RATE, Array, Spectra, smooth, span_means
from songstage.engine.audio.viterbi import best_path

_ODD_BAR = 8.0  # the cost of a bar of another length, in standard deviations of evidence
_THREE_NEEDS = 1.15  # most music is in four, so three must explain the accents this much better


def downbeat_evidence(spectra: Spectra, onsets: Onsets, beats: Array) -> Array:
    """For each beat, in standard deviations: chords and bass notes change on the one, and the bass strikes."""
    edges = np.append(beats, spectra.duration)
    notes = np.sqrt(span_means(spectra.notes, edges, SLOW_RATE))
    chroma = notes.reshape(-1, 12, len(beats)).sum(axis=0)
    timbre = np.cbrt(span_means(spectra.bands, edges, RATE))
    at = np.round(beats * RATE).astype(int)[:, None] + np.arange(-2, 5)
    cues = (
        _change(chroma, 2),
        _change(notes[:24], 2),
        _change(timbre, 2),
        onsets.punch[LOW].take(at, mode="clip").max(axis=1),
    )
    return _standardised(np.sum([_standardised(cue) for cue in cues], axis=0))


def count_bars(evidence: Array, metre: int | None) -> tuple[int, Array]:
    """The metre, and each beat's place in its bar, from 0."""
    if metre is not None:
        return metre, _places(evidence, metre)[1]
    (in_three, threes), (in_four, fours) = _places(evidence, 3), _places(evidence, 4)
    return (3, threes) if in_three > _THREE_NEEDS * max(in_four, 0.3) else (4, fours)


def _places(evidence: Array, metre: int) -> tuple[float, Array]:
    """The best count, and how well it fits: the mean evidence on its downbeats, less its odd bars."""
    states = np.arange(metre)
    rewards = evidence[:, None] * np.where(states == 0, 1, -1 / (metre - 1))
    costs = np.where(states[:, None] == (states + 1) % metre, 0, np.inf)
    costs[0, :-1] = costs[-1, -1] = _ODD_BAR
    places = best_path(rewards, costs)
    total = rewards[np.arange(len(places)), places].sum() - costs[places[1:], places[:-1]].sum()
    return total / len(places) * np.sqrt(metre - 1) * 2, places


def _change(features: Array, reach: int) -> Array:
    """The distance between the `reach` beats before each beat and the `reach` from it on, level aside."""
    count = features.shape[1]
    padded = np.pad(features, ((0, 0), (reach, reach)), mode="edge")
    sums = np.sum([padded[:, step : step + count + reach] for step in range(reach)], axis=0)
    sums = sums / (np.sqrt(np.square(sums).sum(axis=0)) + 1e-12)
    return np.sqrt(np.square(sums[:, reach:] - sums[:, :count]).sum(axis=0))


def _standardised(cue: Array) -> Array:
    centred = cue - smooth(cue, 24)
    return (centred / (np.sqrt(smooth(centred**2, 48).clip(0)) + 0.02 * np.abs(cue).mean() + 1e-12)).clip(
        -3, 3
    )
