"""Our own rate of drawing and encoding: real chunks on a real local cluster that has warmed up."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from songstage.pipeline.executor.cluster import local_cluster
from songstage.pipeline.executor.scheduler import fan_out
from songstage.pipeline.executor.units import Unit
from songstage.pipeline.executor.worker_pool import WorkerPool
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.frame_inputs import shot_frames
from songstage.pipeline.film.steps.chunks import CHUNK, chunked_video


def heaviest_stretch(film: Film, count: int) -> range:
    """The middle frames of the tensest shot that has so many, since scenes are fullest then."""
    frames, _ = max(shot_frames(film), key=lambda span: (min(len(span[0]), count), span[1].tension))
    return frames[max(0, len(frames) - count) // 2 :][:count]


def chunks_of(film: Film, frames: range) -> list[Unit]:
    return list(chunked_video(film, frames).chunks().values())


class Workers:
    def __init__(self, pool: WorkerPool, count: int) -> None:
        self._pool, self._count = pool, count

    def rate(self, film: Film, frames: range, keep: Path | None = None) -> float:
        """Frames a second, with the frames shared out evenly. The first chunk is kept to look at."""
        cuts = (part * len(frames) // self._count for part in range(self._count + 1))
        parts = [frames[first:stop] for first, stop in pairwise(cuts) if stop > first]
        return self.rate_of(film, parts, keep)

    def rate_of(self, film: Film, parts: Sequence[range], keep: Path | None = None) -> float:
        # One frame each first, as a peer gets, since a video compiles a scene's shaders only once.
        self._seconds(chunks_of(film, parts[0][:1]) * self._count)
        chunks = {part: chunks_of(film, part) for part in set(parts)}
        return sum(map(len, parts)) / self._seconds([unit for part in parts for unit in chunks[part]], keep)

    def _seconds(self, units: Sequence[Unit], keep: Path | None = None) -> float:
        started = time.perf_counter()
        for unit, outcome in fan_out(self._pool, units):
            if isinstance(outcome, Exception):
                raise outcome
            if keep and unit is units[0]:
                keep.write_bytes(outcome["segment.mp4"])
        return time.perf_counter() - started


@contextmanager
def warm_workers(count: int) -> Iterator[Workers]:
    """Starts `count` workers of one core each, and waits until all have passed the health check."""
    with local_cluster(count, cores=count) as client:
        client.wait_for_workers(count)
        pool = WorkerPool(client, CHUNK, local=True)
        while len(pool.fit) < count:
            list(pool.wait())
            pool.raise_if_stalled()
        yield Workers(pool, count)
