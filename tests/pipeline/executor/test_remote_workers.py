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
from distributed.core import Status
from farm import Farm, until

from songstage.pipeline import cli
from songstage.pipeline.base.files import read_json
from songstage.pipeline.executor import cluster, scheduler, units, worker_pool
from songstage.pipeline.executor.worker import pickle_call
from songstage.pipeline.executor.worker_pool import WorkerPool
from songstage.pipeline.film.steps.identity import IDENTITY
from songstage.pipeline.store.store import Store

pytestmark = pytest.mark.slow

TINY = ("--size", "128x72", "--fps", "2", "--quality", "draft", "--set", "scene=assembly")  # which is quick


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    farm = Farm(tmp_path_factory.mktemp("farm"))
    farm.add_worker("ash", threads=2)
    farm.add_worker("birch")
    yield farm
    farm.close()


@pytest.fixture
def farm(running, monkeypatch):
    running.wait_for_workers()
    monkeypatch.setenv("DASK_SCHEDULER_ADDRESS", running.address)
    monkeypatch.setenv("SONGSTAGE_PATIENCE", "120")
    yield running
    for name in running.processes.keys() - {"scheduler", "ash", "birch"}:
        running.kill(name)
    assert not running.unused_faults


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
    farm.add_worker("stale", "--no-nanny", PYTHONPATH=str(farm.folder / "other"))
    farm.add_worker("bare", "--no-nanny", BARE="1")
    farm.wait_for_workers()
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
    monkeypatch.setattr("songstage.pipeline.film.steps.determinism.SMALL_SIDE", 72)
    monkeypatch.setattr("songstage.pipeline.film.steps.determinism.RESIZED", 1)
    monkeypatch.setattr("songstage.pipeline.film.steps.determinism.COUNT", 2)
    farm.add_worker("old", "--no-nanny", threads=2, SONGSTAGE_GL="3.3")
    farm.wait_for_workers()
    bank.add("long.wav", seconds=6)
    bank.add("short.wav", seconds=5, seed=1)
    params = bank.root / "params.yaml"
    params.write_text(params.read_text().replace("fps: 10", "fps: 2"))

    def kinds(*stages):
        farm.wait_for_workers()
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
    with cluster.remote_pool(farm.address, IDENTITY) as pool:
        pool.discover()
        tracemalloc.start()
        try:
            for _ in range(20):
                pool.submit(IDENTITY.unit({}), pickle_call(bytes, os.urandom(size)), pool.fit[:1])
                while not list(pool.wait()):
                    pass
            gc.collect()
            held, _ = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
    assert held < 8 * size


def test_the_client_loads_at_most_two_units_a_thread(farm):
    loaded = []
    inputs = {"source": units.Lazy("", lambda: loaded.append(1))}
    with cluster.remote_pool(farm.address, IDENTITY) as pool:
        outcomes = scheduler.fan_out(pool, [IDENTITY.unit(inputs) for _ in range(40)])
        pending = [len(loaded) - ended for ended, _ in enumerate(outcomes)]
    assert len(pending) == len(loaded) == 40
    assert max(pending) == 2 * 3  # ash has two threads, and birch one


@pytest.mark.parametrize("allowed_failures", [0, 3], ids=["dask gives up", "dask retries"])
def test_a_worker_killed_mid_chunk(video, farm, allowed_failures):
    farm.client.run_on_scheduler(
        lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", allowed_failures)
    )
    farm.inject("die", on="birch")
    result = video()
    assert result.status == 0, result.err
    assert "worker birch was lost while drawing frames" in result.err
    chunk = next(name for worker, _, name in farm.drawn if worker == "birch")
    assert [worker for worker, _, name in farm.drawn if name == chunk] == ["birch", "ash"]


