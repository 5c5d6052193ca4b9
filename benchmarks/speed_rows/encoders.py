"""The ceiling: our encoders, one on each core, fed frames that are already in memory."""

import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path
from threading import Barrier

import av

from songstage.pipeline.media.segment import encode_segment

PATIENCE = 300  # seconds to wait for the others to decode


def encoders_alone(videos: list[Path], quality: str, cores: int, frames: int) -> float:
    """Frames a second. Each encoder has its own stretch, and those are spread over the videos."""
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(cores, context) as pool:
        ready = manager.Barrier(cores)
        places = [divmod((core + 0.5) * len(videos) / cores, 1) for core in range(cores)]
        jobs = [
            pool.submit(_encode, videos[int(index)], share, frames, quality, ready) for index, share in places
        ]
        counts, seconds = zip(*(job.result() for job in jobs), strict=True)
    return cores * sum(counts) / sum(seconds)  # as if none waited for the slowest


def _encode(video: Path, share: float, frames: int, quality: str, ready: Barrier) -> tuple[int, float]:
    with av.open(video) as container:
        stream = container.streams.video[0]
        size, fps = (stream.width, stream.height), stream.average_rate
        container.seek(int(share * container.duration))
        planes = [frame.to_ndarray() for frame in islice(container.decode(stream), frames)]
    ready.wait(PATIENCE)
    started = time.perf_counter()
    encode_segment(planes, size, fps, quality)
    return len(planes), time.perf_counter() - started
