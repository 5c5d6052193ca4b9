"""Whatever befalls the store or the disk, a video is right or absent, and the songs are left alone."""

import json
import os
import shutil
import subprocess
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import pytest
from snapshots import snapshot

from songstage.pipeline.executor.units import Unit
from songstage.pipeline.status import dry_run
from songstage.pipeline.store.store import Store

SMALLEST = "songs: {a: {render: {size: 32x18, fps: 2}}}"


@pytest.fixture
def built(bank):
    """The video of a bank that has been built once."""
    bank.add("a.wav", seconds=5)
    bank.set_params(SMALLEST)
    songs = snapshot(bank.root / "data/songs")
    assert bank.build(last="deliver").status == 0
    yield bank.videos
    assert snapshot(bank.root / "data/songs") == songs


@contextmanager
def disk_full_after(size):
    """No file may grow past `size`, whether Python or FFmpeg writes it."""
    resource = pytest.importorskip("resource", reason="Windows cannot limit a file's size")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.slow
def test_a_full_disk_stops_the_build_by_name_and_leaves_nothing_partial(bank, built, own_store):
    def stopped(size, stage):
        with disk_full_after(size):
            result = bank.build(stage, stage)
        assert result.status == 1
        assert not [*bank.root.rglob("*.part"), *own_store.rglob("*.part")]
        return result.err.splitlines()[-1]

    assert "data/chunks/a/0000000.zip: File too large" in stopped(1000, "render")

    bank.set_params(SMALLEST.replace("32x18", "24x24"))
    bank.build(last="direct")
    assert f"the store at {own_store} cannot be written" in stopped(1000, "render")
    assert bank.videos == built

    bank.set_params(SMALLEST)
    bank.build(last="flash")
    (bank.root / "data/videos/a.mp4").unlink()
    size = len(built["a.mp4"])
    for room in (100, size // 2, size - 1):  # the last fails only when the index is moved to the front
        assert "File too large" in stopped(room, "deliver")
        assert not bank.videos
    assert bank.build(last="deliver").status == 0
    assert bank.videos == built


@pytest.mark.slow
def test_an_altered_entry_or_out_of_the_same_size_is_made_again(bank, built, own_store):
    outs = [
        bank.root / "data" / name for name in ("videos/a.mp4", "chunks/a/0000000.zip", "plans/a/plan.json")
    ]
    originals = [path.read_bytes() for path in outs]
    for path in (*outs, *own_store.rglob("*.zip")):
        content = bytearray(path.read_bytes())
        content[len(content) // 4] ^= 1
        path.write_bytes(content)
    assert "rendered 0 " not in bank.build(last="deliver").err
    assert [path.read_bytes() for path in outs] == originals


@pytest.mark.slow
def test_two_builds_at_once_on_a_store_on_another_file_system(bank, built, tmp_path_factory):
    if not Path("/dev/shm").is_dir() or Path("/dev/shm").stat().st_dev == bank.root.stat().st_dev:
        pytest.skip("there is no second file system")
    outs = tmp_path_factory.mktemp("videos")
    options = [bank.root / "data/songs/a.wav", "--size=32x18", "--fps=2", "--quality=draft"]
    with tempfile.TemporaryDirectory(dir="/dev/shm") as store:
        environment = os.environ | {"SONGSTAGE_STORE": store, "SONGSTAGE_STORE_LIMIT": "1kB"}
        builds = [
            subprocess.Popen(["songstage", "video", *options, "-o", name], cwd=outs, env=environment)
            for name in ("1.mp4", "2.mp4")
        ]
        assert [build.wait() for build in builds] == [0, 0]
        assert list(Path(store).rglob("*.zip")) and not list(Path(store).rglob("*.part"))
    assert [path.read_bytes() for path in outs.iterdir()] == [built["a.mp4"]] * 2


@pytest.mark.slow
def test_a_bank_larger_than_the_limit_makes_and_adopts_nothing_twice(bank, built, own_store, monkeypatch):
    written, put = Counter(), Store.put
    monkeypatch.setattr(
        Store, "put", lambda store, key, files: written.update([key]) or put(store, key, files)
    )
    monkeypatch.setenv("SONGSTAGE_STORE_LIMIT", "1kB")
    for number, entry in enumerate(sorted(own_store.rglob("*.zip"))):
        entry.unlink() if number % 2 else os.utime(entry, (0, 0))
    present = {entry.stem for entry in own_store.rglob("*.zip")}
    indexes = [json.loads(path.read_text()) for path in bank.root.glob("data/*/_index.json")]
    stage_copies = {entry["key"] for index in indexes for entry in index["entries"].values()}
    assert "rendered 0 " in bank.build(last="deliver").err
    assert written.keys() & stage_copies == stage_copies - present
    assert all(key in Store() for key in stage_copies)

    bank.set_params(SMALLEST.replace("32x18", "24x24"))
    assert bank.build(last="deliver").status == 0
    assert set(written.values()) == {1}


@pytest.mark.parametrize(
    "index", ['{"format": 2, "entries": {}}', '{"format": 1, "entries": {"a": 3}}', "[]"]
)
def test_an_index_of_another_format_or_a_damaged_one_is_never_misread(bank, index):
    assert bank.build(last="analyze").status == 0
    (bank.root / "data/analysis/_index.json").write_text(index)
    if '"format": 2' in index:
        bank.build("identity").refused("data/analysis is in format 2")
    assert bank.build(last="identity").status == 0


@pytest.mark.slow
def test_status_draws_nothing_and_marks_what_it_cannot_know(bank, built, songstage, own_store, monkeypatch):
    def chunks(*options):
        return json.loads(songstage("status", "--json", *options).out)["chunks"]

    run = Unit.run
    light = ("identity", "cast", "plan")
    monkeypatch.setattr(
        Unit, "run", lambda unit: run(unit) if unit.task.module.endswith(light) else pytest.fail()
    )
    monkeypatch.setattr(dry_run, "MAX_ANALYSIS_SECONDS", 0)
    reseeded = chunks("--seed", "1")
    assert reseeded["exact"] and reseeded["render"] == reseeded["of"] > 0
    assert not chunks("--set", "songs.a.bpm=90")["exact"]

    long = bank.add("long.wav", seconds=30)
    assert "long: about 10 of 10 chunks (an estimate)" in songstage("status").out
    long.unlink()

    shutil.rmtree(own_store)
    light += ("fingerprint",)  # a song with overrides is read, to tell whether it has been renamed
    assert chunks()["render"] == 0
    assert not own_store.exists()


def test_status_gives_an_estimate_for_a_video_that_dvc_may_restore(bank, built, songstage, own_store):
    def chunks(seed):
        return json.loads(songstage("status", "--json", "--seed", seed).out)["chunks"]

    bank.set_params(f"{SMALLEST}\nseed: 1")
    assert bank.build(last="deliver").status == 0
    shutil.rmtree(own_store)
    earlier, new = chunks(0), chunks(2)
    assert earlier["render"] and not earlier["exact"]
    assert new["render"] and new["exact"]
