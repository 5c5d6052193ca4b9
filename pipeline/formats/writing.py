"""Draws and writes pieces, and counts the chunks that they took."""

from collections.abc import Iterable
from pathlib import Path

from songstage.pipeline.allotment import Allotment
from songstage.pipeline.flashes import calmed, flash_of
from songstage.pipeline.formats.pieces import Clip, Piece
from songstage.pipeline.params import FlashGate
from songstage.pipeline.stages.render import Reel
from songstage.pipeline.workshop import Workshop


class Writer:
    def __init__(self, workshop: Workshop, gate: FlashGate) -> None:
        self.gate, self.made = gate, 0
        self.reels: dict[str, Reel] = {}  # by their clips' keys
        self._workshop, self._allotment = workshop, Allotment()

    def cut(self, pieces: Iterable[Piece]) -> None:
        for piece in pieces:
            if isinstance(piece, Clip) and piece.key not in self.reels:
                self.reels[piece.key] = piece.reel(self._allotment)

    def draw(self) -> None:
        """All that is cut, in one fan-out. Masters wait their turn, or the store would hold them all."""
        light = (reel for reel in self.reels.values() if not reel.treatment.prores)
        self.made += self._workshop.make(unit for reel in light for unit in reel.chunks().values())

    def write(self, piece: Piece, path: Path) -> float:
        """Returns the most flashes in any second of it."""
        if not isinstance(piece, Clip):
            piece.write(path)
            return 0
        self.cut([piece])
        reel = self.reels[piece.key]
        self.made += self._workshop.make(reel.chunks().values())
        reel = self.reels[piece.key] = calmed(reel, self.gate)
        piece.write(reel, self.gate, path)
        return flash_of(reel).worst
