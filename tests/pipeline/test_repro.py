"""A real `dvc repro` in a fresh bank, as a user would run it."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import av
import pytest


def call(*command, **options):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


def stages_run(log):
    return re.findall(r"Running stage '(\w+)'", log)


def tally(log):
    return tuple(map(int, re.search(r"rendered (\d+) of (\d+) chunks", log).groups()))


def test_a_bank_builds_then_does_nothing_and_a_new_song_costs_only_itself(
    tmp_path, monkeypatch, own_store, write_song
):
    call("songstage", "init", tmp_path / "my bank")
    monkeypatch.chdir(tmp_path / "my bank")
    assert not [*Path("data/songs").iterdir(), *Path("kit").iterdir()]
    params = Path("params.yaml").read_text().replace("1920x1080", "128x72").replace("standard", "draft", 1)
    Path("params.yaml").write_text(params.replace("fps: 30", "fps: 10") + "  01: {motion: calm}\n")
    write_song(Path("data/songs/01.WAV"), seconds=6)

    log = call("dvc", "repro")
    made, first_needed = tally(log)
    assert made == first_needed > 0
    assert len(stages_run(log)) == 15
    assert "not measured (needs at least two songs)" in log
    first = Path("data/videos/01.mp4")
    with av.open(str(first)) as video:
        assert (video.streams.video[0].frames, len(video.streams.audio)) == (60, 1)
    written = first.stat().st_mtime_ns

    assert stages_run(call("dvc", "repro")) == ["stamp"]

    # As after a clone and `dvc pull`, and from an environment that is not active.
    shutil.rmtree(own_store)
    write_song(Path("data/songs/Späte Nacht.wav"), seconds=5, seed=1)
    songstage = Path(shutil.which("songstage"))
    path = os.pathsep.join(folder for folder in os.get_exec_path() if Path(folder) != songstage.parent)
    made, needed = tally(call(songstage, "build", env=os.environ | {"PATH": path}))
    assert made == needed - first_needed > 0
    assert first.stat().st_mtime_ns == written

    metrics = json.loads(Path("reports/metrics.json").read_text())
    assert list(metrics["songs"]) == ["01", "späte-nacht"]
    assert (metrics["bank"]["videos"], metrics["bank"]["failed_checks"]) == (2, 0)
    census = metrics["census"]
    assert census["seeds"] == 40 and 0 < census["nearest"] < 1
    for kind in ("worlds", "lattices", "scenes"):
        assert sum(census["shares"][kind].values()) == pytest.approx(1, abs=0.001)
    assert metrics["decomposition"]["bottom_third"]["ratio"] > 0
    page = Path("reports/index.html").read_text("utf-8")
    assert '"../data/videos/sp%C3%A4te-nacht.mp4"' in page
    assert census["nearest_pair"][0] in page and "without colour" in page
    assert not re.search(r"https?://", page)
    untracked = call("git", "ls-files", "--others", "--exclude-standard", "--", ":!data/songs")
    assert untracked.split() == ["dvc.lock", "reports/metrics.json"]
    assert call("git", "diff", "--name-only").split() == ["params.yaml"]

    stricter = subprocess.run(
        [songstage, "build", "--set", "gate.variety.min_between_songs=1"], capture_output=True, text=True
    )
    assert stricter.returncode != 0
    assert stages_run(stricter.stdout) == ["stamp", "report", "gate"]
    assert "distance between songs" in stricter.stderr
