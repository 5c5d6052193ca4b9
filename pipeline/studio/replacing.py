"""Replaces and removes a song's master and lyrics. What leaves is first copied to history/.

Each function returns those copies, as paths from the bank.
"""

from functools import partial
from pathlib import Path

from songstage.pipeline.assets.text_inputs import lyrics_beside
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.ledger import Ledger
from songstage.pipeline.base.files import move, remove, when_free
from songstage.pipeline.studio.access import inside
from songstage.pipeline.studio.uploads import move_in


def remove_lyrics(bank: Bank, song: Path, followed: list[Path]) -> list[str]:
    """Those beside it, and those that have `followed` it from an earlier name."""
    kept = []
    # An .srt shows once the .lrc has gone.
    while lyrics := [*filter(Path.exists, followed), *lyrics_beside(song)]:
        kept.append(_keep(bank, lyrics[0]))
        remove(lyrics[0])
    return kept


def remove_song(bank: Bank, song: Path, followed: list[Path]) -> list[str]:
    kept = [_keep(bank, song), *remove_lyrics(bank, song, followed)]
    remove(song)
    return kept


def replace_lyrics(bank: Bank, song: Path, followed: list[Path], file: Path) -> list[str]:
    kept = remove_lyrics(bank, song, followed)
    move_in(bank, file, song.with_suffix(file.suffix.lower()))
    return kept


def replace_master(bank: Bank, song: Path, file: Path) -> list[str]:
    """It takes the old one's name, and so its keys, its lyrics and its kept film."""
    kept = _keep(bank, song)
    if file.suffix.lower() == song.suffix.lower():
        move(file, song)
        _keep(bank, song)
    else:
        move_in(bank, file, place := song.with_suffix(file.suffix.lower()))
        for lyrics in lyrics_beside(song):
            when_free(lyrics, partial(lyrics.rename, song.with_name(lyrics_name(lyrics, song, place))))
        remove(song)
    return [kept]


def lyrics_name(lyrics: Path, old: Path, new: Path) -> str:
    """For another master. Those called song.wav.lrc would not be found beside song.flac."""
    is_whole = lyrics.name.casefold().startswith(f"{old.name}.".casefold())
    return new.name + lyrics.name[len(old.name) :] if is_whole else lyrics.name


def _keep(bank: Bank, file: Path) -> str:
    [copy] = Ledger(bank).keep_inputs([inside(bank, file)])
    return copy.relative_to(bank.root).as_posix()
