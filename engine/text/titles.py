"""Title cards: the title, artist and logo in the top corner away from the subject, at the start and end."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from songstage.engine.audio.score import Score
from songstage.engine.direction.shot import Shot
from songstage.engine.errors import UserError
from songstage.engine.look.identity import Identity
from songstage.engine.look.lighting import Lighting
from songstage.engine.text.caption import Box, Caption, GlyphGroup, PlacedLogo, Veil
from songstage.engine.text.fonts import SANS, Fonts, UserFont
from songstage.engine.text.logo import Logo
from songstage.engine.text.style import LARGE_CONTRAST, Page, title_type
from songstage.engine.text.typesetting import Row, TextStyle, baselines, set_rows
from songstage.engine.text.wording import can_be_capitals, punctuated, tidy

HOLD, SHORTEST_HOLD = 5.5, 3.5  # seconds
FIRST_MOMENT = 0.6  # seconds: before this, the picture is still fading in
WRITING, EASING = 0.7, 0.8  # seconds: from a card's first letter to its last, and for each to appear
ARTIST_SIZE, LOGO_SIZE, GAP = 0.034, 0.1, 0.02
LEADING = 1.15
LONG_TITLE, LONG_NAME = 48, 32  # characters
POSTER_SCALE = 1.45  # a thumbnail or a cover is seen small
VERSION = re.compile(r"(.*\S)\s+([(\[][^()\[\]]+[)\]])")  # "Title (Live)"

Period = tuple[float, float]


@dataclass(frozen=True)
class Credits:
    title: str
    artist: str
    logo: Logo | None = None
    font: UserFont | None = None


@dataclass(frozen=True)
class _TextBlock:
    param: str
    text: str
    style: TextStyle
    height: float  # at most

    def rows(self, measure: float, scale: float) -> tuple[Row, ...]:
        try:
            return set_rows(
                self.text, replace(self.style, size=scale * self.style.size), measure, scale * self.height
            )
        except UserError as error:
            ways_out = f"`{self.param}` rewords it, and `titles: false` leaves it out"
            raise UserError(f"the {self.param} cannot be shown: {error} ({ways_out})") from None


def title_spans(score: Score, shots: Sequence[Shot], opens_at: float = 0.0) -> list[Period]:
    """Each card's start and end. They snap to bar lines, or to a cut so that a card stays in one shot."""
    bars, cuts, duration = score.downbeats, [shot.start for shot in shots], score.duration
    if duration - opens_at < SHORTEST_HOLD + FIRST_MOMENT:
        return [(opens_at, duration)]
    latest = min(3.2, duration - SHORTEST_HOLD)
    start = opens_at or _nearest(FIRST_MOMENT, (FIRST_MOMENT, latest), bars, score.beats)
    end = min(_nearest(start + HOLD, (start + SHORTEST_HOLD, start + HOLD + 2), cuts, bars), duration)
    fading = duration - shots[-1].fade_out / 2
    closing = _nearest(fading - HOLD, (fading - HOLD - 2, duration - SHORTEST_HOLD), cuts[-1:], bars)
    return [(start, end), *[(closing, duration)] * (closing > end + 2)]


def _nearest(wanted: float, within: Period, *choices: Sequence[float]) -> float:
    """The time nearest `wanted` in the first of `choices` that has one `within`, or else `wanted`."""
    for times in choices:
        if near := [time for time in times if within[0] <= time <= within[1]]:
            return min(near, key=lambda time: abs(time - wanted))
    return wanted


