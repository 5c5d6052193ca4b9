"""Replaces and removes a song's master and lyrics. What leaves is first copied to history/SLUG/_files.

Each function returns those copies, as paths from the bank.
"""

import shutil
from pathlib import Path

from songstage.pipeline.bank import Bank
from songstage.pipeline.captions import lyrics_beside
from songstage.pipeline.files import staged, write_bytes
from songstage.pipeline.studio.guard import inside
from songstage.pipeline.studio.uploads import move_in, place_for

FILES = "_files"  # no slug has an underscore


def remove_lyrics(bank: Bank, slug: str, song: Path) -> list[str]:
    kept = []
    while lyrics := lyrics_beside(song):  # an .srt shows once the .lrc has gone
        kept.append(_keep(bank, slug, lyrics[0]))
        lyrics[0].unlink()
    return kept


def remove_song(bank: Bank, slug: str, song: Path) -> list[str]:
    kept = [_keep(bank, slug, song), *remove_lyrics(bank, slug, song)]
    song.unlink()
    return kept


def replace_lyrics(bank: Bank, slug: str, song: Path, file: Path) -> list[str]:
    kept = remove_lyrics(bank, slug, song)
    move_in(file, song.with_suffix(file.suffix.lower()))
    return kept


def replace_master(bank: Bank, slug: str, song: Path, file: Path) -> list[str]:
    """It takes the old one's name, and so its keys, its lyrics and its kept film."""
    kept = _keep(bank, slug, song)
    if file.suffix.lower() == song.suffix.lower():
        file.replace(song)
    else:
        move_in(file, place := song.with_suffix(file.suffix.lower()))
        for lyrics in lyrics_beside(song):
            lyrics.rename(song.with_name(lyrics_name(lyrics, song, place)))
        song.unlink()
    return [kept]


def lyrics_name(lyrics: Path, old: Path, new: Path) -> str:
    """For another master. Those called song.wav.lrc would not be found beside song.flac."""
    is_whole = lyrics.name.casefold().startswith(f"{old.name}.".casefold())
    return new.name + lyrics.name[len(old.name) :] if is_whole else lyrics.name


def _keep(bank: Bank, slug: str, file: Path) -> str:
    """A copy, since the file may be a link into DVC's cache."""
    place = place_for(inside(bank, file), bank.history / slug / FILES)
    write_bytes(bank.history / ".gitignore", b"*\n")
    with staged(place) as temporary:
        shutil.copyfile(file, temporary)
    return place.relative_to(bank.root).as_posix()
