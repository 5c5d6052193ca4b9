"""Hands units to a crew: each to a worker with its renderer, the longest first, and again if one is lost."""

import math
from collections import defaultdict, deque
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from songstage.pipeline.base.errors import BuildError, WorkerError
from songstage.pipeline.base.progress import say
from songstage.pipeline.executor.timeouts import deadline_for, overran
from songstage.pipeline.executor.units import Unit
from songstage.pipeline.executor.worker import sealed, work
from songstage.pipeline.executor.worker_pool import TRIES, Crew, Lost, Worker
from songstage.pipeline.store.store import Files

Outcomes = Generator[tuple[Unit, Files | Exception], None, None]


@dataclass(eq=False)
class Job:
    unit: Unit
    renderer: str
    lost_on: list[Worker] = field(default_factory=list)


def fan_out(crew: Crew, units: Sequence[Unit]) -> Outcomes:
    """At most two units a thread are loaded at once, so this process's memory does not grow with the bank."""
    capacities, left = crew.muster(), len(units)
    queues: dict[str, deque[Job]] = defaultdict(deque)
    for unit in longest_first(units):
        job = Job(unit, renderer_for(unit, capacities))
        queues[job.renderer].append(job)
    while left:
        for renderer, queue in queues.items():
            for worker, job in _pairs([worker for worker in crew.fit if worker.renderer == renderer], queue):
                try:
                    call = sealed(work, *job.unit.parcel())
                except Exception as error:
                    left -= 1
                    yield job.unit, error
                else:
                    crew.send(worker, job, call)
        if wanted := [renderer for renderer, queue in queues.items() if queue]:
            crew.insist_on_work(wanted[0])
        for worker, job, outcome in crew.reports():
            if isinstance(outcome, Lost) and outcome.begun:
                _mourn(job, worker, outcome, local=crew.local)
            if isinstance(outcome, Lost | WorkerError):
                queues[job.renderer].appendleft(job)
            else:
                left -= 1
                yield job.unit, outcome


def longest_first(units: Sequence[Unit]) -> list[Unit]:
    """To within a factor of two. A song's units then stay together, and what they share is loaded seldom."""
    return sorted(units, key=lambda unit: -math.frexp(unit.seconds)[1])


def renderer_for(unit: Unit, capacities: Mapping[str, int]) -> str:
    """A unit with no wish that can be met gets the largest, so that chance never decides."""
    wish = unit.prefers if unit.prefers in capacities else None
    return unit.inputs.get("renderer") or wish or next(iter(capacities))


def _pairs(workers: Sequence[Worker], queue: deque[Job]) -> Iterator[tuple[Worker, Job]]:
    """Takes jobs off the queue for as long as a worker has room. The caller sends each before the next."""
    threads = sum(worker.threads for worker in workers)
    while True:
        # A second unit in hand hides the journey, but near the end it would wait while another worker idles.
        depth = 2 if len(queue) > threads else 1
        free = [worker for worker in workers if len(worker.errands) < depth * worker.threads]
        free.sort(key=lambda worker: len(worker.errands) / worker.threads)
        pairs = ((worker, job) for worker in free for job in queue if _may_try(job, worker, workers))
        if not (pair := next(pairs, None)):
            return
        queue.remove(pair[1])
        yield pair


def _may_try(job: Job, worker: Worker, workers: Sequence[Worker]) -> bool:
    """Not where it was lost before, while there is anywhere else."""
    tried = {worker.post for worker in job.lost_on}
    return worker.post not in tried or all(other.post in tried for other in workers)


def _mourn(job: Job, worker: Worker, loss: Lost, *, local: bool) -> None:
    job.lost_on.append(worker)
    unit, deadline = job.unit, deadline_for(job.unit.seconds)
    doing = f"drawing {unit.name}" if unit.task.gl else unit.task.label.lower()
    if len(job.lost_on) < TRIES:
        say(f"worker {worker.name} was lost while {doing}; trying again")
        return
    if unit.task.gl and loss.seconds >= deadline:
        cause = overran(doing, deadline)
    else:
        remedy = "lower SONGSTAGE_WORKERS" if local else "start fewer on each host"
        cause = f"workers keep dying while {doing}, most likely for lack of memory: {remedy}"
    raise BuildError(f"{cause}; tried on workers {', '.join(worker.name for worker in job.lost_on)}")


class RendererBalancer:
    def __init__(self) -> None:
        self._loads: dict[str, float] = defaultdict(float)
        self._chosen: dict[str, str] = {}

    def choose(self, video: str, left: Mapping[str, float], capacities: Mapping[str, int]) -> str:
        """The renderer with the least of the video `left` to draw; among equals, the first to finish it."""
        if video not in self._chosen:  # two files of one recording are drawn once
            name = min(
                left, key=lambda name: (left[name], (self._loads[name] + left[name]) / capacities[name])
            )
            self._chosen[video] = name
            self._loads[name] += left[name]
        return self._chosen[video]
