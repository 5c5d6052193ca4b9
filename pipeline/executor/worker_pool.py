"""A dask scheduler's workers, as one task uses them.

dask places each call, moves queued calls to idle workers, and retries a call whose worker dies. This adds a
health check of each worker, and an end to the wait for workers that never come.
"""

import pickle
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from songstage.pipeline.base.code_hash import code_stamp
from songstage.pipeline.base.errors import BuildError, WorkerError
from songstage.pipeline.base.progress import say
from songstage.pipeline.executor.timeouts import deadline_for, overran, patience
from songstage.pipeline.executor.units import Task, Unit
from songstage.pipeline.executor.worker import Refusal, pickle_call, probe

if TYPE_CHECKING:
    from distributed import Client, Future

POLL_INTERVAL = 0.5  # seconds
TRIES = 3
TOPIC = "all"  # of dask's events: the one that reports lost workers


@dataclass(eq=False)
class Worker:
    address: str
    name: str
    nanny: str  # the address of the process that restarts it, which outlives `address`
    threads: int
    last_running: float
    running: bool = True  # dask pauses a worker that is short of memory
    renderer: str | None = None  # known once it has passed the health check
    capacity: int = 0
    refusal: str | None = None


@dataclass
class PendingCall:
    job: Unit | Worker  # the unit that it makes, or the worker that it checks
    future: "Future"
    addresses: set[str]  # of the workers that may run it
    since: float  # when it was submitted, or last lost


