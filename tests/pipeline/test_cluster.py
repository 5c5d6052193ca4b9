import os
from pathlib import Path

import psutil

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
    fan_out, seen = cluster.fan_out, {}

    def watched(crew, units):
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        ports = [port for process in processes for port in process.net_connections()]
        seen["hosts"] = {port.laddr.ip for port in ports if port.status == psutil.CONN_LISTEN}
        seen["threads"] = list(crew._client.run(os.getenv, "LP_NUM_THREADS").values())
        yield from fan_out(crew, units)

    monkeypatch.setattr(cluster, "fan_out", watched)
    monkeypatch.setattr(cluster, "_cores", lambda: 2)
    monkeypatch.setattr(cluster, "worker_count", lambda units: 2 if "take" in units[0].inputs else 1)
    monkeypatch.setenv("SONGSTAGE_STORE", str(tmp_path / "store"))
    environment = dict(os.environ)
    assert songstage("video", song, "-o", "shared.mp4", *VIDEO).status == 0
    assert seen == {"hosts": {"127.0.0.1"}, "threads": ["0", "0"]}
    assert Path("shared.mp4").read_bytes() == Path("alone.mp4").read_bytes()
    assert dict(os.environ) == environment
