"""A real `dvc repro` in a fresh bank, as a user would run it."""

import json
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path
from zipfile import ZipFile

import av
import pytest
from manual import run_page
from snapshots import snapshot

# As sitecustomize.py, it suspends the whole build just as its second chunk is begun.
INTERMISSION = """
import itertools, os, signal, sys

begun = itertools.count(1)

def listen(event, arguments):
    if event == "subprocess.Popen" and "drawing frames" in str(arguments[1]) and next(begun) == 2:
        os.killpg(0, signal.SIGSTOP)

sys.addaudithook(listen)
"""


def call(*command, **options):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


def stages_run(log):
    return re.findall(r"Running stage '(\w+)'", log)


def tally(log):
    return tuple(map(int, re.search(r"rendered (\d+) of (\d+) chunks", log).groups()))


def status(*options):
    return json.loads(subprocess.check_output(["songstage", "status", "--json", *options]))


@pytest.mark.skipif(os.name == "nt", reason="uses POSIX signals")
def test_a_killed_build_blocks_nothing_and_keeps_its_chunks(tmp_path, monkeypatch, own_store, write_song):
    def chunks():
        return sum("segment.mp4" in ZipFile(entry).namelist() for entry in own_store.rglob("*.zip"))

    (tmp_path / "sitecustomize.py").write_text(INTERMISSION)
    folders = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    environment = os.environ | {"PYTHONPATH": folders}
    call("songstage", "init", tmp_path / "bank")
    monkeypatch.chdir(tmp_path / "bank")
    Path("params.yaml").write_text("render: {size: 32x18, fps: 2, quality: draft}")
    write_song(Path("data/songs/a.wav"), seconds=16)
    songs = snapshot(Path("data/songs"))
    with subprocess.Popen(["dvc", "repro", "render"], env=environment, start_new_session=True) as build:
        try:
            assert os.WIFSTOPPED(os.waitpid(build.pid, os.WUNTRACED)[1])
            # Even what the stages that are over have made is still the build's.
            assert "Freed 0 bytes" in call("songstage", "gc")
        finally:
            os.killpg(build.pid, signal.SIGKILL)
    assert "data/chunks" in Path(".dvc/tmp/rwlock").read_text()
    assert "would hold 0 bytes" in call("songstage", "gc", "--dry-run")

    assert chunks() == 1
    estimate = status()
    made, needed = tally(call("dvc", "repro", "render"))
    assert made == needed - 1 > 0
    assert estimate["stages"][0] == "render"
    assert (estimate["chunks"]["render"], estimate["chunks"]["of"]) == (made, needed)
    assert snapshot(Path("data/songs")) == songs


def test_a_bank_builds_then_does_nothing_and_a_new_song_costs_only_itself(
    tmp_path, monkeypatch, own_store, write_song
):
    for name in ("SONGSTAGE_WORKERS", "LP_NUM_THREADS"):  # the one build that has the whole machine
        monkeypatch.delenv(name)
    call("songstage", "init", tmp_path / "my bank")
    monkeypatch.chdir(tmp_path / "my bank")
    assert not [*Path("data/songs").iterdir(), *Path("kit").iterdir()]
    params = Path("params.yaml").read_text().replace("1920x1080", "128x72").replace("standard", "draft", 1)
    Path("params.yaml").write_text(params.replace("fps: 30", "fps: 10") + "  01: {motion: calm}\n")
    write_song(Path("data/songs/01.WAV"), seconds=6)

    log = call("dvc", "repro")
    made, first_needed = tally(log)
    assert made == first_needed > 0
    assert len(stages_run(log)) == 16
    assert "not measured (needs at least two songs)" in log
    first = Path("data/videos/01.mp4")
    with av.open(str(first)) as video:
        assert (video.streams.video[0].frames, len(video.streams.audio)) == (60, 1)

    assert stages_run(call("dvc", "repro")) == ["stamp"]

    before = snapshot(Path.cwd(), own_store)
    assert status()["stages"] == []
    reroll = status("--set", "songs.01.sections.0.reroll=1")
    assert reroll["why"] == ["songs.01.sections.0.reroll: unset -> 1"]
    assert reroll["stages"][:2] == ["direct", "render"] and reroll["chunks"]["exact"]
    assert snapshot(Path.cwd(), own_store) == before

    untracked = call("git", "ls-files", "--others", "--exclude-standard", "--", ":!data/songs")
    assert untracked.split() == ["dvc.lock", "reports/metrics.json", "songs.lock"]
    assert call("git", "diff", "--name-only").split() == ["params.yaml"]
    call("git", "add", "--all")
    call("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Build")
    video, kept = first.read_bytes(), snapshot(Path("data/songs"), Path("data/videos"), Path("history"))
    assert "nothing has changed" in run_page("rebuilding.md", Path.cwd())
    assert not list(own_store.rglob("*.zip"))
    assert snapshot(Path("data/songs"), Path("data/videos"), Path("history")) == kept

    # A clone, with an empty store, built from an environment that is not active.
    call("dvc", "remote", "add", "--local", "--default", "origin", tmp_path / "remote")
    call("dvc", "push")
    call("git", "clone", ".", tmp_path / "clone")
    shutil.copy(".dvc/config.local", tmp_path / "clone/.dvc")
    monkeypatch.chdir(tmp_path / "clone")
    call("dvc", "pull")
    written = first.stat().st_mtime_ns
    write_song(Path("data/songs/Späte Nacht.wav"), seconds=5, seed=1)
    songstage = Path(shutil.which("songstage"))
    path = os.pathsep.join(folder for folder in os.get_exec_path() if Path(folder) != songstage.parent)
    estimate = status()
    made, needed = tally(call(songstage, "build", env=os.environ | {"PATH": path}))
    assert made == needed - first_needed > 0
    assert (first.stat().st_mtime_ns, first.read_bytes()) == (written, video)
    assert estimate["why"] == ["song späte-nacht is new"]
    assert estimate["chunks"] == {"render": made, "of": needed, "exact": True}

    metrics = json.loads(Path("reports/metrics.json").read_text())
    assert list(metrics["songs"]) == ["01", "späte-nacht"]
    assert (metrics["bank"]["videos"], metrics["bank"]["failed_checks"]) == (2, 0)
    census = metrics["census"]
    assert census["seeds"] == 40 and 0 < census["nearest"] < 1
    totals = {kind: sum(shares.values()) for kind, shares in census["shares"].items()}
    for total in (totals["worlds"], totals["lattices"], totals["stories"], totals["locations"]):
        assert total == pytest.approx(1, abs=0.001)
    assert min(metrics["identity_effect"]["subjects"].values()) > 0
    assert metrics["closest_songs"]["songs"] == ["01", "späte-nacht"]
    for figures in metrics["songs"].values():
        assert 0 < figures["worst_view"]["draw_calls"] <= 300
        assert 0 < figures["worst_view"]["triangles"] <= 200_000
    page = Path("reports/index.html").read_text("utf-8")
    assert '"../data/videos/sp%C3%A4te-nacht.mp4"' in page
    assert census["nearest_pair"][0] in page and "without colour" in page
    assert not re.search(r"https?://", page)

    assert status("--set", "gate.variety.min_between_songs=1")["stages"] == ["report", "gate"]
    stricter = subprocess.run(
        [songstage, "build", "--set", "gate.variety.min_between_songs=1"], capture_output=True, text=True
    )
    assert stricter.returncode != 0
    assert stages_run(stricter.stdout) == ["stamp", "report", "gate"]
    assert "distance between songs" in stricter.stderr
