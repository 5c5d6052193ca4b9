"""Hands units to a crew: each to a worker with its renderer, the longest first, and again if one is lost."""

import math
from collections import defaultdict, deque
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from songstage.pipeline.crew import TRIES, Crew, Lost, Worker
from songstage.pipeline.deadlines import deadline_for, overran
from songstage.pipeline.errands import sealed, work
from songstage.pipeline.problems import BuildError, WorkerError
from songstage.pipeline.progress import say
from songstage.pipeline.store import Files
from songstage.pipeline.units import Unit, draws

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
    doing = f"drawing {unit.name}" if draws(unit.task.module) else unit.task.label.lower()
    if len(job.lost_on) < TRIES:
        say(f"worker {worker.name} was lost while {doing}; trying again")
        return
    if draws(unit.task.module) and loss.seconds >= deadline:
        cause = overran(doing, deadline)
    else:
        remedy = "lower SONGSTAGE_WORKERS" if local else "start fewer on each host"
        cause = f"workers keep dying while {doing}, most likely for lack of memory: {remedy}"
    raise BuildError(f"{cause}; tried on workers {', '.join(worker.name for worker in job.lost_on)}")
