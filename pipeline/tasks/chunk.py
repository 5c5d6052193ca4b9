"""Draws and encodes a few seconds of one shot, keeping each frame's hash and a small copy of it."""

import gc
from collections.abc import Callable, Iterator
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from songstage.engine.direction.loop import Loop
from songstage.engine.metrics.determinism import frame_hash
from songstage.engine.metrics.reduce import reduce_frame
from songstage.engine.scenes.looping import looped
from songstage.engine.scenes.take import Take
from songstage.pipeline.arrays import to_zarr
from songstage.pipeline.media.prores import encode_prores
from songstage.pipeline.media.segment import encode_segment
from songstage.pipeline.tasks.renderer import Setup, draw, insist_on, renderer_for, turn_to


def run(
    take: Take,
    first: int,
    stop: int,
    fps: Fraction,
    setup: Setup,
    renderer: str,
    loop: Loop | None = None,
    prores: bool = False,
) -> dict[str, bytes]:
    insist_on(renderer)
    turn_to(take.identity)
    gc.collect(1)  # a staged scene leaves megabytes in a few cyclic objects, too few to set the collector off
    hashes, reduced = [], []

    def started(frame: int) -> tuple[Callable[[], NDArray[np.uint8]], NDArray[np.uint8] | None]:
        if loop:
            drawn = renderer_for(setup)
            drawn.draw(*looped(take, loop, frame), float(1 / fps))
        else:
            drawn = draw(take, frame, fps, setup)
        return drawn.yuv_later(), drawn.rgb() if prores else None

    def frames() -> Iterator[NDArray[np.uint8]]:
        """A frame behind, so that the GPU draws the next while this one is encoded."""
        upcoming = started(first)
        for frame in range(first + 1, stop + 1):
            collect, rgb = upcoming
            if frame < stop:
                upcoming = started(frame)
            planes = collect()
            hashes.append(np.frombuffer(bytes.fromhex(frame_hash(planes)), np.uint8))
            reduced.append(reduce_frame(planes))
            yield planes if rgb is None else rgb

    size, quality, _ = setup
    segment = (
        encode_prores(frames(), size, fps)
        if prores
        else encode_segment(frames(), size, fps, quality, loops=bool(loop))
    )
    arrays = {"hashes": np.array(hashes), "reduced": np.array(reduced)}
    return {"segment.mp4": segment, **to_zarr("frames.zarr", arrays)}
