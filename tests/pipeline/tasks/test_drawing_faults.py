"""A lost context, a hang and a leak, in the process that draws."""

import os
import pickle
import runpy
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from manual import CHECKOUT

from songstage.engine.render.device import open_device
from songstage.engine.render.renderer import Renderer
from songstage.pipeline.executor import watchdog
from songstage.pipeline.executor.units import run_task
from songstage.pipeline.tasks import gl_context as gl

ONE_CHUNK = ("--size", "128x72", "--fps", "10", "--quality", "draft", "--from", "1", "--to", "1.3")

HANG = """
import ctypes, sys
from songstage.engine.render.renderer import Renderer
from songstage.pipeline import cli
from songstage.pipeline.executor import units
Renderer.draw = lambda *_: ctypes.PyDLL(None).sleep(600)  # holds Python's lock
watched = units.kill_after
units.kill_after = lambda seconds, work: watched(2 if "frames" in work else seconds, work)
sys.exit(cli.run(sys.argv[1:]))
"""


def lose_context():
    """From here on every GL call does nothing and says nothing, as after a reset."""
    gl.device().context.__exit__(None, None, None)


@pytest.fixture
def film(songstage, song, own_store):
    """Draws the chunk anew each time."""

    def film():
        for entry in own_store.rglob("*.zip"):
            if b"segment.mp4" in entry.read_bytes():
                entry.unlink()
        return songstage("video", song, "-o", "video.mp4", *ONE_CHUNK)

    return film


@pytest.mark.slow
def test_a_lost_context_never_reaches_the_store(film, own_store, monkeypatch):
    assert film().status == 0
    intact, read, draw = Path("video.mp4").read_bytes(), Renderer.yuv_later, Renderer.draw

    def redrawn():
        result = film()
        assert "rendered 1 of 1" in result.err
        return Path("video.mp4").read_bytes()

    lose_context()  # while idle
    assert redrawn() == intact

    other = open_device()  # takes this thread over
    assert redrawn() == intact
    other.context.release()

    losses = [False, False, True]  # in reading the last frame, where nothing is left to raise
    monkeypatch.setattr(
        Renderer, "yuv_later", lambda self: (losses and losses.pop(0) and lose_context()) or read(self)
    )
    assert redrawn() == intact
    assert not losses

    def raise_once(*_):
        monkeypatch.setattr(Renderer, "draw", draw)
        lose_context()
        raise KeyError("what a dead driver causes is not the song's fault")

    monkeypatch.setattr(Renderer, "draw", raise_once)
    assert redrawn() == intact

    losses += [True] * 100
    result = film()
    assert result.status == 1
    assert "the GL context keeps being lost" in result.err.splitlines()[-1]
    assert not any(b"segment.mp4" in entry.read_bytes() for entry in own_store.rglob("*.zip"))
    assert Path("video.mp4").read_bytes() == intact


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX calls")
@pytest.mark.slow
def test_a_hang_with_no_workers_ends_with_a_message(song, tmp_path):
    command = [sys.executable, "-c", HANG, "video", song, "-o", "video.mp4", *ONE_CHUNK]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode != 0
    assert done.stderr.splitlines()[-1].startswith("error: drawing frames 10 to 12 of a-song hung")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("ticks", "killed"), [(7, []), (9, [123])])
def test_time_spent_suspended_does_not_count_against_a_deadline(monkeypatch, ticks, killed):
    """Every tick takes an hour by the clock, and the deadline is eight ticks."""
    waits, kills = [], []
    work = SimpleNamespace(start=lambda: None, join=waits.append, is_alive=lambda: len(waits) < ticks)
    with monkeypatch.context() as patch:
        for clock in ("time", "monotonic", "perf_counter"):
            patch.setattr(time, clock, lambda: 3600.0 * len(waits))
        patch.setattr(watchdog, "threading", SimpleNamespace(Thread=lambda **_: work))
        patch.setattr(signal, "signal", lambda *_: None)
        patch.setattr(os, "kill", lambda pid, _: kills.append(pid))
        watchdog.watch(123, 8 * watchdog.TICK, "late")
    assert kills == killed
    assert waits == [watchdog.TICK] * min(ticks, 8)


def test_the_least_recently_used_renderer_makes_room(monkeypatch):
    released = []

    def renderer(device, name):
        return SimpleNamespace(release=lambda: released.append(name))

    monkeypatch.setattr(gl, "Renderer", renderer)
    monkeypatch.setattr(gl, "_thread", SimpleNamespace(device=None, renderers={}))
    first, _, again, _ = (gl.renderer_for(name, keep=2) for name in "abac")
    assert again is first and released == ["b"]
    gl.renderer_for("d")
    assert released == ["b", "a"]


@pytest.mark.skipif(sys.platform != "linux", reason="asks libGL itself")
@pytest.mark.slow
def test_gl_objects_stay_flat_over_scenes_and_sizes(song, songstage):
    soak = runpy.run_path(str(CHECKOUT / "benchmarks/soak.py"))
    calls = list(soak["one_round"](song, 1, [("render.size=240x240", "render.quality=draft")]))

    def after_a_round():
        for call in calls:
            run_task(*pickle.loads(call))
        return soak["gl_objects"]()

    first = after_a_round()
    assert first["Texture"] and first["Buffer"]
    assert after_a_round() == first
    size, *rest = pickle.loads(calls[0])[2]["setup"]
    gl.renderer_for(((2 * size[0], size[1]), *rest))
    released = soak["gl_objects"]()
    after_a_round()
    gl.renderer_for(((2 * size[0], size[1]), *rest))
    assert soak["gl_objects"]() == released
