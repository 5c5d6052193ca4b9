"""Draws some of a video's frames again, backwards and without their neighbours, and some at two sizes."""

import json
from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np
from scipy.ndimage import gaussian_filter

from songstage.engine.colour import LINEAR_LIGHT, Pixels
from songstage.engine.metrics.determinism import compare_sizes, frame_hash
from songstage.engine.scenes.take import Take
from songstage.pipeline.tasks.gl_context import Setup, draw, require_renderer


def run(
    takes: Mapping[int, Take],
    fps: Fraction,
    setup: Setup,
    resized: Sequence[int],
    small: Setup,
    renderer: str,
) -> dict[str, bytes]:
    require_renderer(renderer)
    hashes = {frame: frame_hash(draw(takes[frame], frame, fps, setup).yuv()) for frame in sorted(takes)[::-1]}

    (width, height), quality, effects = small

    def at_scale(scale: int) -> list[Pixels]:
        scaled = (scale * width, scale * height), quality, effects
        return [softened(draw(takes[frame], frame, fps, scaled).rgb(), scale) for frame in resized]

    matches = map(compare_sizes, at_scale(1), at_scale(2))
    sizes = {frame: match.model_dump() for frame, match in zip(resized, matches, strict=True)}
    return {"redraw.json": json.dumps({"hashes": hashes, "sizes": sizes}, indent=1).encode()}


def softened(rgb: Pixels, blur: float) -> Pixels:
    """Halves a picture, since soft fields are drawn at half size, and blurs it by `blur` of the new pixels.

    Both work in linear light, as anti-aliasing does. A mean of sRGB levels would darken a fine halftone.
    """
    light = LINEAR_LIGHT.astype(np.float32)[rgb]
    halved = (light[::2, ::2] + light[::2, 1::2] + light[1::2, ::2] + light[1::2, 1::2]) / 4
    between_levels = (LINEAR_LIGHT[1:] + LINEAR_LIGHT[:-1]) / 2
    return np.searchsorted(between_levels, gaussian_filter(halved, blur, axes=(0, 1))).astype(np.uint8)
