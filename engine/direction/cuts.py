"""Places the cuts: at sections and drops, between them on bar lines or else swells, and on fills."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from songstage.engine.direction.directors import Director
from songstage.engine.direction.tension import Arc
from songstage.engine.easing import lerp, ramp
from songstage.engine.rng import Rng

SHORTEST_SHOT, SHORTEST_BURST = 1.0, 0.4  # seconds
FAST, LONGEST_WHEN_FAST = 125, 1.9  # beats a minute, and the seconds of such a song's tensest shots
LEAST_FOR_BURST = 0.45  # tension
BETWEEN_BURSTS = 12.0  # seconds
SET_PIECE_SECONDS = 5.0  # the climax opens with one long shot
VARIETY = (0.7, 1.0, 1.0, 1.5)  # factors on a shot's length, so that the cuts do not tick


def cut_times(arc: Arc, director: Director, rng: Rng, *, bursts: bool) -> list[float]:
    """Return the boundaries of all shots in order, from 0 to the song's duration."""
    score = arc.score
    fixed = [0.0, score.duration]
    for time in [*(section.start for section in score.sections), *score.drops]:
        if min(abs(time - other) for other in fixed) >= SHORTEST_SHOT:
            fixed.append(time)
    swells = [event.start for event in score.events if event.kind == "swell"]
    marks = np.array(score.downbeats or swells)
    if score.bpm and score.metre % 2 == 0 and score.metre * 60 / score.bpm > 1.3 * director.shot_seconds[1]:
        halves = np.searchsorted(score.beats, marks) + score.metre // 2
        marks = np.union1d(marks, np.take(score.beats, halves, mode="clip"))
    brevity = lerp(0.6, 1.0, ramp(30, 100, score.duration))  # a short song needs shorter shots
    calm, tense = director.shot_seconds
    tense = min(tense, LONGEST_WHEN_FAST) if score.bpm >= FAST and director.bursts else tense
    cuts: list[float] = []
    for start, end in pairwise(sorted(fixed)):
        cut: float | None = start
        while cut is not None:
            cuts.append(cut)
            length = brevity * calm * (tense / calm) ** ramp(0.1, 0.75, arc.tension(cut + 0.5))
            length *= rng.pick(f"length {round(cut)}", VARIETY)
            if arc.told and abs(cut - arc.climax[0]) < SHORTEST_SHOT:
                length = max(length, brevity * SET_PIECE_SECONDS)
            elif any(event.kind == "build" and event.start <= cut < event.end for event in score.events):
                length = min(length, max((end - cut) / 2, 2 * SHORTEST_SHOT))
            cut = _next_cut(marks, cut, end, length, in_bars=bool(score.downbeats))
    cuts.append(score.duration)
    return sorted({*cuts, *_bursts(arc, cuts)}) if bursts and director.bursts else cuts


def _bursts(arc: Arc, cuts: list[float]) -> Iterator[float]:
    """Yield cuts on the beats of tense fills, up to three each. The set piece gets none."""
    score, last = arc.score, -np.inf
    for fill in (event for event in score.events if event.kind in ("fill", "roll")):
        rests = fill.start < last + BETWEEN_BURSTS or -2 < fill.start - arc.climax[0] < BETWEEN_BURSTS
        if rests or arc.tension(fill.start) < LEAST_FOR_BURST:
            continue
        taken = [*cuts]
        for beat in [it for it in score.beats if fill.start - 0.3 <= it <= fill.end + 0.05][::-1]:
            if len(taken) < len(cuts) + 3 and min(abs(beat - it) for it in taken) >= SHORTEST_BURST:
                taken.append(beat)
                last = fill.end
                yield beat


def _next_cut(marks: np.ndarray, start: float, end: float, length: float, *, in_bars: bool) -> float | None:
    """Return the mark that best ends a shot of about `length`, or None if the shot should run to `end`."""
    if end - start < 1.45 * length:
        return None
    ahead = marks[marks > start + 0.05]
    misfit = np.abs(np.log2((ahead - start) / length))
    if in_bars:
        bars = np.arange(1, len(ahead) + 1)
        misfit += 0.5 * (bars & (bars - 1) > 0)  # prefer 1, 2, 4 or 8 bars
    shortest = max(SHORTEST_SHOT, 0.45 * length)
    misfit[(ahead - start < shortest) | (end - ahead < shortest)] = np.inf
    if misfit.size and misfit.min() < 1.5:
        return float(ahead[misfit.argmin()])
    # No mark is near, as in a drone or a silence.
    return round(start + 1.5 * length, 4) if end - start > 3 * length else None