def title_card(
    credits: Credits, identity: Identity, shots: Sequence[Shot], page: Page, span: Period, scale: float = 1.0
) -> Caption:
    """The card for `span`, laid out for the shot that fills most of it. `scale` multiplies its size."""
    start, end = span
    shot = max(shots, key=lambda shot: min(shot.end, end) - max(shot.start, start))
    flush_right = shot.framing.anchor[0] < 0
    left, y, right, _ = page.safe
    measure = min(right - left, _measure(page, shot) * math.sqrt(scale))
    writing, easing = (min(time, (end - start) / 5) for time in (WRITING, EASING))

    def flush(width: float) -> float:
        return right - width if flush_right else left

    marks: list[GlyphGroup] = []
    boxes: list[Box] = []
    for order, part in enumerate(_parts(credits, identity)):
        if not (rows := part.rows(measure, scale)):
            continue
        y -= rows[0].box[1]
        for row, baseline in zip(rows, baselines(rows), strict=True):
            x = flush(row.width)
            boxes.append((x, y + baseline + row.box[1], x + row.width, y + baseline + row.box[3]))
            for edges, index in row.glyphs:
                lit_at = start + writing * (0.25 * order + 0.7 * index / len(part.text))
                placed = edges + np.array([x, y + baseline])
                marks.append(GlyphGroup.of(placed, lit_at, accented=part.param == "artist"))
        y = boxes[-1][3] + GAP * scale
    badge = None
    if logo := credits.logo:
        # A constant area, so that a long wordmark and a round logo look equally large.
        height = scale * LOGO_SIZE * min(logo.aspect**-0.5, 1.3, 3 / logo.aspect)
        x, y = flush(height * logo.aspect), y + GAP * bool(marks)
        boxes.append((x, y, x + height * logo.aspect, y + height))
        badge = PlacedLogo(png=logo.png, box=boxes[-1], inked=logo.plain, lit_at=start + writing)
    corner = page.width / (2 if flush_right else -2), -page.height / 2
    return Caption(
        start=start,
        end=end,
        fade_in=easing,
        fade_out=easing,
        marks=tuple(marks),
        badge=badge,
        unlit=0,
        lighting_up=easing,
        veil=_veil(boxes, corner, shot.lighting),
        backdrop="high sky" if page.tall else "sky",
    )


def poster_card(credits: Credits, identity: Identity, shot: Shot, page: Page, t: float) -> Caption:
    """A larger card for a still picture, fully visible at the time `t`."""
    return title_card(credits, identity, [shot], page, (t - HOLD / 2, t + HOLD / 2), POSTER_SCALE)


def _veil(boxes: Sequence[Box], corner: tuple[float, float], lighting: Lighting) -> Veil:
    """A soft veil that reaches the frame's `corner`, or boxes in a printed world, solid in a medium."""
    (x, y), printed = corner, lighting.drawn
    contrast = None if lighting.medium else LARGE_CONTRAST
    covered = (
        (left - 0.012, top - 0.012, right + 0.012, bottom + 0.012)
        if printed
        else (min(left, x), y, max(right, x), bottom)
        for left, top, right, bottom in boxes
    )
    return Veil(boxes=tuple(covered), feather=0 if printed else 0.33, contrast=contrast, overhang=0)


def _measure(page: Page, shot: Shot) -> float:
    """The card's greatest width. In a wide frame it stops short of where the sun or moon is likely to be."""
    if not page.wide:
        return 0.72
    framing = shot.framing
    subject = abs(framing.anchor[0]) * (page.width - framing.fill)
    turn = abs(framing.key_bearing) + abs(framing.orbit) / 2 + shot.lighting.disc_radius
    sun = 0.0 if shot.lighting.key_aside else (turn / framing.lens - subject) / 2
    return float(np.clip(page.safe[2] - sun - 0.03, 0.3 * page.width, 0.4 * page.width))


def _parts(credits: Credits, identity: Identity) -> list[_TextBlock]:
    """The title, a version named after it in brackets, and the artist."""
    style = title_type(identity)
    whole, artist = (punctuated(tidy(text).strip()) for text in (credits.title, credits.artist))
    capitals = style.capitals and can_be_capitals(whole)
    whole, tracking = (whole.upper(), style.tracking) if capitals else (whole, min(style.tracking, 0.02))
    title, version = match.groups() if (match := VERSION.fullmatch(whole)) else (whole, "")
    if len(artist) > LONG_NAME:
        artist_size, artist_tracking = 0.9 * ARTIST_SIZE, 0.04
    elif can_be_capitals(artist):
        artist, artist_size, artist_tracking = artist.upper(), ARTIST_SIZE, 0.2
    else:
        artist_size, artist_tracking = 1.15 * ARTIST_SIZE, 0.04

    def fonts(text: str, bundled: Path, weight: int) -> Fonts:
        return Fonts.for_text(text, credits.font or bundled, weight, beside=whole + artist)

    display = fonts(whole, style.font, style.weight)
    room = 2.01 * LEADING * style.size if len(title) < LONG_TITLE else 0.25  # smaller type before a third row
    parts = (
        _TextBlock("title", title, TextStyle(display, style.size, tracking, LEADING), room),
        _TextBlock("title", version, TextStyle(display, 0.45 * style.size, tracking + 0.02, LEADING), 0.1),
        _TextBlock("artist", artist, TextStyle(fonts(artist, SANS, 500), artist_size, artist_tracking), 0.1),
    )
    return [part for part in parts if part.text]
