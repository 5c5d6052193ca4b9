"""One font file at one weight: shapes text with HarfBuzz, and flattens glyphs to straight edges."""

import unicodedata
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import uharfbuzz as hb

from songstage.engine.text.caption import Edges

CAP_HEIGHT = 0.7  # in ems. Every font is scaled to it, so that a size means the same in all.
CURVE_STEPS = 10
MISSING = 0  # the glyph that is drawn as an empty box

Point = tuple[float, float]


class Shaped(NamedTuple):
    """A glyph after shaping. Lengths are in ems, with y down."""

    edges: Edges
    character: int  # the index in the text of the first character that it draws
    advance: float


class Typeface:
    def __init__(self, blob: hb.Blob, weight: int, index: int = 0) -> None:
        """`index` picks from a collection. A font that is not variable has its own weight."""
        face = hb.Face(blob, index)
        self._font = font = hb.Font(face)
        font.set_variations({"wght": weight})
        capital = font.get_nominal_glyph(ord("H"))
        extents = capital and font.get_glyph_extents(capital)
        height = extents.y_bearing / face.upem if extents else CAP_HEIGHT
        self._to_ems = CAP_HEIGHT / min(max(height, 0.5), 0.9) / face.upem
        self._outlines: dict[int, Edges] = {}
        self._covered: dict[str, bool] = {}

    @cached_property
    def has_outlines(self) -> bool:
        """Whether its first letters can be drawn. HarfBuzz opens even a truncated file or a bitmap font."""
        letters = [letter for letter in map(chr, sorted(self._font.face.unicodes)) if letter.isalpha()][:52]
        return sum(map(self.covers, letters)) > len(letters) / 4

    def covers(self, grapheme: str) -> bool:
        """Whether it draws `grapheme`. The character map cannot tell: glyphs may be composed, or blank."""
        if grapheme not in self._covered:
            glyphs = [info.codepoint for info in self._buffer(grapheme, script_of(grapheme)).glyph_infos]
            kinds = map(unicodedata.category, grapheme)
            blank = all(kind[0] in "ZM" or kind == "Cf" for kind in kinds)  # separator, mark or format
            drawn = any(len(self._outline(glyph)) for glyph in glyphs)
            self._covered[grapheme] = MISSING not in glyphs and (drawn or blank)
        return self._covered[grapheme]

    def shape(self, text: str, script: str, *, backwards: bool, features: Mapping[str, bool]) -> list[Shaped]:
        """The glyphs from left to right. `script` is an ISO 15924 code, and `features` are OpenType tags."""
        buffer, scale = self._buffer(text, script, backwards, features), self._to_ems
        return [
            Shaped(
                self._outline(info.codepoint) + np.array([place.x_offset, -place.y_offset]) * scale,
                info.cluster,
                place.x_advance * scale,
            )
            for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True)
        ]

    def _buffer(
        self, text: str, script: str, backwards: bool = False, features: Mapping[str, bool] | None = None
    ) -> hb.Buffer:
        buffer = hb.Buffer()
        buffer.add_codepoints([ord(character) for character in text])
        # Left to guess the language, HarfBuzz would take the machine's.
        buffer.script, buffer.direction, buffer.language = script, "rtl" if backwards else "ltr", "und"
        hb.shape(self._font, buffer, dict(features or {}))
        return buffer

    def _outline(self, glyph: int) -> Edges:
        if glyph not in self._outlines:
            pen = _Flattener()
            self._font.draw_glyph_with_pen(glyph, pen)
            self._outlines[glyph] = np.reshape(pen.edges, (-1, 2, 2)) * (self._to_ems, -self._to_ems)
        return self._outlines[glyph]


@lru_cache(4096)
def script_of(grapheme: str) -> str:
    """The ISO 15924 code of its script, or Zyyy for what all scripts share, such as spaces and digits."""
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(grapheme[0])])
    buffer.guess_segment_properties()
    return buffer.script or "Zyyy"


class _Flattener:
    """A pen, with the method names that HarfBuzz calls. HarfBuzz itself closes each contour with a line."""

    def __init__(self) -> None:
        self.edges: list[tuple[Point, Point]] = []

    def moveTo(self, point: Point) -> None:
        self._at = point

    def lineTo(self, point: Point) -> None:
        self.edges.append((self._at, point))
        self._at = point

    def curveTo(self, *controls: Point) -> None:
        """A Bezier curve of any degree, by de Casteljau's construction."""
        shares = np.arange(1, CURVE_STEPS)[:, None] / CURVE_STEPS
        points = np.array([self._at, *controls])[:, None]
        while len(points) > 1:
            points = points[:-1] + shares * (points[1:] - points[:-1])
        for point in (*map(tuple, points[0].tolist()), controls[-1]):
            self.lineTo(point)

    qCurveTo = curveTo

    def closePath(self) -> None:
        pass
