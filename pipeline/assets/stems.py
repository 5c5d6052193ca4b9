"""The files of a song's stems, and the part that each holds."""

from pathlib import Path, PurePath
from typing import NamedTuple

from songstage.engine.audio.stem_names import parts_of
from songstage.engine.errors import UserError
from songstage.pipeline.assets.songs import files_in, is_song, stems_beside, stems_title


class Stem(NamedTuple):
    name: str  # its path from the folder
    path: Path
    part: str  # a key of `ROLES` or `UNUSED`


def stem_folders(song: Path, named: str | None, root: Path) -> list[Path]:
    """The folder that params name, or else those beside the song. Two are an error."""
    if not named:
        return stems_beside(song)
    return [root / named] if _is_inside(named) else []


def stem_files(song: Path, named: str | None, root: Path) -> list[Path]:
    """Every audio file of the song's stems, used or not, since each name bears on the rest. Never raises."""
    return [path for folder in stem_folders(song, named, root) for path in files_in(folder) if is_song(path)]


def find_stems(song: Path, named: str | None, root: Path) -> tuple[Path | None, list[Stem]]:
    """The folder of the song's stems, if it has one, and the audio files in it."""
    if named and not (_is_inside(named) and (root / named).is_dir()):
        raise UserError(f"stems_folder: {named} should be the path of a folder in the bank, from its top")
    if not (folders := stem_folders(song, named, root)):
        return None, []
    if len(folders) > 1:
        both = " and ".join(folder.name for folder in folders)
        raise UserError(f"{both} are both stems of {song.name}; rename or remove one")
    [folder], paths = folders, stem_files(song, named, root)
    names = [path.relative_to(folder).as_posix() for path in paths]
    return folder, [*map(Stem, names, paths, parts_of(names, stems_title(folder.name) or song.stem))]


def _is_inside(name: str) -> bool:
    path = PurePath(name)
    return bool(path.parts) and not path.anchor and ".." not in path.parts
