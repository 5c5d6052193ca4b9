"""Which files are songs, and what each is called."""

import hashlib
import os
import unicodedata
from collections.abc import Iterable
from pathlib import Path, PurePath

from songstage.engine.errors import UserError


def slugify(name: str) -> str:
    """NFC and lower case. Letters, marks and digits of any script stay, and other runs become a hyphen."""
    name = unicodedata.normalize("NFC", name.lower())
    kept = " "
    for character in name:
        kind = unicodedata.category(character)[0]
        # A mark goes with what it marks, or the invisible one after an emoji would stay.
        kept += character if kind in "LN" or (kind == "M" and kept[-1] != " ") else " "
    return "-".join(kept.split()) or f"song-{hashlib.sha256(os.fsencode(name)).hexdigest()[:6]}"


def slug_of(relative: PurePath) -> str:
    """Of a song's path from the folder of songs."""
    return "/".join(slugify(part) for part in (*relative.parent.parts, relative.stem))


def find_songs(folders: Iterable[Path]) -> dict[str, list[Path]]:
    """The files that claim each slug, in order of slug."""
    from songstage.engine.audio.decode import AUDIO_SUFFIXES

    found: dict[str, list[Path]] = {}
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            relative = path.relative_to(folder)
            if path.suffix.lower() in AUDIO_SUFFIXES and not is_litter(relative) and not path.is_dir():
                found.setdefault(slug_of(relative), []).append(path)
    return dict(sorted(found.items()))


def only_file(slug: str, claims: list[Path]) -> Path:
    if len(claims) > 1:
        names = " and ".join(path.as_posix() for path in claims)
        raise UserError(f"{names} have the same slug, {slug}; rename or remove one")
    return claims[0]


def is_litter(relative: PurePath) -> bool:
    """What systems leave about. Two dots or more begin a title, such as "...And Then"."""
    return any(part == "__MACOSX" or (part[0] == "." and part[1] != ".") for part in relative.parts)
