"""Draws and encodes a few seconds of one shot, keeping each frame's hash and a small copy of it."""

from collections.abc import Iterator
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
from songstage.pipeline.tasks.renderer import Setup, draw, insist_on, renderer_for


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
    hashes, reduced = [], []

    def frames() -> Iterator[NDArray[np.uint8]]:
        for frame in range(first, stop):
            if loop:
                drawn = renderer_for(setup)
                drawn.draw(*looped(take, loop, frame), float(1 / fps))
            else:
                drawn = draw(take, frame, fps, setup)
            planes = drawn.yuv()
            hashes.append(np.frombuffer(bytes.fromhex(frame_hash(planes)), np.uint8))
            reduced.append(reduce_frame(planes))
            yield drawn.rgb() if prores else planes

    size, quality, _ = setup
    segment = (
        encode_prores(frames(), size, fps)
        if prores
        else encode_segment(frames(), size, fps, quality, loops=bool(loop))
    )
    arrays = {"hashes": np.array(hashes), "reduced": np.array(reduced)}
    return {"segment.mp4": segment, **to_zarr("frames.zarr", arrays)}
