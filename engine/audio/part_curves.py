"""The curves of `Signals` that follow from a score alone: strokes, notes, chords, fills and stops."""

from collections.abc import Iterable, Sequence

import numpy as np

from songstage.engine.audio.curve_tools import Array, smooth
from songstage.engine.audio.score import NOTE_NAMES, Score, Span
from songstage.engine.audio.signals import MODES, PARTS, RATE, stored

_ATTACK = 0.02  # seconds before a stroke
_DECAYS = dict(zip(PARTS, (0.25, 0.25, 0.12, 0.3, 1.5, 0.3, 0.5, 0.3), strict=True))  # seconds
_WITHOUT_DRUMS = {"kick": "bass", "snare": "chord", "hat": "lead"}


def part_curves(score: Score, length: int) -> dict[str, Array]:
    """By the name of its reader in `Signals`, each curve with `length` samples."""
    times = np.arange(length) / RATE
    onsets = {drum: (starts, getattr(score.hit_strengths, drum)) for drum, starts in score.hits}
    lines: dict[str, Sequence[Span]] = {"bass": score.bass, "chord": score.chords, "lead": score.lead}
    for part, line in lines.items():
        onsets[part] = [it.start for it in line], [getattr(it, "strength", 1) for it in line]
    if not (score.hits.kick or score.hits.snare):
        onsets |= {drum: onsets[part] for drum, part in _WITHOUT_DRUMS.items() if not onsets[drum][0]}
    pitches = (
        [it.pitch for it in score.bass],
        [it.root for it in score.chords],
        [it.pitch for it in score.lead],
    )
    fills, stops = (
        [it for it in score.events if it.kind in kinds] for kinds in (("fill", "roll"), ("stop",))
    )
    curves: dict[str, Array | list[Array]] = {
        "struck": [envelope(*onsets[part], _DECAYS[part], times) for part in PARTS],
        "count": [_count(onsets[part][0], times) for part in PARTS],
        "pitch": [_latest(line, values, times) for line, values in zip(lines.values(), pitches, strict=True)],
        "held": [
            smooth(_latest(line, onsets[part][1], times) * inside(line, times), 4)
            for part, line in lines.items()
        ],
        "minor": _latest(score.chords, [it.mode == "minor" for it in score.chords], times),
        "phrase": _progress(score.phrases, times),
        "voice": smooth(inside(score.singing, times), 0.2 * RATE),
        "fill": _progress(fills, times) % 1,
        "stop": inside(stops, times),
        "key": np.outer([NOTE_NAMES.index(score.key or "C"), MODES.index(score.mode)], np.ones(length)),
    }
    return {name: stored(np.transpose(curve), np.int32) for name, curve in curves.items()}


def envelope(starts: Iterable[float], strengths: Iterable[float], decay: float, times: Array) -> Array:
    shape = np.interp(np.arange(-_ATTACK * RATE, decay * RATE) / RATE, (-_ATTACK, 0, decay), (0, 1, 0)) ** 2
    curve = np.zeros(len(times) + len(shape))
    for start, strength in zip(starts, strengths, strict=True):
        window = curve[min(round(start * RATE), len(times) - 1) :][: len(shape)]
        np.maximum(window, strength * shape, out=window)
    return curve[round(_ATTACK * RATE) :][: len(times)]


def _count(starts: Sequence[float], times: Array) -> Array:
    """1 at the first onset, rising from 0 at the start of the song. It stays whole after the last."""
    return np.interp(times, [-1 / RATE, *np.round(np.multiply(starts, RATE)) / RATE], range(len(starts) + 1))


def _latest(spans: Sequence[Span], values: Sequence[float], times: Array) -> Array:
    """The value of the span that began last. Before the first, that one's."""
    begun = np.searchsorted([span.start for span in spans], times, side="right")
    return np.array(values or [0], float)[(begun - 1).clip(0)]


def inside(spans: Sequence[Span], times: Array) -> Array:
    begun, ended = (np.sort([getattr(span, edge) for span in spans]) for edge in ("start", "end"))
    return 1.0 * (np.searchsorted(begun, times, side="right") > np.searchsorted(ended, times, side="right"))


def _progress(spans: Sequence[Span], times: Array) -> Array:
    """Rises by 1 through each span. They are in order, and do not overlap."""
    edges = [0.0, *(edge for span in spans for edge in (span.start, span.end))]
    return np.interp(times, edges, np.arange(len(edges)) // 2)
