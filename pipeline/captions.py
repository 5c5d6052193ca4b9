"""What a song's lettering reads besides params: its tags, and the user's font, logo and lyrics."""

import os
import re
import unicodedata
from pathlib import Path
from typing import Any

from songstage.engine.errors import UserError
from songstage.pipeline.files import file_digest
from songstage.pipeline.params import Lettering

LYRICS_SUFFIXES = (".lrc", ".srt")  # the better first: only it can time each word


def lettering_files(song: Path, lettering: Lettering, root: Path) -> list[Path]:
    """The user's files that it reads. Params name them from `root`, and one that they name may be missing."""
    lyrics = lyrics_beside(song) if lettering.lyrics else []
    names = [lettering.titles and lettering.logo, (lettering.titles or lyrics) and lettering.font]
    return [*(root / name for name in names if name), *lyrics]


def lettering_stamp(song: Path, lettering: Lettering, root: Path) -> Any:
    """Changes with those files and with the tags that are shown. It never fails: drawing says why."""
    try:
        digests = [path.is_file() and file_digest(path) for path in lettering_files(song, lettering, root)]
        return [*title_and_artist(song, lettering), *digests]
    except (UserError, OSError):
        return None


def title_and_artist(song: Path, lettering: Lettering) -> tuple[str, str]:
    """As the titles show them, empty where there is none. An artist's tag alone makes no titles."""
    from songstage.engine.audio.container import read_tags

    if not lettering.titles:
        return "", ""
    tags = read_tags(song)
    title = (tags.get("title", "") if lettering.title is None else lettering.title).strip()
    if lettering.artist is not None:
        return title, lettering.artist.strip()
    artist = tags.get("artist") or tags.get("album_artist") or tags.get("author", "")
    return title, re.sub(r";\s*", ", ", artist) if title else ""  # several are joined with semicolons


def lyrics_beside(song: Path) -> list[Path]:
    """The files of the best kind that have the song's name, in any case: one, unless something is amiss."""
    try:
        names = [name for name in os.listdir(song.parent) if name.lower().endswith(LYRICS_SUFFIXES)]  # noqa: PTH208
    except OSError:
        return []
    for suffix in LYRICS_SUFFIXES:
        wanted = _folded(song.stem + suffix), _folded(song.name + suffix)
        if found := sorted(name for name in names if _folded(name) in wanted):
            return [song.parent / name for name in found]
    return []


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
