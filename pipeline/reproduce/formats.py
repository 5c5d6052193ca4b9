"""Describes a song's release formats in a manifest, and rebuilds and verifies them."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from songstage.engine.errors import UserError
from songstage.pipeline.base.files import file_digest
from songstage.pipeline.config.schema import FORMAT_OF
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.frame_inputs import spread
from songstage.pipeline.formats.catalog import pieces_of
from songstage.pipeline.formats.pieces import ReleaseFile, StillPiece, VideoPiece
from songstage.pipeline.formats.writing import Writer
from songstage.pipeline.media.reading import video_pictures
from songstage.pipeline.reproduce.manifest import FormatFile, PackedArray, SongManifest
from songstage.pipeline.reproduce.verify import TOLERANCE, probe_errors

PROBES, PROBE_SIDE = 12, 24


def describe_format(piece: ReleaseFile, path: Path) -> FormatFile:
    """Takes its probes from the delivered file, so that a master's chunks need not be drawn again."""
    probes = _probes(piece, path)
    return FormatFile(
        sha256=file_digest(path),
        frame=piece.best_frame() if isinstance(piece, StillPiece) else None,
        probes=None if probes is None else PackedArray.of(probes),
    )


def rebuild_formats(
    film: Film, record: SongManifest, folder: Path, *, exact: bool
) -> Iterator[tuple[str, Path, str]]:
    """Yields each file's name, its path in `folder` and its verdict, or raises the first difference."""
    writer = Writer(film.runner, record.flash_gate)
    for name, published in record.formats.items():
        pieces = pieces_of(film, FORMAT_OF[name], marks=record.chapters) if name in FORMAT_OF else []
        if not (piece := next((piece for piece in pieces if piece.name == name), None)):
            raise UserError(f"differs at release: {name} is in the manifest, and is not made here")
        if isinstance(piece, StillPiece) and published.frame in piece.frames:
            piece = replace(piece, frames=film.frames[published.frame :][:1])
        writer.write(piece, path := folder / name)
        yield name, path, _verdict(piece, path, published, exact)


def _verdict(piece: ReleaseFile, path: Path, published: FormatFile, exact: bool) -> str:
    if file_digest(path) == published.sha256:
        return "matches byte for byte"
    rebuilt, expected = _probes(piece, path), published.probes.unpacked() if published.probes else None
    if exact or rebuilt is None or expected is None or rebuilt.shape != expected.shape:
        raise UserError(f"differs at release: {piece.name} has another hash")
    worst = probe_errors(rebuilt, expected).max()
    difference = f"is off by {worst:.2f} levels, and {TOLERANCE} are allowed"
    if worst > TOLERANCE:
        raise UserError(f"differs at release: a probe of {piece.name} {difference}")
    return f"matches within tolerance: its worst probe {difference}"


def _probes(piece: ReleaseFile, path: Path) -> NDArray[np.uint8] | None:
    if isinstance(piece, VideoPiece):
        times = map(piece.film.time_of, spread(range(len(piece.frames)), PROBES))
        pictures = list(filter(None, video_pictures(path, times, 8 * PROBE_SIDE)))
    elif isinstance(piece, StillPiece):
        with Image.open(path) as image:
            pictures = [image.convert("RGB")]
    else:
        return None
    return np.array([picture.resize((PROBE_SIDE, PROBE_SIDE), Image.Resampling.BOX) for picture in pictures])
