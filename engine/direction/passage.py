"""The parts of a film that can stand for it: its strongest passage, and its best shots."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.audio.score import Score
from songstage.engine.direction.shot import Shot

USUAL = (24.0, 45.0)  # seconds that a passage lasts, unless it is told
STEP = 1.0  # seconds between the places where music with no pulse may be cut
SIZE_APPEAL = {"medium": 0.3, "wide": 0.15, "close": 0.0}


def appeal(shot: Shot) -> float:
    """The story is at its fullest, and the subject is whole and large."""
    return shot.tension + 0.15 * (shot.act == "climax") + SIZE_APPEAL[shot.size]


def under_a_title(shot: Shot) -> Shot:
    """For a square, which has no room beside the subject: from further back, with the top left to the sky."""
    framing = shot.framing
    low = {
        "fill": min(framing.fill, 0.5),
        "anchor": (0.5 * float(np.sign(framing.anchor[0])), -0.8),
        "aperture": 0.0,
    }
    return shot.model_copy(update={"size": "wide", "framing": framing.model_copy(update=low)})


def nearest_bar(score: Score, t: float) -> float:
    """Or `t` itself, where the music has no bar line near."""
    reach = score.metre * 60 / score.bpm if score.bpm else 0
    near = [bar for bar in score.downbeats if abs(bar - t) <= reach and bar < score.duration]
    return min(near, key=lambda bar: abs(bar - t), default=t)


def strongest_passage(
    score: Score, shots: Sequence[Shot], longest: float, start: float | None, seconds: float | None
) -> tuple[float, float]:
    """From a bar line to a bar line or the song's end, and at most `seconds` long."""
    duration, sections = score.duration, [section.start for section in score.sections]
    lines = np.array(score.downbeats or sorted({*np.arange(0, duration, STEP), *(s.start for s in shots)}))
    lines = np.append(lines[lines < duration], duration)
    least, most = (min(seconds, longest),) * 2 if seconds else USUAL
    starts = lines[:-1] if start is None else np.array([nearest_bar(score, start)])
    # Only the first may be too near the end to give a passage of full length.
    starts = starts[: max(1, np.count_nonzero(starts + least <= duration))]

    spans: list[tuple[float, float]] = []
    for first in starts:
        ends = lines[(lines > first) & (lines <= first + most + 0.02)]
        fitting = ends[ends >= first + least].tolist() or ends[-1:].tolist()
        spans += [(first, end) for end in fitting or [min(first + most, duration)]]
    first, end = np.array(spans or [(0, min(most, duration))]).T

    def strength(since: ArrayLike, until: ArrayLike) -> Any:
        """The mean of the music's energy and the story's tension."""
        energy = _mean(sections, [section.energy for section in score.sections], duration, since, until)
        return energy + _mean([s.start for s in shots], [s.tension for s in shots], duration, since, until)

    drops = [event.start for event in score.events if event.kind == "drop"]
    cuts = [shot.start for shot in shots]
    merit = (
        strength(first, end)
        + 0.5 * strength(first, np.minimum(first + 4, end))  # a viewer decides in the first seconds
        + 0.2 * _on(first, [*sections, *drops])
        + 0.15 * _on(first, cuts)
        + 0.2 * _on(end, [*sections, duration])
        + 0.15 * _on(end, [*cuts, duration])
        + 0.1 * (end - first) / most
    )
    best = int(np.argmax(merit.round(4)))
    return float(first[best]), float(end[best])


def _mean(starts: Sequence[float], values: Sequence[float], end: float, since: Any, until: Any) -> Any:
    edges = np.array([*starts, end])
    total = np.append(0, np.cumsum(np.diff(edges) * values))
    return (np.interp(until, edges, total) - np.interp(since, edges, total)) / np.maximum(until - since, 1e-6)


def _on(times: Any, marks: Sequence[float]) -> Any:
    marked = np.sort(marks)
    return np.searchsorted(marked, times + 0.1) > np.searchsorted(marked, times - 0.1)
