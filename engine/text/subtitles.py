"""Lyrics as captions, lit word by word where the file times them."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from songstage.engine.errors import UserError
from songstage.engine.text.caption import Box, Caption, Mark, Veil
from songstage.engine.text.fonts import SANS, Fonts, OwnFont
from songstage.engine.text.lyrics import Lyric
from songstage.engine.text.style import SMALL_CONTRAST, Page
from songstage.engine.text.typesetting import Row, Voice, baselines, set_rows
from songstage.engine.text.wording import punctuated

SIZE, TALL_SIZE, WEIGHT = 0.052, 0.06, 500
# Seconds. A caption changes twice in any second at most, and WCAG allows three flashes.
SHORTEST = 0.8
FADE = 0.14  # a line is whole by the time that it is sung
LINGER = 0.3
UNSUNG = 0.65  # opacity
TIMED_CONTRAST = 6.4  # of a sung word, so that one still to come has 3


Placed = Sequence[tuple[Row, float]]  # each row with its baseline


def subtitles(
    lyrics: Sequence[Lyric], font: OwnFont | None, page: Page, titles: Sequence[Caption], *, printed: bool
) -> Iterator[Caption]:
    """The foot of a tall frame is the apps' and its middle the subject's, so there they take the free sky."""
    fonts = Fonts.to_set("".join(lyric.text for lyric in lyrics), font or SANS, WEIGHT)
    voice = Voice(fonts, TALL_SIZE if page.tall else SIZE, tracking=0.01, leading=1.36)
    width, height = min(2 * page.safe[2] - 0.02, 1.4), 0.34 if page.tall else 0.22
    for lyric, end in _showings(lyrics):
        try:
            rows = set_rows(punctuated(lyric.text), voice, width, height)
        except UserError as error:
            raise UserError(f"line {lyric.number} cannot be shown: {error}") from None
        if rows:
            aloft = page.tall and not any(title.shows(lyric.start - FADE, end) for title in titles)
            baseline = page.safe[1] + 0.12 if aloft else page.safe[3] - 0.01 - baselines(rows)[-1]
            placed = [(row, baseline + step) for row, step in zip(rows, baselines(rows), strict=True)]
            timed = any(time > lyric.start for _, time in lyric.words)
            contrast = TIMED_CONTRAST if timed else SMALL_CONTRAST
            yield Caption(
                start=lyric.start - FADE,
                end=end,
                fade_in=FADE,
                fade_out=FADE,
                marks=tuple(_marks(lyric, placed)),
                unlit=UNSUNG if timed else 1,
                lighting_up=FADE,
                veil=_strips(placed) if printed else _shade(placed, contrast, page, aloft),
                backdrop="high sky" if aloft else "ground",
            )


def _showings(lyrics: Sequence[Lyric]) -> Iterator[tuple[Lyric, float]]:
    """What is shown at once, and until when. Lines too quick to read, or to be safe, are shown together."""
    groups: list[list[Lyric]] = []
    for lyric in filter(lambda lyric: lyric.text, lyrics):
        if groups and lyric.start < groups[-1][0].start + SHORTEST:
            groups[-1].append(lyric)
        else:
            groups.append([lyric])
    rests = [*(lyric.start for lyric in lyrics if not lyric.text), np.inf]
    for group, following in zip(groups, [*(group[0].start for group in groups[1:]), np.inf], strict=False):
        last = group[-1]
        # An LRC file need not say when a line ends, and it should not hang over a whole solo.
        likely = last.words[-1][1] + 3 if last.words else last.start + 5 + 0.1 * len(last.text)
        stated = min(last.end or np.inf, rests[bisect_right(rests, last.start)])
        end = stated + LINGER if last.end or stated < likely + 5 else likely
        yield _joined(group), min(max(end, group[0].start + SHORTEST), following - FADE)


def _joined(group: list[Lyric]) -> Lyric:
    """Two lines, such as one and its translation, keep a row each."""
    text, words = "", []
    for lyric in group:
        words += [(len(text) + index, time) for index, time in lyric.words or [(0, lyric.start)]]
        text += lyric.text + ("\n" if len(group) == 2 else " ")
    return Lyric(group[0].number, group[0].start, None, text.rstrip(), tuple(words))


def _marks(lyric: Lyric, placed: Placed) -> Iterator[Mark]:
    firsts, times = zip(*lyric.words, strict=True)
    for row, y in placed:
        for time, glyphs in groupby(row.glyphs, lambda glyph: times[bisect_right(firsts, glyph[1]) - 1]):
            edges = np.concatenate([edges for edges, _ in glyphs]) + np.array([-row.width / 2, y])
            yield Mark.of(edges, time - FADE / 2)


def _strips(placed: Placed) -> Veil:
    """A printed world has no soft shade in it, so there the words go on plain paper or plain ink."""
    return Veil(boxes=_boxes(placed, 0.02), feather=0, contrast=None, overhang=0.08)


def _shade(placed: Placed, contrast: float, page: Page, aloft: bool) -> Veil:
    """In an open sky it spans the frame, so it has no ends to notice. Near the subject it keeps close."""
    boxes, feather = _boxes(placed, 0), 0.4 if aloft else 0.14 if page.tall else 0.24
    if aloft:
        boxes = ((-page.width / 2, boxes[0][1], page.width / 2, boxes[-1][3]),)
    return Veil(boxes=boxes, feather=feather, contrast=contrast, overhang=0.35)


def _boxes(placed: Placed, margin: float) -> tuple[Box, ...]:
    return tuple(
        (
            -row.width / 2 - margin,
            y + row.box[1] - 0.8 * margin,
            row.width / 2 + margin,
            y + row.box[3] + 0.5 * margin,
        )
        for row, y in placed
    )
