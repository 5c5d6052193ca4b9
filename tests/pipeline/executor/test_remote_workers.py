"""Builds on the user's own scheduler, and all that can go wrong there."""

import gc
import os
import shutil
import socket
import subprocess
import tracemalloc
from collections import defaultdict
from importlib.resources import files
from pathlib import Path

import pytest
from farm import Farm

from songstage.pipeline import cli
from songstage.pipeline.base.files import read_json
from songstage.pipeline.executor import cluster, scheduler, units
from songstage.pipeline.executor.worker import sealed
from songstage.pipeline.executor.worker_pool import Crew
from songstage.pipeline.film.steps.identity import IDENTITY
from songstage.pipeline.store.store import Store

TINY = ("--size", "128x72", "--fps", "2", "--quality", "draft")


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    farm = Farm(tmp_path_factory.mktemp("farm"))
    farm.hire("ash", threads=2)
    farm.hire("birch")
    yield farm
    farm.close()


@pytest.fixture
def farm(running, monkeypatch):
    running.settle()
    monkeypatch.setenv("DASK_SCHEDULER_ADDRESS", running.address)
    monkeypatch.setenv("SONGSTAGE_PATIENCE", "120")
    yield running
    for name in running.processes.keys() - {"scheduler", "ash", "birch"}:
        running.dismiss(name)
    assert not running.planted


@pytest.fixture(scope="module")
def local(tmp_path_factory, song):
    """The video as this process draws it, and a store that holds all but its chunks."""
    folder = tmp_path_factory.mktemp("local")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SONGSTAGE_STORE", str(folder / "store"))
        assert cli.run(["still", str(song), "--at", "0", "-o", str(folder / "still.png"), *TINY]) == 0
        shutil.copytree(folder / "store", folder / "undrawn")
        assert cli.run(["video", str(song), "-o", str(folder / "video.mp4"), *TINY]) == 0
    return folder


@pytest.fixture
def video(local, songstage, song, own_store):
    """Films the song. If that succeeds, it has to be with the bytes of a local run."""
    shutil.copytree(local / "undrawn", own_store, dirs_exist_ok=True)

    def film():
        result = songstage("video", song, "-o", "video.mp4", *TINY)
        if result.status:
            assert not Path("video.mp4").exists()
        else:
            assert Path("video.mp4").read_bytes() == (local / "video.mp4").read_bytes()
        return result

    return film


def last_line(result):
    assert result.status == 1, result.err
    return result.err.splitlines()[-1]


def test_workers_with_other_code_or_none_are_refused_and_the_rest_draw(video, farm, songstage):
    for package in ("engine", "pipeline", "shaders"):
        shutil.copytree(str(files(f"songstage.{package}")), farm.folder / "other/songstage" / package)
    with (farm.folder / "other/songstage/shaders/lib/common.glsl").open("a") as shader:
        shader.write("const float EDITED = 1.0;\n")
    farm.hire("stale", "--no-nanny", PYTHONPATH=str(farm.folder / "other"))
    farm.hire("bare", "--no-nanny", BARE="1")
    farm.settle()
    result = video()
    assert result.status == 0, result.err
    assert "refusing worker stale: it has other code or library versions" in result.err
    assert "refusing worker bare: it has other code, or no songstage" in result.err
    assert {worker for worker, _, _ in farm.drawn} == {"ash", "birch"}
    assert "2 workers with 3 threads" in songstage("doctor").out


def test_with_no_fit_worker_the_build_stops(video, farm, monkeypatch):
    monkeypatch.setattr("songstage.pipeline.executor.worker_pool.code_stamp", lambda module: "other code")
    result = video()
    assert "no worker fit for the work" in last_line(result)
    assert "worker ash: it has other code" in result.err and "worker birch: it has other code" in result.err
    assert not farm.drawn


def test_each_song_goes_to_one_kind_of_renderer_and_stays_with_it(bank, farm, monkeypatch):
    monkeypatch.setattr("songstage.pipeline.film.steps.determinism.SMALL_PIXELS", 128 * 72)
    monkeypatch.setattr("songstage.pipeline.film.steps.determinism.RESIZED", 1)
    monkeypatch.setattr("songstage.pipeline.film.steps.determinism.COUNT", 2)
    farm.hire("old", "--no-nanny", threads=2, SONGSTAGE_GL="3.3")
    farm.settle()
    bank.add("long.wav", seconds=6)
    bank.add("short.wav", seconds=5, seed=1)
    params = bank.root / "params.yaml"
    params.write_text(params.read_text().replace("fps: 10", "fps: 2"))

    def kinds(*stages):
        farm.settle()
        for first, last in stages:
            result = bank.build(first, last)
            assert result.status == 0, result.err
        found = defaultdict(set)
        for worker, task, name in farm.drawn:
            found[name.split()[-1], task].add("fragment" if worker == "old" else "compute")
        return found

    assert kinds(("stamp", "render"), ("composition", "determinism")) == {
        (song, task): {kind}
        for song, kind in [("long", "compute"), ("short", "fragment")]
        for task in ("chunk", "probes", "redraw")
    }

    # Alone, it would go to the larger kind if it were not half drawn.
    chunks = sorted((bank.root / "data/chunks/short").glob("0*.zip"))
    index = read_json(bank.root / "data/chunks/_index.json")
    Store().path(index["entries"][f"short/{chunks[0].name}"]["key"]).unlink()
    chunks[0].unlink()
    assert len(chunks) > 1
    assert kinds(("render", "render")) == {("short", "chunk"): {"fragment"}}
    assert len(farm.drawn) == 1


