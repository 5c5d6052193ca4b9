"""Lays a string out as rows of glyphs: bidirectional order, shaping, tracking and balanced line breaks."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby, pairwise

import numpy as np
from bidi import get_display
from uniseg.graphemecluster import grapheme_cluster_boundaries
from uniseg.linebreak import line_break_boundaries

from songstage.engine.errors import UserError
from songstage.engine.text.caption import Box, Edges
from songstage.engine.text.fonts import EUROPEAN, SHARED, Fonts
from songstage.engine.text.typeface import CAP_HEIGHT, Shaped, Typeface, script_of

LONGEST = 300  # characters
SPACED_SCRIPTS = (*EUROPEAN, SHARED, "Hani", "Hira", "Kana", "Hang")  # tracking would break cursive ones
DASHES = ("\N{EN DASH} ", "\N{EM DASH} ", "- ", "/ ")  # no row should start with one
SHRINK = 0.94  # multiplies the size at each attempt to fit
SMALLEST_WORD = 0.03  # below this size, a word that is still too wide is broken
DESCENT, CLEARANCE = 0.22, 0.1  # ems


@dataclass(frozen=True)
class TextStyle:
    fonts: Fonts
    size: float  # the em, in the frame's short sides
    tracking: float = 0.0  # ems
    leading: float = 1.25  # ems


@dataclass(frozen=True, eq=False)
class Row:
    """Each glyph's edges, and its character's index in the text. Starts at x = 0, with its baseline y = 0."""

    glyphs: tuple[tuple[Edges, int], ...]
    size: float
    leading: float

    @cached_property
    def box(self) -> Box:
        """The bounding box, which always reaches at least from the cap height to the descenders."""
        points = np.concatenate([edges for edges, _ in self.glyphs]).reshape(-1, 2)
        (_, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
        return 0.0, min(top, -CAP_HEIGHT * self.size), right, max(bottom, DESCENT * self.size)

    @property
    def width(self) -> float:
        return self.box[2]


def baselines(rows: Sequence[Row]) -> list[float]:
    """Each row's baseline, from the first's. Rows move apart where tall accents would touch the row above."""
    found = [0.0]
    for above, row in pairwise(rows):
        clear = above.box[3] - row.box[1] + CLEARANCE * row.size
        found.append(found[-1] + max(row.leading * row.size, clear))
    return found


def check_text(text: str, fonts: Fonts) -> None:
    """Raises the UserError that `set_rows` would, without the cost of laying the text out."""
    if len(text) > LONGEST:
        raise UserError(f"it is longer than the limit of {LONGEST} characters; shorten it")
    for paragraph in text.split("\n"):
        list(fonts.runs(paragraph))


@lru_cache(64)
def set_rows(text: str, style: TextStyle, width: float, height: float) -> tuple[Row, ...]:
    """Lays `text` out as large as fits, up to `style.size`. Words are broken only as a last resort."""
    check_text(text, style.fonts)
    paragraphs = [_Paragraph(match[0], match.start(), style) for match in re.finditer(".+", text)]
    size, smallest = style.size, max(SMALLEST_WORD, 0.45 * style.size)
    while True:
        spans = [paragraph.wrapped(width / size, size < smallest) for paragraph in paragraphs]
        if all(spans) and sum(map(len, spans)) * size * style.leading <= height:
            break
        size *= SHRINK
    rows = (
        paragraph.row(span, size) for paragraph, own in zip(paragraphs, spans, strict=True) for span in own
    )
    return tuple(row for row in rows if row.glyphs)


class _Paragraph:
    def __init__(self, text: str, offset: int, style: TextStyle) -> None:
        self._text, self._offset, self._style = text, offset, style
        levels = _bidi_levels(text)
        self._traits: list[tuple[int, Typeface, str]] = []  # of each character
        for grapheme, typeface, script in style.fonts.runs(text):
            self._traits += [(levels[len(self._traits)], typeface, script)] * len(grapheme)
        advances = np.zeros(len(text) + 1)
        for glyph in self._shaped(range(len(text))):
            advances[glyph.character + 1] += glyph.advance
        self._reach = advances.cumsum().tolist()
        self._breaks = {at: self._break_cost(at) for at in line_break_boundaries(text) if at}

    def wrapped(self, width: float, within_words: bool) -> list[range]:
        """The rows of least total cost, after Knuth and Plass (1981). Empty if a word exceeds `width` ems."""
        costs = self._breaks
        if within_words:
            costs = {at: costs.get(at, 20.0) for at in grapheme_cluster_boundaries(self._text) if at}
        best: dict[int, tuple[float, list[range]]] = {0: (0.0, [])}
        for stop, break_cost in costs.items():
            end, options = len(self._text[:stop].rstrip()), []
            for start, (cost, spans) in best.items():
                if (share := (self._reach[end] - self._reach[start]) / width) <= 1:
                    options.append((cost + 10 + share**2 + break_cost, [*spans, range(start, end)]))
            if options:
                best[stop] = min(options, key=lambda option: round(option[0], 6))
        return best.get(len(self._text), (math.inf, []))[1]

    def row(self, span: range, size: float) -> Row:
        x, glyphs = 0.0, []
        for glyph in self._shaped(span):
            if len(glyph.edges):
                glyphs.append((glyph.edges + np.array([x, 0]), self._offset + glyph.character))
            x += glyph.advance
        left = np.array([min((edges[..., 0].min() for edges, _ in glyphs), default=0), 0])
        scaled = tuple(((edges - left) * size, index) for edges, index in glyphs)
        return Row(scaled, size, self._style.leading)

    def _break_cost(self, at: int) -> float:
        """The cost of a break at `at`, where a row costs 10. Lowest after punctuation, then at a space."""
        before, after = self._text[:at], self._text[at:]
        if after.startswith(DASHES):
            return 12.0
        if after[:1].isdigit():
            return 0.4  # "No. 5" belongs together
        if not after or not before.rstrip()[-1:].isalnum():
            return -0.2
        if before.endswith(" "):
            return 0.05
        # Korean has spaces to break at, and Japanese hiragana mostly finish the word before them.
        return {"Hang": 12.0, "Hira": 0.8}.get(script_of(after), 0.2)

    def _shaped(self, span: range) -> list[Shaped]:
        """The glyphs of `span` in visual order, from left to right."""
        runs = []
        for (level, typeface, script), group in groupby(span, self._traits.__getitem__):
            first, *rest = group
            tracking = self._style.tracking * (script in SPACED_SCRIPTS)
            text = self._text[first : first + 1 + len(rest)]
            features = {"liga": tracking < 0.03, "lnum": True, "case": text.isupper()}
            glyphs = typeface.shape(text, script, backwards=level % 2 == 1, features=features)
            # An accent is placed from the end of its letter, so the space goes after both.
            ends = [this.character != after.character for this, after in pairwise(glyphs)] + [True]
            spaced = [
                Shaped(edges, first + index, advance + tracking * end)
                for (edges, index, advance), end in zip(glyphs, ends, strict=False)
            ]
            runs.append((level, spaced))
        # Rule L2 of Unicode UAX #9: from the deepest level up, reverse each sequence of runs.
        for depth in range(max((level for level, _ in runs), default=0), 0, -1):
            stretches = groupby(runs, lambda run, depth=depth: run[0] >= depth)  # type: ignore[misc]
            runs = [run for deep, stretch in stretches for run in list(stretch)[:: -1 if deep else 1]]
        return [glyph for _, glyphs in runs for glyph in glyphs]


def _bidi_levels(text: str) -> list[int]:
    """Each character's embedding level. Odd levels run right to left.

    python-bidi gives them only in its debugging report, one for each byte of UTF-8.
    """
    report = str(get_display(text, debug=True)).rpartition("levels: [")[2].partition("]")[0]
    levels = re.findall(r"\d+", report)
    return [int(level) for level, byte in zip(levels, text.encode(), strict=True) if byte & 0xC0 != 0x80]
