"""Counts the flashes in a video."""

import json
from collections.abc import Iterable
from fractions import Fraction

from songstage.engine.colour import Pixels
from songstage.engine.metrics.flash import Flash, count_flashes


def run(frames: Iterable[Pixels], first: int, fps: Fraction) -> dict[str, bytes]:
    counts = list(count_flashes(frames, fps))
    return {
        "flash.json": Flash.of(counts, fps, first).model_dump_json(indent=1).encode(),
        "counts.json": json.dumps([max(pair) for pair in counts]).encode(),
    }