class WorkerPool:
    def __init__(self, client: "Client", task: Task, *, local: bool) -> None:
        self._client, self._task, self.local = client, task, local
        self._title = "the local cluster" if local else f"the dask scheduler at {client.scheduler.address}"
        self._workers: dict[str, Worker] = {}
        self._calls: dict[str, PendingCall] = {}  # by dask key, oldest first
        self._ended: list[tuple[Unit | Worker, Any]] = []
        self._lost_on: dict[Unit | str, list[str]] = defaultdict(list)  # names; a probe's are under its nanny
        self._next_poll, self._last_busy = 0.0, time.monotonic()
        # dask's thread queues a handler for each result and event, and `wait` runs it in the caller's thread.
        self._inbox: SimpleQueue[Callable[[], None]] = SimpleQueue()
        client.subscribe_topic(TOPIC, lambda event: self._inbox.put(partial(self._on_event, event[1])))

    @property
    def fit(self) -> list[Worker]:
        return [w for w in self._workers.values() if w.running and w.renderer is not None and not w.refusal]

    def discover(self) -> dict[str, int]:
        """Checks the workers that are present, and returns each renderer's capacity, largest first."""
        enough = time.monotonic() + patience()
        # Local workers are alike, so the first to pass stands for all.
        while not self.fit or (not self.local and self._calls and time.monotonic() < enough):
            list(self.wait())
            if not self.fit:
                all_refused = bool(self._workers) and all(w.refusal for w in self._workers.values())
                self.raise_if_stalled(at_once=all_refused)
        capacities: Counter[str] = Counter()
        for worker in sorted(self.fit, key=lambda worker: str(worker.renderer)):
            capacities[str(worker.renderer)] += worker.capacity
        return dict(capacities.most_common())

    def submit(self, job: Unit | Worker, call: bytes, workers: Collection[Worker]) -> None:
        """Has dask run a `pickle_call` on any of `workers`: health checks first, then the oldest call."""
        import dask

        is_probe, addresses = isinstance(job, Worker), {worker.address for worker in workers}
        key = f"{'probe' if is_probe else self._task.module.rpartition('.')[2]}-{uuid4().hex}"
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1GB"}):
            future = self._connected().submit(
                pickle.loads, call, key=key, workers=[*addresses], priority=int(is_probe), fifo_timeout=0
            )
        self._calls[key] = PendingCall(job, future, addresses, time.monotonic())
        self._client.loop.add_callback(self._fetch, key, future)  # type: ignore[union-attr]

    def pending_on(self, workers: Collection[Worker]) -> int:
        """The number of calls that one of `workers` may be running or have queued."""
        addresses = {worker.address for worker in workers}
        return sum(not addresses.isdisjoint(call.addresses) for call in self._calls.values())

    def wait(self) -> Iterator[tuple[Unit, Any]]:
        """Waits until the next poll at most, then yields each unit that has ended, with its outcome.

        That is its result, its exception, or None if it has to be submitted again.
        """
        with suppress(Empty):
            self._inbox.get(timeout=max(0, self._next_poll - time.monotonic()))()
        if time.monotonic() >= self._next_poll:
            self._poll_workers()
        while self._ended:
            job, outcome = self._ended.pop()
            if not isinstance(job, Worker):
                yield job, outcome
            elif outcome:
                self._record_probe(job, outcome)
            self._last_busy = time.monotonic()

    def raise_if_stalled(self, renderer: str = "", *, at_once: bool = False) -> None:
        """Raises once no call has been pending for `patience()`, for lack of a worker with `renderer`."""
        if self._calls or not (at_once or time.monotonic() - self._last_busy > patience()):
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

    async def _fetch(self, key: str, future: "Future") -> None:
        """Runs in dask's thread, since fetching a result whose worker has just died can wait for ever."""
        try:
            outcome = await self._client.gather(future, asynchronous=True)
        except Exception as error:
            outcome = error
        self._inbox.put(partial(self._on_outcome, key, outcome))

    def _on_outcome(self, key: str, outcome: Any) -> None:
        from distributed import KilledWorker
        from distributed.comm import CommClosedError

        if key not in self._calls:
            return
        if isinstance(outcome, CommClosedError | CancelledError):
            raise self._scheduler_gone()
        if isinstance(outcome, KilledWorker):  # the scheduler's `allowed-failures` ran out before TRIES did
            self._record_loss(outcome.last_worker.address, [key])
        elif isinstance(outcome, Refusal) and outcome.address in self._workers:
            self._refuse(self._workers[outcome.address], outcome.reason)
        self._end(key, None if isinstance(outcome, KilledWorker | Refusal) else outcome)

    def _on_event(self, event: Any) -> None:
        if isinstance(event, dict) and event.get("action") == "remove-worker":
            self._record_loss(event["worker"], event["processing-tasks"])
            self._workers.pop(event["worker"], None)

    def _end(self, key: str, outcome: Any) -> None:
        call = self._calls.pop(key)
        call.future.release()
        self._ended.append((call.job, outcome))

    def _record_loss(self, address: str, keys: Collection[str]) -> None:
        """Counts a lost worker against the oldest of its calls, one a thread. The rest were only queued."""
        if not (worker := self._workers.get(address)):
            return
        for call in [call for key, call in self._calls.items() if key in keys][: worker.threads]:
            names = self._lost_on[worker.nanny if isinstance(call.job, Worker) else call.job]
            names.append(worker.name)
            if isinstance(call.job, Unit):
                _report_loss(call.job, names, time.monotonic() - call.since, local=self.local)
            call.since = time.monotonic()

    def _poll_workers(self) -> None:
        """Probes new workers, and takes back the calls that dask would leave waiting for ever."""
        present, now = self._ask("identity", n_workers=-1)["workers"], time.monotonic()
        self._next_poll, usable, stuck = now + POLL_INTERVAL, set(), []
        for address, about in present.items():
            new = Worker(address, str(about["name"]), about["nanny"] or address, about["nthreads"], now)
            self._workers.setdefault(address, new)
        jobs = [call.job for call in self._calls.values()] + [job for job, _ in self._ended]
        for address, worker in self._workers.items():
            worker.running = address in present and present[address]["status"] == "running"
            if worker.running:
                worker.last_running = now
                if worker.renderer is None and not worker.refusal and worker not in jobs:
                    self._probe(worker)
            if now - worker.last_running <= patience():
                usable.add(address)
            else:
                stuck += (keys := self._ask("processing").get(address, ()))
                self._record_loss(address, keys)
        for key, call in list(self._calls.items()):
            if key in stuck or usable.isdisjoint(call.addresses):
                self._end(key, None)

    def _probe(self, worker: Worker) -> None:
        if len(self._lost_on[worker.nanny]) >= TRIES:
            self._refuse(worker, "it keeps dying before it is given any work")
        else:
            arguments = self._task.module, self._task.gl, code_stamp(self._task.module), deadline_for(0)
            self.submit(worker, pickle_call(probe, *arguments, self.local), [worker])

    def _record_probe(self, worker: Worker, outcome: Any) -> None:
        if isinstance(outcome, WorkerError):
            self._refuse(worker, str(outcome))
        elif isinstance(outcome, Exception):
            self._refuse(worker, f"it has other code, or no songstage ({type(outcome).__name__}: {outcome})")
        else:
            worker.renderer, worker.capacity = outcome[0], outcome[1] * worker.threads

    def _refuse(self, worker: Worker, reason: str) -> None:
        if not worker.refusal:
            worker.refusal = reason
            say(f"refusing worker {worker.name}: {reason}")

    def _ask(self, question: str, **arguments: Any) -> Any:
        """Calls the scheduler with a timeout, which the client's own methods lack."""
        client = self._connected()
        try:
            return client.sync(getattr(client.scheduler, question), callback_timeout=patience(), **arguments)
        except OSError:
            raise self._scheduler_gone() from None

    def _connected(self) -> "Client":
        if self._client.status != "running":
            raise self._scheduler_gone()
        return self._client

    def _scheduler_gone(self) -> BuildError:
        return BuildError(f"{self._title} stopped answering; the next run keeps every finished chunk")


def _report_loss(unit: Unit, lost_on: list[str], seconds: float, *, local: bool) -> None:
    """Says that a worker died `seconds` into a unit, or stops the build if that was the unit's last try."""
    doing = f"drawing {unit.name}" if unit.task.gl else unit.task.label.lower()
    if len(lost_on) < TRIES:
        say(f"worker {lost_on[-1]} was lost while {doing}; trying again")
        return
    if unit.task.gl and seconds >= (deadline := deadline_for(unit.seconds)):
        cause = overran(doing, deadline)
    else:
        remedy = "lower SONGSTAGE_WORKERS" if local else "start fewer on each host"
        cause = f"workers keep dying while {doing}, most likely for lack of memory: {remedy}"
    raise BuildError(f"{cause}; tried on workers {', '.join(lost_on)}")
