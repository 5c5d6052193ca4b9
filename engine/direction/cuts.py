"""Places the cuts: at every section and drop, and between them on bar lines or, without a pulse, swells."""

from itertools import pairwise

import numpy as np

from songstage.engine.direction.directors import Director
from songstage.engine.direction.story import Story
from songstage.engine.easing import lerp, ramp

SHORTEST_SHOT = 1.0


def cut_times(story: Story, director: Director) -> list[float]:
    """Return the boundaries of all shots in order, from 0 to the song's duration."""
    score = story.score
    fixed = [0.0, score.duration]
    drops = [event.start for event in score.events if event.kind == "drop"]
    for time in [*(section.start for section in score.sections), *drops]:
        if min(abs(time - other) for other in fixed) >= SHORTEST_SHOT:
            fixed.append(time)
    swells = [event.start for event in score.events if event.kind == "swell"]
    marks = np.array(score.downbeats or swells)
    brevity = lerp(0.6, 1.0, ramp(30, 100, score.duration))  # a short song needs shorter shots
    cuts = []
    for start, end in pairwise(sorted(fixed)):
        cut: float | None = start
        while cut is not None:
            cuts.append(cut)
            length = brevity * lerp(*director.shot_seconds, story.tension(cut + 0.5))
            if any(event.kind == "build" and event.start <= cut < event.end for event in score.events):
                length = min(length, max((end - cut) / 2, 2 * SHORTEST_SHOT))
            cut = _next_cut(marks, cut, end, length, in_bars=bool(score.downbeats))
    return [*cuts, score.duration]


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
