"""The name that a song goes by, and the files that systems leave about."""

import hashlib
import os
import unicodedata
from pathlib import PurePath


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


def is_litter(relative: PurePath) -> bool:
    """What systems leave about. Two dots or more begin a title, such as "...And Then"."""
    return any(part == "__MACOSX" or (part[0] == "." and part[1] != ".") for part in relative.parts)
