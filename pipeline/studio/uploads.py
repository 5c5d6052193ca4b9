"""Receives uploads. Each is streamed to a temporary folder, and moved into the bank only once checked."""

import filecmp
import itertools
import shutil
import unicodedata
from collections.abc import AsyncIterable, AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from songstage.engine.audio.decode import AUDIO_SUFFIXES
from songstage.engine.errors import UserError
from songstage.pipeline.assets.songs import find_songs
from songstage.pipeline.assets.text_inputs import LYRICS_SUFFIXES
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.ledger import Ledger
from songstage.pipeline.base.files import move, remove
from songstage.pipeline.base.slugs import is_hidden_path, slug_of
from songstage.pipeline.executor.units import MEGABYTE
from songstage.pipeline.studio.access import inside

ART = "art"
_IMAGES = (".jpeg", ".jpg", ".png", ".webp")
SUFFIXES = {
    "song": AUDIO_SUFFIXES,
    "master": AUDIO_SUFFIXES,
    "lyrics": LYRICS_SUFFIXES,
    "cover": _IMAGES,
    "logo": _IMAGES,
    "font": (".otf", ".ttc", ".ttf"),
}
MAX_EXTRA_BYTES = 100 * MEGABYTE  # of anything but a song


def checked_name(name: str, kind: str) -> PurePosixPath:
    """Validates an upload's name. A song's may start with album folders."""
    path = PurePosixPath(unicodedata.normalize("NFC", name))
    odd = not path.parts or path.is_absolute() or ".." in path.parts or "\\" in name
    if odd or is_hidden_path(path) or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise UserError(f"{name!r} cannot be a file's name in the bank")
    if path.suffix.lower() not in SUFFIXES[kind]:
        what = kind if kind == "lyrics" else f"a {kind}"
        raise UserError(f"{path.name} is not {what}, which would end in one of {' '.join(SUFFIXES[kind])}")
    return path


@asynccontextmanager
async def received(
    bank: Bank, kind: str, name: str, size: int, body: AsyncIterable[bytes]
) -> AsyncIterator[Path]:
    """Yields the upload under its own name, for messages, in a hidden folder that builds ignore."""
    if kind not in ("song", "master") and size > MAX_EXTRA_BYTES:
        raise UserError(f"{name} is larger than the limit of {MAX_EXTRA_BYTES // MEGABYTE} MB")
    if size > shutil.disk_usage(bank.root).free:
        raise UserError(f"the bank's disk has no room for {name}")
    bank.data("").mkdir(exist_ok=True)
    with TemporaryDirectory(prefix=".incoming-", dir=bank.data(""), ignore_cleanup_errors=True) as folder:
        path = Path(folder, name)
        with path.open("wb") as file:
            async for piece in body:
                file.write(piece)
        yield path


def song_place(bank: Bank, name: PurePosixPath) -> Path:
    folder = bank.data("songs")
    if claims := find_songs([folder]).get(slug_of(name)):
        held = claims[0].relative_to(folder).as_posix()
        raise UserError(
            f"the bank already has {held}, which is left as it is; rename {name.name} to add it, "
            "or use “Replace master”"
        )
    return inside(bank, folder / name)


def move_in(bank: Bank, file: Path, place: Path) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    place.touch(exist_ok=False)  # reserves the name, since a rename would overwrite
    try:
        move(file, place)
    except OSError:
        remove(place)
        raise
    Ledger(bank).keep_inputs([place])


def add_art(bank: Bank, file: Path) -> str:
    """Moves a file into art/, numbered if a different file has its name. Returns its path from the bank."""
    numbered = (f"{file.stem}-{count}{file.suffix}" for count in itertools.count(2))
    places = (bank.root / ART / name for name in itertools.chain([file.name], numbered))
    place = inside(bank, next(it for it in places if not it.exists() or filecmp.cmp(file, it, shallow=False)))
    if not place.exists():
        move_in(bank, file, place)
    return place.relative_to(bank.root).as_posix()
