"""Turns lyrics into captions, lit word by word where the file times the words."""

import hashlib
import json
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from itertools import groupby
from typing import NamedTuple

import numpy as np

from songstage.engine.errors import UserError
from songstage.engine.text.caption import Box, Caption, GlyphGroup, Veil
from songstage.engine.text.fonts import SANS, Fonts, UserFont
from songstage.engine.text.lyrics import Lyric
from songstage.engine.text.style import SMALL_CONTRAST, Page
from songstage.engine.text.typesetting import LONGEST, Row, TextStyle, baselines, check_text, set_rows
from songstage.engine.text.wording import punctuated

SIZE, TALL_SIZE, WEIGHT = 0.052, 0.06, 500
# Seconds. A caption changes twice in any second at most, and WCAG allows three flashes.
SHORTEST = 0.8
FADE = 0.14  # a line has faded in by the time that it is sung
LINGER = 0.3  # how long a line stays after its end
OVERHANG = 0.35  # the longest that a veil outlasts its words
MOST_HELD = 2  # earlier lines that stay beside a new one
UNSUNG = 0.65  # opacity
TIMED_CONTRAST = 6.4  # of a sung word, so that an unsung one still has a ratio of 3


PlacedRows = Sequence[tuple[Row, float]]  # each row with its baseline


class Showing(NamedTuple):
    """All the lines on screen together, joined as one Lyric, and the time when they go."""

    lyric: Lyric
    end: float


class Subtitles:
    """Checks every line up front, but lays one out only on demand, as its outlines take about 100 kB."""

    def __init__(
        self,
        lyrics: Sequence[Lyric],
        font: UserFont | None,
        page: Page,
        titles: Sequence[Caption],
        printed: bool,
    ) -> None:
        self._page, self._titles, self._printed = page, titles, printed
        fonts = Fonts.for_text("".join(lyric.text for lyric in lyrics), font or SANS, WEIGHT)
        self._style = TextStyle(fonts, TALL_SIZE if page.tall else SIZE, tracking=0.01, leading=1.36)
        self.showings = list(_showings(lyrics))
        for lyric, _ in self.showings:
            try:
                check_text(punctuated(lyric.text), fonts)
            except UserError as error:
                raise UserError(f"line {lyric.number} cannot be shown: {error}") from None

    def digest(self) -> str:
        """A hash of every input of the captions, except the titles and the code."""
        font = self._style.fonts.first
        shown = [(lyric.start, end, lyric.text, lyric.words) for lyric, end in self.showings]
        described = json.dumps([shown, astuple(self._page), self._printed]).encode()
        return hashlib.sha256(described + (font.content if isinstance(font, UserFont) else b"")).hexdigest()

    def between(self, first: float, last: float) -> Iterator[Caption]:
        """The captions that are visible at any time from `first` to `last`."""
        for lyric, end in self.showings:
            near = first < end + OVERHANG and last > lyric.start - FADE - OVERHANG
            if near and (caption := self._caption(lyric, end)) and caption.shows(first, last):
                yield caption

    def _caption(self, lyric: Lyric, end: float) -> Caption | None:
        """In a tall frame it goes at the top, unless a title is there, since phone apps cover the bottom."""
        page = self._page
        width, height = min(2 * page.safe[2] - 0.02, 1.4), 0.34 if page.tall else 0.22
        if not (rows := set_rows(punctuated(lyric.text), self._style, width, height)):
            return None
        at_top = page.tall and not any(title.shows(lyric.start - FADE, end) for title in self._titles)
        baseline = page.safe[1] + 0.12 if at_top else page.safe[3] - 0.01 - baselines(rows)[-1]
        placed = [(row, baseline + step) for row, step in zip(rows, baselines(rows), strict=True)]
        timed = any(time > lyric.start for _, time in lyric.words)
        contrast = TIMED_CONTRAST if timed else SMALL_CONTRAST
        return Caption(
            start=lyric.start - FADE,
            end=end,
            fade_in=FADE,
            fade_out=FADE,
            marks=tuple(_marks(lyric, placed)),
            unlit=UNSUNG if timed else 1,
            lighting_up=FADE,
            veil=_strips(placed) if self._printed else _shade(placed, contrast, page, at_top),
            backdrop="high sky" if at_top else "ground",
        )


