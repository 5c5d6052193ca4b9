"""`songstage reproduce`: finds what a manifest's videos were made from, and rebuilds each."""

import hashlib
import shutil
import tempfile
from base64 import b64decode
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePath

from pydantic import ValidationError

from songstage.engine.audio.decode import probe
from songstage.engine.errors import UserError
from songstage.pipeline.assets.allowed_code import temporarily_allowed
from songstage.pipeline.assets.models import Models
from songstage.pipeline.assets.plugins import Plugins
from songstage.pipeline.assets.songs import find_songs
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.history import VIDEO
from songstage.pipeline.bank.outputs import Output
from songstage.pipeline.base.errors import BuildError
from songstage.pipeline.base.files import file_digest, json_bytes, read_json, staged, write_bytes
from songstage.pipeline.base.progress import counted, say
from songstage.pipeline.base.version import running
from songstage.pipeline.config.schema import Settings
from songstage.pipeline.executor.runner import CachedRunner
from songstage.pipeline.film.film import Film, recording_unit
from songstage.pipeline.reproduce.formats import rebuild_formats
from songstage.pipeline.reproduce.manifest import Manifest, SongManifest, first_fault, read_manifest
from songstage.pipeline.reproduce.verify import Rebuild, stage_reading
from songstage.pipeline.store.store import Store

REPORT = "reproduced.json"


def reproduce(path: Path, songs: Path, files: Path | None, out: Output, *, run_code: bool = False) -> None:
    manifest = read_manifest(path)
    for folder in filter(None, (songs, files)):
        if not folder.is_dir():
            raise UserError(f"{folder} is not a folder")
    report = _check_outputs(out, manifest)
    found, sources = _find_songs(manifest, songs), _InputFinder(manifest, path, songs, files)
    failures = []
    # Missing songs come first, since they can be reported at once.
    for slug in sorted(manifest.songs, key=found.__contains__):
        record = manifest.songs[slug]
        try:
            if slug not in found:
                raise UserError(
                    f"differs at analyze: its input is the song {record.audio.path}, "
                    f"and no file in {songs} has that audio"
                )
            for name, made, verdict in _rebuild(slug, record, found[slug], sources, out.path, run_code):
                with _output(out, slug, name).writing() as place, staged(place) as temporary:
                    shutil.move(made, temporary)
                key = slug if name == VIDEO else f"{slug}.{name}"
                report[key] = {"sha256": file_digest(place), "verdict": verdict}
                out.at(out.path / REPORT).save_bytes(json_bytes(report))
                print(f"{place}: {verdict}", flush=True)
        except BuildError:
            raise
        except UserError as error:
            failures.append(f"{slug}: {error}")
            if len(manifest.songs) > 1:
                say(failures[-1])
    if failures:
        raise UserError(_summary(manifest, failures))


def _summary(manifest: Manifest, failures: list[str]) -> str:
    total, made_by = len(manifest.songs), manifest.songstage
    summary = failures[0] if total == 1 else f"{len(failures)} of {counted(total, 'video')} did not match"
    if (made_by.number, made_by.code) == (running().number, running().code):
        return summary
    return f"{summary}. This is {running()}, and the manifest needs {made_by}: {made_by.install}"


def _output(folder: Output, slug: str, name: str) -> Output:
    return folder.at(folder.path / (f"{slug}.mp4" if name == VIDEO else f"{slug}.{name}"))


def _check_outputs(out: Output, manifest: Manifest) -> dict[str, dict[str, str]]:
    """Checks every output path, since an untrusted manifest chooses the names. Returns earlier verdicts."""
    folder = out.path.resolve()
    bank, report = Bank.around(folder), out.at(out.path / REPORT)
    for slug, record in manifest.songs.items():
        for file in (_output(out, slug, name) for name in (VIDEO, *record.formats)):
            if not file.path.resolve().is_relative_to(folder):
                raise UserError(f"{file} is a link that leads out of {out}; choose another folder")
            if bank and bank.data("") in file.path.resolve().parents:
                raise UserError(f"{file} would be among the bank's own files; choose another folder")
            file.check(file.path.suffix.lower())
    report.check(".json")
    with suppress(FileNotFoundError, ValueError, TypeError):  # missing, or another file that --force replaces
        return dict(read_json(report.path))
    return {}


