"""Runs units: in this process when that is quicker, else on local dask workers or the user's own cluster."""

import logging
import math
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
from songstage.pipeline.executor.worker_pool import Crew

if TYPE_CHECKING:
    from distributed import Client

WORTH_A_CLUSTER = 8.0  # seconds of work beside the longest unit. Starting workers costs about half of that.
WORTH_A_WORKER = 2.0  # seconds of work. One takes about a second to start.
MEMORY_SHARE = 0.8  # of what is free
CLOSE_TIMEOUT = 2  # seconds to spend on taking leave of a scheduler that may be gone
# Else dask keeps its last thousand messages for debugging, each with up to a megabyte of a unit's inputs.
NO_MESSAGE_LOG = {"distributed.admin.low-level-log-length": 0}


def perform(units: Sequence[Unit]) -> Outcomes:
    """Yields each of one task's `units` as it ends, with what it made or what it raised."""
    task = units[0].task
    if task.place is Place.ANYWHERE and (address := scheduler_address()):
        with remote_crew(address, task) as crew:
            yield from fan_out(crew, units)
    elif task.place is not Place.CLIENT and (count := worker_count(units)) > 1:
        with _Local() as own:
            client = (_local.get() or own).client(count, _most_for(units))
            yield from fan_out(Crew(client, task, local=True), units)
    else:
        for unit in units:
            try:
                yield unit, unit.run()
            except Exception as error:
                yield unit, error


def scheduler_address() -> str | None:
    return os.environ.get("DASK_SCHEDULER_ADDRESS", "").strip() or None


def worker_count(units: Sequence[Unit]) -> int:
    """One means no cluster."""
    seconds = [unit.seconds for unit in units]
    if sum(seconds) - max(seconds) < WORTH_A_CLUSTER:
        return 1
    repaid = math.floor(sum(seconds) / WORTH_A_WORKER)
    return min(len(units), repaid, _most_for(units))


def most_workers(memory_each: int, *, gl: str | None = None) -> int:
    """SONGSTAGE_WORKERS, or else one a core as far as memory allows, and the GPUs' if they are `drawing`."""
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


class _Local(ExitStack):
    """A local cluster that starts when it is first needed, and again only if its size will not do."""

    _count = 0

    def client(self, least: int, most: int) -> "Client":
        if not least <= self._count <= most:
            self.close()
            self._client, self._count = self.enter_context(local_cluster(least)), least
        return self._client


_local: ContextVar[_Local | None] = ContextVar("local", default=None)


@contextmanager
def keeping_workers() -> Iterator[None]:
    """All the fan-outs of the block share their local workers, which stop when it ends."""
    with _Local() as local:
        token = _local.set(local)
        try:
            yield
        finally:
            _local.reset(token)


@contextmanager
def local_cluster(count: int, cores: int | None = None) -> Iterator["Client"]:
    """Its workers share out `cores`, or else all that there are."""
    import dask
    from distributed import Client, LocalCluster

    threads = (cores or _cores()) // count
    environment = {
        **ONE_THREAD,
        # llvmpipe's own threads, of which 0 draws on the caller's.
        "LP_NUM_THREADS": str(threads if threads > 1 else 0),
    }
    settings = {
        **NO_MESSAGE_LOG,
        "distributed.worker.multiprocessing-method": "spawn",  # a fork after a GL context hangs
        "distributed.nanny.pre-spawn-environ": environment,
        "distributed.worker.profile.enabled": False,
        "distributed.scheduler.worker-ttl": "30 minutes",  # a long call into C is not a dead worker
    }
    # dask puts the workers' variables into this process's environment, and leaves them there.
    ours = dict(os.environ)
    try:
        with (
            dask.config.set(settings),
            LocalCluster(
                n_workers=count,
                threads_per_worker=1,
                memory_limit=0,
                # Ctrl-C reaches every process of the terminal, and is for this one to answer.
                preload=["import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)"],
                host="127.0.0.1",
                security=True,  # throwaway keys: whoever can reach a scheduler can run code as its user
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
                silence_logs=logging.CRITICAL,
            ) as cluster,
            Client(cluster, set_as_default=False) as client,
        ):
            yield client
    finally:
        for added in os.environ.keys() - ours.keys():
            del os.environ[added]
        os.environ.update(ours)


@contextmanager
def remote_crew(address: str, task: Task) -> Iterator[Crew]:
    """The workers of the user's own scheduler, for one task."""
    import dask
    from distributed import Client
    from distributed.utils import silence_logging_cmgr

    class Caller(Client):
        def __del__(self) -> None:
            """Client's own would hold up the exit, trying to close one that never connected."""

    with silence_logging_cmgr(logging.CRITICAL), dask.config.set(NO_MESSAGE_LOG):
        try:
            client = Caller(address, timeout=patience(), set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:  # the last two are about TLS
            raise BuildError(
                f"no dask scheduler answers at DASK_SCHEDULER_ADDRESS, {address} ({error})"
            ) from None
        try:
            yield Crew(client, task, local=False)
        finally:
            with suppress(OSError):
                client.close(timeout=CLOSE_TIMEOUT)
