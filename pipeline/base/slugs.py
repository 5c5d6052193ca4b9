"""Slugs, the names that songs go by, and the hidden files that are never inputs."""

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
        # Keep a combining mark only after a kept character, which drops an emoji's variation selector.
        kept += character if kind in "LN" or (kind == "M" and kept[-1] != " ") else " "
    return "-".join(kept.split()) or f"song-{hashlib.sha256(os.fsencode(name)).hexdigest()[:6]}"


def slug_of(relative: PurePath) -> str:
    """The slug of a song, from its path relative to the songs' folder."""
    return "/".join(slugify(part) for part in (*relative.parent.parts, relative.stem))


def is_hidden_path(relative: PurePath) -> bool:
    """Whether a part of the path is hidden or macOS metadata. A title such as "...And Then" is neither."""
    return any(part == "__MACOSX" or (part[0] == "." and part[1] != ".") for part in relative.parts)
