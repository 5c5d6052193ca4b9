"""The names that params may use besides slugs: those of albums, and of the songs that have a kept film."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from songstage.pipeline.params import KEPT
from songstage.pipeline.songs import is_litter


def albums_of(slugs: Iterable[str]) -> list[str]:
    return sorted({str(folder) for slug in slugs for folder in PurePosixPath(slug).parents[:-1]})


def kept_films(root: Path) -> dict[str, str]:
    """Each file's path from `root`, by the slug that it is named for."""
    files = (path.relative_to(root).as_posix() for path in sorted((root / KEPT).rglob("*.yaml")))
    return {
        unicodedata.normalize("NFC", file.removeprefix(f"{KEPT}/").removesuffix(".yaml")): file
        for file in files
        if not is_litter(PurePosixPath(file))
    }
