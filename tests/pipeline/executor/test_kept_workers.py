"""A stage starts its local workers once."""

from contextlib import contextmanager

from songstage.pipeline.executor import cluster
from songstage.pipeline.executor.units import Place, Task, Unit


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
    monkeypatch.setattr(cluster, "WorkerPool", lambda *arguments, local: None)
    monkeypatch.setattr(cluster, "fan_out", lambda pool, units: ())
    with cluster.keeping_workers():
        for work in units(80, 0.125), units(3, 60), units(40, 60), units(5, 60):
            list(cluster.perform(work))
    list(cluster.perform(units(2, 60)))
    assert events == [5, -5, 16, -16, 2, -2]
