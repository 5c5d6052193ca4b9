"""Draws one song's identity in each subject, such as a scene, and describes each picture without colour."""

import json
from collections.abc import Mapping
from fractions import Fraction

from songstage.engine.metrics.colourless import describe_colourless
from songstage.engine.scenes.take import Take
from songstage.pipeline.base.zarr_io import to_zarr
from songstage.pipeline.tasks.gl_context import Setup, draw


def run(takes: Mapping[str, Take], frame: int, fps: Fraction, setup: Setup) -> dict[str, bytes]:
    pictures = {subject: draw(take, frame, fps, setup).rgb() for subject, take in takes.items()}
    studies = {subject: describe_colourless(rgb) for subject, rgb in pictures.items()}
    return {"studies.json": json.dumps(studies).encode(), **to_zarr("studies.zarr", pictures)}
