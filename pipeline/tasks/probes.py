"""Draws a few small frames of a video, and measures each for the variety and composition gates."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from fractions import Fraction

from songstage.engine.metrics.colourless import describe_colourless
from songstage.engine.metrics.composition import frame_shares
from songstage.engine.metrics.descriptor import describe
from songstage.engine.scenes.take import Take
from songstage.pipeline.base.zarr_io import to_zarr
from songstage.pipeline.tasks.gl_context import Setup, draw


def run(takes: Mapping[int, Take], fps: Fraction, setup: Setup) -> dict[str, bytes]:
    pictures, figures = {}, []
    for frame, take in takes.items():
        renderer = draw(take, frame, fps, setup)
        pictures[frame] = rgb = renderer.rgb()
        figures.append(
            {
                "frame": frame,
                "shares": frame_shares(rgb).model_dump(),
                "descriptor": describe(rgb).model_dump(),
                "colourless": describe_colourless(rgb),
                "cost": asdict(renderer.cost),
            }
        )
    arrays = {str(frame): rgb for frame, rgb in pictures.items()}
    return {"probes.json": json.dumps(figures).encode(), **to_zarr("probes.zarr", arrays)}
