"""What saves a build its fixed costs: workers that are kept, and work that is done beside rendering."""

import subprocess
import sys
from contextlib import contextmanager, nullcontext
from types import SimpleNamespace

from songstage.pipeline import ahead, cluster, groundwork
from songstage.pipeline.bank import Bank
from songstage.pipeline.units import Place, Task, Unit


def units(count, seconds):
    return [
        Unit(Task("songstage.pipeline.tasks.body", "", Place.HOST), "", {}, seconds, 1) for _ in range(count)
    ]


def test_workers_are_kept_until_their_number_will_not_do(monkeypatch):
    events = []

    @contextmanager
    def local_cluster(count):
        events.append(count)
        yield
        events.append(-count)

    monkeypatch.setenv("SONGSTAGE_WORKERS", "16")
    monkeypatch.setattr(cluster, "local_cluster", local_cluster)
    monkeypatch.setattr(cluster, "Crew", lambda *arguments, local: None)
    monkeypatch.setattr(cluster, "fan_out", lambda crew, units: ())
    with cluster.keeping_workers():
        for work in units(80, 0.125), units(3, 60), units(40, 60), units(5, 60):
            list(cluster.perform(work))
    list(cluster.perform(units(2, 60)))
    assert events == [5, -5, 16, -16, 2, -2]


def test_later_stages_find_what_was_made_beside_rendering(bank, monkeypatch):
    def in_this_process(command, cwd, **streams):
        assert command[-1] == groundwork.__name__
        groundwork.lay_groundwork(Bank(cwd))
        return nullcontext()

    monkeypatch.setattr("songstage.pipeline.tasks.census.SEEDS", 2)
    monkeypatch.setattr("songstage.pipeline.stages.determinism.SMALL_PIXELS", 64 * 36)
    bank.add("a.wav", seconds=1)
    bank.set_params("scene: assembly")
    monkeypatch.setattr(ahead, "FEWEST_WORKERS", 1)
    monkeypatch.setattr(ahead, "subprocess", SimpleNamespace(Popen=in_this_process, PIPE=None, DEVNULL=None))
    assert bank.build(last="render").status == 0
    ran, run = set(), Unit.run
    monkeypatch.setattr(Unit, "run", lambda unit: ran.add(unit.task.module.rpartition(".")[2]) or run(unit))
    assert bank.build("flash", "determinism").status == 0
    assert ran - {"renderer"} == {"sync", "curves"}


def test_it_stops_with_its_stage():
    endless = "import time, threading, songstage.pipeline.groundwork as g\n"
    endless += "threading.Thread(target=g._end_with_input).start(); time.sleep(600)"
    assert subprocess.run([sys.executable, "-c", endless], input=b"", timeout=120).returncode == 0
