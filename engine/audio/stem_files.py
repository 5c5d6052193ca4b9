"""From a song's stem files to `Stems`: aligned, summed by role, and decoded only as they are heard."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from songstage.engine.audio.curve_tools import Array
from songstage.engine.audio.decode import stereo_blocks
from songstage.engine.audio.drums import DRUM_HZ
from songstage.engine.audio.spectra import SAMPLE_RATE
from songstage.engine.audio.stem_alignment import find_offsets, placed
from songstage.engine.audio.stem_hearing import Stems
from songstage.engine.errors import UserError

# These are only a share of a part, and join the first of these roles that there is a stem for.
_JOINS = {
    "clap": ("snare", "drums"),
    "ride": ("hat", "drums", "overheads"),
    "overheads": ("drums",),
}


@dataclass(frozen=True)
class StemFile:
    name: str  # for messages
    path: Path
    role: str  # a key of `ROLES`

    def __iter__(self) -> Iterator[Array]:
        try:
            yield from stereo_blocks(self.path, SAMPLE_RATE)
        except UserError as error:
            raise UserError(str(error).replace(self.path.name, self.name, 1)) from None


def line_up(song: Path, files: Sequence[StemFile]) -> tuple[Stems, list[tuple[str | None, float | None]]]:
    """The stems, and for each file the role that it serves and the second of the song at which it starts.

    A silent file has neither. Claps or a ride have no role unless there is a stem for them to join.
    """
    samples = 0

    def mix() -> Iterator[Array]:
        nonlocal samples
        for block in stereo_blocks(song, SAMPLE_RATE):
            samples += block.shape[1]
            yield block

    single_drums = {file.name for file in files if file.role in DRUM_HZ}
    offsets = find_offsets(mix(), {file.name: file for file in files}, single_drums) if files else {}
    present = {file.role for file in files if offsets[file.name] is not None}
    tracks: dict[str, list[Iterator[Array]]] = {}
    uses = []
    for file in files:
        role = None
        if (offset := offsets[file.name]) is not None and (role := _served(file.role, present)):
            tracks.setdefault(role, []).append(placed(file, offset, samples))
        uses.append((role, offset))
    return {role: _summed(parts) for role, parts in tracks.items()}, uses


def _served(role: str, present: set[str]) -> str | None:
    if host := next((it for it in _JOINS.get(role, ()) if it in present), None):
        return host
    if role == "clap" and "kick" in present:  # a kit without a snare has claps for its backbeat
        return "snare"
    return None if role in ("clap", "ride") else role


def _summed(tracks: list[Iterator[Array]]) -> Iterator[Array]:
    for first, *others in zip(*tracks, strict=True):
        yield sum(others, first)
