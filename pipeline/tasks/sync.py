"""Measures how far a video moves with its beat."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from songstage.engine.colour import Pixels
from songstage.engine.metrics.sync import measure_sync


def run(
    frames: Iterable[Pixels],
    fps: Fraction,
    beats: Sequence[float],
    cuts: Sequence[float],
    strokes: Sequence[float],
) -> dict[str, bytes]:
    sync = measure_sync(frames, fps, beats=beats, cuts=cuts, strokes=strokes)
    return {"sync.json": sync.model_dump_json(indent=1).encode()}
