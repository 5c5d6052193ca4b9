"""Which files are songs, and what each is called."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from stat import S_ISREG

from songstage.engine.errors import UserError
from songstage.pipeline.base.slugs import is_hidden_path, slug_of

# Backups, unfinished downloads, archives, projects and instruments, in which FFmpeg may find sound,
# and then the commonest files that have none, to save opening them.
_NEVER_SONGS = re.compile(
    r"(~|\.(bak|backup|old|orig|tmp|temp|part|partial|crdownload|download|zip|rar|7z|tar|iso|dmg"
    r"|als|aup3|cpr|dawproject|flp|ptx|rpp|song|xrns|rex|rx2|sf2|sf3"
    r"|asd|pkf|reapeaks|sfk|mid|jpe?g|png|webp|pdf|txt|json|lrc|srt|vtt))$",
    re.IGNORECASE,
)


def find_songs(folders: Iterable[Path]) -> dict[str, list[Path]]:
    """The files of each slug, sorted by slug. Within a folder, only the best-ranked files count."""
    found: dict[str, list[Path]] = {}
    for folder in folders:
        ranked: dict[str, dict[int, list[Path]]] = {}
        for path in files_in(folder):
            if (rank := _rank(path)) is not None:
                ranked.setdefault(slug_of(path.relative_to(folder)), {}).setdefault(rank, []).append(path)
        for slug, files in ranked.items():
            found.setdefault(slug, []).extend(files[min(files)])
    return dict(sorted(found.items()))


def files_in(folder: Path) -> list[Path]:
    paths = sorted(folder.rglob("*"))
    return [path for path in paths if not is_hidden_path(path.relative_to(folder)) and not path.is_dir()]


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
