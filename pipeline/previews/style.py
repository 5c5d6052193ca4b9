"""The colours, margins and text drawing that the contact sheets share."""

import unicodedata
from collections.abc import Iterable

from PIL import ImageDraw, ImageFont

from songstage.engine.audio.score import Score

MARGIN, GAP = 40, 8
PAPER, INK, QUIET = "#0e0f13", "#ecebe8", "#9a9ca6"
_COLOURS = ("#6ea8dc", "#e8a25c", "#7cc4a0", "#dd7f94", "#ab94dd", "#d6c86e", "#66c2cc", "#c4937a")


def write(pen: ImageDraw.ImageDraw, baseline: tuple[int, int], text: str, size: int, colour: str) -> int:
    """Draws `text` from the left end of its baseline, and returns its width."""
    font = ImageFont.load_default(size)
    pen.text(baseline, text, colour, font, anchor="ls")
    return round(pen.textlength(text, font))


def plain(text: str) -> str:
    """Reduces text to ASCII, since Pillow's default font would draw other letters as boxes."""
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()


def write_title(pen: ImageDraw.ImageDraw, slug: str, facts: Iterable[str]) -> None:
    title = plain(slug).strip("-/")
    x = MARGIN + (write(pen, (MARGIN, 68), title, 38, INK) + 32 if title else 0)
    for fact in facts:
        x += write(pen, (x, 68), fact, 19, QUIET) + 28


def section_colours(score: Score) -> list[str]:
    """Returns a colour for each section. Sections with the same label share one."""
    labels = list(dict.fromkeys(section.label for section in score.sections))
    return [_COLOURS[labels.index(section.label) % len(_COLOURS)] for section in score.sections]
