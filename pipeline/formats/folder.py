"""data/release: which files are ours, and what each was made from. None is lost when it is replaced."""

import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from songstage.engine.errors import UserError
from songstage.engine.spec import Spec
from songstage.pipeline.bank import Bank
from songstage.pipeline.files import file_digest, staged, write_bytes, write_json
from songstage.pipeline.film import Film
from songstage.pipeline.formats.catalog import FILES, pieces_of
from songstage.pipeline.formats.pieces import Piece
from songstage.pipeline.formats.writing import Writer
from songstage.pipeline.history import ID_LENGTH
from songstage.pipeline.params import FlashGate
from songstage.pipeline.problems import song_problem
from songstage.pipeline.progress import say

LEDGER, EARLIER = "_ledger.json", "_formats"  # no slug has an underscore
FORMAT_OF = {file: name for name, files in FILES.items() for file in files}


class _Line(Spec):
    key: str
    sha256: str
    flashes: float


class _Lines(Spec):
    format: int = 1
    songs: dict[str, dict[str, _Line]]


class Order:
    """The files that a song's params ask for. One format's problem does not stop the others."""

    def __init__(self, film: Film) -> None:
        self.slug = film.slug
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


class ReleaseFolder:
    def __init__(self, bank: Bank, gate: FlashGate) -> None:
        self._bank, self._gate, self.root = bank, gate, bank.data("release")
        try:
            songs = _Lines.model_validate_json((self.root / LEDGER).read_bytes()).songs
        except (FileNotFoundError, ValidationError):
            songs = {}
        # A ledger can come from a remote, and a slug has no dots to climb with.
        self._songs = {
            slug: {name: line for name, line in lines.items() if name in FORMAT_OF}
            for slug, lines in songs.items()
            if "." not in slug and self.root in (self.root / slug).parents
        }

    def files(self, slug: str) -> list[Path]:
        return [self.root / slug / name for name in FORMAT_OF if name in self._songs.get(slug, {})]

    def due(self, order: Order, *, verify: bool = True) -> list[Piece]:
        def is_current(piece: Piece) -> bool:
            line, path = self._songs.get(order.slug, {}).get(piece.name), self.root / order.slug / piece.name
            if not (line and line.key == order.keys[piece.name] and self._is_safe(line) and path.is_file()):
                return False
            return not verify or file_digest(path) == line.sha256

        return [piece for piece in order.pieces if not is_current(piece)]

    def deliver(self, order: Order, due: Iterable[Piece], writer: Writer) -> None:
        """A format that fails keeps its earlier files."""
        for piece in due:
            if (name := FORMAT_OF[piece.name]) not in order.problems:
                try:
                    self._replace(order.slug, piece, writer)
                except Exception as error:
                    order.problems[name] = song_problem(error)
        failed = [file for file, name in FORMAT_OF.items() if name in order.problems]
        self._keep_only(order.slug, [*(piece.name for piece in order.pieces), *failed])

    def keep_only(self, slugs: Collection[str]) -> None:
        for slug in sorted(self._songs):
            self._keep_only(slug, FORMAT_OF if slug in slugs else ())

    def _replace(self, slug: str, piece: Piece, writer: Writer) -> None:
        path = self.root / slug / piece.name
        with staged(path) as temporary:
            flashes = writer.write(piece, temporary)
            line = _Line(key=piece.key, sha256=file_digest(temporary), flashes=flashes)
            self._keep(slug, piece.name, unless=line.sha256)
        self._songs.setdefault(slug, {})[piece.name] = line
        self._save()

    def _keep_only(self, slug: str, names: Collection[str]) -> None:
        lines = self._songs.get(slug, {})
        for name in [name for name, line in lines.items() if name not in names or not self._is_safe(line)]:
            self._keep(slug, name)
            (self.root / slug / name).unlink(missing_ok=True)
            del lines[name]
            self._save()
        if not lines:
            for folder in (self.root / slug / "_").parents[: slug.count("/") + 1]:
                with suppress(OSError):  # it holds something else
                    folder.rmdir()

    def _keep(self, slug: str, name: str, unless: str = "") -> None:
        """Copies a file to history, but for a master as we made it, which takes gigabytes."""
        path, line = self.root / slug / name, self._songs.get(slug, {}).get(name)
        if not path.is_file() or (digest := file_digest(path)) == unless:
            return
        is_ours = line and line.sha256 == digest
        if is_ours and FORMAT_OF[name] == "master":
            return
        kept = self._bank.history / slug / EARLIER / f"{digest[:ID_LENGTH]}-{name}"
        write_bytes(self._bank.history / ".gitignore", b"*\n")
        with staged(kept) as temporary:
            shutil.copyfile(path, temporary)
        if not is_ours:
            say(f"{slug}: your edited {name} is now {kept.relative_to(self._bank.root)}")

    def _is_safe(self, line: _Line) -> bool:
        return line.flashes <= self._gate.max_per_second

    def _save(self) -> None:
        songs = {slug: dict(sorted(lines.items())) for slug, lines in sorted(self._songs.items()) if lines}
        write_json(self.root / LEDGER, _Lines(songs=songs).model_dump())
