"""Normalises the whitespace, quotes and capitals of typed text, without changing what it says."""

import re
import unicodedata
from itertools import pairwise

from songstage.engine.text.fonts import SHARED
from songstage.engine.text.typeface import script_of

APOSTROPHE, OPEN_SINGLE = "\N{RIGHT SINGLE QUOTATION MARK}", "\N{LEFT SINGLE QUOTATION MARK}"
OPEN_DOUBLE, CLOSE_DOUBLE = "\N{LEFT DOUBLE QUOTATION MARK}", "\N{RIGHT DOUBLE QUOTATION MARK}"
# Each keeps the text's length, so that words keep their times.
PUNCTUATION = (
    (r"(?<=[\w.,!?])'|'(?=\d\d|(?:n|em|till?|tis|cause|cos|bout|round)\b)", APOSTROPHE),
    (r"(?<!\w)'(?=\w)", OPEN_SINGLE),
    (r'(?<![^\s(])"(?=[^"]+")', OPEN_DOUBLE),
    (r"(?<= )-(?= )", "\N{EN DASH}"),
)
TURKISH = "ıİğĞşŞ"


def tidy(text: str) -> str:
    """In Unicode NFC, with one space for each run of whitespace and control characters."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", unicodedata.normalize("NFC", text))


def punctuated(text: str) -> str:
    """With curly quotes and en dashes. Right-to-left text is unchanged, as Hebrew spells with quotes."""
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
        return text
    for pattern, mark in PUNCTUATION:
        text = re.sub(pattern, mark, text, flags=re.IGNORECASE)
    return re.sub(f'({OPEN_DOUBLE}[^"]+)"', rf"\1{CLOSE_DOUBLE}", text)


def can_be_capitals(text: str) -> bool:
    """False if the case is part of a name (deadmau5, MacLeod), or its rules depend on the language."""
    styled = text[:1].islower() or any(a.islower() and b.isupper() for a, b in pairwise(text))
    plain = all(script_of(letter) in ("Latn", "Cyrl", SHARED) and letter not in TURKISH for letter in text)
    return plain and not styled
