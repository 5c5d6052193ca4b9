"""The bass line and the lead line as notes, and the lead's phrases."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import librosa
import numpy as np

from songstage.engine.audio.curve_tools import Array, best_path, peaks, smooth, value_runs
from songstage.engine.audio.onsets import Onsets, emphasised
from songstage.engine.audio.score import Note, Span
from songstage.engine.audio.signals import LOW, MID, RATE
from songstage.engine.audio.spectra import LOWEST_NOTE, SLOW_RATE


class Line(NamedTuple):
    """What a part is expected to play."""

    pitches: range  # MIDI numbers
    harmonics: tuple[float, ...]  # weights, from the fundamental up
    tilt: float  # the gain in weight for each octave up
    register: int  # in which its notes' onsets are heard


BASS_LINE = Line(range(28, 56), (1, 0.7, 0.4, 0.2), 0.45, LOW)
LEAD_LINE = Line(range(52, 89), (1, 0.8, 0.7, 0.6, 0.5, 0.4), 0.95, MID)

_REST = 0.25  # salience against the line's notes nearby, under which it rests
_FAINTEST = 0.04  # and against the song's loud notes
_CHANGE, _LEAP = 0.35, 0.03  # costs in frames of full salience: for a new note, and for each semitone to it
_SHORTEST_NOTE = 0.09  # seconds
_BREATH, _PHRASE_SECONDS = 0.4, (0.8, 8.0)


def find_notes(notes: Array, onsets: Onsets, line: Line) -> tuple[Note, ...]:
    """A Viterbi path through the salience of each pitch, a weighted sum of its harmonics (Klapuri, 2006).

    `notes` is from `note_amplitudes`. A note starts on the nearest onset, and a clear onset repeats it.
    """
    pitches = np.array(line.pitches)
    salience = librosa.salience(
        notes,
        freqs=librosa.midi_to_hz(LOWEST_NOTE + np.arange(len(notes))),
        harmonics=range(1, len(line.harmonics) + 1),
        weights=line.harmonics,
        filter_peaks=False,
        kind="nearest",
    )[pitches - LOWEST_NOTE]
    # A pitch an octave under a note shares its harmonics, so some of the fundamental has to be there too.
    salience = (salience * sum(line.harmonics)) ** 0.75 * notes[pitches - LOWEST_NOTE] ** 0.25
    strongest = salience.max(axis=0)
    salience *= line.tilt ** ((pitches[:, None] - pitches.mean()) / 12)
    best = salience.max(axis=0)
    nearby = np.sqrt(smooth(np.square(best), 6 * SLOW_RATE).clip(0) + 0.1 * np.square(best).mean() + 1e-9)
    rewards = np.vstack([salience / nearby * (strongest > _FAINTEST), np.full(len(best), _REST)])
    costs = np.pad(_CHANGE + _LEAP * np.abs(pitches[:, None] - pitches), (0, 1), constant_values=_CHANGE)
    np.fill_diagonal(costs, 0)
    path = best_path(rewards.T, costs)

    force = emphasised(onsets.flux[line.register] + 1e-9, 0.02)
    frames = peaks(force, round(_SHORTEST_NOTE * RATE), 0.7)
    attacks, clear = frames / RATE, frames[force[frames] > 2] / RATE
    loud = max(np.percentile(strongest, 95), _FAINTEST)
    found: list[Note] = []
    for first, last in value_runs(path):
        start = _nearest(attacks, (first - 0.5) / SLOW_RATE, 0.08)
        start = round(max(start, found[-1].start + 0.05 if found else 0), 3)
        end = (last - 0.5) / SLOW_RATE
        if path[first] == len(pitches) or end - start < _SHORTEST_NOTE:
            continue
        if found and found[-1].end > start:
            found[-1] = found[-1].model_copy(update={"end": start})
        repeats = clear[slice(*np.searchsorted(clear, [start + _SHORTEST_NOTE, end - _SHORTEST_NOTE]))]
        for begins, ends in pairwise([start, *repeats, end]):
            peak = strongest[int(begins * SLOW_RATE) : int(ends * SLOW_RATE) + 1].max()
            strength = round(min(1, peak / loud) ** 0.6, 2)
            found.append(Note(start=begins, end=ends, pitch=pitches[path[first]], strength=strength))
    return tuple(found)


def find_phrases(notes: Sequence[Note], singing: Sequence[Span]) -> tuple[Span, ...]:
    """Runs of notes between rests and the singer's breaths. A long run is divided after its longest notes."""
    rests = [at for at in range(1, len(notes)) if notes[at].start - notes[at - 1].end >= _BREATH]
    edges = [edge for span in singing for edge in (span.start, span.end)]
    breaths = sorted([*rests, *np.searchsorted([(note.start + note.end) / 2 for note in notes], edges)])
    runs = (notes[first:last] for first, last in pairwise([0, *breaths, len(notes)]) if last > first)
    return tuple(it for run in runs for it in _divided(run) if it.end - it.start >= _PHRASE_SECONDS[0])


def _divided(notes: Sequence[Note]) -> Iterator[Span]:
    starts, first = np.array([note.start for note in notes]), 0
    while notes[-1].end - starts[first] > _PHRASE_SECONDS[1]:
        low, high = np.searchsorted(starts, starts[first] + np.array([1 / 4, 1]) * _PHRASE_SECONDS[1])
        if low == len(notes):
            break
        following = int(low + np.diff(starts[low - 1 : max(high, low + 1)]).argmax())
        yield Span(start=starts[first], end=notes[following - 1].end)
        first = following
    yield Span(start=starts[first], end=notes[-1].end)


def _nearest(times: Array, time: float, reach: float) -> float:
    """The nearest of the sorted `times` within `reach`, or else `time` itself."""
    near = times[slice(*np.searchsorted(times, [time - reach, time + reach]))]
    return float(near[np.abs(near - time).argmin()]) if len(near) else time
