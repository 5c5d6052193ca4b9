"""Draws one song's identity in every scene, and measures each frame for the variance decomposition."""

from collections.abc import Sequence
from fractions import Fraction

from pydantic_core import to_json

from songstage.engine.metrics.decomposition import study
from songstage.engine.scenes.take import Take
from songstage.pipeline.tasks.gl_context import Setup, draw


def run(takes: Sequence[Take], frame: int, fps: Fraction, setup: Setup) -> dict[str, bytes]:
    studies = [study(take.shot.scene, take.shot.size, draw(take, frame, fps, setup).rgb()) for take in takes]
    return {"studies.json": to_json(studies)}
