"""Measures a video's brightness, change and flashes through time."""

import json
from collections.abc import Iterable, Sequence
from fractions import Fraction

from songstage.engine.colour import Pixels
from songstage.engine.metrics.curves import measure_curves


def run(
    frames: Iterable[Pixels], flashes: Sequence[float], fps: Fraction, step: float, cuts: Sequence[int]
) -> dict[str, bytes]:
    moments = measure_curves(frames, flashes, fps, step=step, cuts=frozenset(cuts))
    return {"curves.json": json.dumps([moment.model_dump() for moment in moments]).encode()}
