"""Draws and writes release files, and counts the chunks that were drawn for them."""

from collections.abc import Iterable
from pathlib import Path

from songstage.pipeline.config.schema import FlashGate
from songstage.pipeline.executor.runner import CachedRunner
from songstage.pipeline.executor.scheduler import RendererBalancer
from songstage.pipeline.film.steps.chunks import ChunkedVideo
from songstage.pipeline.film.steps.flash import calmed, flash_of
from songstage.pipeline.formats.pieces import ReleaseFile, VideoPiece


class Writer:
    def __init__(self, runner: CachedRunner, gate: FlashGate) -> None:
        self.gate, self.made = gate, 0
        self.videos: dict[str, ChunkedVideo] = {}  # by the key of each `VideoPiece`
        self._runner, self._balancer = runner, RendererBalancer()

    def cut(self, pieces: Iterable[ReleaseFile]) -> None:
        """Plans the chunks of each video among `pieces`."""
        for piece in pieces:
            if isinstance(piece, VideoPiece) and piece.key not in self.videos:
                self.videos[piece.key] = piece.chunked(self._balancer)

    def draw(self) -> None:
        """Draws all planned videos in one batch, except masters, which together would fill the store."""
        light = (video for video in self.videos.values() if not video.options.prores)
        self.made += self._runner.make(unit for video in light for unit in video.chunks().values())

    def write(self, piece: ReleaseFile, path: Path) -> float:
        """Writes a file, and returns the most flashes in any second of it."""
        if not isinstance(piece, VideoPiece):
            piece.write(path)
            return 0
        self.cut([piece])
        video = self.videos[piece.key]
        self.made += self._runner.make(video.chunks().values())
        video = self.videos[piece.key] = calmed(video, self.gate)
        piece.write(video, self.gate, path)
        return flash_of(video).worst