def _find_songs(manifest: Manifest, folder: Path) -> dict[str, Path]:
    """Finds each song's file by its hash or, failing that, by decoding and fingerprinting the audio."""
    paths = [path for claims in find_songs([folder]).values() for path in claims]
    by_bytes, wanted = _by_hash(paths), {slug: record.audio for slug, record in manifest.songs.items()}
    found = {slug: by_bytes[audio.sha256] for slug, audio in wanted.items() if audio.sha256 in by_bytes}
    unusual = (path for path in sorted(folder.rglob("*")) if not path.suffix)
    for path in (*paths, *unusual):
        if len(found) == len(wanted):
            break
        with suppress(UserError, OSError):  # the folder may hold other files
            heard = probe(path).fingerprint if path.is_file() else None
            found = {slug: path for slug, audio in wanted.items() if audio.fingerprint == heard} | found
    return found


class _InputFinder:
    """Finds the user's input files in the bundle or on disk. A file must have the manifest's hash."""

    def __init__(self, manifest: Manifest, path: Path, songs: Path, files: Path | None) -> None:
        bank = Bank.around(songs.resolve())
        self._bundle, self._searched = manifest.bundle, [*filter(None, (files, songs))]
        self._homes = [path.parent, *self._searched, *([bank.root] if bank else [])]

    def content(self, name: str, sha256: str) -> bytes | None:
        with suppress(KeyError, ValueError):
            if hashlib.sha256(packed := b64decode(self._bundle[sha256])).hexdigest() == sha256:
                return packed
        suffix = PurePath(name).suffix.lower()
        anywhere = (
            it for folder in self._searched for it in folder.rglob("*") if it.suffix.lower() == suffix
        )
        for paths in ((home / name for home in self._homes), anywhere):
            if path := _by_hash(paths).get(sha256):
                return path.read_bytes()
        return None


def _by_hash(paths: Iterable[Path]) -> dict[str, Path]:
    found = {}
    for path in paths:
        with suppress(OSError):
            if path.is_file():
                found[file_digest(path)] = path
    return found


def _refuse_code(code: Plugins) -> None:
    """Raises if the rebuilt bank holds scenes or actors. It looks at the disk, since a manifest can lie."""
    if entries := code.entries:
        raise UserError(
            f"it needs code that is not songstage's ({', '.join(entries)}), which could do anything that you "
            "can; if you trust its author, add `--run-code`"
        )


def _rebuild(
    slug: str, record: SongManifest, song: Path, sources: _InputFinder, out: Path, run_code: bool
) -> Iterator[tuple[str, Path, str]]:
    """Yields the name, the temporary path and the verdict of each file that matches, the video first."""
    try:
        settings = Settings.model_validate(record.params)
    except ValidationError as error:
        raise UserError(f"differs at stamp: the param {first_fault(error)}") from None
    unlisted = [name for name in settings.named_files() if name not in record.files]
    if settings.crowd and PurePath(settings.crowd) not in (PurePath(name).parent for name in record.files):
        unlisted.append(settings.crowd)
    if unlisted:
        raise UserError(
            f"differs at stamp: the params name {unlisted[0]!r}, which the manifest does not list"
        )
    # Work in the output folder, since the system's temporary folder may be small, or in memory.
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".reproducing-", dir=out, ignore_cleanup_errors=True) as scratch:
        root, runner = Path(scratch, "bank"), CachedRunner(Store(Path(scratch, "store")))
        for name, sha256 in record.files.items():
            if (content := sources.content(name, sha256)) is None:
                raise UserError(
                    f"differs at {stage_reading(name, record)}: its input {name} is missing or has other "
                    "contents; give its folder with `--files DIR`, or publish with `--bundle`"
                )
            write_bytes(root / name, content)
        # Put the song at its original path, so that its lyrics and kept film are found by its name.
        with staged(placed := root / record.audio.path) as temporary:
            shutil.copyfile(song, temporary)
        if not run_code:
            _refuse_code(Plugins(root))
        film = Film.of(runner, slug, placed, settings, Models(root, has_kit=True), recording_unit(placed))
        if (film.fingerprint, film.duration) != (record.audio.fingerprint, record.audio.duration):
            raise UserError(f"differs at analyze: its input, the song {song}, decodes to other audio")
        rebuild, video = Rebuild(film, record), Path(scratch, "video.mp4")
        with temporarily_allowed(root):
            yield VIDEO, video, rebuild.run(video)
            yield from rebuild_formats(film, record, Path(scratch), exact=rebuild.is_same_machine)
