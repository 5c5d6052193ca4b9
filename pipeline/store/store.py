"""The content-addressed store: the result of every unit of work, under the hash of what it read."""

import errno
import hashlib
import io
import math
import os
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from songstage.pipeline.base.errors import BuildError
from songstage.pipeline.base.files import FileInUseError, data_digest, read_bytes, remove, write_bytes
from songstage.pipeline.store.gc import LEASES, collect_garbage, shortfall, size_limit, total
from songstage.pipeline.store.leases import renew_lease

FORMAT = 1  # of the store and of the stages' outs
TRIM_STEP = 250 * 10**6  # the most bytes that are written between two checks of the store's size
LEASE_INTERVAL = 60  # seconds
HASH_LENGTH = 64  # in hex

# What a unit makes: the contents of some files, by their relative POSIX paths.
Files = dict[str, bytes]

# A stage output with this suffix stays one zip. Numerous outputs use it, since DVC checks every file.
PACKED = ".zip"


def files_digest(files: Files) -> str:
    return data_digest({name: hashlib.sha256(content).hexdigest() for name, content in files.items()})


def pack(key: str, files: Files) -> bytes:
    """Returns an ordinary zip file, whose bytes depend only on the arguments.

    It ends in a comment that has its key, the digest of its files, and a hash of every byte before that hash.
    So it can be verified and copied without being unzipped.
    """
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # as on Unix, wherever this runs
            archive.writestr(member, content)
        archive.comment = _label(key) + files_digest(files).encode() + bytes(HASH_LENGTH)
    with packed.getbuffer() as view:
        view[-HASH_LENGTH:] = _checksum(view)
    return packed.getvalue()


def is_intact(key: str, packed: bytes) -> bool:
    labelled = packed.endswith(_label(key), 0, -2 * HASH_LENGTH)
    return labelled and packed.endswith(_checksum(memoryview(packed)))


def digest_in(packed: bytes) -> str:
    """The `files_digest` of an intact entry."""
    return packed[-2 * HASH_LENGTH : -HASH_LENGTH].decode()


def unpack(key: str, packed: bytes) -> Files | None:
    """The files that were packed under `key`, or None if they are not all there, unchanged."""
    try:
        return _unzipped(packed) if is_intact(key, packed) else None
    except MemoryError:
        raise
    except Exception:  # an out from a remote may pass the checksum and be no zip; zipfile raises many kinds
        return None


def _unzipped(packed: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _label(key: str) -> bytes:
    return f"songstage {FORMAT} {key} ".encode()


def _checksum(packed: memoryview) -> bytes:
    return hashlib.sha256(packed[:-HASH_LENGTH]).hexdigest().encode()


class Store:
    """Any number of processes may share one: an entry is written whole, then renamed into place.

    An entry's mtime is when it was last used.
    """

    def __init__(self, root: Path | None = None) -> None:
        chosen = root or os.environ.get("SONGSTAGE_STORE") or platformdirs.user_cache_dir("songstage", False)
        self.root = Path(chosen).expanduser().absolute()
        self.folder = self.root / f"v{FORMAT}"  # other formats have other folders, and are never read
        self._lease_due = -math.inf
        self._until_trim = 0  # bytes
        self._verified: dict[str, str] = {}

    def path(self, key: str) -> Path:
        return self.folder / f"{key[:2]}/{key}.zip"

    def __contains__(self, key: str) -> bool:
        """Does not read the entry, and so does not verify it."""
        return self.path(key).exists()

    def hold(self, key: str) -> bool:
        """Like `in`, and protects the entry from garbage collection until this build is over."""
        if key not in self:
            return False
        with suppress(OSError):  # a store that may only be read
            self._renew_lease()
            os.utime(self.path(key))
        return True

    def get(self, key: str) -> Files | None:
        packed = self.packed(key)
        return _unzipped(packed) if packed else None

    def packed(self, key: str) -> bytes | None:
        """Returns the entry's zip, verified. A damaged one is removed, so that it is made again."""
        if self.hold(key):
            with suppress(FileNotFoundError, NotADirectoryError):
                if is_intact(key, packed := read_bytes(self.path(key))):
                    self._verified[key] = digest_in(packed)
                    return packed
                remove(self.path(key))
        return None

    def peek(self, key: str) -> Files | None:
        """Like `get`, but changes nothing on disk: no lease, mtime or removal."""
        try:
            return unpack(key, read_bytes(self.path(key)))
        except (FileNotFoundError, NotADirectoryError):
            return None

    def digest(self, key: str) -> str | None:
        """The digest of the entry's files, which are read and verified only the first time."""
        return self._verified[key] if (key in self._verified and self.hold(key)) or self.packed(key) else None

    def put(self, key: str, files: Files) -> None:
        packed = pack(key, files)
        with self._writing():
            try:
                self._write(key, packed)
            except OSError as error:
                if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                    raise
                collect_garbage(
                    self.folder, size_limit(), free=max(shortfall(self.folder), len(packed) + TRIM_STEP)
                )
                self._write(key, packed)
        self._until_trim -= len(packed)

    def trim(self) -> None:
        """Collects garbage to meet the size limit and the disk's reserve, sparing what running builds use.

        Call it only after `hold` on the entries that are about to be needed. It scans the store the
        first time, and again whenever the space that it cleared has been filled.
        """
        if self._until_trim > 0:
            return
        limit = size_limit()
        step = min(limit // 10, TRIM_STEP)
        with self._writing():
            result = collect_garbage(self.folder, limit - step, free=shortfall(self.folder))
        # A build that is over the limit by itself has nothing to gain from scanning often.
        self._until_trim = max(step, min(total(result.kept) // 10, TRIM_STEP))

    def _write(self, key: str, packed: bytes) -> None:
        self._renew_lease()
        write_bytes(self.path(key), packed)

    def _renew_lease(self) -> None:
        if time.monotonic() >= self._lease_due:
            renew_lease(self.folder / LEASES)
            self._lease_due = time.monotonic() + LEASE_INTERVAL

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except FileInUseError as error:
            raise BuildError(f"{error.filename}: {error.strerror}") from None
        except OSError as error:
            raise BuildError(
                f"the store at {self.root} cannot be written ({error.strerror}); SONGSTAGE_STORE moves it"
            ) from None
