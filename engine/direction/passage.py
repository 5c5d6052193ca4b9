"""Picks excerpts of a film for clips and stills: its strongest passage and its best shots."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.audio.score import Score
from songstage.engine.direction.shot import Shot

USUAL = (24.0, 45.0)  # the default range of a passage's length, in seconds
STEP = 1.0  # seconds between the possible cuts in music without a pulse
SIZE_APPEAL = {"medium": 0.3, "wide": 0.15, "close": 0.0}


def appeal(shot: Shot) -> float:
    """Score a shot as a still or a loop: higher for more tension, and for a whole, large subject."""
    return shot.tension + 0.15 * (shot.act == "climax") + SIZE_APPEAL[shot.size]


def framed_for_title(shot: Shot) -> Shot:
    """Return the shot from further back and with its subject low, to leave room for a square's title."""
    framing = shot.framing
    fill, anchor = min(framing.fill, 0.5), (0.5 * framing.side, -0.8)
    low = shot.reframed(fill=fill, anchor=anchor, aperture=0.0, under_title=True)
    return low.model_copy(update={"size": "wide"})


def nearest_bar(score: Score, t: float) -> float:
    """Return the bar line nearest to `t`, or `t` itself if none is within a bar of it."""
    reach = score.metre * 60 / score.bpm if score.bpm else 0
    near = [bar for bar in score.downbeats if abs(bar - t) <= reach and bar < score.duration]
    return min(near, key=lambda bar: abs(bar - t), default=t)


def strongest_passage(
    score: Score, shots: Sequence[Shot], longest: float, start: float | None, seconds: float | None
) -> tuple[float, float]:
    """Return the start and end of the best excerpt, from a bar line to a bar line or the song's end.

    `start` fixes its beginning. `seconds` sets its greatest length, which is then capped at `longest`.
    """
    duration, sections = score.duration, [section.start for section in score.sections]
    lines = np.array(score.downbeats or sorted({*np.arange(0, duration, STEP), *(s.start for s in shots)}))
    lines = np.append(lines[lines < duration], duration)
    least, most = (min(seconds, longest),) * 2 if seconds else USUAL
    starts = lines[:-1] if start is None else np.array([nearest_bar(score, start)])
    # Drop the starts that are too near the end for a passage of full length, but keep at least one.
    starts = starts[: max(1, np.count_nonzero(starts + least <= duration))]

    spans: list[tuple[float, float]] = []
    for first in starts:
        ends = lines[(lines > first) & (lines <= first + most + 0.02)]
        fitting = ends[ends >= first + least].tolist() or ends[-1:].tolist()
        spans += [(first, end) for end in fitting or [min(first + most, duration)]]
    first, end = np.array(spans or [(0, min(most, duration))]).T

    def strength(since: ArrayLike, until: ArrayLike) -> Any:
        """Return the mean energy plus the mean tension between two times."""
        energy = _mean(sections, [section.energy for section in score.sections], duration, since, until)
        return energy + _mean([s.start for s in shots], [s.tension for s in shots], duration, since, until)

    drops = [event.start for event in score.events if event.kind == "drop"]
    cuts = [shot.start for shot in shots]
    merit = (
        strength(first, end)
        + 0.5 * strength(first, np.minimum(first + 4, end))  # a viewer decides in the first seconds
        + 0.2 * _is_near(first, [*sections, *drops])
        + 0.15 * _is_near(first, cuts)
        + 0.2 * _is_near(end, [*sections, duration])
        + 0.15 * _is_near(end, [*cuts, duration])
        + 0.1 * (end - first) / most
    )
    best = int(np.argmax(merit.round(4)))
    return float(first[best]), float(end[best])


def _mean(starts: Sequence[float], values: Sequence[float], end: float, since: Any, until: Any) -> Any:
    """Return the mean of a step function over each span from `since` to `until`."""
    edges = np.array([*starts, end])
    total = np.append(0, np.cumsum(np.diff(edges) * values))
    return (np.interp(until, edges, total) - np.interp(since, edges, total)) / np.maximum(until - since, 1e-6)


def _is_near(times: Any, marks: Sequence[float]) -> Any:
    marked = np.sort(marks)
    return np.searchsorted(marked, times + 0.1) > np.searchsorted(marked, times - 0.1)
