"""Counts the flashes in a video."""

from collections.abc import Iterable
from fractions import Fraction

from songstage.engine.metrics.colour import Pixels
from songstage.engine.metrics.flash import measure_flash


def run(frames: Iterable[Pixels], first: int, fps: Fraction) -> dict[str, bytes]:
    return {"flash.json": measure_flash(frames, fps, first_frame=first).model_dump_json(indent=1).encode()}
