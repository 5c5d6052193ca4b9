"""A scheduler's workers as one task sees them: who is there, who is fit, and what each has in hand.

Every errand is tied to one worker. dask cannot know which have the right code and renderer, and would wait
for ever for one that has gone.
"""

import pickle
import time
from collections import Counter
from collections.abc import Iterator
from concurrent import futures
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from songstage.pipeline.base.code_hash import code_stamp
from songstage.pipeline.base.errors import BuildError, WorkerError
from songstage.pipeline.base.progress import say
from songstage.pipeline.executor.timeouts import deadline_for, patience
from songstage.pipeline.executor.units import Task
from songstage.pipeline.executor.worker import examine, sealed

if TYPE_CHECKING:
    from distributed import Client, Future

TICK = 0.5  # seconds between roll calls
TRIES = 3


@dataclass(frozen=True)
class Lost:
    """The outcome of an errand whose worker went away."""

    begun: bool
    seconds: float  # since it was sent


@dataclass(frozen=True, eq=False)
class Errand:
    job: Any  # the sender's own, or None for the worker's examination
    future: "Future"
    outcome: futures.Future[Any]
    sent: float


@dataclass(eq=False)
class Worker:
    address: str
    name: str
    post: str  # its nanny's address, which a restart does not change
    threads: int
    running: bool = True  # dask pauses one that is short of memory
    last_running: float = field(default_factory=time.monotonic)
    renderer: str | None = None  # known once it is examined
    capacity: int = 0
    refusal: str | None = None
    errands: list[Errand] = field(default_factory=list)


