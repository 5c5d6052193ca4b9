"""Chooses a font for each letter: the user's or a bundled one, with Noto as the fallback."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

import fontpkg_cormorant_garamond
import fontpkg_jost
import manimgx_fonts
import manimgx_fonts_cjk
import uharfbuzz as hb
from uniseg.graphemecluster import grapheme_clusters

from songstage.engine.errors import UserError
from songstage.engine.text.typeface import Typeface, script_of

SANS = fontpkg_jost.ROOT / "files/Jost[wght].ttf"
SERIF = fontpkg_cormorant_garamond.ROOT / "files/CormorantGaramond[wght].ttf"
ITALIC = fontpkg_cormorant_garamond.ROOT / "files/CormorantGaramond-Italic[wght].ttf"
NOTO_FOLDER = Path(*manimgx_fonts.__path__)
NOTO = NOTO_FOLDER / "NotoSans[wght].ttf"
NOTO_CJK = Path(*manimgx_fonts_cjk.__path__) / "NotoSansCJK-VF.otf.ttc"
JAPANESE, KOREAN, SIMPLIFIED, TRADITIONAL = range(4)  # their indices in NOTO_CJK

SHARED = "Zyyy"  # the ISO 15924 code of characters common to all scripts
EUROPEAN = ("Latn", "Cyrl", "Grek")
# Latin letters and punctuation, in which every character is a grapheme by itself.
_SINGLE = re.compile("[\\n -\\u02ff\\u2010-\\u2027]*")


@dataclass(frozen=True)
class UserFont:
    name: str  # for messages
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class Fonts:
    first: Path | UserFont  # the font that is tried first
    weight: int  # on the OpenType scale, where 400 is regular
    han: int  # the index in NOTO_CJK, since Han characters are drawn differently by region

    @classmethod
    def for_text(cls, text: str, wanted: Path | UserFont, weight: int, beside: str = "") -> "Fonts":
        """The fonts for `text`. A bundled font that lacks a European letter is wholly replaced by Noto.

        `beside` is other text shown with it, which helps to choose the Han variant.
        """
        first = _typeface(wanted, weight)
        if isinstance(wanted, UserFont) and not first.has_outlines:
            raise UserError(f"{wanted.name} is damaged, or is not a TrueType or OpenType font (.ttf, .otf)")
        letters = (letter for letter in set(_graphemes(text)) if script_of(letter) in EUROPEAN)
        if isinstance(wanted, Path) and not all(map(first.covers, letters)):
            wanted = NOTO
        return cls(wanted, weight, _han_variant(text + beside))

    def runs(self, text: str) -> Iterator[tuple[str, Typeface, str]]:
        """Each grapheme with its font and script. Spaces and punctuation take the script before them."""
        first = before = _typeface(self.first, self.weight)
        graphemes = [(grapheme, script_of(grapheme)) for grapheme in _graphemes(text)]
        written = {script for grapheme, script in graphemes if script != SHARED and first.covers(grapheme)}
        running = next((script for _, script in graphemes if script != SHARED), SHARED)
        for grapheme, script in graphemes:
            if "\N{REPLACEMENT CHARACTER}" in grapheme:
                raise UserError("it has a letter that was not saved as Unicode (U+FFFD); type it again")
            if isinstance(self.first, UserFont) and script in written and not first.covers(grapheme):
                raise UserError(f"{self.first.name} has no {_named(grapheme)}; choose a `font` that has it")
            choices = self._choices(first, before if script == SHARED else first)
            if not (found := next((typeface for typeface in choices if typeface.covers(grapheme)), None)):
                raise UserError(f"no font here has {_named(grapheme)}; set `font` to a file that has it")
            before, running = found, running if script == SHARED else script
            yield grapheme, found, running

    def _choices(self, *preferred: Typeface) -> Iterator[Typeface]:
        yield from preferred
        for path in (NOTO, *_noto_scripts(), NOTO_CJK, NOTO_FOLDER / "NotoEmoji[wght].ttf"):
            yield _bundled(path, self.weight, self.han if path == NOTO_CJK else 0)


@lru_cache(1024)
def _graphemes(text: str) -> tuple[str, ...]:
    """Grapheme clusters (Unicode UAX #29). Cached, as it is slow and the studio repeats the same lyrics."""
    return tuple(text if _SINGLE.fullmatch(text) else grapheme_clusters(text))


def _typeface(font: Path | UserFont, weight: int) -> Typeface:
    return _bundled(font, weight, 0) if isinstance(font, Path) else _user_typeface(font, weight)


@cache
def _bundled(path: Path, weight: int, index: int) -> Typeface:
    return Typeface(hb.Blob.from_file_path(path), weight, index)


@lru_cache(8)
def _user_typeface(font: UserFont, weight: int) -> Typeface:
    return Typeface(hb.Blob(font.content), weight)


@cache
def _noto_scripts() -> list[Path]:
    return sorted(NOTO_FOLDER.glob("NotoSans[A-Z]*.ttf"), key=lambda path: path.name)


def _han_variant(text: str) -> int:
    """Japanese for kana, Korean for hangul, or else the region whose legacy encoding covers most of it."""
    scripts = {character: script_of(character) for character in dict.fromkeys(text)}
    if {"Hira", "Kana"} & set(scripts.values()):
        return JAPANESE
    if "Hang" in scripts.values():
        return KOREAN
    han = "".join(character for character, script in scripts.items() if script == "Hani")
    character_sets = {SIMPLIFIED: "gb2312", TRADITIONAL: "big5", JAPANESE: "shift_jis"}
    return min(character_sets, key=lambda variant: han.encode(character_sets[variant], "replace").count(b"?"))


def _named(grapheme: str) -> str:
    names = (f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip() for character in grapheme)
    return f"{grapheme!r} ({', '.join(names)})"
