"""The title card: title, artist and logo in the sky across from the subject, at the opening and the end."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from songstage.engine.audio.score import Score
from songstage.engine.direction.shot import Shot
from songstage.engine.errors import UserError
from songstage.engine.look.identity import Identity
from songstage.engine.text.caption import Badge, Box, Caption, Mark, Veil
from songstage.engine.text.fonts import SANS, Fonts, OwnFont
from songstage.engine.text.logo import Logo
from songstage.engine.text.style import LARGE_CONTRAST, Page, inks_over, title_type
from songstage.engine.text.typesetting import Row, Voice, baselines, set_rows
from songstage.engine.text.wording import can_be_capitals, punctuated, tidy

HOLD, SHORTEST_HOLD = 5.5, 3.5  # seconds
FIRST_MOMENT = 0.6  # the picture is still coming out of its half light
WRITING, EASING = 0.7, 0.8  # seconds: from a card's first letter to its last, and for each to appear
ARTIST_SIZE, LOGO_SIZE = 0.034, 0.1
POSTER_SCALE = 1.45  # a thumbnail or a cover is seen small
VERSION = re.compile(r"(.*\S)\s+([(\[][^()\[\]]+[)\]])")  # "Title (Live)"

Span = tuple[float, float]


@dataclass(frozen=True)
class Credits:
    title: str
    artist: str
    logo: Logo | None = None
    font: OwnFont | None = None


def title_spans(score: Score, shots: Sequence[Shot], opens_at: float = 0.0) -> list[Span]:
    """When the cards show: from bar line to bar line, and within one shot where that is long enough."""
    bars, cuts, duration = score.downbeats, [shot.start for shot in shots], score.duration
    if duration - opens_at < SHORTEST_HOLD + FIRST_MOMENT:
        return [(opens_at, duration)]
    latest = min(2.5, duration - SHORTEST_HOLD)
    start = opens_at or _nearest(FIRST_MOMENT, (FIRST_MOMENT, latest), bars)
    end = min(_nearest(start + HOLD, (start + SHORTEST_HOLD, start + HOLD + 2), cuts, bars), duration)
    dusk = duration - shots[-1].fade_out / 2
    closing = _nearest(dusk - HOLD, (dusk - HOLD - 2, dusk - SHORTEST_HOLD), cuts, bars)
    return [(start, end), *[(closing, duration)] * (closing > end + 2)]


def _nearest(wanted: float, within: Span, *choices: Sequence[float]) -> float:
    """Of the first of `choices` that has a time `within`."""
    for times in choices:
        if near := [time for time in times if within[0] <= time <= within[1]]:
            return min(near, key=lambda time: abs(time - wanted))
    return wanted


def title_card(
    credits: Credits,
    identity: Identity,
    shots: Sequence[Shot],
    page: Page,
    span: Span,
    *,
    poster: bool = False,
) -> Caption | None:
    """On a `poster` it is larger, and whole from the start of its span to the end. None if it is empty."""
    start, end = span
    shot = max(shots, key=lambda shot: min(shot.end, end) - max(shot.start, start))
    inks, flush_right = inks_over(shot.lighting, identity.palette, page, "sky"), shot.framing.anchor[0] < 0
    left, y, right, _ = page.safe
    scale = POSTER_SCALE if poster else 1.0
    measure = min(right - left, (0.38 if page.wide else 0.72) * page.width * math.sqrt(scale))
    writing, easing = (0.0, 0.0) if poster else (min(time, (end - start) / 5) for time in (WRITING, EASING))
    shown = start - 1 if poster else start

    def flush(width: float) -> float:
        return right - width if flush_right else left

    marks: list[Mark] = []
    boxes: list[Box] = []
    for part, (rows, is_artist) in enumerate(_parts(credits, identity, measure, scale)):
        colour = inks.accent if is_artist else inks.words
        y -= rows[0].box[1]
        last = max(index for row in rows for _, index in row.glyphs)
        for row, baseline in zip(rows, baselines(rows), strict=True):
            x, top, bottom = flush(row.width), y + baseline + row.box[1], y + baseline + row.box[3]
            boxes.append((x, top, x + row.width, bottom))
            for edges, index in row.glyphs:
                lit_at = shown + writing * (0.4 * part + 0.6 * index / (last + 1))
                marks.append(Mark.of(edges + np.array([x, y + baseline]), colour, lit_at))
        y = bottom + 0.02 * scale
    badge = None
    if logo := credits.logo:
        # Of one area whatever its shape, so that a long wordmark and a round badge weigh the same.
        height = scale * LOGO_SIZE * min(logo.aspect**-0.5, 1.3, 3 / logo.aspect)
        x, y = flush(height * logo.aspect), y + 0.02 * bool(marks)
        box = x, y, x + height * logo.aspect, y + height
        badge = Badge(png=logo.png, box=box, tint=inks.words if logo.plain else None, lit_at=shown + writing)
        boxes += [box] * logo.plain
    if not marks and not badge:
        return None
    limit = inks.limit(inks.accent if credits.artist else inks.words, LARGE_CONTRAST)
    feather = 0.05 if shot.lighting.printed else 0.42
    return Caption(
        start=shown,
        end=end + poster,
        fade_in=0.5 if poster else easing,
        fade_out=0.5 if poster else easing,
        marks=tuple(marks),
        badge=badge,
        unlit=0,
        lighting_up=0.5 if poster else easing,
        veil=Veil(boxes=tuple(boxes), feather=feather, colour=inks.veil, limit=limit, overhang=0),
    )


def _parts(
    credits: Credits, identity: Identity, measure: float, scale: float
) -> Iterator[tuple[tuple[Row, ...], bool]]:
    """The rows of the title, of a version named after it in brackets and of the artist, and which is that."""
    style = title_type(identity)
    title, artist = (punctuated(tidy(text).strip()) for text in (credits.title, credits.artist))
    title, version = match.groups() if (match := VERSION.fullmatch(title)) else (title, "")
    capitals = style.capitals and can_be_capitals(title)
    tracking = style.tracking if capitals or not style.capitals else 0.02
    spaced = can_be_capitals(artist) and len(artist) <= 32  # a long name in capitals is a chore to read
    room = 2.31 * style.size if len(title) < 48 else 0.25  # smaller type before a third row
    parts = (
        ("title", title, style.font, style.weight, capitals, style.size, tracking, room),
        ("title", version, style.font, style.weight, capitals, 0.45 * style.size, tracking + 0.02, 0.1),
        (
            "artist",
            artist,
            SANS,
            500,
            spaced,
            ARTIST_SIZE * (1 if spaced else 1.15),
            0.2 if spaced else 0.04,
            0.1,
        ),
    )
    for key, text, font, weight, upper, size, spacing, height in parts:
        cased = text.upper() if upper else text
        fonts = Fonts.to_set(
            " ".join((cased, title, artist)) if key == "title" else cased, credits.font or font, weight
        )
        try:
            rows = set_rows(cased, Voice(fonts, scale * size, spacing, 1.15), measure, scale * height)
        except UserError as error:
            raise UserError(
                f"the {key} cannot be shown: {error}, or set `{key}` or `titles: false`"
            ) from None
        if rows:
            yield rows, key == "artist"
