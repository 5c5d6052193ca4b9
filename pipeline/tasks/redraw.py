"""Draws some of a video's frames again, backwards and without their neighbours, and some at two sizes."""

import json
from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np
from PIL import Image

from songstage.engine.metrics.colour import Pixels
from songstage.engine.metrics.determinism import compare_sizes, frame_hash
from songstage.engine.scenes.take import Take
from songstage.pipeline.tasks.renderer import Setup, draw, insist_on


def run(
    takes: Mapping[int, Take],
    fps: Fraction,
    setup: Setup,
    resized: Sequence[int],
    small: Setup,
    renderer: str,
) -> dict[str, bytes]:
    insist_on(renderer)
    hashes = {frame: frame_hash(draw(takes[frame], frame, fps, setup).yuv()) for frame in sorted(takes)[::-1]}

    (width, height), quality, effects = small
    single, double = (
        [_halved(draw(takes[frame], frame, fps, (size, quality, effects)).rgb()) for frame in resized]
        for size in ((width, height), (2 * width, 2 * height))
    )
    sizes = dict(
        zip(resized, (match.model_dump() for match in map(compare_sizes, single, double)), strict=True)
    )
    return {"redraw.json": json.dumps({"hashes": hashes, "sizes": sizes}, indent=1).encode()}


def _halved(rgb: Pixels) -> Pixels:
    """Soft fields are drawn at half size, so only a halved frame has them as exact as the rest."""
    return np.asarray(Image.fromarray(rgb).reduce(2))
