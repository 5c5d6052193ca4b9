"""The inputs of a song's titles and lyrics: its tags, and the user's font, logo and lyrics files."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.pipeline.assets.songs import is_song
from songstage.pipeline.config.schema import Lettering

LYRICS_SUFFIXES = (".lrc", ".srt", ".vtt")  # of several beside one song, the first is used
# As in song.en.srt and song.pt-BR.vtt. Three letters are listed, or song.old.srt would pass for a language.
_LANGUAGE = re.compile(
    r"\.([a-z]{2}|ara|ces|chi|cze|dan|deu|dut|ell|eng|fil|fin|fra|fre|ger|gre|heb|hin|hun|ind|ita|jpn|kor"
    r"|nld|nor|pol|por|ron|rum|rus|spa|swe|tha|tur|ukr|vie|yue|zho)([-_][a-z\d]{2,4}){0,2}$"
)
_NOT_UNICODE = "\N{REPLACEMENT CHARACTER}"


def lettering_files(song: Path, lettering: Lettering, root: Path) -> list[Path]:
    """The logo, font and lyrics files that are used. One that params name may not exist."""
    lyrics = lyrics_of(song, lettering, root)
    names = [lettering.titles and lettering.logo, (lettering.titles or lyrics) and lettering.font]
    return [*(root / name for name in names if name), *lyrics]


def title_and_artist(song: Path, lettering: Lettering) -> tuple[str, str]:
    """The title and artist to show, each empty if there is none. An artist tag needs a title to show."""
    if not lettering.titles:
        return "", ""
    title, artist = ("" if _NOT_UNICODE in tag else tag for tag in _wanted_tags(song, lettering))
    title = title if lettering.title is None else lettering.title.strip()
    if lettering.artist is not None:
        return title, lettering.artist.strip()
    return title, artist if title else ""


def lettering_warnings(slug: str, song: Path, lettering: Lettering) -> Iterator[str]:
    """Yields a message for each tag or lyrics file that is left out as ambiguous. Never raises."""
    with suppress(UserError):
        for key, tag in zip(("title", "artist"), _wanted_tags(song, lettering), strict=True):
            if _NOT_UNICODE in tag:
                yield (
                    f"{slug}: its {key} tag is in an old code page, and is left out; "
                    f"save the tag again as Unicode, or set `songs.{slug}.{key}`"
                )
    lacks_lyrics = lettering.lyrics and not (lettering.lyrics_file or lyrics_beside(song))
    if lacks_lyrics and (files := _lyrics_named(song, with_language=True)):
        names = " and ".join(path.name for path in files)
        yield f"{slug}: {names} are left out; rename the one to show to {song.stem}{files[0].suffix}"


def _wanted_tags(song: Path, lettering: Lettering) -> tuple[str, str]:
    """The title and artist tags, each empty if params override it."""
    from songstage.engine.audio.tags import read_tags

    title, artist = read_tags(song) if lettering.titles else ("", "")
    return title if lettering.title is None else "", artist if lettering.artist is None else ""


def lyrics_of(song: Path, lettering: Lettering, root: Path) -> list[Path]:
    if not lettering.lyrics:
        return []
    return [root / lettering.lyrics_file] if lettering.lyrics_file else lyrics_beside(song)


def lyrics_beside(song: Path) -> list[Path]:
    """The lyrics files of the preferred suffix that have the song's name, in any case. Two are an error.

    If there are none, those that add a language to the name count, provided that there is only one language.
    """
    if not (found := _lyrics_named(song, with_language=False)):
        found = _lyrics_named(song, with_language=True)
        if len({_folded(Path(path.stem).suffix) for path in found}) > 1:
            return []
    return [path for path in found if path.suffix.lower() == found[0].suffix.lower()]


def _lyrics_named(song: Path, *, with_language: bool) -> list[Path]:
    try:
        names = [(name, *os.path.splitext(_folded(name))) for name in sorted(os.listdir(song.parent))]  # noqa: PTH122, PTH208
    except OSError:
        return []
    wanted = _folded(song.stem), _folded(song.name)

    def fits(stem: str) -> bool:
        if not with_language:
            return stem in wanted
        # song.de.lrc belongs to song.de.flac, if there is one.
        namesakes = (song.parent / name for name, other, _ in names if other == stem)
        return _LANGUAGE.sub("", stem) in wanted and not any(map(is_song, namesakes))

    return [
        song.parent / name
        for kind in LYRICS_SUFFIXES
        for name, stem, suffix in names
        if suffix == kind and fits(stem)
    ]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
