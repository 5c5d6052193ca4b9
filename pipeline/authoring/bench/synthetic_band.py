"""Writes a band's parts into a score, and makes that score's signals, without any audio."""

from itertools import cycle, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from songstage.engine.audio.accent_curves import accent_curves
from songstage.engine.audio.part_curves import inside, part_curves
from songstage.engine.audio.score import Chord, Hits, Mode, Note, Score, Span
from songstage.engine.audio.signals import FULL_SCALE, RATE, SPECTRUM_BANDS, Signals, stored

Array = NDArray[Any]

CHORDS: tuple[tuple[int, Mode], ...] = (9, "minor"), (5, "major"), (0, "major"), (7, "major")  # in A minor
BASS_LINE, MELODY = (33, 45, 40, 36), (69, 76, 72, 81, 74, 67, 79)
PHRASE_BARS = 4
PLACES = 0.03, 0.45, 0.95, 0.25, 0.8, 0.12, 0.4, 0.6  # of each of PARTS in the spectrum, from 0 to 1


class Band(NamedTuple):
    """Each part's pattern, which repeats: one character for each quarter of a beat, with `x` for a stroke.

    Besides, the toms play through every fill, and a crash opens every section and marks every entry.
    """

    kick: str = "."
    snare: str = "."
    hat: str = "."
    tom: str = "."
    crash: str = "."
    bass: str = "."
    chord: str = "x..............."
    lead: str = "."


def played_by(band: Band, score: Score) -> Score:
    """Returns `score` with the band's strokes, notes and chords, which leave out its stops."""
    quarter = 15 / score.bpm
    grid = np.arange(4 * len(score.beats)) * quarter
    fills, stops = ([it for it in score.events if it.kind == kind] for kind in ("fill", "stop"))
    marks = [it.start for it in score.sections[1:]] + [it.start for it in score.events if it.kind == "entry"]
    struck = {
        part: np.resize([mark == "x" for mark in pattern], len(grid))
        for part, pattern in band._asdict().items()
    }
    struck["tom"] |= inside(fills, grid) > 0
    struck["crash"][np.rint(np.divide(marks, quarter)).astype(int)] = True
    starts = {part: grid[mask & (inside(stops, grid) == 0)].tolist() for part, mask in struck.items()}

    def notes(part: str, pitches: tuple[int, ...]) -> tuple[Note, ...]:
        spans = pairwise([*starts[part], score.duration])
        return tuple(
            Note(start=start, end=start + min(0.6 * (end - start), 2 * quarter), pitch=pitch, strength=0.9)
            for (start, end), pitch in zip(spans, cycle(pitches))
        )

    changes = zip(pairwise([*starts["chord"], score.duration]), cycle(CHORDS))
    bars = score.downbeats[::PHRASE_BARS] if starts["lead"] else ()
    phrases = tuple(Span(start=start, end=end - 2 * quarter) for start, end in pairwise(bars))
    parts = {
        "key": "A",
        "mode": "minor",
        "hits": Hits(**{drum: starts[drum] for drum in Hits.model_fields}),
        "hit_strengths": Hits(**{drum: (1.0,) * len(starts[drum]) for drum in Hits.model_fields}),
        "bass": notes("bass", BASS_LINE),
        "chords": tuple(Chord(start=a, end=b, root=root, mode=mode) for (a, b), (root, mode) in changes),
        "lead": notes("lead", MELODY),
        "phrases": phrases,
        "singing": phrases[::2],
    }
    return score.model_copy(update=parts)


def signals_of_score(score: Score, level: Array, hit: Array, presence: Array) -> Signals:
    """Returns the signals of a score at a steady tempo. The curves are shaped (sample, band), 0 to 1."""
    played = part_curves(score, len(level)) | accent_curves(score, len(level))
    beat = np.arange(len(level)) / RATE * score.bpm / 60
    humps = np.exp(-np.square((np.linspace(0, 1, SPECTRUM_BANDS) - np.array(PLACES)[:, None]) / 0.12))
    sounding = np.einsum("sp,pb->sb", played["struck"] / FULL_SCALE, humps).clip(0, 1)
    curves = {
        "level": level,
        "hit": hit,
        "presence": presence,
        "beat": beat,
        "bar": beat / score.metre,
        "pulse": np.ones_like(beat),
        "spectrum": presence.mean(axis=1, keepdims=True) * (0.4 + 0.6 * sounding),
    }
    heard = {name: stored(curve, np.int64) for name, curve in curves.items()}
    return Signals(heard | played | {"travel": heard["level"].cumsum(axis=0)})
