import logging
import os
import re
import socket
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from listeners import listeners
from manual import run_page
from ruamel.yaml import YAML

from songstage.pipeline.executor import cluster
from songstage.pipeline.executor.scheduler import RendererBalancer, longest_first
from songstage.pipeline.executor.units import MEGABYTE, Place, Task, Unit
from songstage.pipeline.executor.worker_pool import WorkerPool

VIDEO = ("--size", "128x72", "--fps", "2", "--quality", "draft")


def units(*seconds, memory=MEGABYTE):
    return [
        Unit(Task("songstage.pipeline.tasks.body", "", Place.ANYWHERE), "", {}, cost, memory)
        for cost in seconds
    ]


def test_the_number_of_workers(monkeypatch):
    monkeypatch.delenv("SONGSTAGE_WORKERS")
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


@pytest.mark.slow
def test_local_workers_draw_the_same_bytes_and_listen_only_on_loopback(
    songstage, song, monkeypatch, tmp_path
):
    monkeypatch.delenv("LP_NUM_THREADS")  # or dask would pass it on
    threaded = os.environ | {"LP_NUM_THREADS": "2"}
    subprocess.run(["songstage", "video", song, "-o", "alone.mp4", *VIDEO], env=threaded, check=True)
    fan_out, seen = cluster.fan_out, {}

    def watched(pool, units):
        seen["hosts"] = {address.ip for address in listeners()}
        seen["threads"] = list(pool._client.run(os.getenv, "LP_NUM_THREADS").values())
        yield from fan_out(pool, units)

    monkeypatch.setattr(cluster, "fan_out", watched)
    monkeypatch.setattr(cluster, "_cores", lambda: 2)
    monkeypatch.setattr(cluster, "worker_count", lambda units: 2 if "take" in units[0].inputs else 1)
    monkeypatch.setenv("SONGSTAGE_STORE", str(tmp_path / "store"))
    environment = dict(os.environ)
    assert songstage("video", song, "-o", "shared.mp4", *VIDEO).status == 0
    assert seen == {"hosts": {"127.0.0.1"}, "threads": ["0", "0"]}
    assert Path("shared.mp4").read_bytes() == Path("alone.mp4").read_bytes()
    assert dict(os.environ) == environment


@pytest.mark.slow
def test_a_local_cluster_closes_without_an_error(caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("distributed"), "handlers", [caplog.handler])
    with cluster.local_cluster(1) as client:
        assert WorkerPool(client, units(1)[0].task, local=True).discover() == {"": 1}
    assert not [record for record in caplog.records if record.levelno >= logging.CRITICAL]


def test_long_units_go_first_and_a_songs_units_stay_together():
    ordered = longest_first(units(2.5, 0.3, 3.5, 9, 2.1, 0.4))
    assert [unit.seconds for unit in ordered] == [9, 2.5, 3.5, 2.1, 0.3, 0.4]


def test_songs_are_shared_out_by_capacity_and_a_begun_one_stays():
    balancer, capacities, whole = RendererBalancer(), {"big": 30, "small": 10}, {"big": 60, "small": 60}
    chosen = [balancer.choose(f"song {index}", whole, capacities) for index in range(8)]
    assert Counter(chosen) == {"big": 6, "small": 2}
    assert [balancer.choose(f"song {index}", whole, capacities) for index in range(8)] == chosen
    assert RendererBalancer().choose("begun", {"big": 60, "small": 56}, capacities) == "small"


@pytest.mark.skipif(sys.platform == "win32", reason="the page is for a POSIX shell")
@pytest.mark.slow
def test_the_manuals_commands(bank):
    bank.add("a.wav", seconds=5)
    Path("params.yaml").write_text("render: {size: 128x72, fps: 2, quality: draft}")
    assert bank.build(last="direct").status == 0
    # DVC gets only the stage that is the point, since each costs a process.
    stages = YAML().load(Path("dvc.yaml"))["stages"]
    YAML().dump({"stages": {name: stages[name] for name in ("stamp", "render")}}, Path("dvc.yaml"))
    Path(".dvc").mkdir()
    Path(".dvc/config").write_text("[core]\nno_scm = true\nanalytics = false\ncheck_update = false\n")
    with socket.socket() as spare:
        # Held so, the port is open to the scheduler, and is given to no one who asks for any that is free.
        spare.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
        printed = run_page("docs/cluster.md", bank.root, {"PORT": port, "SONGSTAGE_PATIENCE": 120})
    # dask's own lines may fall between any two.
    assert re.search(rf"scheduler +tcp://127.0.0.1:{port}", printed)
    assert re.search(r"GL device +.*OpenGL.* worker", printed)
    assert re.search(r"rendered ([1-9]) of \1 chunks", printed)