def _showings(lyrics: Sequence[Lyric]) -> Iterator[Showing]:
    """What is on screen over time. A line stays beside later ones until the end that the file gives it."""
    lines = list(_lines(lyrics))
    shown: list[Showing] = []
    for line, following in zip(lines, [*(line.lyric.start for line in lines[1:]), np.inf], strict=False):
        start = line.lyric.start
        # An overlap shorter than LINGER is taken for loose timing.
        held = [each for each in shown if (each.lyric.end or 0) > start + LINGER]
        shown = [*held[-MOST_HELD:], line]
        while len(shown) > 1 and len("\n".join(each.lyric.text for each in shown)) > LONGEST:
            del shown[0]
        while True:
            change = max(min(each.end for each in shown), start + SHORTEST) + FADE
            last_end = max(start + SHORTEST, *(each.end for each in shown))
            lyric = _joined([each.lyric for each in shown], start, "\n")
            if min(last_end, following) < change + SHORTEST:  # too little time to show the rest alone
                yield Showing(lyric, min(last_end, following - FADE))
                break
            yield Showing(lyric, change - FADE)
            shown, start = [each for each in shown if each.end > change], change


def _lines(lyrics: Sequence[Lyric]) -> Iterator[Showing]:
    """Each line with the end that it would have alone. Lines that start within SHORTEST are merged."""
    groups: list[list[Lyric]] = []
    for lyric in filter(lambda lyric: lyric.text, lyrics):
        if groups and lyric.start < groups[-1][0].start + SHORTEST:
            groups[-1].append(lyric)
        else:
            groups.append([lyric])
    rests = [*(lyric.start for lyric in lyrics if not lyric.text), np.inf]
    for group in groups:
        last = group[-1]
        # An LRC file need not say when a line ends, and it should not hang over a whole solo.
        likely = last.words[-1][1] + 3 if last.words else last.start + 5 + 0.1 * len(last.text)
        stated = last.end or rests[bisect_right(rests, last.start)]
        end = stated + LINGER if last.end or stated < likely + 5 else likely
        # Two lines, such as one and its translation, keep a row each.
        line = _joined(group, group[0].start, "\n" if len(group) == 2 else " ")
        yield Showing(line, max(end, line.end + LINGER) if line.end else end)


def _joined(group: list[Lyric], start: float, separator: str) -> Lyric:
    text, words = "", []
    for lyric in group:
        words += [(len(text) + index, time) for index, time in lyric.words or [(0, lyric.start)]]
        text += lyric.text + separator
    end = max((lyric.end for lyric in group if lyric.end), default=None)
    return Lyric(group[0].number, start, end, text.rstrip(), tuple(words))


def _marks(lyric: Lyric, placed: PlacedRows) -> Iterator[GlyphGroup]:
    firsts, times = zip(*lyric.words, strict=True)
    for row, y in placed:
        for time, glyphs in groupby(row.glyphs, lambda glyph: times[bisect_right(firsts, glyph[1]) - 1]):
            edges = np.concatenate([edges for edges, _ in glyphs]) + np.array([-row.width / 2, y])
            yield GlyphGroup.of(edges, time - FADE / 2)


def _strips(placed: PlacedRows) -> Veil:
    """Opaque strips behind the rows, for a printed world, which has no soft shading."""
    return Veil(boxes=_boxes(placed, 0.02), feather=0, contrast=None, overhang=0.08)


def _shade(placed: PlacedRows, contrast: float, page: Page, at_top: bool) -> Veil:
    """A soft veil. At the top of a frame it spans the whole width, so that it has no visible ends."""
    boxes, feather = _boxes(placed, 0), 0.4 if at_top else 0.14 if page.tall else 0.24
    if at_top:
        boxes = ((-page.width / 2, boxes[0][1], page.width / 2, boxes[-1][3]),)
    return Veil(boxes=boxes, feather=feather, contrast=contrast, overhang=OVERHANG)


def _boxes(placed: PlacedRows, margin: float) -> tuple[Box, ...]:
    return tuple(
        (
            -row.width / 2 - margin,
            y + row.box[1] - 0.8 * margin,
            row.width / 2 + margin,
            y + row.box[3] + 0.5 * margin,
        )
        for row, y in placed
    )
