"""Replaces and removes a song's master and lyrics, after copying the old files to history/.

Each public function returns the paths of those copies, relative to the bank.
"""

from functools import partial
from pathlib import Path

from songstage.pipeline.assets.text_inputs import lyrics_beside
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.ledger import Ledger
from songstage.pipeline.base.files import move, remove, retry_while_locked
from songstage.pipeline.studio.access import inside
from songstage.pipeline.studio.uploads import move_in


def remove_lyrics(bank: Bank, song: Path, followed: list[Path]) -> list[str]:
    """Removes the lyrics beside the song, and the `followed` ones that still have its earlier name."""
    kept = []
    # Loop, since an .srt is found only once the .lrc has gone.
    while lyrics := [*filter(Path.exists, followed), *lyrics_beside(song)]:
        kept.append(_archive(bank, lyrics[0]))
        remove(lyrics[0])
    return kept


def remove_song(bank: Bank, song: Path, followed: list[Path]) -> list[str]:
    kept = [_archive(bank, song), *remove_lyrics(bank, song, followed)]
    remove(song)
    return kept


def replace_lyrics(bank: Bank, song: Path, followed: list[Path], file: Path) -> list[str]:
    kept = remove_lyrics(bank, song, followed)
    move_in(bank, file, song.with_suffix(file.suffix.lower()))
    return kept


def replace_master(bank: Bank, song: Path, file: Path) -> list[str]:
    """The new master takes the old one's name, and with it the song's params, lyrics and kept film."""
    kept = _archive(bank, song)
    if file.suffix.lower() == song.suffix.lower():
        move(file, song)
        _archive(bank, song)
    else:
        move_in(bank, file, place := song.with_suffix(file.suffix.lower()))
        for lyrics in lyrics_beside(song):
            # song.wav.lrc would not be found beside song.flac.
            has_suffix = lyrics.name.casefold().startswith(f"{song.name}.".casefold())
            name = place.name + lyrics.name[len(song.name) :] if has_suffix else lyrics.name
            retry_while_locked(lyrics, partial(lyrics.rename, song.with_name(name)))
        remove(song)
    return [kept]


def _archive(bank: Bank, file: Path) -> str:
    [copy] = Ledger(bank).keep_inputs([inside(bank, file)])
    return copy.relative_to(bank.root).as_posix()
