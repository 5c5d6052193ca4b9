"""Runs units: in this process when that is quicker, else on local dask workers or the user's own cluster."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from importlib import import_module
from typing import TYPE_CHECKING

from songstage.engine.render.budget import gpu_memory
from songstage.pipeline.base.errors import BuildError
from songstage.pipeline.base.threads import ONE_THREAD
from songstage.pipeline.executor.scheduler import Outcomes, fan_out
from songstage.pipeline.executor.timeouts import patience
from songstage.pipeline.executor.units import Place, Task, Unit
from songstage.pipeline.executor.worker_pool import TOPIC, WorkerPool

if TYPE_CHECKING:
    from distributed import Client

WORTH_A_CLUSTER = 8.0  # seconds of work beside the longest unit. Starting workers costs about half of that.
WORTH_A_WORKER = 2.0  # seconds of work. One takes about a second to start.
MEMORY_SHARE = 0.8  # of what is free
CLOSE_TIMEOUT = 2  # seconds to spend on disconnecting from a scheduler that may be gone
# Else dask keeps its last thousand messages for debugging, each with up to a megabyte of a unit's inputs.
NO_MESSAGE_LOG = {"distributed.admin.low-level-log-length": 0}


def perform(units: Sequence[Unit]) -> Outcomes:
    """Yields each of one task's `units` as it ends, with what it made or what it raised."""
    task = units[0].task
    if task.place is Place.ANYWHERE and (address := scheduler_address()):
        with remote_pool(address, task) as pool:
            yield from fan_out(pool, units)
    elif task.place is not Place.CLIENT and (count := worker_count(units)) > 1:
        with _LazyCluster() as temporary:
            client = (_kept.get() or temporary).client(count, _most_for(units))
            yield from fan_out(WorkerPool(client, task, local=True), units)
    else:
        for unit in units:
            try:
                yield unit, unit.run()
            except Exception as error:
                yield unit, error


def scheduler_address() -> str | None:
    return os.environ.get("DASK_SCHEDULER_ADDRESS", "").strip() or None


def worker_count(units: Sequence[Unit]) -> int:
    """The number of local workers that `units` are worth starting. 1 means that they run in this process."""
    seconds = [unit.seconds for unit in units]
    if sum(seconds) - max(seconds) < WORTH_A_CLUSTER:
        return 1
    return min(len(units), int(sum(seconds) / WORTH_A_WORKER), _most_for(units))


def most_workers(memory_each: int, *, gl: str | None = None) -> int:
    """SONGSTAGE_WORKERS, or else one a core as far as memory allows: with `gl`, the GPUs' memory too."""
    asked = os.environ.get("SONGSTAGE_WORKERS", "").strip()
    if not asked:
        most = min(_cores(), int(MEMORY_SHARE * _free_memory() / memory_each))
        if gl and most > 1 and (gpus := import_module(gl).gpus_free()):
            # Workers take the GPUs in turn, so the fullest decides.
            most = min(most, len(gpus) * int(MEMORY_SHARE * min(gpus) / gpu_memory(memory_each)))
        return max(1, most)
    if not asked.isdecimal() or int(asked) == 0:
        raise BuildError(f"SONGSTAGE_WORKERS should be a whole number above 0, not {asked!r}")
    return int(asked)


def _most_for(units: Sequence[Unit]) -> int:
    return most_workers(max(unit.memory for unit in units), gl=units[0].task.gl)


def _cores() -> int:
    from dask.system import CPU_COUNT  # knows of affinity and of containers' quotas

    return CPU_COUNT


def _free_memory() -> int:
    import psutil
    from distributed.system import MEMORY_LIMIT  # knows of containers' limits

    return min(psutil.virtual_memory().available, MEMORY_LIMIT)


class _LazyCluster(ExitStack):
    """A local cluster that starts when it is first needed, and restarts only if it has the wrong size."""

    _count = 0

    def client(self, least: int, most: int) -> "Client":
        if not least <= self._count <= most:
            self.close()
            self._client, self._count = self.enter_context(local_cluster(least)), least
        return self._client


_kept: ContextVar[_LazyCluster | None] = ContextVar("kept", default=None)


@contextmanager
def keeping_workers() -> Iterator[None]:
    """All the fan-outs of the block share their local workers, which stop when it ends."""
    with _LazyCluster() as cluster:
        token = _kept.set(cluster)
        try:
            yield
        finally:
            _kept.reset(token)


@contextmanager
def local_cluster(count: int, cores: int | None = None) -> Iterator["Client"]:
    """Starts `count` workers on loopback, which share `cores` (by default, all of them)."""
    import dask
    from distributed import Client, LocalCluster

    threads = (cores or _cores()) // count
    environment = {
        **ONE_THREAD,
        "LP_NUM_THREADS": str(threads if threads > 1 else 0),  # with 0, llvmpipe draws on the calling thread
    }
    settings = {
        **NO_MESSAGE_LOG,
        "distributed.worker.multiprocessing-method": "spawn",  # a fork after a GL context hangs
        "distributed.nanny.pre-spawn-environ": environment,
        "distributed.worker.profile.enabled": False,
        "distributed.scheduler.worker-ttl": "30 minutes",  # a long call into C is not a dead worker
    }
    # dask puts the workers' variables into this process's environment, and leaves them there.
    before = dict(os.environ)
    try:
        with (
            dask.config.set(settings),
            LocalCluster(
                n_workers=count,
                threads_per_worker=1,
                memory_limit=0,
                # Ctrl-C reaches every process of the terminal, and only this one should handle it.
                preload=["import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)"],
                host="127.0.0.1",
                security=True,  # throwaway keys: whoever can reach a scheduler can run code as its user
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
                silence_logs=logging.CRITICAL,
            ) as cluster,
            Client(cluster, set_as_default=False) as client,
        ):
            try:
                yield client
            finally:
                _unsubscribe(client)
    finally:
        for added in os.environ.keys() - before.keys():
            del os.environ[added]
        os.environ.update(before)


@contextmanager
def remote_pool(address: str, task: Task) -> Iterator[WorkerPool]:
    """Connects to the user's own scheduler, and gives its workers as a pool for one task."""
    import dask
    from distributed import Client
    from distributed.utils import silence_logging_cmgr

    class RemoteClient(Client):
        def __del__(self) -> None:
            """Does nothing. Client's would delay the exit, trying to close one that never connected."""

    settings = {**NO_MESSAGE_LOG, "distributed.comm.retry.count": 2}  # for a result whose download breaks
    with silence_logging_cmgr(logging.CRITICAL), dask.config.set(settings):
        try:
            client = RemoteClient(address, timeout=patience(), set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:  # the last two are about TLS
            raise BuildError(
                f"no dask scheduler answers at DASK_SCHEDULER_ADDRESS, {address} ({error})"
            ) from None
        try:
            yield WorkerPool(client, task, local=False)
        finally:
            _unsubscribe(client)
            with suppress(OSError):
                client.close(timeout=CLOSE_TIMEOUT)


def _unsubscribe(client: "Client") -> None:
    """A scheduler logs a traceback if a client closes while it is subscribed to events."""
    with suppress(Exception):  # no pool has subscribed, or the scheduler is gone
        client.unsubscribe_topic(TOPIC)