class Crew:
    def __init__(self, client: "Client", task: Task, *, local: bool) -> None:
        self._client, self._task, self.local = client, task, local
        self._title = "the local cluster" if local else f"the dask scheduler at {client.scheduler.address}"
        self._workers: dict[str, Worker] = {}
        self._failed_examinations: Counter[str] = Counter()
        self._next_roll_call, self._last_busy = 0.0, time.monotonic()

    @property
    def fit(self) -> list[Worker]:
        return [w for w in self._workers.values() if w.running and w.renderer is not None and not w.refusal]

    def muster(self) -> dict[str, int]:
        """Examines the workers, and gives each renderer's capacity, largest first. Latecomers join later."""
        enough = time.monotonic() + patience()
        # Local workers are alike, so the first speaks for all and need not wait for the last.
        while not self.fit or (not self.local and self._errands() and time.monotonic() < enough):
            list(self.reports())
            if not self.fit:
                all_refused = bool(self._workers) and all(w.refusal for w in self._workers.values())
                self.insist_on_work(at_once=all_refused)
        capacities: Counter[str] = Counter()
        for worker in sorted(self.fit, key=lambda worker: str(worker.renderer)):
            capacities[str(worker.renderer)] += worker.capacity
        return dict(capacities.most_common())

    def send(self, worker: Worker, job: Any, call: bytes) -> None:
        import asyncio

        import dask

        self._insist_on_scheduler()
        key = f"{self._task.module.rpartition('.')[2] if job else 'examine'}-{uuid4().hex}"
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1GB"}):
            future = self._client.submit(
                pickle.loads, call, key=key, workers=[worker.address], fifo_timeout=0
            )
        loop = self._client.loop.asyncio_loop  # type: ignore[union-attr]
        outcome = asyncio.run_coroutine_threadsafe(self._fetch(future), loop)
        worker.errands.append(Errand(job, future, outcome, time.monotonic()))

    def reports(self) -> Iterator[tuple[Worker, Any, Any]]:
        """Waits a tick at most, then yields the worker, job and outcome of each errand that has ended."""
        pause = max(0, self._next_roll_call - time.monotonic())
        if errands := self._errands():
            futures.wait([errand.outcome for errand in errands], pause, futures.FIRST_COMPLETED)
        else:
            time.sleep(pause)
        gone = self._roll_call() if time.monotonic() >= self._next_roll_call else []
        for worker in [*gone, *self._workers.values()]:
            for errand, outcome in self._ended(worker, gone=worker in gone):
                if errand.job is None:
                    self._judge(worker, outcome)
                    continue
                if isinstance(outcome, WorkerError):
                    self._refuse(worker, str(outcome))
                yield worker, errand.job, outcome
        if errands:
            self._last_busy = time.monotonic()

    def insist_on_work(self, renderer: str = "", *, at_once: bool = False) -> None:
        """Gives up once nothing has been under way for a while, for want of a worker with `renderer`."""
        if self._errands() or not (at_once or time.monotonic() - self._last_busy > patience()):
            return
        if self.fit:
            raise BuildError(
                f"{self._title} has no worker left with {renderer}; start one and run again,"
                " or just run again to have its songs drawn anew by the others"
            )
        for worker in self._workers.values():
            reason = worker.refusal or "dask has paused it, for lack of memory"
            raise BuildError(f"{self._title} has no worker fit for the work. Worker {worker.name}: {reason}")
        raise BuildError(f"{self._title} has no workers, and none came in {patience():g} s")

    def _errands(self) -> list[Errand]:
        return [errand for worker in self._workers.values() for errand in worker.errands]

    async def _fetch(self, future: "Future") -> Any:
        """What the errand made or raised, or None if dask lost it."""
        from distributed import KilledWorker
        from distributed.comm import CommClosedError

        try:
            return await self._client.gather(future, asynchronous=True)
        except (KilledWorker, CommClosedError, futures.CancelledError):
            return None
        except Exception as error:
            return error

    def _ended(self, worker: Worker, *, gone: bool) -> Iterator[tuple[Errand, Any]]:
        lost = 0
        for errand in [errand for errand in worker.errands if gone or errand.outcome.done()]:
            worker.errands.remove(errand)
            outcome = errand.outcome.result() if errand.outcome.done() else None
            errand.future.release()
            if outcome is None:
                self._insist_on_scheduler()
                lost, self._next_roll_call = lost + 1, 0
                outcome = Lost(lost <= worker.threads, time.monotonic() - errand.sent)
            yield errand, outcome

    def _roll_call(self) -> list[Worker]:
        """Sends newcomers their examination, and returns those who have gone or stay paused."""
        self._insist_on_scheduler()
        try:
            answer = self._client.sync(
                self._client.scheduler.identity, n_workers=-1, callback_timeout=patience()
            )
        except OSError:
            raise self._scheduler_gone() from None
        present, now = answer["workers"], time.monotonic()
        self._next_roll_call = now + TICK
        for address, about in present.items():
            name, post = str(about["name"]), about["nanny"] or address
            worker = self._workers.setdefault(address, Worker(address, name, post, about["nthreads"]))
            worker.running = about["status"] == "running"
            if worker.running:
                worker.last_running = now
                if worker.renderer is None and not worker.refusal and not worker.errands:
                    self._examine(worker)
        left = [self._workers.pop(address) for address in list(self._workers) if address not in present]
        return left + [worker for worker in self._workers.values() if now - worker.last_running > patience()]

    def _examine(self, worker: Worker) -> None:
        if self._failed_examinations[worker.post] >= TRIES:
            self._refuse(worker, "it keeps dying before it is given any work")
        else:
            stamp = code_stamp(self._task.module)
            self.send(
                worker,
                None,
                sealed(examine, self._task.module, self._task.gl, stamp, deadline_for(0), self.local),
            )

    def _judge(self, worker: Worker, outcome: Any) -> None:
        if isinstance(outcome, Lost):
            self._failed_examinations[worker.post] += 1
        elif isinstance(outcome, WorkerError):
            self._refuse(worker, str(outcome))
        elif isinstance(outcome, Exception):
            self._refuse(worker, f"it has other code, or no songstage ({type(outcome).__name__}: {outcome})")
        else:
            worker.renderer, worker.capacity = outcome[0], outcome[1] * worker.threads

    def _refuse(self, worker: Worker, reason: str) -> None:
        if not worker.refusal:
            worker.refusal = reason
            say(f"refusing worker {worker.name}: {reason}")

    def _insist_on_scheduler(self) -> None:
        if self._client.status != "running":
            raise self._scheduler_gone()

    def _scheduler_gone(self) -> BuildError:
        return BuildError(f"{self._title} stopped answering; the next run keeps every finished chunk")