def test_the_client_keeps_nothing_that_it_has_sent(farm):
    size = 300_000  # dask remembers messages of under a megabyte, unless told not to
    with cluster.remote_crew(farm.address, IDENTITY) as crew:
        crew.muster()
        tracemalloc.start()
        try:
            for _ in range(20):
                crew.send(crew.fit[0], "a job", sealed(bytes, os.urandom(size)))
                while not list(crew.reports()):
                    pass
            gc.collect()
            held, _ = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
    assert held < 8 * size


def test_a_worker_killed_mid_chunk(video, farm):
    farm.plant("die", on="birch")
    result = video()
    assert result.status == 0, result.err
    assert "worker birch was lost while drawing frames" in result.err
    chunk = next(name for worker, _, name in farm.drawn if worker == "birch")
    assert [worker for worker, _, name in farm.drawn if name == chunk] == ["birch", "ash"]


def test_a_worker_that_keeps_losing_its_context_is_refused(video, farm):
    farm.plant("lose", "lose", on="birch")
    result = video()
    assert result.status == 0, result.err
    assert "refusing worker birch: the GL context keeps being lost" in result.err


def test_a_chunk_that_hangs_is_tried_elsewhere_and_then_named(video, farm, monkeypatch):
    for module in (units, scheduler):
        monkeypatch.setattr(module, "deadline_for", lambda estimate: 1)
    monkeypatch.setattr(scheduler, "TRIES", 2)
    monkeypatch.setattr(scheduler, "longest_first", lambda units: units[:1])
    farm.plant("hang", on="ash")
    farm.plant("hang", on="birch")
    line = last_line(video())
    assert "drawing frames 0 to" in line and "hung" in line and "ash" in line and "birch" in line
    for unreached in farm.planted:  # a slow machine can pass the deadline before it comes to the hang
        unreached.unlink()
    farm.settle()  # both have been restarted


def test_no_workers_all_workers_gone_and_the_scheduler_gone(video, tmp_path_factory, monkeypatch, request):
    farm = Farm(tmp_path_factory.mktemp("farm"))
    request.addfinalizer(farm.close)
    monkeypatch.setenv("DASK_SCHEDULER_ADDRESS", farm.address)
    monkeypatch.setenv("SONGSTAGE_PATIENCE", "120")
    insist_on_work = Crew.insist_on_work

    def impatiently(*arguments, **options):
        """With workers alone: a scheduler that is slow to answer must not be taken for one that has gone."""
        with monkeypatch.context() as patch:
            patch.setenv("SONGSTAGE_PATIENCE", "0.5")
            insist_on_work(*arguments, **options)

    monkeypatch.setattr(Crew, "insist_on_work", impatiently)
    assert "has no workers, and none came in 0.5 s" in last_line(video())

    def film_and_dismiss(name):
        """As soon as a chunk is stored. Another that was already on its way is lost with it."""
        put = Store.put

        def put_then_dismiss(store, key, files, *more, **options):
            if name in farm.processes:
                put(store, key, files, *more, **options)
                if "segment.mp4" in files:
                    farm.dismiss(name)
                    if name == "scheduler":
                        monkeypatch.setenv("SONGSTAGE_PATIENCE", "0.5")

        farm.hire("only", "--no-nanny")
        farm.settle()
        with monkeypatch.context() as patch:
            patch.setattr(Store, "put", put_then_dismiss)
            return last_line(video())

    assert "has no workers" in film_and_dismiss("only")
    assert "stopped answering" in film_and_dismiss("scheduler")

    monkeypatch.delenv("DASK_SCHEDULER_ADDRESS")
    made, needed = map(int, video().err.split("rendered ")[-1].split()[:3:2])
    assert made == needed - 2


def test_no_scheduler(video, monkeypatch):
    monkeypatch.setenv("SONGSTAGE_PATIENCE", "0.5")
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        monkeypatch.setenv("DASK_SCHEDULER_ADDRESS", f"tcp://127.0.0.1:{silent.getsockname()[1]}")
        assert "no dask scheduler answers" in last_line(video())
        monkeypatch.setenv("DASK_SCHEDULER_ADDRESS", f"tls://127.0.0.1:{silent.getsockname()[1]}")
        keyless = subprocess.run(["songstage", "doctor"], capture_output=True, text=True)
        assert len(keyless.stderr.splitlines()) == 1 and "TLS" in keyless.stderr
    monkeypatch.setenv("SONGSTAGE_PATIENCE", "soon")
    assert "SONGSTAGE_PATIENCE should be a number" in last_line(video())
