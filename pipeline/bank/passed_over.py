"""Reports the files in data/songs that a build does not use, or that DVC cannot track."""

from collections.abc import Iterator
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.pipeline.assets.songs import files_in, find_songs, is_song, stem_folders_among
from songstage.pipeline.assets.stems import stem_folders
from songstage.pipeline.assets.text_inputs import LYRICS_SUFFIXES, lettering_warnings, lyrics_beside
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.base.progress import say
from songstage.pipeline.config.schema import Params

_IGNORED = (".dvc", "desktop.ini", "thumbs.db")  # made by tools, not by the user


def passed_over(bank: Bank, params: Params) -> Iterator[str]:
    """Yields one message for each reason that files are unused."""
    folder = bank.data("songs")
    songs = find_songs([folder])
    used = {
        path
        for files_of_song in songs.values()
        for path in (*files_of_song, *lyrics_beside(files_of_song[0]))
    }
    named = {(bank.root / name).resolve() for slug in songs for name in params.settings(slug).named_files()}
    names: dict[str, list[str]] = {}
    paths = files_in(folder)
    stems = stem_folders_among(folder, paths)
    taken = {
        place
        for slug, (song, *_) in songs.items()
        for place in stem_folders(song, params.settings(slug).stems_folder, bank.root)
    }
    for place in sorted(stems - taken):
        name = place.relative_to(folder).as_posix()
        yield f"passed over in data/songs, as stems that no song takes: {name}; if it is an album, rename it"
    for path in (path for path in paths if stems.isdisjoint(path.parents)):
        if path not in used and path.resolve() not in named and not path.name.lower().endswith(_IGNORED):
            names.setdefault(_reason(path), []).append(path.relative_to(folder).as_posix())
    for reason, files in names.items():
        yield f"passed over in data/songs, {reason}: {', '.join(files)}"


def _reason(path: Path) -> str:
    from songstage.engine.audio.decode import AUDIO_SUFFIXES

    if path.suffix.lower() in LYRICS_SUFFIXES:
        return "as lyrics that no song takes"
    if is_song(path):
        return "since another file is the song of that name"
    return "with no sound that can be decoded" if path.suffix.lower() in AUDIO_SUFFIXES else "as not a song"


def print_warnings(bank: Bank, params: Params) -> None:
    """Prints the unused files, and the tags and lyrics that are left out."""
    for line in passed_over(bank, params):
        say(line)
    for slug, (song, *_) in find_songs([bank.data("songs")]).items():
        for line in lettering_warnings(slug, song, params.settings(slug).lettering):
            say(line)


def check_file_names(bank: Bank) -> None:
    """Raises for a file name that is not UTF-8, at which DVC would stop without naming the file."""
    for path in sorted(bank.data("songs").rglob("*")):
        name = path.relative_to(bank.root).as_posix()
        if (shown := name.encode(errors="replace").decode()) != name:
            raise UserError(f"{shown} has a name that is not UTF-8, which DVC cannot track; rename it")