def test_a_call_is_taken_back_from_a_worker_that_stays_paused(farm, capsys):
    farm.add_worker("full", "--no-nanny")
    farm.wait_for_workers()
    os.mkfifo(never_written := farm.folder / "fifo")
    unit = IDENTITY.unit({})
    with cluster.remote_pool(farm.address, IDENTITY) as pool:
        pool.discover()
        [full] = [worker for worker in pool.fit if worker.name == "full"]
        pool.submit(unit, pickle_call(open, never_written), [full])
        until(lambda: farm.client.processing()[full.address])
        farm.client.run(
            lambda dask_worker: setattr(dask_worker, "status", Status.paused), workers=[full.address]
        )
        while full in pool.fit:
            assert not list(pool.wait())
        full.last_running -= 120
        assert until(lambda: list(pool.wait())) == [(unit, None)]
    assert "worker full was lost while" in capsys.readouterr().err


def test_a_worker_that_dies_in_its_health_check_is_refused(farm, monkeypatch, capsys):
    monkeypatch.setattr(worker_pool, "TRIES", 1)
    monkeypatch.setattr(worker_pool, "pickle_call", lambda *_: pickle_call(os._exit, 1))
    with cluster.remote_pool(farm.address, IDENTITY) as pool:
        log = ""
        while log.count("refusing") < 2:
            list(pool.wait())
            pool.raise_if_stalled()
            log += capsys.readouterr().err
        assert not pool.fit
    assert "refusing worker ash: it keeps dying before it is given any work" in log


def test_a_worker_that_keeps_losing_its_context_is_refused(video, farm):
    farm.inject("lose", "lose", on="birch")
    result = video()
    assert result.status == 0, result.err
    assert "refusing worker birch: the GL context keeps being lost" in result.err


def test_a_chunk_that_hangs_is_tried_elsewhere_and_then_named(video, farm, monkeypatch):
    for module in (units, worker_pool):  # a health check has an estimate of 0
        monkeypatch.setattr(module, "deadline_for", lambda estimate: 1 if estimate else 300)
    monkeypatch.setattr(worker_pool, "TRIES", 2)
    monkeypatch.setattr(scheduler, "longest_first", lambda units: units[:1])
    farm.inject("hang", on="ash")
    farm.inject("hang", on="birch")
    line = last_line(video())
    assert "drawing frames 0 to" in line and "hung" in line and "ash" in line and "birch" in line
    for unreached in farm.unused_faults:  # a slow machine can pass the deadline before it comes to the hang
        unreached.unlink()
    farm.wait_for_workers()  # both have been restarted


def test_no_workers_all_workers_gone_and_the_scheduler_gone(video, tmp_path_factory, monkeypatch, request):
    farm = Farm(tmp_path_factory.mktemp("farm"))
    request.addfinalizer(farm.close)
    monkeypatch.setenv("DASK_SCHEDULER_ADDRESS", farm.address)
    monkeypatch.setenv("SONGSTAGE_PATIENCE", "120")
    raise_if_stalled = WorkerPool.raise_if_stalled

    def impatiently(*arguments, **options):
        """With workers alone: a scheduler that is slow to answer must not be taken for one that has gone."""
        with monkeypatch.context() as patch:
            patch.setenv("SONGSTAGE_PATIENCE", "0.5")
            raise_if_stalled(*arguments, **options)

    monkeypatch.setattr(WorkerPool, "raise_if_stalled", impatiently)
    assert "has no workers, and none came in 0.5 s" in last_line(video())

    def film_and_kill(name):
        """As soon as a chunk is stored. Another that was already on its way is lost with it."""
        put = Store.put

        def put_then_kill(store, key, files, *more, **options):
            if name in farm.processes:
                put(store, key, files, *more, **options)
                if "segment.mp4" in files:
                    farm.kill(name)
                    if name == "scheduler":
                        monkeypatch.setenv("SONGSTAGE_PATIENCE", "0.5")

        farm.add_worker("only", "--no-nanny")
        farm.wait_for_workers()
        with monkeypatch.context() as patch:
            patch.setattr(Store, "put", put_then_kill)
            return last_line(video())

    assert "has no workers" in film_and_kill("only")
    assert "stopped answering" in film_and_kill("scheduler")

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
