"""Draws some of a video's frames again, backwards and without their neighbours, and some at two sizes."""

import json
from collections.abc import Mapping
from fractions import Fraction

from songstage.engine.metrics.determinism import compare_sizes, frame_hash
from songstage.engine.scenes.take import Take
from songstage.pipeline.tasks.renderer import Setup, draw, insist_on

RESIZED = 2  # of the frames


def run(
    takes: Mapping[int, Take], fps: Fraction, setup: Setup, small: Setup, renderer: str
) -> dict[str, bytes]:
    insist_on(renderer)
    frames = sorted(takes, reverse=True)
    hashes = {frame: frame_hash(draw(takes[frame], frame, fps, setup).yuv()) for frame in frames}

    (width, height), quality, effects = small
    resized = sorted({frames[(2 * index + 1) * len(frames) // (2 * RESIZED)] for index in range(RESIZED)})
    single, double = (
        [draw(takes[frame], frame, fps, (size, quality, effects)).rgb().copy() for frame in resized]
        for size in ((width, height), (2 * width, 2 * height))
    )
    sizes = {
        frame: compare_sizes(*pair).model_dump() for frame, *pair in zip(resized, single, double, strict=True)
    }
    return {"redraw.json": json.dumps({"hashes": hashes, "sizes": sizes}, indent=1).encode()}
