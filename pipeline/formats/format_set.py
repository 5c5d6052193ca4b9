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
from songstage.pipeline.formats.pieces import ReleaseFile, VideoPiece
from songstage.pipeline.formats.writing import Writer


class FormatSet:
    """The files that a song's params ask for. One format's problem does not stop the others."""

    def __init__(self, film: Film) -> None:
        self.film, self.slug = film, film.slug
        self.pieces: list[ReleaseFile] = []
        self.keys: dict[str, str] = {}  # by file
        self.problems: dict[str, str] = {}  # by format
        for name in FILES:
            if name in film.settings.release.formats:
                try:
                    pieces = pieces_of(film, name)
                    # Keys are computed here, since that raises if the text does not fit this shape.
                    self.keys |= {piece.name: piece.key for piece in pieces}
                    self.pieces += pieces
                except Exception as error:
                    self.problems[name] = song_problem(error)

    def check(self) -> None:
        if self.problems:
            raise UserError("; ".join(f"{name}: {problem}" for name, problem in self.problems.items()))

    def due(self, ledger: Ledger, gate: FlashGate, *, verify: bool = True) -> list[ReleaseFile]:
        """Returns the files that are missing or out of date. With `verify`, the others are hashed too."""

        def is_current(name: str) -> bool:
            line = ledger.lines.get((self.slug, name))
            if not (line and line.making and line.making.key == self._key(name, gate)):
                return False
            is_there = ledger.intact(self.slug, name) if verify else ledger.path(self.slug, name).is_file()
            return bool(is_there)

        return [piece for piece in self.pieces if not is_current(piece.name)]

    def deliver(self, ledger: Ledger, due: Iterable[ReleaseFile], writer: Writer) -> None:
        """Writes the `due` files and withdraws unwanted ones. A failed format keeps its safe old files."""
        due_names = {piece.name for piece in due}
        for piece in self.pieces:
            name = FORMAT_OF[piece.name]
            if piece.name not in due_names:
                key = self._key(piece.name, writer.gate)
                ledger.confirm(self.slug, piece.name, provenance_of(self.film, key, ""))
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
        """Includes the flash limit, since it decides how far shots are calmed."""
        return data_digest(self.keys[name], float(gate.max_per_second))

    def _write(self, piece: ReleaseFile, writer: Writer, path: Path) -> tuple[Provenance, float]:
        flashes = writer.write(piece, path)
        renderer = writer.videos[piece.key].chunk_list.renderer if isinstance(piece, VideoPiece) else ""
        return provenance_of(self.film, self._key(piece.name, writer.gate), renderer), flashes
