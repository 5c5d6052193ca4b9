"""Which files are songs, and what each is called."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from stat import S_ISREG

from songstage.engine.errors import UserError
from songstage.pipeline.base.slugs import is_hidden_path, slug_of, slugify
from songstage.pipeline.config.load import parse_yaml
from songstage.pipeline.config.schema import LOCK

# Backups, unfinished downloads, archives, projects and instruments, in which FFmpeg may find sound,
# and then the commonest files that have none, to save opening them.
_NEVER_SONGS = re.compile(
    r"(~|\.(bak|backup|old|orig|tmp|temp|part|partial|crdownload|download|zip|rar|7z|tar|iso|dmg"
    r"|als|aup3|cpr|dawproject|flp|ptx|rpp|song|xrns|rex|rx2|sf2|sf3"
    r"|asd|pkf|reapeaks|sfk|mid|jpe?g|png|webp|pdf|txt|json|lrc|srt|vtt))$",
    re.IGNORECASE,
)
_STEMS = re.compile(r"(.+?)[\s_.(\[\N{EN DASH}\N{EM DASH}-]*stems?[\s)\]]*", re.IGNORECASE)


def find_songs(folders: Iterable[Path]) -> dict[str, list[Path]]:
    """The files of each slug, sorted by slug. Within a folder, only the best-ranked files count."""
    found: dict[str, list[Path]] = {}
    for folder in folders:
        ranked: dict[str, dict[int, list[Path]]] = {}
        paths = files_in(folder)
        stems = stem_folders_among(folder, paths)
        for path in paths:
            if stems.isdisjoint(path.parents) and (rank := _rank(path)) is not None:
                ranked.setdefault(slug_of(path.relative_to(folder)), {}).setdefault(rank, []).append(path)
        for slug, files in ranked.items():
            found.setdefault(slug, []).extend(files[min(files)])
    return dict(sorted(found.items()))


def files_in(folder: Path) -> list[Path]:
    paths = sorted(folder.rglob("*"))
    return [path for path in paths if not is_hidden_path(path.relative_to(folder)) and not path.is_dir()]


def stems_title(name: str) -> str | None:
    """`My Song` for a folder called `My Song stems`, however that is typed, and None for any other."""
    match = _STEMS.fullmatch(unicodedata.normalize("NFKC", name))
    return match[1] if match else None


def stems_beside(song: Path) -> list[Path]:
    """The folders beside a song that are named as its stems."""
    try:
        return sorted(path for path in song.parent.iterdir() if _is_named_for(path, song) and path.is_dir())
    except OSError:
        return []


def stem_folders_among(folder: Path, paths: Iterable[Path]) -> set[Path]:
    """The folders under `folder` that hold some of `paths` as stems, and are therefore not albums."""
    parents = {folder / parent for path in paths for parent in path.relative_to(folder).parents[:-1]}
    named = {parent for parent in parents if stems_title(parent.name)}
    beside = {
        parent
        for parent in named
        if any(_is_named_for(parent, it) and it.is_file() and is_song(it) for it in parent.parent.iterdir())
    }
    return beside | (named & _remembered_stems(folder) if named - beside else set())


def _is_named_for(folder: Path, song: Path) -> bool:
    if not (title := stems_title(folder.name)) or is_hidden_path(Path(folder.name)):
        return False
    return _letters(title) in (_letters(song.stem), _letters(song.name))


def _letters(name: str) -> str:
    return slugify(unicodedata.normalize("NFKC", name).casefold()).replace("-", "")


def _remembered_stems(folder: Path) -> set[Path]:
    """If `folder` is a bank's data/songs, the folders in its songs.lock. Their songs may have new names."""
    if folder.parts[-2:] == ("data", "songs"):
        root = folder.parent.parent
        with suppress(OSError, UserError, TypeError, AttributeError):  # loading params reports a damaged lock
            return {root / key for key in parse_yaml((root / LOCK).read_bytes(), LOCK) if key.endswith("/")}
    return set()


def is_song(path: Path) -> bool:
    return _rank(path) is not None


def _rank(path: Path) -> int | None:
    """Lowest for a usual kind of audio file, then any other, then a video. None if it is not a song."""
    from songstage.engine.audio.decode import USUAL_SUFFIXES

    if path.suffix.lower() in USUAL_SUFFIXES:
        return 0
    if _NEVER_SONGS.search(path.name):
        return None
    try:
        status = path.stat()
    except OSError:
        return None
    return _rank_by_content(path, status.st_size, status.st_mtime_ns) if S_ISREG(status.st_mode) else None


@lru_cache(4096)
def _rank_by_content(path: Path, *_version: int) -> int | None:
    from songstage.engine.audio.container import sound_in

    return {"audio": 1, "video": 2, None: None}[sound_in(path)]


def only_file(slug: str, files: list[Path]) -> Path:
    if len(files) > 1:
        names = " and ".join(path.as_posix() for path in files)
        raise UserError(f"{names} have the same slug, {slug}; rename or remove one")
    return files[0]
