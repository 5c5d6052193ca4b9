"""`songstage gc`, and the limit on the store's size."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from snapshots import snapshot

from songstage.pipeline.base.files import data_digest, write_bytes
from songstage.pipeline.store.gc import LEASES
from songstage.pipeline.store.store import Store

FILES = {"data": bytes(10_000)}
KEYS = [data_digest(number) for number in range(10)]


@pytest.fixture
def store(own_store, monkeypatch):
    """With ten entries that were used long ago, in the order of `KEYS`, on a disk with room to spare."""
    usage = shutil.disk_usage(own_store)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage._replace(free=usage.total))
    filler = Store()
    for age, key in enumerate(KEYS):
        filler.put(key, FILES)
        os.utime(filler.path(key), (1000 + age,) * 2)
    shutil.rmtree(filler.folder / LEASES)
    return Store()


def held(store):
    return [number for number, key in enumerate(KEYS) if key in store]


def test_gc_frees_entries_and_leftovers_and_nothing_else(songstage, store, tmp_path):
    shard = store.path(KEYS[0]).parent
    others = [
        "song.flac",
        "v1/notes.zip",
        f"v2/ab/{'ab' * 32}.zip",
        f"v1/albums/{KEYS[0]}.zip",
        "v1/claims/x.claim",
    ]
    others += [shard / name for name in ("mine.zip", "mine.part", ".mine.part", f"{KEYS[1]}.zip")]
    for name in others:
        write_bytes(store.root / name, b"the user's own")
    write_bytes(tmp_path / "elsewhere" / f"{'00' * 32}.zip", b"behind a link")
    (store.folder / "00").symlink_to(tmp_path / "elsewhere")
    (shard / f".{'0' * 16}.part").write_bytes(bytes(5000))

    before = snapshot(store.root, tmp_path)
    assert "Would free 108.1 kB: 10 results and 1 unfinished file" in songstage("gc", "--dry-run").out
    assert snapshot(store.root, tmp_path) == before

    assert "7 results and 1 unfinished file" in songstage("gc", "--keep", "35kB").out
    assert held(store) == [7, 8, 9]
    assert "holds 0 bytes" in songstage("gc").out
    theirs = {store.root / name for name in others} | set((tmp_path / "elsewhere").iterdir())
    assert snapshot(store.root, tmp_path) == {path: before[path] for path in theirs}


def test_gc_of_no_store_makes_none(songstage, own_store):
    assert "Freed 0 bytes" in songstage("gc").out
    assert not list(own_store.iterdir())


@pytest.mark.slow
def test_gc_spares_what_a_running_build_has_used(songstage, store):
    script = "from songstage.pipeline.store.store import Store\n"
    script += f"Store().get('{KEYS[3]}'); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as build:
        build.stdout.readline()
        writing = store.path(KEYS[3]).with_name(f".{'0' * 16}.part")
        writing.touch()
        assert "a running build is using 10.3 kB" in songstage("gc").out
        assert held(store) == [3] and writing.exists()
        build.kill()
    songstage("gc")
    assert not snapshot(store.root)


def test_the_least_recently_used_go_first_to_keep_the_limit(store, monkeypatch):
    monkeypatch.setenv("SONGSTAGE_STORE_LIMIT", "50 kB")
    store.get(KEYS[0])
    store.trim()
    assert held(store) == [0, 7, 8, 9]
    for key in ("a" * 64, "b" * 64):
        store.put(key, FILES)
        store.trim()
    assert held(store) == [0, 9]


def test_the_disk_is_left_some_room(store, monkeypatch):
    usage = shutil.disk_usage(store.root)._replace(total=10**6, free=75_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    store.trim()
    assert held(store) == [3, 4, 5, 6, 7, 8, 9]


def test_a_full_disk_takes_old_entries_before_it_stops_a_build(store, monkeypatch):
    write = Path.write_bytes

    def cramped(path, content):
        if len(held(store)) > 5:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", cramped)
    store.get(KEYS[0])
    store.put("a" * 64, FILES)
    assert store.get("a" * 64) == store.get(KEYS[0]) == FILES


@pytest.mark.parametrize("size", ["20", "1,5GB", "-1GB", "5 apples", "lots"])
def test_a_size_that_could_be_misread_is_refused(songstage, store, song, monkeypatch, size):
    songstage("gc", f"--keep={size}").refused("--keep", "20GB")
    monkeypatch.setenv("SONGSTAGE_STORE_LIMIT", size)
    songstage("analyze", song).refused("SONGSTAGE_STORE_LIMIT", size)
    assert len(held(store)) == 10
