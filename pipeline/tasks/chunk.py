"""Draws and encodes a few seconds of one shot, keeping each frame's hash, a small copy, and samples of it."""

import gc
from collections.abc import Callable, Iterator
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from songstage.engine.direction.calming import STEPS
from songstage.engine.direction.loop import Loop
from songstage.engine.metrics.determinism import frame_hash
from songstage.engine.metrics.reduce import reduce_frame, sample_frame
from songstage.engine.scenes.calmed import UNCALMED, Steps
from songstage.engine.scenes.looping import playing
from songstage.engine.scenes.take import Take
from songstage.pipeline.base.zarr_io import to_zarr
from songstage.pipeline.media.prores import encode_prores
from songstage.pipeline.media.segment import encode_segment
from songstage.pipeline.tasks.gl_context import Setup, draw, renderer_for, require_renderer, switch_song


def run(
    take: Take,
    first: int,
    stop: int,
    fps: Fraction,
    setup: Setup,
    renderer: str,
    loop: Loop | None = None,
    prores: bool = False,
    steps: Steps = UNCALMED,
) -> dict[str, bytes]:
    """Calming dims each frame after it is hashed, so that the hash is of what GL drew."""
    require_renderer(renderer)
    switch_song(take.identity)
    gc.collect(1)  # a staged scene leaves megabytes in a few cyclic objects, too few to trigger a collection
    hashes, reduced, samples = [], [], []
    take = steps.take(take)
    if loop:
        looped = playing(take, loop.model_copy(update={"shot": STEPS[steps.own].shot(loop.shot)}))
        renderer_for(setup).draw(*looped(loop.first), float(1 / fps))  # so that every chunk is staged alike

    def start_frame(frame: int) -> tuple[Callable[[], NDArray[np.uint8]], NDArray[np.uint8] | None]:
        if loop:
            drawn = renderer_for(setup)
            drawn.draw(*looped(frame), float(1 / fps))
        else:
            drawn = draw(take, frame, fps, setup)
        return drawn.yuv_later(), drawn.rgb() if prores else None

    def frames() -> Iterator[NDArray[np.uint8]]:
        """Yields each frame after starting the next, so that the GPU draws while this one is encoded."""
        upcoming = start_frame(first)
        for frame in range(first + 1, stop + 1):
            collect, rgb = upcoming
            if frame < stop:
                upcoming = start_frame(frame)
            planes = collect()
            hashes.append(np.frombuffer(bytes.fromhex(frame_hash(planes)), np.uint8))
            calming = steps.calming_at(take, float((frame - 1) / fps))
            planes = calming.yuv(planes)
            reduced.append(reduce_frame(planes))
            samples.append(sample_frame(planes))
            yield planes if rgb is None else calming.rgb(rgb)

    size, quality, _ = setup
    segment = (
        encode_prores(frames(), size, fps)
        if prores
        else encode_segment(frames(), size, fps, quality, loops=bool(loop))
    )
    arrays = {"hashes": np.array(hashes), "reduced": np.array(reduced)}
    # A group of their own, since they are the largest and only the flash check reads them.
    sampled = to_zarr("samples.zarr", {"samples": np.array(samples)})
    return {"segment.mp4": segment, **to_zarr("frames.zarr", arrays), **sampled}
