"""Brings data/release/SLUG up to date with the formats that a song's params ask for."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.pipeline.bank.delivery import provenance_of
from songstage.pipeline.bank.history import Provenance
from songstage.pipeline.bank.ledger import Ledger
from songstage.pipeline.base.errors import song_problem
from songstage.pipeline.base.files import data_digest
from songstage.pipeline.base.progress import say
from songstage.pipeline.config.schema import FILES, FORMAT_OF, FlashGate
from songstage.pipeline.film.film import Film
from songstage.pipeline.formats.catalog import pieces_of
from songstage.pipeline.formats.pieces import Piece, VideoPiece
from songstage.pipeline.formats.writing import Writer


class FormatSet:
    """The files that a song's params ask for. One format's problem does not stop the others."""

    def __init__(self, film: Film) -> None:
        self.film, self.slug = film, film.slug
        self.pieces: list[Piece] = []
        self.keys: dict[str, str] = {}  # by file
        self.problems: dict[str, str] = {}  # by format
        for name in FILES:
            if name in film.settings.release.formats:
                try:
                    pieces = pieces_of(film, name)
                    # Worked out here, since the lettering may not fit this shape.
                    self.keys |= {piece.name: piece.key for piece in pieces}
                    self.pieces += pieces
                except Exception as error:
                    self.problems[name] = song_problem(error)

    def check(self) -> None:
        if self.problems:
            raise UserError("; ".join(f"{name}: {problem}" for name, problem in self.problems.items()))

    def due(self, ledger: Ledger, gate: FlashGate, *, verify: bool = True) -> list[Piece]:
        """Those that are missing or out of date. To `verify` is to hash the files."""

        def is_current(name: str) -> bool:
            line = ledger.lines.get((self.slug, name))
            if not (line and line.making and line.making.key == self._key(name, gate)):
                return False
            is_there = ledger.intact(self.slug, name) if verify else ledger.path(self.slug, name).is_file()
            return bool(is_there)

        return [piece for piece in self.pieces if not is_current(piece.name)]

    def deliver(self, ledger: Ledger, due: Iterable[Piece], writer: Writer) -> None:
        """A format that fails keeps its earlier files, unless they flash too much."""
        due_names = {piece.name for piece in due}
        for piece in self.pieces:
            name = FORMAT_OF[piece.name]
            if piece.name not in due_names:
                ledger.confirm(
                    self.slug, piece.name, provenance_of(self.film, self._key(piece.name, writer.gate), "")
                )
            elif name not in self.problems:
                if piece.name == FILES[name][0]:
                    say(f"{self.slug}: making {name}")
                try:
                    ledger.deliver(self.slug, piece.name, partial(self._write, piece, writer))
                except Exception as error:
                    self.problems[name] = song_problem(error)
        ledger.withdraw(
            (self.slug, name)
            for name, line in ledger.formats(self.slug).items()
            if not (name in self.keys or FORMAT_OF[name] in self.problems)
            or line.flashes > writer.gate.max_per_second
        )

    def _key(self, name: str, gate: FlashGate) -> str:
        """The limit decides how far shots are calmed."""
        return data_digest(self.keys[name], float(gate.max_per_second))

    def _write(self, piece: Piece, writer: Writer, path: Path) -> tuple[Provenance, float]:
        flashes = writer.write(piece, path)
        renderer = writer.videos[piece.key].chunk_list.renderer if isinstance(piece, VideoPiece) else ""
        return provenance_of(self.film, self._key(piece.name, writer.gate), renderer), flashes
