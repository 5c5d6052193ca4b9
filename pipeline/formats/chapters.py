"""Chapters by YouTube's rules: three or more, the first at 0:00, and none under ten seconds."""

import math
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import pairwise

from songstage.engine.audio.score import Score
from songstage.pipeline.assets.chapter_marks import Mark
from songstage.pipeline.base.progress import clock
from songstage.pipeline.media.mux import Chapter

FEWEST, SHORTEST, LONGEST_TITLE = 3, 10, 100
LONG_MIX = 300  # seconds from which a song without chapters of its own gets some
USUAL_SHORTEST, MOST = 45, 30  # for generated chapters: their least seconds, and their greatest number
# A description may hold no angle brackets.
_BRACKETS = str.maketrans("<>", "\u2039\u203a")


def chapters_of(own: Sequence[Mark], score: Score, start: float, end: float) -> list[Chapter]:
    """Returns the chapters from `start` to `end` seconds, or an empty list if YouTube would reject them."""
    seconds = end - start
    if len(own) >= FEWEST:
        marks, shortest = own, SHORTEST
    elif seconds >= LONG_MIX:
        marks, shortest = _turning_points(score), max(USUAL_SHORTEST, math.ceil(seconds / MOST))
    else:
        return []
    titles = {0: next((title for time, title in reversed(own) if time < start + 1), "")}
    for time, title in marks:
        at = math.floor(time - start)
        if 0 < at <= seconds - shortest and all(abs(at - other) >= shortest for other in titles):
            titles[at] = title
    chapters = [
        Chapter(round(1000 * at), round(1000 * until), _one_line(titles[int(at)]) or f"Part {number}")
        for number, (at, until) in enumerate(pairwise([*sorted(titles), seconds]), 1)
    ]
    return chapters if len(chapters) >= FEWEST else []


def chapters_text(chapters: Iterable[Chapter]) -> str:
    """Returns the list to paste into a video's description."""
    return "".join(f"{clock(chapter.start // 1000)} {chapter.title}\n" for chapter in chapters)


def _turning_points(score: Score) -> list[Mark]:
    """Returns candidate chapter starts, best first: ends of silences, then the largest changes of energy."""
    changes = [(-abs(new.energy - old.energy), new.start) for old, new in pairwise(score.sections)]
    gaps = [event.end for event in score.events if event.kind == "silence"]
    return [(time, "") for time in (*gaps, *(time for _, time in sorted(changes)))]


def _one_line(title: str) -> str:
    printable = "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in title)
    return " ".join(printable.translate(_BRACKETS).split())[:LONGEST_TITLE]
