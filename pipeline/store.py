"""The content-addressed store: the result of every unit of work, under the hash of what it read."""

import hashlib
import io
import os
import zipfile
from pathlib import Path

import platformdirs

from songstage.pipeline.files import data_digest, write_bytes
from songstage.pipeline.problems import BuildError

FORMAT = 1

# What a unit makes: the contents of some files, by their relative POSIX paths.
Files = dict[str, bytes]


def files_digest(files: Files) -> str:
    return data_digest({name: hashlib.sha256(content).hexdigest() for name, content in files.items()})


def pack(key: str, files: Files) -> bytes:
    """An ordinary zip file, always with the same bytes, whose comment vouches for its contents."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # as on Unix, wherever this runs
            archive.writestr(member, content)
        archive.comment = _seal(key, files)
    return packed.getvalue()


def unpack(key: str, packed: bytes) -> Files | None:
    """The files that were packed under `key`, or None if they are not all there, unchanged."""
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
    except MemoryError:
        raise
    except Exception:  # zipfile raises a dozen kinds, depending on which byte is wrong
        return None
    return files if archive.comment == _seal(key, files) else None


def _seal(key: str, files: Files) -> bytes:
    return f"songstage {FORMAT} {key} {files_digest(files)}".encode()


class Store:
    """Any number of processes may share one: an entry is written whole, then renamed into place."""

    def __init__(self, root: Path | None = None) -> None:
        chosen = root or os.environ.get("SONGSTAGE_STORE") or platformdirs.user_cache_dir("songstage", False)
        self.root = Path(chosen).expanduser().absolute()

    def path(self, key: str) -> Path:
        return self.root / f"v{FORMAT}" / key[:2] / f"{key}.zip"

    def __contains__(self, key: str) -> bool:
        """Costs no reading, and so does not verify."""
        return self.path(key).exists()

    def get(self, key: str) -> Files | None:
        """Verifies the entry. A damaged one is dropped, so that it is made again."""
        try:
            files = unpack(key, self.path(key).read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return None
        if files is None:
            self.path(key).unlink(missing_ok=True)
        return files

    def put(self, key: str, files: Files) -> None:
        try:
            write_bytes(self.path(key), pack(key, files))
        except OSError as error:
            raise BuildError(
                f"the store at {self.root} cannot be written ({error.strerror}); SONGSTAGE_STORE moves it"
            ) from None
