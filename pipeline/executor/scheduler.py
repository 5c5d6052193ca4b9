"""Decides which renderer gets each video and unit, and feeds units to dask a few at a time."""

import math
from collections import defaultdict, deque
from collections.abc import Generator, Mapping, Sequence

from songstage.pipeline.executor.units import Unit
from songstage.pipeline.executor.worker import pickle_call, work
from songstage.pipeline.executor.worker_pool import WorkerPool
from songstage.pipeline.store.store import Files

Outcomes = Generator[tuple[Unit, Files | Exception], None, None]


def fan_out(pool: WorkerPool, units: Sequence[Unit]) -> Outcomes:
    """At most two units a thread are loaded at once, so this process's memory does not grow with the bank."""
    capacities, left = pool.discover(), len(units)
    queues: dict[str, deque[Unit]] = defaultdict(deque)
    for unit in longest_first(units):
        queues[_renderer_of(unit, capacities)].append(unit)
    while left:
        for renderer, queue in queues.items():
            workers = [worker for worker in pool.fit if worker.renderer == renderer]
            threads = sum(worker.threads for worker in workers)
            # A second unit hides the transfer. The last few are held back for whichever thread is free first.
            while queue and pool.pending_on(workers) < threads * (2 if len(queue) > threads else 1):
                unit = queue.popleft()
                try:
                    call = pickle_call(work, *unit.call_arguments())
                except Exception as error:
                    left -= 1
                    yield unit, error
                else:
                    pool.submit(unit, call, workers)
        if wanted := [renderer for renderer, queue in queues.items() if queue]:
            pool.raise_if_stalled(wanted[0])
        for unit, outcome in pool.wait():
            if outcome is None:
                queues[_renderer_of(unit, capacities)].appendleft(unit)
            else:
                left -= 1
                yield unit, outcome


def longest_first(units: Sequence[Unit]) -> list[Unit]:
    """Sorts only to within a factor of two, so that a song's units stay together and share what is loaded."""
    return sorted(units, key=lambda unit: -math.frexp(unit.seconds)[1])


def _renderer_of(unit: Unit, capacities: Mapping[str, int]) -> str:
    """The one that it requires, else the one that it prefers, else the largest: timing never decides."""
    preferred = unit.prefers if unit.prefers in capacities else None
    return unit.inputs.get("renderer") or preferred or next(iter(capacities))


class RendererBalancer:
    """Shares videos out among renderers. dask cannot, since the renderer is part of each chunk's key."""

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
