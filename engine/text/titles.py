"""The title card: title, artist and logo in the sky across from the subject, at the opening and the end."""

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
from songstage.engine.text.caption import Badge, Box, Caption, Mark, Veil
from songstage.engine.text.fonts import SANS, Fonts, OwnFont
from songstage.engine.text.logo import Logo
from songstage.engine.text.style import LARGE_CONTRAST, Page, title_type
from songstage.engine.text.typesetting import Row, Voice, baselines, set_rows
from songstage.engine.text.wording import can_be_capitals, punctuated, tidy

HOLD, SHORTEST_HOLD = 5.5, 3.5  # seconds
FIRST_MOMENT = 0.6  # the picture is still coming out of its half light
WRITING, EASING = 0.7, 0.8  # seconds: from a card's first letter to its last, and for each to appear
ARTIST_SIZE, LOGO_SIZE, GAP = 0.034, 0.1, 0.02
LEADING = 1.15
LONG_TITLE, LONG_NAME = 48, 32  # characters
POSTER_SCALE = 1.45  # a thumbnail or a cover is seen small
VERSION = re.compile(r"(.*\S)\s+([(\[][^()\[\]]+[)\]])")  # "Title (Live)"

Span = tuple[float, float]


@dataclass(frozen=True)
class Credits:
    title: str
    artist: str
    logo: Logo | None = None
    font: OwnFont | None = None


@dataclass(frozen=True)
class _Part:
    param: str
    text: str
    voice: Voice
    height: float  # at most

    def rows(self, measure: float, scale: float) -> tuple[Row, ...]:
        try:
            return set_rows(
                self.text, replace(self.voice, size=scale * self.voice.size), measure, scale * self.height
            )
        except UserError as error:
            ways_out = f"`{self.param}` rewords it, and `titles: false` leaves it out"
            raise UserError(f"the {self.param} cannot be shown: {error} ({ways_out})") from None


def title_spans(score: Score, shots: Sequence[Shot], opens_at: float = 0.0) -> list[Span]:
    """When the cards show: from bar line to bar line, and within one shot where that is long enough."""
    bars, cuts, duration = score.downbeats, [shot.start for shot in shots], score.duration
    if duration - opens_at < SHORTEST_HOLD + FIRST_MOMENT:
        return [(opens_at, duration)]
    latest = min(3.2, duration - SHORTEST_HOLD)
    start = opens_at or _nearest(FIRST_MOMENT, (FIRST_MOMENT, latest), bars, score.beats)
    end = min(_nearest(start + HOLD, (start + SHORTEST_HOLD, start + HOLD + 2), cuts, bars), duration)
    dusk = duration - shots[-1].fade_out / 2
    closing = _nearest(dusk - HOLD, (dusk - HOLD - 2, duration - SHORTEST_HOLD), cuts[-1:], bars)
    return [(start, end), *[(closing, duration)] * (closing > end + 2)]


def _nearest(wanted: float, within: Span, *choices: Sequence[float]) -> float:
    """Of the first of `choices` that has a time `within`."""
    for times in choices:
        if near := [time for time in times if within[0] <= time <= within[1]]:
            return min(near, key=lambda time: abs(time - wanted))
    return wanted


def title_card(
    credits: Credits, identity: Identity, shots: Sequence[Shot], page: Page, span: Span, scale: float = 1.0
) -> Caption:
    start, end = span
    shot = max(shots, key=lambda shot: min(shot.end, end) - max(shot.start, start))
    flush_right = shot.framing.anchor[0] < 0
    left, y, right, _ = page.safe
    measure = min(right - left, _measure(page, shot) * math.sqrt(scale))
    writing, easing = (min(time, (end - start) / 5) for time in (WRITING, EASING))

    def flush(width: float) -> float:
        return right - width if flush_right else left

    marks: list[Mark] = []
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
                marks.append(
                    Mark.of(edges + np.array([x, y + baseline]), lit_at, accented=part.param == "artist")
                )
        y = boxes[-1][3] + GAP * scale
    badge = None
    if logo := credits.logo:
        # Of one area whatever its shape, so that a long wordmark and a round badge weigh the same.
        height = scale * LOGO_SIZE * min(logo.aspect**-0.5, 1.3, 3 / logo.aspect)
        x, y = flush(height * logo.aspect), y + GAP * bool(marks)
        boxes.append((x, y, x + height * logo.aspect, y + height))
        badge = Badge(png=logo.png, box=boxes[-1], inked=logo.plain, lit_at=start + writing)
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
        veil=_veil(boxes, corner, printed=shot.lighting.printed),
        backdrop="high sky" if page.tall else "sky",
    )


def poster_card(credits: Credits, identity: Identity, shot: Shot, page: Page, t: float) -> Caption:
    """Larger, and whole at `t`."""
    return title_card(credits, identity, [shot], page, (t - HOLD / 2, t + HOLD / 2), POSTER_SCALE)


def _veil(boxes: Sequence[Box], corner: tuple[float, float], *, printed: bool) -> Veil:
    """Shade runs out to the frame's corner, like a graduated filter's. In print it is a crisp overprint."""
    x, y = corner
    covered = (
        (left - 0.012, top - 0.012, right + 0.012, bottom + 0.012)
        if printed
        else (min(left, x), y, max(right, x), bottom)
        for left, top, right, bottom in boxes
    )
    return Veil(boxes=tuple(covered), feather=0 if printed else 0.33, contrast=LARGE_CONTRAST, overhang=0)


def _measure(page: Page, shot: Shot) -> float:
    """How wide the card may be. Beside the subject, it stops short of about where the sun or moon drifts."""
    if not page.wide:
        return 0.72
    framing = shot.framing
    subject = abs(framing.anchor[0]) * (page.width - framing.fill)
    turn = abs(framing.key_bearing) + abs(framing.orbit) / 2 + shot.lighting.disc_radius
    sun = 0.0 if shot.lighting.key_aside else (turn / framing.lens - subject) / 2
    return float(np.clip(page.safe[2] - sun - 0.03, 0.3 * page.width, 0.4 * page.width))


def _parts(credits: Credits, identity: Identity) -> list[_Part]:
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

    def fonts(text: str, pinned: Path, weight: int) -> Fonts:
        return Fonts.to_set(text, credits.font or pinned, weight, beside=whole + artist)

    display = fonts(whole, style.font, style.weight)
    room = 2.01 * LEADING * style.size if len(title) < LONG_TITLE else 0.25  # smaller type before a third row
    parts = (
        _Part("title", title, Voice(display, style.size, tracking, LEADING), room),
        _Part("title", version, Voice(display, 0.45 * style.size, tracking + 0.02, LEADING), 0.1),
        _Part("artist", artist, Voice(fonts(artist, SANS, 500), artist_size, artist_tracking), 0.1),
    )
    return [part for part in parts if part.text]
