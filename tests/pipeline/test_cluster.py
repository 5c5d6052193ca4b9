import os
import socket
from pathlib import Path

import psutil
import pytest
from distributed import LocalCluster

from songstage.pipeline import cluster
from songstage.pipeline.units import MEGABYTE, Place, Task, Unit

VIDEO = ("--size", "128x72", "--fps", "10", "--quality", "draft")


def units(*seconds, memory=MEGABYTE):
    return [Unit(Task("", "", Place.ANYWHERE), "", {}, cost, memory) for cost in seconds]


def test_the_number_of_workers(monkeypatch):
    monkeypatch.setattr(cluster, "_cores", lambda: 16)
    monkeypatch.setattr(cluster, "_free_memory", lambda: 5000 * MEGABYTE)
    assert cluster.worker_count(units(600)) == 1
    assert cluster.worker_count(units(*[0.1] * 20)) == 1
    assert cluster.worker_count(units(60, 60, 60)) == 3
    assert cluster.worker_count(units(*[60] * 40)) == 16
    assert cluster.worker_count(units(*[60] * 40, memory=1000 * MEGABYTE)) == 4
    assert cluster.worker_count(units(*[60] * 40, memory=9000 * MEGABYTE)) == 1
    monkeypatch.setenv("SONGSTAGE_WORKERS", "5")
    assert cluster.worker_count(units(*[60] * 40)) == 5


def test_local_workers_draw_the_same_bytes_and_listen_only_on_loopback(
    songstage, song, monkeypatch, tmp_path
):
    songstage("video", song, "-o", "alone.mp4", *VIDEO)
    fan_out, seen = cluster._fan_out, {}

    def watched(client, units):
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        ports = [port for process in processes for port in process.net_connections()]
        seen["hosts"] = {port.laddr.ip for port in ports if port.status == psutil.CONN_LISTEN}
        seen["threads"] = list(client.run(os.getenv, "LP_NUM_THREADS").values())
        yield from fan_out(client, units)

    monkeypatch.setattr(cluster, "_fan_out", watched)
    monkeypatch.setattr(cluster, "_cores", lambda: 2)
    monkeypatch.setattr(cluster, "worker_count", lambda units: 2 if "take" in units[0].inputs else 1)
    monkeypatch.setenv("SONGSTAGE_STORE", str(tmp_path / "store"))
    environment = dict(os.environ)
    assert songstage("video", song, "-o", "shared.mp4", *VIDEO).status == 0
    assert seen == {"hosts": {"127.0.0.1"}, "threads": ["0", "0"]}
    assert Path("shared.mp4").read_bytes() == Path("alone.mp4").read_bytes()
    assert dict(os.environ) == environment


@pytest.fixture
def scheduler(monkeypatch):
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(
        n_workers=0, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, **options
    ) as running:
        yield running


def test_no_scheduler_is_a_message_and_not_a_hang(songstage, song, own_store, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 1)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        monkeypatch.setenv("DASK_SCHEDULER_ADDRESS", f"tcp://127.0.0.1:{silent.getsockname()[1]}")
        refusal = songstage("video", song, "-o", "x.mp4", *VIDEO)
    assert refusal.status == 1
    assert "no dask scheduler answers" in refusal.err.splitlines()[-1]


def test_the_users_own_scheduler(songstage, song, scheduler, monkeypatch, tmp_path):
    songstage("video", song, "-o", "alone.mp4", *VIDEO)
    monkeypatch.setenv("DASK_SCHEDULER_ADDRESS", scheduler.scheduler_address)
    monkeypatch.setattr(cluster, "PATIENCE", 1)
    assert songstage("video", song, "-o", "stored.mp4", *VIDEO).status == 0  # needs no worker
    songstage("video", song, "-o", "x.mp4", "--to", 0.3, *VIDEO).refused("has no workers")

    scheduler.scale(1)
    scheduler.wait_for_workers(1)
    monkeypatch.setenv("SONGSTAGE_STORE", str(tmp_path / "store"))
    run = Unit.run
    monkeypatch.setattr(
        Unit, "run", lambda unit: pytest.fail("ran here") if "take" in unit.inputs else run(unit)
    )
    assert songstage("video", song, "-o", "remote.mp4", *VIDEO).status == 0
    assert Path("remote.mp4").read_bytes() == Path("alone.mp4").read_bytes()

    monkeypatch.setattr("songstage.pipeline.units.code_stamp", lambda *code: "other code")
    refusal = songstage("video", song, "-o", "x.mp4", *VIDEO)
    assert refusal.status == 1
    assert "worker 0 has other code" in refusal.err
